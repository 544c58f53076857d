"""The tuned search against the plain rules with nothing pruned."""

import pytest

import waystone
from helpers import best_plan, case, count_lines, minimax, random_game, searcher_of, small_labyrinth
from unpruned import labyrinth_value
from waystone.games.labyrinth.engines.search import LabyrinthSearcher
from waystone.solving.loading import load_search
from waystone.support.limits.clock import Clock

TINY_TABLE = waystone.Limit(threads=2, memory=1024)
DEAD_ENDS = ("N", "N", "N", "N", "NS", "N/S")


@pytest.mark.parametrize("seed", range(30))
def test_kernels_and_rules_agree_on_moves(seed):
    position = small_labyrinth(seed, 1 + seed % 3, 5) if seed > 3 else random_game("labyrinth", seed).at(12)
    assert waystone.perft(position, 2).nodes == count_lines(position, 2)


@pytest.mark.parametrize("seed", range(40))
def test_plans(seed):
    position, turns = (
        (small_labyrinth(seed, cards=3), 2) if seed % 2 else (small_labyrinth(seed, cards=5, shapes=DEAD_ENDS), 4)
    )
    value = best_plan(position, turns)
    for limit in None, TINY_TABLE:
        solution = waystone.solve(position, turns=turns, engine="search", limit=limit)
        assert (solution.value, solution.bound) == (value, value)


@pytest.mark.parametrize("seed", range(16))
def test_engines_agree(seed):
    assert (
        waystone.solve(small_labyrinth(seed + 100, cards=4), turns=2 + (seed % 4 == 0), engine="both").status
        == "optimal"
    )


@pytest.mark.parametrize("seed", range(48))
def test_endgames(seed):
    players = 2 + seed % 3
    position = (
        small_labyrinth(seed, players, 3)
        if seed % 2
        else small_labyrinth(seed, players, 5 + (seed % 8 == 0), ("N",) * 9 + DEAD_ENDS)
    )
    value = minimax(position, 9)
    assert labyrinth_value(position, 9) == value
    for limit in waystone.Limit(threads=1), TINY_TABLE:
        result = waystone.endgame(position, limit=limit)
        assert (result.lower, result.upper) == (value, value)
        assert position.play_all(result.line).is_over
    if not position.is_over:
        lower, upper = searcher_of(position, TINY_TABLE).bounds(9)
        assert lower <= value <= upper


@pytest.mark.parametrize("name", ["speed/labyrinth-endgame8-2", "speed/labyrinth-endgame8-5"])
def test_a_full_table_costs_only_time(name):
    assert (
        waystone.endgame(case(name), limit=waystone.Limit(300, 2, 1 << 14)).lower == waystone.endgame(case(name)).upper
    )


def check_against_alpha_beta(position, moves, solo=False):
    value = labyrinth_value(position, moves, solo)
    load_search(position.game, "endgame")
    lower, upper = LabyrinthSearcher(position, Clock(TINY_TABLE, 1), 1, solo).bounds(moves)
    assert lower <= value <= upper
    for limit in waystone.Limit(threads=1), TINY_TABLE:
        if solo:
            solution = waystone.solve(position, turns=moves, engine="search", limit=limit)
            assert (solution.value, solution.bound) == (value, value)
        else:
            result = waystone.endgame(position, plies=moves, limit=limit)
            assert (result.lower, result.upper) == (value, value)


@pytest.mark.parametrize("players", range(1, 5))
def test_deeper_small_positions_reach_every_pruning_rule(players, prunings):
    for seed in (seed for seed in range(60) if (1, 2, 2, 2, 3, 4)[seed % 6] == players):
        position = small_labyrinth(seed + 200, players, 8)
        if not position.is_over:
            check_against_alpha_beta(position, (4, 7, 6, 5)[players - 1], solo=players == 1)
            prunings()
    unused = [rule for rule, count in prunings().items() if not count]
    assert (len(prunings()), unused) == (8, ["pickers.threat"] if players == 1 else [])


@pytest.mark.parametrize("number", range(1, 5))
def test_the_bounds_on_late_positions_of_the_deepest_cases(number):
    position = case(f"deep/labyrinth-endgame10-{number}")
    while (left := position.game.longest_game(position)) > 1:
        if left <= 5:
            check_against_alpha_beta(position, left)
        position = position.play(position.game.greedy_moves(position)[0])
    position = case(f"deep/labyrinth-plan6-{number}")
    plan = waystone.solve(position, turns=6).plan
    for played in range(len(plan)):
        check_against_alpha_beta(position.play_all(plan[:played], solo=True), min(3, 6 - played), solo=True)


def test_every_analysis_works_at_the_limits():
    """64 cards with 128 corridors and 64 treasures, in one line."""
    cards = [f"NS:t{n}/EW:t{(n + 1) % 64}" for n in range(64)]
    table = {"game": "labyrinth", "maze": " ".join(cards[:60]), "draw_pile_size": 0, "origin": [-(10**9), 10**9]}
    position = waystone.load(table | {"players": [{"hand": cards[60:62]}, {"hand": cards[62:]}]})
    assert waystone.perft(position, 1).nodes == len(position.legal_moves())
    assert waystone.solve(position, turns=2, top=2).status == "optimal"
    assert waystone.endgame(position, limit=waystone.Limit(2)).line
    assert waystone.simulate("labyrinth", 20, "heuristic,greedy", start=position).mean_length == 4
    assert waystone.stats(position).tables
    assert waystone.simulate("labyrinth", 50, "random", players=6, deck=cards).games == 50
    assert waystone.advise(waystone.new("labyrinth", 6, deck=cards), samples=4).moves
    assert waystone.picture(position).axes


def test_ten_matches_at_once():
    maze = " ".join(["E:a", *["EW:a"] * 4, *["EW:b"] * 5])
    position = waystone.load({"game": "labyrinth", "maze": maze, "draw_pile_size": 0, "players": [{"hand": ["N:a+b"]}]})
    assert waystone.solve(position, engine="both").value == 10
    assert waystone.perft(position, 1).nodes == len(position.legal_moves()) == 11


@pytest.mark.parametrize("players", [1, 2, 3])
def test_wild_cards_on_the_shapes_of_a_real_deck(players, prunings):
    """Junctions and double corridors have the most rotations to stand for."""
    for seed in range(25):
        position = small_labyrinth(seed + 500, players, 6, ("NES", "NES", "NE", "NE/SW", "NS/EW", "NS", "NESW"))
        if not position.is_over:
            check_against_alpha_beta(position, 3 + (players > 1), solo=players == 1)
    assert prunings()["wild_card"] > 100
