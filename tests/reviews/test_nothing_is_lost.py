"""A saved judgement stays until a better one takes its place, and no finished work is thrown away."""

import os
import shutil
import signal
from pathlib import Path

import pytest

import waystone
from helpers import AWKWARD, cli, cli_json, played_game
from waystone.reviews.judging import passes


@pytest.fixture(autouse=True)
def reviewed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(AWKWARD / "reviewed.toml", "game.toml")
    return waystone.load_record("game.toml")


def judged(path="game.toml"):
    return waystone.load_record(path).start.notes.review.get("judged", [])


def review(**options):
    return waystone.review(waystone.load_record("game.toml"), **options)


@pytest.mark.parametrize("options", [["--samples", 10], ["--at-move", 3], ["--at-move", 3, "--samples", 10]])
def test_a_quick_or_partial_review_leaves_the_full_one(options):
    cli("review", "game.toml", "--save", *options)
    assert Path("game.toml").read_text() == (AWKWARD / "reviewed.toml").read_text()
    assert (os.listdir(), len(review().errors())) == (["game.toml"], 4)


def test_a_review_by_another_method_leaves_a_backup(reviewed):
    waystone.review(waystone.extend(reviewed, [], at_move=3), seed=5, samples=10, save=True)
    assert (len(judged()), judged("game.toml.bak")) == (3, judged(AWKWARD / "reviewed.toml"))


@pytest.mark.slow
def test_a_plain_review_settles_a_quick_one(reviewed):
    Path("game.toml").write_text(reviewed.with_notes(review={}).to_toml())
    assert not review(samples=10, save=True).errors()
    assert review(samples=10).reused == 8
    plain = review()
    assert (plain.reused, [it.number for it in plain.errors()]) == (0, [4, 6, 7, 5])
    waystone.review(waystone.extend(waystone.load_record("game.toml"), [], at_move=4), save=True)
    assert [it.get("most_samples") for it in judged()] == [None] * 4 + [10] * 4
    assert review(save=True).reused == 4
    assert os.listdir() == ["game.toml"]
    assert all(new.items() <= old.items() for new, old in zip(judged(), judged(AWKWARD / "reviewed.toml"), strict=True))


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_in_a_folder_keeps_the_finished_moves(threads, monkeypatch):
    os.remove("game.toml")
    for seed in 1, 2:
        waystone.save(played_game("labyrinth", seed, "greedy"), f"{seed}.toml")
    measure, calls = passes.Reviewer.measure, []

    def pressing_ctrl_c(*arguments):
        calls.append(None)
        if len(calls) == 8:
            signal.raise_signal(signal.SIGINT)
        return measure(*arguments)

    monkeypatch.setattr(passes.Reviewer, "measure", pressing_ctrl_c)
    with pytest.raises(waystone.Interrupted) as stop:
        waystone.review_games(".", save=True, limit=waystone.Limit(threads=threads))
    saved = len(judged("1.toml")) + len(judged("2.toml"))
    assert 6 <= saved == sum(career.moves for career in stop.value.result.by_name.values())


def test_a_read_only_record_is_refused_before_its_review(monkeypatch):
    Path("game.toml").chmod(0o444)
    assert review(save=True).reused == 8  # which has nothing to write
    monkeypatch.delattr(passes.Reviewer, "run")
    with pytest.raises(waystone.InputError, match="read-only"):
        review(seed=1, save=True)


def test_a_read_only_record_does_not_stop_its_folder():
    Path("game.toml").chmod(0o444)
    shutil.copy(AWKWARD / "copies/monday.toml", "monday.toml")
    done = cli("review", ".", "--save", "--samples", 4, "--seed", 1)
    assert "game.toml: this file is read-only" in done.stderr and "2 games" in done.stdout
    assert len(judged("monday.toml")) == 2


def test_copies_and_earlier_states_of_a_game_count_once():
    shutil.copytree(AWKWARD / "copies", "games")
    record = waystone.load_record("games/monday.toml")
    Path("games/a.toml").write_text(waystone.Record(record.start, ("play green5 big draw pile",)).to_toml())
    found = cli_json("review", "games", "--samples", 4)
    assert (found["records"], found["by_name"]["Ada"]["games"]) == (["games/monday.toml"], 1)
    assert sorted(found["skipped"]) == [
        f"games/{name}.toml: it is the same game as games/monday.toml."
        for name in ("a", "monday-copy-2", "monday-copy")
    ]


def test_a_name_in_two_letter_cases_is_one_player():
    careers = waystone.review_games(AWKWARD / "two-spellings", samples=4).by_name
    assert {name: career.games for name, career in careers.items()} == {"Ada": 2}


def test_one_game_gives_no_interval_of_a_players_error_rate():
    career = waystone.review_games("game.toml").by_name["heuristic"]
    assert career.error_rate_interval == (0, 1) and "One game tells nothing" in career.summary()[1]
