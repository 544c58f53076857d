"""In Python, one thing stands for a list of one, and a wrong argument raises InputError at the call."""

import inspect

import numpy as np
import pytest

import waystone
from helpers import AWKWARD

POSITION = waystone.load(AWKWARD / "kel.toml")
MOVE = "discard pink3 draw pile"
RECORD = waystone.extend(waystone.Record(POSITION), [MOVE])
GOOD = {"position": POSITION, "record": RECORD, "subject": POSITION, "game": "keltis", "count": 1, "depth": 1}
GOOD |= {"moves": [], "source": POSITION.to_json(), "text": POSITION.to_toml(), "result": waystone.stats("keltis")}
GOOD |= {"study": {"stats": {"game": "keltis"}}, "jobs": {"command": "new keltis"}, "output": "a.csv", "path": "a"}
GOOD |= {"lang": "de", "puzzles": [POSITION], "records": [RECORD], "review": waystone.review(RECORD, samples=2)}
FUNCTIONS = [function for name in waystone.__all__ if inspect.isfunction(function := getattr(waystone, name))]


@pytest.mark.parametrize("move", [MOVE, RECORD.moves[0]])
def test_a_single_move_is_a_list_of_one(move):
    assert waystone.solve(POSITION, turns=1, check=move).check.plan == RECORD.moves
    assert waystone.extend(waystone.Record(POSITION), move) == RECORD
    assert waystone.apply(POSITION, move) == POSITION.play_all(move) == RECORD.at()
    assert waystone.Record(POSITION, move).at() == RECORD.at()


def test_a_single_policy_function_fills_every_seat():
    def first(position, rng):
        return position.legal_moves()[0]

    assert waystone.simulate("keltis", 1, first, players=3).policies == ("first",) * 3


def test_a_single_format_and_numpys_numbers_will_do(tmp_path):
    report = waystone.write_report(waystone.stats(POSITION, draws=np.int64(2)), tmp_path, formats="svg")
    assert any(name.endswith(".svg") for name in report.files)
    assert waystone.new("keltis", np.int64(3), seed=np.int64(1)) == waystone.new("keltis", 3, seed=1)


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_every_argument_of_every_function_is_checked(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parameters = inspect.signature(function).parameters
    required = {name: GOOD[name] for name, parameter in parameters.items() if parameter.default is parameter.empty}
    required |= {"subject": "keltis"} if function is waystone.stats else {}
    for name, parameter in parameters.items():
        if parameter.annotation is not bool:
            with pytest.raises(waystone.InputError, match=name):
                function(**required | {name: object()})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: waystone.deal("chess", 1), "chess"),
        (lambda: waystone.deal("keltis", -1), "count"),
        (lambda: waystone.deal("keltis", 1, players=9, after_moves=3), "players"),
        (lambda: waystone.solve(5), "Give a Position"),
        (lambda: waystone.solve(POSITION, turns=1.5), "whole number"),
        (lambda: waystone.solve(POSITION, limit=5), "Give a Limit"),
        (lambda: waystone.review(POSITION), "load_record"),
        (lambda: waystone.write_report(waystone.check(POSITION), "report"), "Simulation, Stats, Review"),
        (lambda: waystone.simulate("keltis", 1, [1, 2]), "policies"),
        (lambda: waystone.new("labyrinth", deck=5), "deck"),
        (lambda: waystone.Limit("5"), "seconds"),
        (lambda: POSITION.play(5), "not a move"),
        (lambda: POSITION.play(waystone.new("labyrinth").legal_moves()[0]), "not a move"),
    ],
)
def test_wrong_arguments(call, cause):
    with pytest.raises(waystone.InputError, match=cause):
        call()
