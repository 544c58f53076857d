"""`advise --explain`: outlooks, and the comparison of moves."""

from dataclasses import replace

import pytest

import waystone
from helpers import AWKWARD, GAMES, cli_json, played_game
from waystone.support.statistics.intervals import with_interval


def explained(position, samples=80, **options):
    return waystone.advise(position, explain=True, samples=samples, seed=1, **options)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [2, 3])
def test_the_parts_add_up(game, players):
    position = played_game(game, 4, ["expert"] * players).at(14)
    first, *others = explained(position, top=3).moves
    assert first.outlook.gap == 0 and len(others) == 2
    for move in first, *others:
        outlook = move.outlook
        mean = sum(score * chance for score, chance in outlook.scores.items())
        assert sum(outlook.scores.values()) == pytest.approx(1) and len(outlook.items) == players
        assert sum(outlook.items[position.mover].values()) == pytest.approx(mean)
        assert sum(part.points for part in outlook.parts) == pytest.approx(outlook.gap)
        assert outlook.gap == pytest.approx(first.lead - move.lead) and outlook.lead == move.lead
        assert all(part.own + part.given_away == pytest.approx(part.points) for part in outlook.parts)
    assert all(move.outlook.parts[-1].source == "prospects" for move in others)


@pytest.mark.parametrize("game", GAMES)
def test_the_outlook_of_a_last_move_is_its_result(game):
    record = played_game(game, 4)
    position = record.at(len(record.moves) - 1)
    asked = next(it for it in explained(position, 4, moves=record.moves[-1]).moves if it.move == record.moves[-1])
    assert tuple(sum(items.values()) for items in asked.outlook.items) == record.at().scores()
    assert asked.outlook.reply is None


def test_labyrinth_counts_a_take_in_this_round():
    position = next(at for at in map(played_game("labyrinth", 4).at, range(10, 30)) if waystone.rank(at)[0].move.take)
    for move in explained(position, top=3).moves:
        own = move.outlook.items[position.mover]
        assert (own["won_before"], own["this_round"]) == (position.scores()[position.mover], len(move.move.take))


def test_the_stone_that_decides_is_named():
    position = waystone.load_record(AWKWARD / "three-openings.toml").at(0)
    first, *others = explained(position, 600, top=1, moves=["b10", "g4"]).moves
    assert "wishing stone on pink step 2" in " ".join(first.reasons)
    assert all("The stone on pink step 2 becomes yours" in " ".join(move.compared) for move in others)
    stones = first.outlook.board["stones"]
    assert all(sum(stone["taken_by"]) <= 1.001 for stone in stones)
    assert sum(first.outlook.board["steps"][0]["pink"][2:]) > 0.95


def test_where_nothing_is_clear_nothing_is_said():
    assert not explained(waystone.new("keltis", seed=2), 10, top=2).moves[1].compared


@pytest.mark.parametrize("game", GAMES)
def test_it_repeats_on_any_threads_and_draws(game, tmp_path):
    waystone.save(played_game(game, 4).at(9), tmp_path / "game.toml")
    words = "advise", tmp_path / "game.toml", "--explain", "--samples", 40, "--seed", 1, "--top", 2
    one, two = cli_json(*words, "--threads", 1), cli_json(*words, "--threads", 2, "--picture", tmp_path / "why.png")
    assert one["moves"] == two["moves"] and (tmp_path / "why.png").stat().st_size
    assert cli_json(*words[:2], *words[3:])["moves"][0]["outlook"] is None


def test_an_interval_that_rounds_to_nothing_is_left_out():
    assert with_interval(0.66, (0.658, 0.662), ".0%") == "66%"


def test_no_figure_that_rounds_to_zero_has_a_minus():
    assert with_interval(-0.001, (-0.3, -0.0001), ".2f") == "0.00 (-0.30 to 0.00)"


def test_a_lead_that_rounds_to_nothing_has_no_minus():
    best = waystone.advise(waystone.new("keltis", seed=1), samples=4, seed=1).moves[0]
    level = replace(best, lead=-0.01, lead_interval=(-0.6, -0.004))
    assert level.lines("1.")[1].endswith("lead +0.0 (-0.6 to +0.0)")
