"""No two figures of one answer disagree, and a named reply does what is said of it."""

import math
import random
import re
from dataclasses import replace

import pytest

import waystone
from helpers import AWKWARD, GAMES, played_game
from waystone.reviews.careers.players import level_of

PLAYERS = [2, 2, 2, 3]


def positions(game, seeds):
    """From each game a middle position, and two of its last, where one reply may end it."""
    for seed in seeds:
        record, rng = played_game(game, seed, ["heuristic"] * PLAYERS[seed % 4]), random.Random(seed)
        last = len(record.moves)
        yield from map(record.at, (rng.randrange(4, last - 8), last - 2, last - rng.randrange(3, 8)))


def check_reply(position, candidate):
    reply, me = candidate.outlook.reply, position.mover
    after, words = position.play(candidate.move), str(candidate.outlook.reply)
    assert reply.player == after.to_move and 0.05 <= reply.chance <= 1
    cards = list(map(position.game.parse_card, reply.cards))
    end = after.holding(cards[0]).play(reply.move)
    if position.game.name == "labyrinth":
        assert reply.move.card.face == cards[0].face and reply.move.take
        assert re.findall(r"-?\d+,-?\d+", reply.deed) == list(map(str, reply.move.take))
        for card in cards[1:]:
            moves = after.holding(card).iter_moves()
            assert any(move.take == reply.move.take for move in moves if move.card.face == card.face)
        return False
    ends = [after.holding(card).play(replace(reply.move, card=card)) for card in cards]
    if scores := re.search(r"ends the game, (-?\d+) to (-?\d+)", words):
        assert int(scores[1]) > int(scores[2])
        assert all(
            it.is_over and (it.scores()[after.mover], it.scores()[me]) == tuple(map(int, scores.groups()))
            for it in ends
        )
        assert candidate.win_interval[0] <= 1 - reply.chance + 0.03
        return True
    assert "wishing stone" in words and end.players[after.mover].stones > after.players[after.mover].stones
    return False


def check(position, seed):
    """Gives how many replies were named, and how many of those end the game."""
    advice = waystone.advise(position, explain=True, top=3, samples=40, seed=seed, limit=waystone.Limit(threads=1))
    first, endings = advice.moves[0], []
    for candidate in advice.moves:
        outlook = candidate.outlook
        assert outlook.lead == candidate.lead and outlook.gap == pytest.approx(first.lead - candidate.lead)
        assert math.fsum(part.points for part in outlook.parts) == pytest.approx(outlook.gap, abs=1e-9)
        assert outlook.gap_interval[0] <= outlook.gap <= outlook.gap_interval[1]
        for gap in re.findall(r"ends ([\d.]+) \w+ behind the top move(?!, which)", " ".join(candidate.compared)):
            assert float(gap) == pytest.approx(float(f"{first.lead:.1f}") - float(f"{candidate.lead:.1f}"))
        if outlook.reply:
            endings.append(check_reply(advice.position, candidate))
    return len(endings), sum(endings)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("games", [6, pytest.param(80, marks=pytest.mark.slow)])
def test_figures_agree_and_replies_are_true(game, games):
    counts = [check(position, seed) for seed, position in enumerate(positions(game, range(games)))]
    replies, endings = map(sum, zip(*counts, strict=True))
    assert replies > games and (game == "labyrinth" or endings > games / 6)


def test_the_reply_that_wins_is_named_and_counted():
    advice = waystone.advise(AWKWARD / "watch-out.toml", explain=True, moves="b10", top=3, samples=300, seed=3)
    blue = next(it for it in advice.moves if str(it.move).startswith("play blue10"))
    words = (
        r"With any green card from 5 up \(\d+%\), player 2 reaches the clover, moves red and ends the game, 43 to 42\."
    )
    assert re.fullmatch(words, str(blue.outlook.reply))
    assert blue.win == pytest.approx(1 - blue.outlook.reply.chance, abs=0.06)
    assert len(advice.threats) == 1 and "green" in advice.threats[0]


def test_a_move_that_is_only_shown_is_measured_as_well_as_one_that_is_asked_for():
    shown = waystone.advise(AWKWARD / "watch-out.toml", top=4, samples=300, seed=3).moves[1:]
    for move in shown:
        asked = waystone.advise(AWKWARD / "watch-out.toml", top=1, moves=move.move, samples=3000, seed=4).moves[1]
        assert move.win == pytest.approx(asked.win, abs=0.05)


def test_sampled_endgames_are_for_expert_opponents():
    record = played_game("labyrinth", 4)
    position = record.at(len(record.moves) - 3)
    methods = [waystone.advise(position, samples=20, opponents=it).method for it in ("expert", "random")]
    assert methods == ["sampled endgames", "playouts"]


@pytest.mark.parametrize("game", GAMES)
def test_an_error_is_told_in_three_sentences_with_its_own_figures(game):
    review = waystone.review(played_game(game, 3, ["greedy", "expert"]), samples=40, at_move=24)
    assert len(review.errors()) > 1
    for error in review.errors():
        words = " ".join([error.title(), *error.explanation()])
        assert f"by player {error.player}" in words and not re.search(r"\byour?\b", words)
        assert len(error.explanation()) <= 1 and not re.search(r"\d\.\d|%", " ".join(error.compared))


@pytest.mark.parametrize(
    ("rates", "words"),
    [
        ((0.04, 0.05), "about the level of greedy"),
        ((0.03, 0.06), "between random and heuristic"),
        ((0, 0.021), "at least as good as heuristic"),
        ((0.05, 0.2), "no better than greedy"),
        ((0, 0.2), ""),
    ],
)
def test_a_level_is_the_range_that_its_interval_covers(rates, words):
    assert level_of(rates, {"random": 0.09, "greedy": 0.045, "heuristic": 0.025, "expert": 0.007}) == words


def test_games_count_in_the_order_in_which_they_were_played(tmp_path):
    dates = {"a": "2026-03-02T10:00:00+01:00", "b": "2026-03-02T09:30:00+01:00", "y": None, "z": "some day"}
    for seed, (name, date) in enumerate(dates.items()):
        record = waystone.extend(played_game("keltis", seed), [], at_move=2)
        waystone.save(record.with_notes(info={"played": date} if date else {}), tmp_path / f"{name}.toml")
    assert [path[-6] for path in waystone.review(tmp_path, samples=2).records] == ["y", "z", "b", "a"]
