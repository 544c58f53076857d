import pytest

import waystone
from helpers import AWKWARD, GAMES, best_plan, case, minimax, small_keltis, small_labyrinth
from waystone.games.base.searching import Plan


def small(game, seed, players=1):
    return small_keltis(seed, players, 3) if game == "keltis" else small_labyrinth(seed, players, 3)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_alternatives_are_the_best_choices(game, seed):
    position, best = small(game, seed), {}
    for move in position.legal_moves():
        best[move.choice] = max(best.get(move.choice, -99), best_plan(position.play(move, solo=True), 1))
    solution = waystone.solve(position, turns=2, top=4)
    assert [other.value for other in solution.alternatives] == sorted(best.values(), reverse=True)[:4]
    for other in solution.alternatives:
        assert (
            other.value
            == other.bound
            == best[other.move.choice]
            == position.play_all(other.plan, solo=True).scores()[0]
        )
    assert {
        plan.moves[0].choice: plan.value for plan in waystone.solve(position, turns=2, top=1, every_choice=True).choices
    } == best


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_an_endgames_best_first_moves(game, seed):
    position, best = small(game, seed, 2), {}
    for move in position.legal_moves():
        best[move.choice] = max(best.get(move.choice, -99), minimax(position.play(move), 1, 0))
    firsts = waystone.endgame(position, plies=2, top=4).alternatives
    assert [(first.lower, first.upper) for first in firsts] == [
        (value, value) for value in sorted(best.values(), reverse=True)[:4]
    ]


def test_a_plan_has_one_move_and_no_idle_ones_at_its_end():
    for engine in "search", "cpsat":
        assert len(waystone.solve(case("rules/keltis-big-figure-last"), turns=3, engine=engine).plan) == 1
        assert len(waystone.solve(case("rules/labyrinth-through-own-card"), turns=2, engine=engine).plan) in (1, 2)
    assert waystone.solve(case("rules/labyrinth-closed-maze")).plan == ()


def test_an_attempt_is_measured():
    position = case("rules/keltis-face-up-card")
    best = waystone.solve(position, turns=3)
    assert waystone.solve(position, turns=3, check=best.plan).check.optimal
    attempt = waystone.solve(position, turns=3, check=["discard blue0 draw red"]).check
    assert (attempt.value, attempt.short_by, attempt.best_finish, attempt.optimal) == (-8, 10, 0, False)


@pytest.mark.parametrize(("wrong", "cause"), [(Plan((), -8, -8), "contradict"), (Plan((), 5, 5), "the rules give")])
def test_a_wrong_engine_is_caught(monkeypatch, wrong, cause):
    position = case("rules/keltis-face-up-card")
    monkeypatch.setattr(position.game.model(), "plan", lambda *_: wrong)
    with pytest.raises(waystone.EngineError, match=cause):
        waystone.solve(position, turns=3, engine="both")


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_progress_shows_true_limits(engine):
    steps = []
    solution = waystone.solve(case("short/keltis-plan8-1"), draws="pile", engine=engine, progress=steps.append)
    assert steps and all(step.value <= solution.value <= step.bound for step in steps)


def test_auto_hands_a_stalled_search_to_cpsat(monkeypatch):
    position = case("rules/keltis-face-up-card")
    monkeypatch.setattr(position.game.search(), "plan", lambda *_: Plan((), -8, 40))
    solution = waystone.solve(position, turns=3)
    assert (solution.engine, solution.value, solution.status) == ("cpsat", 2, "optimal")


def test_auto_goes_back_to_the_search_when_cpsat_stalls_too(monkeypatch):
    position = case("rules/keltis-face-up-card")
    engines = iter([lambda *_: Plan((), -8, 40), position.game.search().plan])
    monkeypatch.setattr(position.game.search(), "plan", lambda *args: next(engines)(*args))
    monkeypatch.setattr(position.game.model(), "plan", lambda *_: Plan((), -8, 30))
    solution = waystone.solve(position, turns=3)
    assert (solution.engine, solution.value, solution.status) == ("search", 2, "optimal")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_a_whole_game_of_turns_gets_an_answer_in_no_time(game, engine):
    position = waystone.new(game, seed=1)
    solution = waystone.solve(position, turns=200, engine=engine, top=2, limit=waystone.Limit(0.2))
    assert solution.bound >= solution.value == position.play_all(solution.plan, solo=True).scores()[0]
    result = waystone.endgame(position, top=2, limit=waystone.Limit(0.2))
    assert result.lower <= result.value <= result.upper
    assert position.play_all(result.line) != position
    assert len(solution.alternatives) == len(result.alternatives) == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda p: waystone.endgame(p), "advise"),
        (lambda p: waystone.solve(p.play(p.legal_moves()[0])), "no known card"),
        (lambda p: waystone.solve(p, turns=10**9), "^turns: "),
        (lambda p: waystone.solve(p, engine="magic"), "^engine: "),
        (lambda p: waystone.Limit(seconds=float("nan")), "^seconds: "),
        (lambda p: waystone.Limit(threads=0), "^threads: "),
        (lambda p: waystone.perft(p, 99), "^depth: "),
    ],
)
def test_bad_requests(call, cause):
    with pytest.raises(waystone.InputError, match=cause):
        call(waystone.new("keltis", seed=1).view())


def test_each_engine_gives_its_own_result(monkeypatch):
    position = waystone.load(AWKWARD / "both-engines.toml")
    agreed = waystone.solve(position, turns=1, engine="both")
    assert {own.status for own in agreed.engines.values()} == {"optimal"} and "(both, " in str(agreed)
    monkeypatch.setattr(position.game.model(), "plan", lambda *_: Plan((), 5, 20))
    solution = waystone.solve(position, turns=4, engine="both")
    assert solution.to_json()["engines"] == {
        "search": {"status": "optimal", "value": 10, "bound": 10},
        "cpsat": {"status": "feasible", "value": 5, "bound": 20},
    }
    for part in "proven optimal (search alone, ", "CP-SAT found no gain, not proven", "a proof: it judged the time":
        assert part in str(solution)
    monkeypatch.setattr(position.game.model(), "MAX_MODEL_TURNS", 3)
    assert "covers only 3 turns" in str(waystone.solve(position, turns=4, engine="both"))
