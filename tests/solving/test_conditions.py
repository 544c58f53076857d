"""Conditions, targets, counts, reasons and first errors, against a plain listing of all plans."""

import json
import os
import random
from dataclasses import replace
from itertools import islice

import pytest

import waystone
from helpers import AWKWARD, CASES, GAMES, case, cli, cli_json, small_keltis, small_labyrinth
from plain_listing import every_plan, judge, random_conditions, sameness, solutions_among

ONE_THREAD = waystone.Limit(threads=1, memory=1 << 22)
MAZE = CASES / "short/labyrinth-plan3-2.toml"


def small(game, seed):
    """A position, its turns and options, and all of its plans."""
    rng = random.Random(seed)
    if game == "labyrinth":
        position = small_labyrinth(seed, cards=rng.choice([3, 4]), shapes=("N", "N", "N", "NE", "NS", "NE/SW", "N/S"))
        position, turns, options = replace(position, max_take=rng.choice([None, None, 1])), rng.choice([2, 2, 3]), {}
    else:
        draws = rng.choice(["pile", "pile", "any"])
        position = small_keltis(seed, hand=rng.choice([2, 3]), unknown=seed % 4 == 0)
        position = replace(position, step_points=(0, 0, 1, 1, 1, 4, 4, 5, 9)) if seed % 5 == 0 else position
        turns, options = rng.choice([2, 3] if draws == "any" else [3, 4]), {"draws": draws}
    plans = [] if position.is_over else list(islice(every_plan(position, turns, options.get("draws") == "pile"), 6000))
    return (position, turns, options, plans) if 0 < len(plans) < 6000 else small(game, seed + 100_000)


def best_of(plans):
    return max((end.scores()[end.turn] for _, end in plans), default=None)


def meeting(position, plans, conditions):
    meets = judge(position.game, conditions)
    return [plan for plan in plans if meets(*plan)]


def check_conditions(position, turns, options, plans, where, engine):
    result = waystone.solve(
        position, turns=turns, where=where, all=True, top=3, engine=engine, limit=ONE_THREAD, **options
    )
    admitted = meeting(position, plans, where)
    assert (result.value, result.status) == (best_of(admitted), "optimal" if admitted else "infeasible"), where
    best = [(moves, end) for moves, end in admitted if end.scores()[end.turn] == result.value]
    assert (result.solutions, result.solutions_proven) == (len(solutions_among(best)), True), where
    listed = {sameness(moves, position.play_all(moves, solo=True)) for moves in result.plans}
    assert listed <= solutions_among(best) and len(listed) == min(20, result.solutions)
    by_choice = {}
    for moves, end in admitted:
        by_choice[moves[0].choice] = max(by_choice.get(moves[0].choice, -999), end.scores()[end.turn])
    assert [it.value for it in result.alternatives] == sorted(by_choice.values(), reverse=True)[:3], where
    if not admitted:
        clash = list(result.conflict)
        assert not meeting(position, plans, clash)
        assert all(meeting(position, plans, clash[:n] + clash[n + 1 :]) for n in range(len(clash)))


RULES = {
    "labyrinth": ["order", "too_many", "table", "wild_card", "counted"],
    "keltis": [
        *("plays_needed", "table", "overshoot", "early_ender", "no_spare_turn", "other_discard", "supply.late"),
        *("terms.card_shut_out", "terms.card_out_of_reach", "terms.shorter_plan"),
    ],
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_conditions_and_counts_match_the_listing(game, prunings):
    for seed in range(int(os.environ.get("WAYSTONE_SEEDS", 40))):
        position, turns, options, plans = small(game, seed)
        rng = random.Random(seed)
        check_conditions(position, turns, options, plans, [], "search")
        for engine in "search", "search", "search", "cpsat":
            where = random_conditions(position, turns, options.get("draws") == "pile", rng)
            if engine == "search":
                check_conditions(position, turns, options, plans, where, engine)
            else:
                result = waystone.solve(position, turns=turns, where=where, engine=engine, limit=ONE_THREAD, **options)
                assert result.value == result.bound == best_of(meeting(position, plans, where)), where
    assert [rule for rule in RULES[game] if not prunings()[rule]] == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(200, 215))
def test_targets_reasons_and_first_errors_match_the_listing(game, seed):
    position, turns, options, plans = small(game, seed)
    rng, asked = random.Random(seed), {"turns": turns, "limit": ONE_THREAD, **options}
    where = random_conditions(position, turns, options.get("draws") == "pile", rng)[: seed % 2]
    admitted = meeting(position, plans, where)

    target = best_of(plans) - rng.choice([-1, 0, 0, 1, 2])
    result = waystone.solve(position, where=where, target=target, all=True, **asked)
    reaching = meeting(position, admitted, [f"score >= {target}"])
    needed = min((len(moves) for moves, _ in reaching), default=None)
    shortest = [(moves, end) for moves, end in reaching if len(moves) == needed]
    assert (result.turns_needed, result.value) == (needed, best_of(shortest))
    assert (result.status, result.solutions) == ("optimal" if needed else "infeasible", len(solutions_among(shortest)))

    tried = rng.choice(plans)[0]
    result = waystone.solve(position, where=where, why=True, check=tried, **asked)
    for reason in result.why:
        assert reason.value == best_of(meeting(position, admitted, [*where, reason.condition]))
    best = [moves for moves, end in admitted if end.scores()[end.turn] == result.value]
    errors = (n for n in range(1, len(tried) + 1) if best and not any(moves[:n] == tried[:n] for moves in best))
    assert result.first_error == result.check.first_error == next(errors, None)
    assert result.check.optimal == (tried in best)


@pytest.mark.parametrize(
    ("game", "condition", "cause"),
    [
        ("labyrinth", "wn 2,3", "'wn 2,3' is not a condition. Did you mean win?"),
        ("labyrinth", "win 40,3", "no card lies at 40,3"),
        ("labyrinth", "leave here", "this is not a cell"),
        ("labyrinth", "use NS:cat+dog", "NS:cat.dog is not in the hand"),
        ("labyrinth", "red >= 3", "not a condition"),
        ("keltis", "score > 3", "It takes >=, <= or =="),
        ("keltis", "keep", "Write it like `keep red5`"),
        ("keltis", "use purple3", "'use purple3'"),
        ("keltis", "", "not a condition"),
    ],
)
def test_a_bad_condition_is_refused_by_name(game, condition, cause):
    with pytest.raises(waystone.InputError, match=cause) as caught:
        waystone.solve(waystone.new(game, seed=1), where=condition)
    assert caught.value.field == "where"


def test_conditions_are_read_as_people_type_them():
    position = waystone.load_record({"game": "keltis", "players": [{"hand": ["red5", "red5", "blue1"]}]}).at()
    assert waystone.solve(position, where=["Use R5", " STONES≤0", "discards==0"]).where == (
        "Use R5",
        "stones <= 0",
        "discards == 0",
    )
    assert [str(move.card) for move in waystone.solve(position, where=["use red5"] * 2).plan] == ["red5"] * 2
    assert waystone.solve(position, where=["use blue1", "score <= 9", "use blue1"]).conflict == ("use blue1",) * 2


def test_a_file_keeps_its_conditions_and_the_option_adds_to_them(tmp_path):
    position = case("short/labyrinth-plan3-2")
    cell = next(cell for move in waystone.solve(position, turns=3).plan for cell in move.take if cell in position.maze)
    path = tmp_path / "puzzle.toml"
    path.write_text(f'turns = 3\nwhere = ["leave {cell}"]\ntarget = 0\n{MAZE.read_text()}')
    again = waystone.loads(waystone.load(path).to_toml())
    assert (again.notes.where, again.notes.target) == ((f"leave {cell}",), 0)
    found = cli_json("solve", path, "--where", f"win {cell}", "--engine", "both")
    assert (found["status"], found["value"], found["conflict"]) == (
        "infeasible",
        None,
        [f"leave {cell}", f"win {cell}"],
    )
    assert [own["status"] for own in found["engines"].values()] == ["infeasible"] * 2
    assert "These clash" in cli("solve", path, "--where", f"win {cell}").stdout
    path.write_text(f'where = ["leaf 1,1"]\n{MAZE.read_text()}')
    assert "where[1]: 'leaf 1,1' is not a condition" in cli("check", path, status=2).stderr


def test_no_time_leaves_it_unknown():
    position = waystone.new("labyrinth", seed=3)
    result = waystone.solve(position, turns=30, where="score >= 31", all=True, limit=waystone.Limit(0))
    assert (result.status, result.value, result.conflict, result.solutions_proven) == ("unknown", None, None, False)
    assert "Time ran out" in str(result)


def test_a_plan_that_meets_unknown_draws_says_so():
    result = waystone.solve(waystone.load(AWKWARD / "unknown-draws.toml"))
    assert "without the unknown draws" in result.headline and "--average" in result.headline
    assert "unknown" not in waystone.solve(waystone.new("labyrinth", seed=1), turns=3).headline


def test_a_game_without_kernels_has_the_common_conditions():
    position = waystone.new("ladder", seed=1)
    best = waystone.solve(position, turns=2).value
    result = waystone.solve(position, turns=2, where=f"score <= {best - 1}", all=True)
    assert result.value == max(end.scores()[0] for _, end in every_plan(position, 2) if end.scores()[0] < best)
    assert result.solutions >= 1


def test_a_batch_asks_the_new_questions(tmp_path):
    commands = ["solve --turns 2 --where 'score >= 99' --all", "solve --turns 2 --average", "solve --average --why"]
    waystone.batch(
        [{"position": str(AWKWARD / "unknown-draws.toml"), "command": it} for it in commands], tmp_path / "out.jsonl"
    )
    rows = sorted(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()), key=lambda row: row["job"])
    assert rows[0]["result"]["conflict"] == ["score >= 99"] and rows[1]["result"]["status"] == "optimal"
    assert rows[2]["error"].startswith("--why: this does not go with --average")


def test_why_blames_the_target_and_says_nothing_false_of_the_best_plan():
    def told(**asked):
        return " ".join(str(waystone.solve(waystone.load(AWKWARD / "why-target.toml"), why=True, **asked)).split())

    cause = "The best plan leaves it: it would bring a new figure in"
    assert f"No plan in which the yellow0 is played scores 15 or more in 3 turns. {cause}" in told(target=15)
    assert f"No plan in which the yellow0 is played meets the conditions. {cause}" in told(where="yellow == 0")
    assert f"The yellow0 can be played, but that costs 8 and scores 12. {cause}" in told()
