"""House rules, from the files and flags down to every pruning bound."""

import math
import random
from collections import Counter
from dataclasses import replace

import pytest

import waystone
from helpers import (
    GAMES,
    best_plan,
    case,
    cli,
    cli_json,
    count_lines,
    minimax,
    played_game,
    searcher_of,
    small_keltis,
    small_labyrinth,
)
from unpruned import keltis_value, labyrinth_value
from waystone.games.base.searching import UNLIMITED_PLIES
from waystone.games.keltis.cards import STONE
from waystone.games.labyrinth.notation import parse_card
from waystone.solving.endgames.mtdf import Minimax
from waystone.support.limits.clock import Clock

TINY_TABLE = waystone.Limit(threads=2, memory=1024)


def odd_table(rng, count):
    low, high = rng.choice([(-50, 50), (-50, -1), (1, 50), (-3, 3), (-12, 12)])
    return tuple(sorted(rng.randint(low, high) for _ in range(count)))


def odd_keltis(seed, *shape):
    """Under odd tables, often with rising rows, and with the end one to three figures away."""
    rng, position = random.Random(seed), small_keltis(seed, *shape)
    if rng.random() < 0.5:
        players = (replace(own, rows=tuple(tuple(sorted(row)) for row in own.rows)) for own in position.players)
        position = replace(position, players=tuple(players), rows="rising")
    tables = {"step_points": odd_table(rng, 9), "stone_points": odd_table(rng, 6)}
    return replace(position, figures_to_end=position.in_goal + rng.randint(1, 3), **tables)


def odd_labyrinth(seed, players, cards):
    """With hands of one to three cards, some of them alike, and mostly a limit on takes."""
    position, size = small_labyrinth(seed, players, cards), 1 + seed % 3
    dealt = [*(card for own in position.players for card in own.hand), *position.pile]
    if seed % 4 == 0 and all(sum(name in card.treasures for card in position.known_cards()) < 6 for name in "abcdef"):
        dealt[-1] = dealt[0]
    seats = (
        replace(own, hand=tuple(dealt[seat : size * players : players])) for seat, own in enumerate(position.players)
    )
    rules = {"hand_size": size, "max_take": (1, 2, 1, None)[seed // 3 % 4]}
    return replace(position, players=tuple(seats), pile=tuple(dealt[size * players :]), **rules)


@pytest.mark.parametrize("seed", range(24))
def test_keltis_kernels_and_both_engines_follow_the_plain_rules(seed):
    position = odd_keltis(seed, 1 + seed % 2, 2, 2 + seed % 4)
    assert waystone.perft(position, 2).nodes == count_lines(position, 2)
    for draws, turns in ("pile", 4), ("any", 2):
        solution = waystone.solve(position, turns=turns, draws=draws, engine="both")
        assert solution.value == solution.bound == best_plan(position, turns, draws == "pile")
    assert keltis_value(position, 2, solo=True) == solution.value
    if seed % 2:
        assert keltis_value(position, 2) == minimax(position, 2)


def test_keltis_plans_reach_every_pruning_rule_under_house_rules(prunings):
    for seed in range(150):
        position, turns = odd_keltis(seed + 200, 1, 1 + seed % 3, 1 + seed % 7), 6 - seed % 3
        solution = waystone.solve(position, turns=turns, engine="search")
        assert solution.value == solution.bound == keltis_value(position, turns, solo=True), seed
        prunings()
    assert [rule for rule, count in prunings().items() if not count and not rule.startswith("terms.")] == []


def test_keltis_endgames_reach_every_pruning_rule_under_house_rules(prunings):
    for seed in range(50):
        position, plies = odd_keltis(seed + 400, 2 + seed % 3, 1 + seed % 2, 1 + seed % 8), 5
        lower, upper = searcher_of(position, TINY_TABLE).bounds(plies)
        result = waystone.endgame(position, plies=plies, limit=TINY_TABLE)
        assert lower <= keltis_value(position, plies) == result.lower == result.upper <= upper, seed
        prunings()
    assert [rule for rule, count in prunings().items() if not count] == [
        "dead_card",
        "bounds.stalling",
    ]  # see late_keltis


@pytest.mark.parametrize("seed", range(8))
def test_keltis_bounds_for_long_games_hold_when_every_step_costs(seed):
    position = replace(odd_keltis(seed, 2, 1, 9), step_points=(-9, -9, -8, -8, -7, -6, -5, -5, -4))
    lower, upper = searcher_of(position, TINY_TABLE).bounds(UNLIMITED_PLIES)
    assert lower <= position.lead(position.mover) <= upper
    search = Minimax(position, 14, Clock(waystone.Limit(threads=1), math.inf))
    assert search.proven.lower <= keltis_value(position, 6) <= search.proven.upper


@pytest.mark.parametrize("seed", range(24))
def test_labyrinth_kernels_and_both_engines_follow_the_plain_rules(seed):
    position = odd_labyrinth(seed, 1 + seed % 2, 6)
    assert waystone.perft(position, 2).nodes == count_lines(position, 2)
    solution = waystone.solve(position, turns=2, engine="both" if seed < 12 else "search")
    assert solution.value == solution.bound == best_plan(position, 2)


def test_labyrinth_searches_reach_every_pruning_rule_under_house_rules(prunings):
    for seed in range(72):
        players = (1, 2, 2, 3)[seed // 12 % 4]
        position, moves = odd_labyrinth(seed + 200, players, 8), 4 + (players > 1)
        if position.is_over:
            continue
        if players == 1:
            solution = waystone.solve(position, turns=moves, engine="search", limit=TINY_TABLE)
            assert solution.value == solution.bound == labyrinth_value(position, moves, solo=True), seed
        else:
            lower, upper = searcher_of(position, TINY_TABLE).bounds(moves)
            result = waystone.endgame(position, plies=moves, limit=TINY_TABLE)
            assert lower <= labyrinth_value(position, moves) == result.lower == result.upper <= upper, seed
        prunings()
    assert [rule for rule, count in prunings().items() if not count] == []


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("keltis", {"hand_size": 1, "set_aside": 70}),
        ("keltis", {"rows": "rising", "figures_to_end": 2, "set_aside": 0}),
        ("keltis", {"step_points": [-50] * 8 + [50], "stone_points": [-50, 0, 0, 1, 2, 50], "figures_to_end": 10}),
        ("labyrinth", {"hand_size": 1}),
        ("labyrinth", {"hand_size": 3, "max_take": 1}),
    ],
)
@pytest.mark.parametrize("policies", ["random,random", "random,greedy,heuristic,expert"])
def test_simulated_games_replay_through_the_rules(game, rules, policies, tmp_path):
    result = waystone.simulate(game, 8, policies, seed=1, records=tmp_path, rules=rules)
    ends = [waystone.load(path) for path in sorted(tmp_path.iterdir())]
    assert all(end.is_over and set(end.house_rules) == set(rules) for end in ends)
    assert [list(end.scores()) for end in ends] == result.per_game["score"].tolist()
    assert waystone.simulate(game, 8, policies, seed=1, rules=rules).mean_score == result.mean_score
    assert any(note.startswith("House rule") for note in result.assumed)
    assert any("expert was not trained for" in note for note in result.assumed) == ("expert" in policies)


@pytest.mark.parametrize("policy", ["heuristic", "expert"])
def test_the_stronger_policies_open_rising_rows_low(policy):
    moves = waystone.simulate("keltis", 40, policy, seed=1, rules="rows=rising", keep=["moves"]).per_move
    assert (moves["value"][moves["action"] == "open"] > 5).mean() < 0.05


def test_random_is_even_among_distinct_cards_of_a_hand_of_three(tmp_path):
    table = {"game": "labyrinth", "maze": "E", "draw_pile_size": 0, "rules": {"hand_size": 3}}
    start = waystone.load(table | {"players": [{"hand": ["N:a", "N:b", "S:a"]}]})
    waystone.simulate("labyrinth", 300, ["random"], start=start, seed=1, records=tmp_path)
    laid = Counter(waystone.load_record(path).moves[0].card for path in tmp_path.iterdir())
    assert 125 < laid[parse_card("W:a")] < 175


@pytest.mark.parametrize(
    ("game", "rule", "cause"),
    [
        ("keltis", "hand_size=9", "hand_size: 9 is out of range. Use 1 to 8"),
        ("keltis", "set_aside=94", "set_aside: 94 leaves no pile"),
        ("keltis", "step_points=1,2,3", "step_points: .* is not 9 numbers"),
        ("keltis", "stone_points=1,2,3,2,5,6", "stone_points: 2 comes after 3"),
        ("keltis", "stone_points=1,2,3,4,5,51", "stone_points: 51 is out of range"),
        ("keltis", "figures_to_end=0", "figures_to_end: 0 is out of range"),
        ("keltis", "rows=falling", "rows: 'falling' is not known"),
        ("keltis", "max_take=1", "'max_take' is not a key here"),
        ("labyrinth", "hand_size=4", "hand_size: 4 is out of range. Use 1 to 3"),
        ("labyrinth", "max_take=0", "max_take: 0 is out of range"),
    ],
)
def test_a_bad_rule_is_refused_by_name(game, rule, cause):
    with pytest.raises(waystone.InputError, match=f"^rules: {cause}"):
        waystone.new(game, rules=[rule])
    name, _, value = rule.partition("=")
    with pytest.raises(waystone.InvalidPosition, match=f"rules.{cause}" if ":" in cause else cause):
        waystone.load(waystone.new(game).to_json() | {"rules": {name: value}})


def test_the_command_line_takes_rules_and_every_answer_names_them(tmp_path):
    dealt = cli("new", "keltis", "--rule", "hand_size=3", "--RULE", "step_points=-1,0,1,2,3,4,5,6,7", "--bonus-enters")
    position = waystone.loads(dealt.stdout)
    assert position.house_rules == {"bonus_enters": True, "hand_size": 3, "step_points": tuple(range(-1, 8))}
    assert [len(position.players[0].hand), len(position.pile)] == [3, 74]
    note = "House rules: bonus_enters=true, hand_size=3 and step_points=-1,0,1,2,3,4,5,6,7."
    answers = [call(position) for call in (waystone.check, waystone.moves, waystone.score, waystone.stats)]
    answers += [waystone.solve(position), waystone.endgame(position, plies=1), waystone.advise(position, samples=2)]
    assert all(note in answer.assumed for answer in answers) and note in str(position)
    assert "expert was not trained for hand_size=3 and step_points" in answers[-1].assumed[-1]
    assert "--rule: 'hand_size' has no value" in cli("new", "keltis", "--rule", "hand_size", status=2).stderr
    assert list(cli_json("stats", "keltis", "--rule", "hand_size=3")["longest_colour"]) == ["1", "2", "3"]


def test_a_file_must_keep_its_own_rules():
    table = {"game": "keltis", "rules": {"rows": "rising", "hand_size": 1}}
    with pytest.raises(waystone.InvalidPosition, match=r"(?s)a row never falls.*at most 1"):
        waystone.load(table | {"players": [{"rows": {"red": [5, 4]}, "hand": ["red1", "red2"]}]})
    position = waystone.load(table | {"players": [{"rows": {"red": [5]}, "hand": ["red4"]}, {}]})
    assert (len(position.players[1].hand), len(position.pile)) == (1, 77)
    with pytest.raises(waystone.IllegalMove, match="never falls"):
        position.play("play red4 draw pile")
    both = waystone.solve(case("rules/labyrinth-two-helmets"))
    with pytest.raises(waystone.IllegalMove, match="max_take is 1"):
        replace(both.position, max_take=1).play(both.plan[0])


def test_opening_chances_follow_the_size_of_the_hand():
    counted = waystone.stats("labyrinth", rules={"hand_size": 1})
    dealt = list(waystone.deal("labyrinth", 3000, seed=1, rules={"hand_size": 1}))
    wins = sum(any(move.take for move in position.iter_moves()) for position in dealt)
    assert wins / len(dealt) == pytest.approx(counted["opening_win"], abs=0.025)
    assert counted["opening_win"] < 0.7 * waystone.stats("labyrinth")["opening_win"]


@pytest.mark.parametrize("game", GAMES)
def test_games_from_a_position_can_change_its_rules(game):
    rules = {"keltis": {"figures_to_end": 1}, "labyrinth": {"max_take": 1}}[game]
    assert played_game(game, 1, "greedy", start=waystone.new(game, seed=1), rules=rules).start.house_rules == rules
    with pytest.raises(waystone.InvalidPosition, match="at most 1"):
        waystone.simulate(game, start=waystone.new(game), rules={"hand_size": 1})


def test_games_from_a_position_can_deal_the_tiles_afresh():
    start = next(waystone.deal("keltis", 1, after_moves=20, seed=1))
    fresh = [played_game("keltis", seed, "greedy", start=start, fresh_tiles=True).start for seed in range(5)]
    assert len({position.tiles for position in fresh}) == 5  # and each was read back, so no passed field has a stone
    assert all(position.players[0].figures == start.players[0].figures for position in fresh)
    assert all(STONE in sum(position.tiles, ()) for position in fresh)
    assert played_game("keltis", 1, "greedy", start=start).start.tiles == start.tiles
    with pytest.raises(waystone.InputError, match=r"^fresh_tiles: this belongs to Keltis"):
        waystone.simulate("labyrinth", fresh_tiles=True)
