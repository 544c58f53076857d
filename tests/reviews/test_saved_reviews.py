"""A review repeats, stays in its record, and judges the retries that it sets."""

import json
from dataclasses import replace

import pytest

import waystone
from helpers import GAMES, cli, cli_json, played_game
from waystone.reviews.judging.measurement import MOST_SAMPLES, decisions_of
from waystone.reviews.judging.passes import Reviewer
from waystone.reviews.retries import Retry, retry_of
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import Limit


def game_file(tmp_path, game="labyrinth", moves=8, name="game.toml"):
    record = played_game(game, 2, "random,expert")
    waystone.save(waystone.Record(record.start, record.moves[:moves]), tmp_path / name)
    return tmp_path / name, record


def review(path, **options):
    return waystone.review(waystone.load_record(path), **options)


def figures(result):
    return [move.to_json() for move in result.moves]


@pytest.fixture
def judged(monkeypatch):
    """The numbers of the moves that are sampled."""
    numbers, measure = [], Reviewer.measure
    monkeypatch.setattr(Reviewer, "measure", lambda *call: numbers.append(call[1].number) or measure(*call))
    return numbers


@pytest.mark.slow
def test_it_repeats_without_a_seed_on_any_threads_and_under_an_ample_limit(tmp_path):
    path, _ = game_file(tmp_path, moves=4)
    first = review(path, limit=Limit(threads=1))
    assert figures(first) == figures(review(path, limit=Limit(3600, threads=2)))
    assert figures(first) != figures(review(path, seed=5))
    assert min(move.samples for move in first.moves) < MOST_SAMPLES / 16  # a clear case is soon settled


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["game.toml", "game.json"])
@pytest.mark.slow
def test_a_saved_review_comes_back_whole_without_sampling(game, name, tmp_path, judged):
    path, _ = game_file(tmp_path, game, name=name)
    if name.endswith("toml"):
        path.write_text(path.read_text().replace("moves = [\n", "moves = [\n  # my own note\n"))
    before = path.read_text()
    saved = review(path, seed=3, save=True)
    judged.clear()
    again = review(path)
    assert not judged and (again.reused, again.seed) == (8, 3) and any(move.compared for move in again.moves)
    assert again.to_json() | {"seconds": 0, "reused": 0} == saved.to_json() | {"seconds": 0}
    assert name.endswith("json") or path.read_text().startswith(before)
    assert review(path, samples=41).reused == 0


def test_only_what_is_new_or_changed_is_judged_again(tmp_path, judged):
    path, whole = game_file(tmp_path)
    cli("review", path, "--save", "--at-move", 5)
    assert len(waystone.load_record(path).moves) == 8
    judged.clear()
    review(path, save=True)
    assert sorted(judged) == [6, 7, 8]
    other = next(move for move in whole.at(7).legal_moves() if move.choice != whole.moves[7].choice)
    cli("apply", path, "--record", "--in-place", "--at-move", 7, other)
    cli("review", path, "--save", "--at-move", 3)
    judged.clear()
    assert review(path, save=True).reused == 7 and judged == [8]
    assert len(waystone.load_record(path).start.notes.review["judged"]) == 8


def test_a_review_that_ran_out_of_time_is_finished_to_the_same_result(tmp_path):
    path, _ = game_file(tmp_path)
    whole = review(path, samples=40)
    rough = review(path, samples=40, save=True, limit=Limit(0))
    assert rough.moves and all(move.provisional for move in rough.moves) and "provisional" in str(rough)
    assert figures(review(path, samples=40, save=True)) == figures(whole) == figures(review(path, samples=40))


@pytest.mark.parametrize(
    "damage",
    [{"best": "NS:nothing at 9,9"}, {"grade": "brilliant"}, {"loss": [2, 1]}, {"win": "high"}, {"samples": "many"}],
)
def test_a_damaged_entry_is_judged_again(damage, tmp_path):
    path, _ = game_file(tmp_path, moves=2, name="game.json")
    saved = review(path, save=True)
    table = json.loads(path.read_text())
    table["review"]["judged"][0] |= damage
    path.write_text(json.dumps(table))
    again = review(path)
    assert again.reused == 1 and figures(again) == figures(saved)


def test_no_file_is_read_because_a_saved_review_names_it(tmp_path):
    path, _ = game_file(tmp_path, moves=2, name="game.json")
    review(path, save=True)
    table = json.loads(path.read_text())
    table["review"]["evaluator"] = "gone.json"
    path.write_text(json.dumps(table))
    assert review(path).reused == 2


def test_standard_input_has_no_file_to_save_in(tmp_path):
    path, _ = game_file(tmp_path)
    assert "--save: " in cli("review", "-", "--save", stdin=path.read_text(), status=2).stderr


@pytest.mark.parametrize("game", GAMES)
def test_a_retry_gets_the_figures_that_the_review_would_give(game, tmp_path):
    path, whole = game_file(tmp_path, game, moves=14)
    result = review(path, samples=60, seed=9)
    worst = max(result.errors(), key=lambda move: move.loss)
    waystone.save(retry_of(result, worst), tmp_path / "retry.toml")
    retry, words = Retry(waystone.load(tmp_path / "retry.toml")), set()
    assert retry.position == worst.position and retry.verdict(worst.best, Limit()).is_solved
    reviewer = Reviewer(retry.situation.own, retry.situation.opponents, 60, 9)
    ranked = waystone.rank(worst.position)
    for move in (it.move for it in (*ranked[:3], *ranked[3 :: len(ranked) // 5])):
        record = waystone.Record(whole.start, (*whole.moves[: worst.number - 1], move))
        instead = reviewer.measure(decisions_of(record)[-1], Clock(Limit(), 3600))
        verdict = retry.verdict(move, Limit())
        words.add(verdict.is_solved)
        if instead.best == worst.best and move != replace(worst.move, got=None):
            assert verdict.is_solved == (instead.grade == "good" or instead.loss.value < worst.loss / 2)
            assert verdict.is_solved or f"a chance of {instead.win.value:.0%}" in verdict.words
    assert words == {True, False}


def test_a_retry_tells_no_hidden_card(tmp_path):
    path, _ = game_file(tmp_path, "keltis", moves=14)
    cli_json("review", path, "--samples", 40, "--puzzles", tmp_path / "again")
    for file in (tmp_path / "again").iterdir():
        position = waystone.load(file)
        assert position == position.view()
