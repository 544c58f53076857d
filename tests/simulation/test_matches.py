"""Matches that end when they are decided, and runs that go on from a checkpoint."""

import sqlite3
import subprocess
from collections import Counter

import numpy as np
import pytest

import waystone
from helpers import GAMES, WAYSTONE, cli, cli_json, wait_for
from sequential_test import outcomes
from waystone.support.statistics import sequential
from waystone.support.statistics.intervals import mean_interval


def figures(result):
    return (result if isinstance(result, dict) else result.to_json()) | {"seconds": 0}


@pytest.mark.parametrize(
    ("policies", "most", "verdict"),
    [
        ("heuristic,random", 10**6, "a"),
        ("random,heuristic", 10**6, "b"),
        ("greedy", 10**6, "level"),
        ("greedy", 9, "open"),
    ],
)
def test_verdicts_depend_on_the_seed_alone(policies, most, verdict):
    one, two = (
        waystone.simulate("keltis", most, policies, until_clear=True, seed=1, threads=threads, keep=keep)
        for threads, keep in ((1, []), (2, ["games", "moves"]))
    )
    assert (one.verdict, one.paired) == (verdict, True) and figures(one) == figures(two)
    assert one.games < {"a": 60, "b": 60, "level": 20_000, "open": 11}[verdict]
    assert one.conclusion().startswith("Not decided" if verdict == "open" else "Decided")
    fixed = waystone.simulate("keltis", one.games, policies, paired=True, seed=1)
    assert (fixed.verdict, fixed.win_rate) == (None, one.win_rate)


@pytest.mark.parametrize(("share", "wrong"), [(0.5, {"a", "b"}), (0.55, {"b", "level"}), (0.45, {"a", "level"})])
def test_the_test_seldom_errs_at_the_edges_of_its_claims(share, wrong):
    verdicts = [verdict for verdict, _ in outcomes(share, 0.5, 0.05, 200, np.random.default_rng(1))]
    assert sum(verdict in wrong for verdict in verdicts) <= 10 and "open" not in verdicts


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"until_clear": True, "players": 3}, "two policies"),
        ({"margin": 0.1}, "only applies"),
        ({"until_clear": True, "margin": 2}, "out of range"),
        ({"per_game": "a.csv", "checkpoint": "a.csv"}, "its own file"),
    ],
)
def test_slips(options, says):
    with pytest.raises(waystone.InputError, match=says):
        waystone.simulate("keltis", **options)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("options", [{}, {"until_clear": True, "margin": 0.25}], ids=["fixed", "until-clear"])
def test_a_stopped_run_goes_on_to_the_same_result_and_files(game, options, tmp_path):
    def run(name, **more):
        files = {"per_game": tmp_path / f"{name}.csv", "per_move": tmp_path / f"{name}.2", "records": tmp_path / name}
        return waystone.simulate(game, 90, "greedy", threads=2, **files, **options, **more)

    def stop(done, total):
        if done >= 10:
            raise KeyboardInterrupt

    with pytest.raises(waystone.Interrupted):
        run("broken", seed=4, checkpoint=tmp_path / "saved", progress=stop)
    counts = []
    resumed = run("broken", checkpoint=tmp_path / "saved", progress=lambda done, _: counts.append(done))
    whole = run("whole", seed=4)
    assert 10 <= counts[0] < whole.games and figures(resumed) == figures(whole)
    assert figures(run("broken", checkpoint=tmp_path / "saved")) == figures(whole)
    assert resumed.to_frame("games").equals(whole.to_frame("games"))
    for suffix in "csv", "2":
        assert (tmp_path / f"broken.{suffix}").read_text() == (tmp_path / f"whole.{suffix}").read_text()
    one, other = ({it.name: it.read_text() for it in (tmp_path / name).iterdir()} for name in ("broken", "whole"))
    assert one == other


def test_a_killed_run_goes_on_too(tmp_path):
    words = ["simulate", "labyrinth", "--policies", "heuristic,greedy", "--paired", "--seed", "2"]
    saved = tmp_path / "saved"
    with subprocess.Popen([*WAYSTONE, *words, "--games", str(10**9), "--checkpoint", saved]) as process:
        wait_for(lambda: saved.exists() and b"seating" in saved.read_bytes())
        written = saved.read_bytes()
        assert "another run is using it" in cli(*words, "--checkpoint", saved, status=2).stderr
        wait_for(lambda: saved.read_bytes() != written)
        process.kill()
    refusal = cli(*words, "--games", 2, "--checkpoint", saved, status=2).stderr
    games = int(refusal.partition("already has ")[2].partition(".")[0].replace(",", "")) + 500
    assert figures(cli_json(*words, "--games", games, "--checkpoint", saved)) == figures(
        cli_json(*words, "--games", games)
    )


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"seed": 2}, "another seed, 1"),
        ({"policies": "random"}, "list of policies"),
        ({"rules": {"hand_size": 5}}, "rule"),
        ({"paired": True}, "seating"),
        ({"keep": ["moves"]}, "rows and records"),
        ({"game": "labyrinth"}, "another game"),
    ],
)
def test_a_checkpoint_of_another_run_is_refused_and_kept(change, says, tmp_path):
    run = {"game": "keltis", "games": 10, "seed": 1, "checkpoint": tmp_path / "saved"}
    waystone.simulate(**run)
    before = (tmp_path / "saved").read_bytes()
    with pytest.raises(waystone.InputError, match=says):
        waystone.simulate(**run | change)
    assert (tmp_path / "saved").read_bytes() == before


def test_other_files_are_left_alone(tmp_path):
    (tmp_path / "notes").write_text("my notes")
    sqlite3.connect(tmp_path / "base").executescript("CREATE TABLE mine (x)").connection.close()
    waystone.simulate("keltis", 10, checkpoint=tmp_path / "cut")
    (tmp_path / "cut").write_bytes((tmp_path / "cut").read_bytes()[:5000])
    for path in tmp_path.iterdir():
        before = path.read_bytes()
        with pytest.raises(waystone.InputError, match="no checkpoint of a simulation, or it is damaged"):
            waystone.simulate("keltis", 10, checkpoint=path)
        assert path.read_bytes() == before


@pytest.mark.parametrize("policies", ["heuristic,greedy", "random,greedy", "heuristic,heuristic"])
def test_a_stopped_matchs_figures_agree_with_its_verdict(policies):
    match = waystone.simulate("labyrinth", 20_000, policies, until_clear=True, margin=0.05, seed=1, keep=())
    fixed = waystone.simulate("labyrinth", match.games, policies, paired=True, seed=1, keep=())
    (low, high), (gap,) = match.win_rate_interval[0], match.differences
    assert {"a": low > 0.5, "b": high < 0.5, "level": 0.45 < low < 0.5 < high < 0.55}[match.verdict]
    assert (gap.p < 0.05) == (match.verdict != "level") and gap.win_interval == (2 * low - 1, 2 * high - 1)
    assert gap.p >= fixed.differences[0].p and match.seat_differences[0].p >= fixed.seat_differences[0].p
    for own, ordinary in zip(match.by_policy + match.by_seat, fixed.by_policy + fixed.by_seat, strict=True):
        assert own.score_interval[0] < ordinary.score_interval[0] < ordinary.score_interval[1] < own.score_interval[1]


@pytest.mark.slow
def test_the_confidence_sequences_hold_at_every_look():
    """Ordinary intervals miss at some look in far more than 5% of such matches."""
    rng, misses = np.random.default_rng(1), Counter()
    for _ in range(200):
        deals, scores = rng.choice(5, 400, p=[0.2, 0, 0.5, 0, 0.3]), rng.normal(size=400)
        missed = set()
        for seen in list(sequential.looks(400))[4::6]:
            low, high = sequential.share_sequence(np.bincount(deals[:seen], minlength=5).tolist())
            missed |= {"share"} if not low <= 0.55 <= high else set()
            for name, level in ("mean", sequential.level_at_any_time(seen)), ("ordinary", 0.05):
                low, high = mean_interval(seen, scores[:seen].sum(), (scores[:seen] ** 2).sum(), level)
                missed |= {name} if not low <= 0 <= high else set()
        misses.update(missed)
    assert max(misses["share"], misses["mean"]) <= 10 < 30 < misses["ordinary"]
