import csv
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import waystone
from helpers import FIXTURES, GAMES, case
from waystone.games.registry import game_named
from waystone.simulation.setup import prepare, spans


def without_time(result):
    return result.to_json() | {"seconds": 0}


@pytest.mark.parametrize(
    ("game", "games", "means"), [("labyrinth", 20_000, (7.76, 7.91)), ("keltis", 400_000, (1.28, 1.01))]
)
def test_random_play_has_the_reference_means(game, games, means):
    result = waystone.simulate(game, games, "random", seed=1, keep=())
    assert result.mean_score == pytest.approx(means, abs=0.07)
    assert "stand-in" in result.assumed[0]


@pytest.mark.parametrize(("game", "least"), [("labyrinth", 0.56), ("keltis", 0.8)])
def test_the_heuristic_beats_greedy(game, least):
    assert (
        waystone.simulate(game, 10_000, "heuristic,greedy", rotate_seats=True, seed=1).win_rate_interval[0][0] > least
    )


@pytest.mark.parametrize(
    ("game", "policies", "variant"),
    [
        ("labyrinth", "random,greedy,heuristic,random,greedy,heuristic", {}),
        ("labyrinth", "heuristic,random", {"deck": ["N:a+b", "NS:a", "N:b", "N/S:c", "NE:c+a", "N:d", "N:d+b"] * 2}),
        ("labyrinth", "greedy,random", {"start": case("short/labyrinth-plan2-1")}),
        ("keltis", "random,random", {}),
        ("keltis", "random,random,random", {"bonus_enters": True}),
        (
            "keltis",
            "random,greedy,heuristic,heuristic",
            {"bonus_enters": True, "board": FIXTURES / "boards/early.toml"},
        ),
        ("keltis", "random,random,random", {"start": case("short/keltis-draws4-1")}),
    ],
)
def test_games_replay_through_the_rules_and_depend_on_the_seed_alone(tmp_path, game, policies, variant):
    options = {"seed": 5, "rotate_seats": True, **variant}
    result = waystone.simulate(game, 24, policies, records=tmp_path, keep=["games", "moves"], threads=2, **options)
    assert without_time(result) == without_time(waystone.simulate(game, 24, policies, threads=1, keep=(), **options))
    assert sum(result.win_rate) == pytest.approx(1)
    for standing in result.by_policy:
        assert sum(standing.points.values()) == pytest.approx(standing.mean_score)
    for index, path in enumerate(sorted(tmp_path.iterdir())):
        record = waystone.load_record(path)
        position, rows = record.start, result.per_move["game"] == index + 1
        columns = (result.per_move[name][rows] for name in ("seat", "gain", "policy"))
        for move, seat, gain, policy in zip(record.moves, *columns, strict=True):
            if policy == "greedy":
                assert move in position.game.greedy_moves(position)
            before, position = position, position.play(move)
            assert (seat, gain) == (before.to_move, position.scores()[before.mover] - before.scores()[before.mover])
        assert position.is_over
        assert position.scores() == tuple(result.per_game["score"][index])


def test_greedy_chooses_uniformly_among_the_largest_takes(tmp_path):
    position = case("rules/labyrinth-two-helmets")
    waystone.simulate("labyrinth", 400, ["greedy"], start=position, seed=1, records=tmp_path)
    chosen = Counter(waystone.load_record(path).moves[0] for path in tmp_path.iterdir())
    assert set(chosen) == set(position.game.greedy_moves(position))
    assert min(chosen.values()) > 40


@pytest.mark.parametrize("game", GAMES)
def test_the_heuristic_sees_only_its_own_hand(game, tmp_path):
    for number, position in enumerate(waystone.deal(game, 4, after_moves=14, seed=2)):
        waystone.simulate(game, 8, "heuristic", start=position.view(), records=tmp_path / str(number))
        records = [waystone.load_record(path) for path in (tmp_path / str(number)).iterdir()]
        assert len({record.start for record in records}) == 8
        assert len({record.moves[0] for record in records}) == 1


def test_csv_files_match_the_arrays_and_hold_no_formula(tmp_path):
    def own(position, rng):
        assert not any(position.pile)
        assert all(
            card is None or card in position.players[1 - position.mover].seen
            for card in position.players[1 - position.mover].hand
        )
        return str(rng.choice(position.legal_moves()))

    own.__name__ = "=1+1"
    files = {"per_game": tmp_path / "games.csv", "per_move": tmp_path / "moves.csv"}
    result = waystone.simulate("keltis", 5, [own, "greedy"], seed=1, **files)
    games, moves = (list(csv.DictReader(path.read_text().splitlines())) for path in files.values())
    assert [int(row["score_2"]) for row in games] == result.per_game["score"][:, 1].tolist()
    assert len(moves) == result.per_game["moves"].sum()
    assert games[0]["policy_1"] == moves[0]["policy"] == "'=1+1"


def test_two_policies_that_stall_for_ever():
    def stall(position, rng):
        moves = [move for move in position.legal_moves() if not move.played]
        return next((move for move in moves if move.draw != "pile"), moves[0])

    result = waystone.simulate("keltis", 2, [stall, stall], seed=1)
    assert (result.stalled, result.mean_length, result.mean_score) == (2, 1000, (-4, -4))


def test_a_policys_illegal_move_is_reported_and_leaves_no_file(tmp_path):
    with pytest.raises(waystone.IllegalMove, match="the policy <lambda>"):
        waystone.simulate("keltis", 2, [lambda *_: "play red5", "random"], per_game=tmp_path / "games.csv")
    assert not list(tmp_path.iterdir())


def test_reported_intervals_cover():
    runs = [waystone.simulate("keltis", 200, "random", seed=seed, rotate_seats=True, keep=()) for seed in range(300)]
    assert 0.9 < np.mean([low <= 0.5 <= high for low, high in (run.win_rate_interval[0] for run in runs)]) < 0.99
    assert 0.9 < np.mean([low <= 1.147 <= high for low, high in (run.mean_score_interval[0] for run in runs)]) < 0.99


@pytest.mark.parametrize("game", GAMES)
def test_dealing_positions_from_the_middle(game):
    positions = list(waystone.deal(game, 3, after_moves=7, policy="random", players=3, seed=1))
    assert len(set(positions)) == 3
    assert {position.to_move for position in positions} == {2}
    with pytest.raises(waystone.InputError, match="over within"):
        next(waystone.deal(game, 1, after_moves=500))


def test_a_cluster_gets_long_chunks_unless_they_carry_rows():
    setup = prepare(game_named("labyrinth"), ["heuristic"] * 2, {}, 1)
    games = 1_000_003
    here, there = (list(spans(setup, games, 2, on_cluster)) for on_cluster in (False, True))
    assert 20 * len(there) < len(here)
    assert [span.start for span in there] + [games] == [0] + [span.stop for span in there]
    with_rows = replace(setup, keeps_games=True)
    assert list(spans(with_rows, games, 2, on_cluster=True)) == list(spans(with_rows, games, 2))
