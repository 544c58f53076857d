"""The tuned searches against the plain rules with nothing pruned."""

import math
import random
from dataclasses import replace

import pytest

import waystone
from helpers import all_plans, best_plan, case, count_lines, minimax, random_game, searcher_of, small_keltis
from unpruned import keltis_value
from waystone.games.base.searching import UNLIMITED_PLIES
from waystone.games.keltis.cards import CLOVER, COLOURS, DECK, Card
from waystone.games.keltis.engines.goals import list_goals
from waystone.games.keltis.kernels.core.packing import fill_state
from waystone.games.keltis.kernels.search.planning import Planning, most_plays
from waystone.solving.endgames.mtdf import Minimax
from waystone.support.limits.clock import Clock

LATE_RULES = ["dead_card", "bounds.stalling"]  # only `late_keltis` reaches them
TINY_TABLE = waystone.Limit(threads=2, memory=1024)


def late_keltis(seed):
    """Two players whose rows are nearly closed, so that most cards are of use to neither."""
    rng, position = random.Random(seed), small_keltis(seed, 2, 0, 1)
    seats = []
    for player in position.players:
        rows = tuple(rng.choice([(0, 9), (0, 10), (10, 1), (10, 0)]) for _ in COLOURS)
        figures = tuple(step or 2 for step in player.figures)
        seats.append(replace(player, rows=rows, figures=figures, big=player.big or COLOURS[0]))
    cards = rng.sample([card for card in sorted(set(DECK)) if 0 < card.value < 10 or rng.random() < 0.3], 13)
    seats = [replace(seat, hand=tuple(cards[3 * number : 3 * number + 3])) for number, seat in enumerate(seats)]
    discards = tuple(tuple(card.value for card in cards[6:9] if card.colour == colour) for colour in COLOURS)
    pile = [cards[9], Card(rng.choice(COLOURS), rng.choice([0, 10])), *cards[10:]]
    return replace(position, players=tuple(seats), discards=discards, pile=tuple(pile))


def check_plan_and_bounds(position, turns, pile_only):
    ends, me = all_plans(position, turns, pile_only), position.mover
    value = max(end.scores()[me] for end in ends)
    for limit in None, TINY_TABLE:
        solution = waystone.solve(
            position, turns=turns, draws="pile" if pile_only else "any", engine="search", limit=limit
        )
        assert (solution.value, solution.bound) == (value, value)
    planning = Planning()
    fill_state(planning.frames[0].state, planning.pile, position, solo=True)
    planning.turns, planning.supply.pile_only = min(turns, len(position.pile)) if pile_only else turns, pile_only
    plays = max(sum(map(len, end.players[me].rows)) for end in ends) - sum(map(len, position.players[me].rows))
    assert most_plays(planning) >= plays
    assert list_goals(position, plays, -999)[1][0] >= value


@pytest.mark.parametrize("seed", range(20))
def test_kernels_and_rules_agree_on_moves(seed):
    position = (
        small_keltis(seed, 1 + seed % 4, 3, 1 + seed % 3, unknown=True)
        if seed > 2
        else random_game("keltis", seed).at(40)
    )
    assert waystone.perft(position, 2).nodes == count_lines(position, 2)


@pytest.mark.parametrize("seed", range(40))
def test_plans_with_face_down_draws(seed):
    check_plan_and_bounds(
        small_keltis(seed, 1 + seed % 2, 2 + seed % 2, 3 + seed % 5, unknown=seed % 3 == 0), 6 - 2 * (seed % 2), True
    )


@pytest.mark.parametrize("seed", range(40))
def test_plans_with_any_draws(seed):
    check_plan_and_bounds(
        small_keltis(seed, 1 + seed % 2, 1 + seed % 2, 1 + seed % 4, unknown=seed % 3 == 0), 4 - seed % 2, False
    )


def test_deeper_plans_with_any_draws_reach_every_pruning_rule_of_theirs(prunings):
    for seed in range(150):
        position, turns = small_keltis(seed + 200, 1, 1 + seed % 3, 1 + seed % 7, unknown=seed % 5 == 0), 6 - seed % 3
        turns -= seed in (10, 34, 38, 67, 74, 97, 102, 136)  # too many lines for the unpruned search
        solution = waystone.solve(position, turns=turns, engine="search")
        assert solution.value == solution.bound == keltis_value(position, turns, solo=True), seed
        prunings()
    counts = {rule: count for rule, count in prunings().items() if not rule.startswith("terms.")}  # of conditions
    assert len(counts) == 14
    assert [rule for rule, count in counts.items() if count < 5] == []


@pytest.mark.parametrize("name", [f"plan32-{n}" for n in range(1, 6)] + ["plan16-2", "plan12-2"])
def test_the_bounds_on_late_positions_of_the_deepest_cases(name):
    position = case(f"deep/keltis-{name}")
    plan = waystone.solve(position, turns=int(name[4:6]), draws="pile").plan
    check_plan_and_bounds(position.play_all(plan[:-3], solo=True), 3, True)


@pytest.mark.parametrize("seed", range(30))
def test_engines_agree(seed):
    position = small_keltis(seed + 100, 1 + seed % 2, 2 + seed % 4, 2 + seed % 9, unknown=seed % 5 == 0)
    assert (
        waystone.solve(position, turns=4 + seed % 5, draws=("any", "pile")[seed % 2], engine="both").status == "optimal"
    )


@pytest.mark.parametrize("seed", range(36))
def test_endgames_to_a_horizon(seed):
    players, plies = 2 + seed % 3, (3, 4, 4)[seed // 3 % 3]
    position = small_keltis(seed, players, 2 if plies == 3 else 1, 1 + seed % 5)
    plies -= seed in (12, 14, 19, 25, 34)  # too many lines for the plain rules
    value = minimax(position, plies)
    assert keltis_value(position, plies) == value
    for limit in waystone.Limit(threads=1), TINY_TABLE:
        result = waystone.endgame(position, plies=plies, limit=limit)
        assert (result.lower, result.upper) == (value, value)
        assert position.play_all(result.line).lead(position.mover) == value
    lower, upper = searcher_of(position, TINY_TABLE).bounds(plies)
    assert lower <= value <= upper


def check_against_alpha_beta(position, plies):
    lower, upper = searcher_of(position, TINY_TABLE).bounds(plies)
    result = waystone.endgame(position, plies=plies, limit=TINY_TABLE)
    assert lower <= keltis_value(position, plies) == result.lower == result.upper <= upper


def test_deeper_endgames_reach_every_pruning_rule_of_theirs(prunings):
    for seed in range(60):
        check_against_alpha_beta(small_keltis(seed + 200, 2 + seed % 3, 2, 1 + seed % 8), 6 - (seed % 3 > 0))
        prunings()
    assert len(prunings()) == 7
    assert [rule for rule, count in prunings().items() if count < 5] == LATE_RULES


@pytest.mark.parametrize("rules", [{}, {"step_points": (-9, -9, -2, 0, 0, 7, 8, 20, 21), "figures_to_end": 10}])
def test_stalling_keeps_its_bound_and_so_do_proofs_of_the_true_end(rules, prunings):
    stalled = 0
    for seed in range(40):
        position = replace(late_keltis(seed), **rules)
        before = prunings()["bounds.stalling"]
        lower, upper = searcher_of(position, TINY_TABLE).bounds(UNLIMITED_PLIES)
        stalled += prunings()["bounds.stalling"] > before
        value, result = keltis_value(position, 8), waystone.endgame(position, plies=8, limit=TINY_TABLE)
        assert lower <= value == result.lower == result.upper <= upper, seed
        search = Minimax(position, UNLIMITED_PLIES, Clock(waystone.Limit(threads=2), math.inf))
        search.run(6)
        far = waystone.endgame(position, plies=40, limit=waystone.Limit(0.2, 1))
        assert search.proven.lower <= far.upper and far.lower <= search.proven.upper, seed
    assert stalled >= 5 and prunings()["dead_card"] >= 5


def test_dead_cards_with_three_players(prunings):
    for seed in range(20):
        position = late_keltis(seed)
        third = replace(position.players[0], hand=position.pile[-2:], figures=(2,) * 5)
        check_against_alpha_beta(replace(position, players=(*position.players, third), pile=position.pile[:-2]), 6)
    assert prunings()["dead_card"] >= 5


@pytest.mark.parametrize("number", range(1, 4))
def test_the_climb_bound_on_late_positions_of_the_deepest_cases(number):
    position = case(f"deep/keltis-horizon8-{number}")
    line = waystone.endgame(position, plies=8).line
    for played in range(3, len(line)):
        check_against_alpha_beta(position.play_all(line[:played]), 8 - played)


@pytest.mark.parametrize("seed", range(12))
def test_bounds_for_the_true_end_hold_at_far_horizons(seed):
    """A side that can force a lead at the end can end the game by then, or has that lead at any later horizon."""
    position = small_keltis(seed, 2, 2, 1 + seed % 3)
    search = Minimax(position, UNLIMITED_PLIES, Clock(waystone.Limit(threads=1), math.inf))
    search.run(6)
    assert search.proven.lower <= waystone.endgame(position, plies=8).value <= search.proven.upper
    assert search.proven.upper - search.proven.lower < 30


def test_a_board_full_of_clovers():
    position = replace(small_keltis(1, 2), tiles=((0,) + (CLOVER,) * 9,) * 5)
    assert waystone.solve(position, turns=2, engine="both").status == "optimal"
    assert waystone.simulate("keltis", 50, "heuristic,random", start=position).games == 50


def test_a_discard_can_be_parked_and_drawn_back():
    """With one card left face down, only draws from the discards keep the game going."""
    table = {
        "game": "keltis",
        "draw_pile_size": 1,
        "discards": {"red": [4, 9]},
        "players": [{"hand": ["red5"], "rows": {"red": [1, 2, 3]}}],
    }
    position = waystone.load(table)
    assert waystone.solve(position, turns=5, engine="both").value == best_plan(position, 5)
