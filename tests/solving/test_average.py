"""Plans on average, against a plain expectimax and against known answers."""

import json
import os
import random
from collections import Counter
from dataclasses import replace

import pytest

import waystone
from helpers import AWKWARD, CASES, GAMES, case, cli, cli_json, small_keltis, small_labyrinth
from plain_listing import expectimax
from waystone.batches.calls import parse_command
from waystone.games.keltis import cards as keltis
from waystone.games.keltis.engines import average as keltis_average
from waystone.games.labyrinth.engines.average import LabyrinthAverager
from waystone.games.labyrinth.rules import Deck
from waystone.solving.average import decks

KNOWN = [json.loads(line) for line in (CASES / "average.jsonl").read_text().splitlines()]
WHOLE_HANDS = [json.loads(line) for line in (CASES / "whole-hands.jsonl").read_text().splitlines()]
RULES = {
    "labyrinth": ["relaxation", "star1", "not_exposed", "last_draw"],
    "keltis": [
        *("relaxation", "star1", "table", "free_discard", "colours.enough_cards", "colours.dead_draw"),
        *("colours.like_draws", "colours.nearest_play", "colours.farthest_discard"),
        *("phantom_pass", "idle_fails_low", "idle_meets", "idle_differs"),
    ],
}


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: f"{row['position']} {row['command']}")
def test_known_answers(row):
    result = waystone.solve(waystone.load(CASES / row["position"]), **parse_command(row["command"]).values)
    assert getattr(result, row["field"]) == result.bound == pytest.approx(row["equals"], abs=1e-8)
    assert result.status == "optimal" and sum(result.distribution.values()) == pytest.approx(1)
    assert sum(reply.drawn * reply.worth for reply in result.replies) == pytest.approx(row["equals"], abs=1e-5)


def with_few_unseen(game, seed):
    """A position whose unknown draws come from a handful of cards, its turns, and those cards."""
    rng = random.Random(seed)
    if game == "labyrinth":
        position = small_labyrinth(seed, cards=7, shapes=("N", "N", "N", "N", "NE", "NE/SW", "N/S"))
        named, unseen = position.pile[0], position.pile[1:]
        pile = rng.choice([(None, None), (None, None, None), (named, None), (None, named), (None,)])
        deck = Deck((*position.maze.values(), *position.players[0].hand, *filter(None, pile), *unseen))
        position = replace(position, pile=pile, deck=deck, max_take=rng.choice([None, None, 1]))
        is_small = not position.is_over and len(position.legal_moves()) < 10
        return (position, 3, unseen) if is_small else with_few_unseen(game, seed + 100_000)
    position = small_keltis(seed, hand=rng.choice([1, 2, 3, 3]), pile=1)
    turns, colours = rng.choice([3, 4, 4, 5]), rng.sample(keltis.COLOURS, 2)
    stock = Counter(keltis.DECK) - replace(position, pile=()).known_cards()
    near = [card for card in stock.elements() if card.colour in colours]
    cards = rng.sample(near, 7 + len(position.players[0].hand))
    hand, named, unseen = cards[7:], cards[6], cards[: 6 if turns < 5 else 4]
    pile = [None] * turns
    pile[rng.randrange(turns)] = named if seed % 3 == 0 else None
    rows = "rising" if seed % 7 == 0 else "either"
    own = tuple(tuple(sorted(row)) if rows == "rising" else row for row in position.players[0].rows)
    player = replace(position.players[0], hand=tuple(hand), rows=own)
    position = replace(position, players=(player,), pile=tuple(pile), bonus_enters=seed % 11 == 0, rows=rows)
    rest = Counter(keltis.DECK) - position.known_cards() - Counter(unseen)  # they go on the discard piles
    piles = (
        pile + tuple(card.value for card in rest.elements() if card.colour == colour)
        for colour, pile in enumerate(position.discards)
    )
    position = replace(position, discards=tuple(piles))
    is_small = sum(move.draws_face_down for move in position.legal_moves()) < 9
    return (position, turns, unseen) if is_small else with_few_unseen(game, seed + 100_000)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_it_matches_a_plain_expectimax(game, prunings):
    rare = [39, 45, 75, 83] if game == "keltis" else []  # in these, an idle colour's two stand-ins differ
    for seed in [*range(int(os.environ.get("WAYSTONE_SEEDS", 30))), *rare]:
        position, turns, unseen = with_few_unseen(game, seed)
        target = position.scores()[0] + random.Random(seed).choice([1, 2, 3]) if seed % 2 else None
        values, by_choice = expectimax(position, turns, unseen, target), {}
        for move, value in values.items():
            by_choice[move.choice] = max(value, by_choice.get(move.choice, value))
        best = [float(part) for value in sorted(by_choice.values(), reverse=True)[:3] for part in value]
        for top in 0, 3:
            result = waystone.solve(
                position, turns=turns, average=True, target=target, top=top, limit=waystone.Limit(threads=1 + seed % 2)
            )
            assert result.status == "optimal"
            assert [result.chance or 0, result.expected] == pytest.approx(best[:2]), seed
            assert [*map(float, values[result.move])] == pytest.approx(best[:2]), seed
        assert [part for it in result.alternatives for part in (it.chance or 0, it.expected)] == pytest.approx(best), (
            seed
        )
    assert [rule for rule in RULES[game] if not prunings()[rule]] == []


@pytest.mark.slow
@pytest.mark.parametrize("row", WHOLE_HANDS[3::3], ids=lambda row: row["position"])
def test_whole_hands(row):
    result = waystone.solve(waystone.load(CASES / row["position"]), turns=8, average=True, limit=waystone.Limit(600))
    assert result.status == "optimal" and len(result.replies) > 20
    assert result.lower == result.bound == result.expected == pytest.approx(row["equals"], abs=1e-6)


@pytest.mark.parametrize("room", [32, 64, 128, 256])  # so that they fill up at different steps
def test_small_stores_and_a_small_table_change_nothing(room, monkeypatch):
    monkeypatch.setattr(keltis_average, "FIRST_ROOM", room)
    result = waystone.solve(case("average/keltis-2-1"), turns=5, average=True, limit=waystone.Limit(memory=1 << 24))
    assert result.expected == pytest.approx(-0.239470382)


def test_a_plan_too_long_for_the_ladder_gives_true_limits_and_an_estimate(monkeypatch):
    position = case("average/keltis-20-1")
    monkeypatch.setattr(keltis_average.KeltisAverager, "ladder_turns", 5)
    monkeypatch.setattr(
        "waystone.solving.average.exact.Root.deepen", lambda root, turns, _, *rung: root.search(4 + len(rung), *rung)
    )
    monkeypatch.setattr("waystone.solving.average.planning.MOST_SAMPLES", 150)
    result = waystone.solve(position, turns=6, average=True, seed=1, limit=waystone.Limit(600))
    low, high = result.estimate_interval
    assert (result.status, result.samples) == ("feasible", 150)
    assert result.lower == result.expected < result.estimate and low < 17.670121444 < high < result.bound
    assert "not proven" in str(result) and "150 samples" in str(result)


def test_no_time_still_gives_a_move_and_a_bound():
    position = waystone.new("keltis", seed=2).view()
    result = waystone.solve(position, turns=20, average=True, limit=waystone.Limit(0))
    assert result.move in position.legal_moves() and result.value <= result.expected == result.estimate < result.bound


def test_known_draws_need_no_chance():
    position = waystone.new("keltis", seed=2)
    result = waystone.solve(position, turns=20, average=True, top=2, open=True)
    assert result.distribution == {waystone.solve(position, turns=20, draws="pile").value: 1}
    assert (result.status, result.estimate, len(result.alternatives)) == ("optimal", None, 2)


def test_labyrinth_without_a_deck(monkeypatch):
    position = waystone.load(AWKWARD / "unknown-draws.toml")
    result = waystone.solve(position, average=True)
    assert result.status == "optimal" and result.expected > result.value and "stand-in" in result.assumed[0]

    monkeypatch.setattr("waystone.solving.average.decks.MOST_DECKS", 20)
    stranger = waystone.loads(position.to_toml().replace("NS:crown+key", "NE:crown+key"))
    result = waystone.solve(stranger, average=True, seed=1, top=2)
    assert (result.expected, result.distribution, result.bound, result.status) == (None, None, None, "feasible")
    assert result.value < result.estimate < result.estimate_interval[1]
    assert len(result.alternatives) == 2 and "profile" in str(result)
    with pytest.raises(waystone.InputError, match=r"deck: it has no card, or no further copy, for NE:crown\+key"):
        waystone.solve(replace(stranger, deck=case("average/labyrinth-10-1").deck), average=True)


@pytest.mark.parametrize(
    "option", [["--draws", "any"], ["--where", "stones >= 1"], ["--all"], ["--why"], ["--check"], ["--engine", "cpsat"]]
)
def test_what_it_refuses(option):
    assert (
        f"{option[0]}: this does not go with --average"
        in cli("solve", CASES / "average/keltis-2-1.toml", "--average", *option, status=2).stderr
    )


@pytest.mark.parametrize("name", ["keltis-20-1", "labyrinth-22-2"])
def test_words_json_and_picture(name, tmp_path):
    words = [
        "solve",
        CASES / f"average/{name}.toml",
        "--average",
        "--turns",
        3 + name.startswith("keltis") * 2,
        "--draws",
        "pile",
    ]
    text = cli(*words, "--picture", tmp_path / "plan.svg").stdout
    assert all(
        part in text for part in ("on average, proven optimal", "Now: ", "any other card", "Final score: ", "is sure")
    )
    assert (tmp_path / "plan.svg").stat().st_size > 10_000
    found = cli_json(*words)
    assert sum(int(score) * chance for score, chance in found["distribution"].items()) == pytest.approx(
        found["expected"]
    )


def test_no_move_of_an_estimate_knows_the_deck_that_is_drawn_from(monkeypatch):
    drawn_from, searched_on = set(), set()
    random_draw, best_move = decks.random_draw, LabyrinthAverager.best_move

    def drawing(own, position, *rest):
        drawn_from.add(position.deck)
        return random_draw(own, position, *rest)

    def searching(averager, thread, position, *rest, **options):
        searched_on.add(position.deck)
        return best_move(averager, thread, position, *rest, **options)

    monkeypatch.setattr(decks, "MOST_DECKS", 10)
    monkeypatch.setattr(decks, "VOTING_DECKS", 2)
    monkeypatch.setattr(decks, "random_draw", drawing)
    monkeypatch.setattr(LabyrinthAverager, "best_move", searching)
    text = waystone.load(AWKWARD / "unknown-draws.toml").to_toml().replace("NS:crown+key", "NE:crown+key")
    assert waystone.solve(waystone.loads(text), turns=3, average=True, seed=1).samples == 10
    assert len(drawn_from) == 10 and len(searched_on) > 10 and not drawn_from & searched_on
