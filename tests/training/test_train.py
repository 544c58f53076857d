import json
import shutil
import signal
import subprocess

import psutil
import pytest

import waystone
from helpers import FIXTURES, GAMES, ROOT, WAYSTONE, cli, cli_json, wait_for
from waystone.games.compiled.network.evaluator_files import read_evaluator


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stop_after(games):
    def progress(done, total):
        if done >= games:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize(("game", "games"), [("labyrinth", 1500), ("keltis", 2400)])
@pytest.mark.slow
def test_a_short_training_learns(game, games):
    result = waystone.train(game, "mine.json", games, players=2, seed=1)
    assert result.games == games and result.win_interval[0] < result.win_rate < result.win_interval[1]
    waystone.train(game, "raw.json", 1, players=2, seed=1)
    match = waystone.simulate(game, 200, "expert:mine.json,expert:raw.json", rotate_seats=True, seed=1)
    assert match.policies[0] == "expert:mine.json" and match.win_rate_interval[0][0] > 0.5


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_alone_decides_whatever_the_threads_and_interruptions(game, tmp_path):
    waystone.train(game, "whole.json", 44, varied=True, seed=5, threads=1)
    with pytest.raises(waystone.Interrupted) as stopped:
        waystone.train(game, "parts.json", 44, varied=True, seed=5, threads=3, progress=stop_after(16))
    assert (stopped.value.result.games, stopped.value.result.win_rate) == (16, None)
    assert read_evaluator("parts.json", game).training["games"] == 16
    with pytest.raises(waystone.InputError, match="other settings"):
        waystone.train(game, "parts.json", 45, varied=True)
    resumed = waystone.train(game, "parts.json", 44, varied=True)
    assert (resumed.resumed_from, resumed.games, resumed.seed) == (16, 44, 5)
    assert (tmp_path / "parts.json").read_text() == (tmp_path / "whole.json").read_text()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["parts.json", "whole.json"]


def test_ctrl_c_leaves_a_playable_file_and_a_damaged_checkpoint_is_refused(tmp_path):
    words = ["train", "keltis", "--output", "mine.json", "--games", "900000", "--seed", "1", "--json"]
    with pytest.raises(waystone.Interrupted):
        waystone.train("keltis", "mine.json", 900_000, seed=1, progress=stop_after(8))
    process = subprocess.Popen([*WAYSTONE, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    wait_for(lambda: "Going on from" in process.stderr.readline())
    busy = psutil.Process(process.pid).cpu_times().user
    wait_for(lambda: psutil.Process(process.pid).cpu_times().user > busy + 0.5)
    process.send_signal(signal.SIGINT)
    output, _ = process.communicate()
    assert process.returncode == 130
    assert json.loads(output)["games"] == read_evaluator("mine.json", "keltis").training["games"]
    checkpoint = tmp_path / "mine.json.checkpoint"
    checkpoint.write_bytes(checkpoint.read_bytes()[:-1])
    assert "checkpoint is damaged" in cli(*words, status=2).stderr


def test_own_equipment_and_a_start_are_recorded(tmp_path):
    deck = next((FIXTURES / "decks").iterdir())
    result = cli_json(
        "train", "labyrinth", "--output", "a.json", "--games", 8, "--deck", deck, "--from", "expert", "--seed", 2
    )
    assert result["games"] == 8 and result["win_rate"] > 0.5 and result["assumed"] == []
    command = read_evaluator("a.json", "labyrinth").training["command"]
    assert command == f"waystone train labyrinth --games 8 --from expert --seed 2 --deck {deck}"


def test_a_file_of_the_users_is_backed_up_and_an_input_is_never_replaced(tmp_path):
    (tmp_path / "mine.json").write_text("my notes")
    waystone.train("keltis", "mine.json", 8, seed=1)
    assert (tmp_path / "mine.json.bak").read_text() == "my notes"
    with pytest.raises(waystone.InputError, match="also reads"):
        waystone.train("keltis", "mine.json", 8, start="mine.json")


def test_an_evaluator_is_taken_wherever_a_policy_is_named(tmp_path):
    (tmp_path / "sub").mkdir()
    waystone.train("keltis", "sub/Mine.json", 8, seed=1)
    mine, position = "expert:sub/Mine.json", waystone.new("keltis", seed=1)
    scores = waystone.simulate("keltis", 20, [mine, "expert"], seed=1).mean_score
    assert scores[0] < scores[1]
    assert next(waystone.deal("keltis", 1, after_moves=4, policy=mine, seed=1)).notes.info["policy"] == mine
    assert waystone.advise(position, opponents=mine, samples=4).opponents == mine
    leads = [
        waystone.advise(position, evaluator=file, samples=4, seed=1).moves[0].lead for file in (None, "sub/Mine.json")
    ]
    assert leads[0] != leads[1]

    job = {"command": "simulate keltis --games 20 --seed 1 --policies expert:Mine.json,expert"}
    (tmp_path / "sub/jobs.jsonl").write_text(json.dumps(job))
    waystone.batch("sub/jobs.jsonl", "results.jsonl", workers=1)
    assert json.loads((tmp_path / "results.jsonl").read_text())["result"]["mean_score"] == list(scores)

    run = 'game = "keltis"\ngames = 20\npolicies = "expert:Mine.json, expert"'
    figure = 'measure = "score"\ngroup_by = "seat"\nwhere = "policy == \'expert:Mine.json\'"'
    (tmp_path / "sub/study.toml").write_text(f"[[simulate]]\n{run}\n[[figure]]\n{figure}")
    assert [point.x for point in waystone.report("sub/study.toml", "report").exhibits()[0].points] == [1]


@pytest.mark.parametrize(("policy", "says"), [("expert:", "name a file"), ("expert:gone.json", "no such file")])
def test_a_missing_evaluator(policy, says):
    assert says in cli("simulate", "keltis", "--policies", policy, status=2).stderr


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_has_the_command_that_made_the_shipped_evaluator(game):
    shipped = read_evaluator(ROOT / "toolkit/waystone/games" / game / "expert.json", game)
    assert shipped.training["command"] in (ROOT / "docs" / "expert.md").read_text()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (["--games", "41"], "--games was 40, and is now 41"),
        (["--seed", "6"], "--seed was 5, and is now 6"),
        (["--rule", "max_take=1"], "--rule was none, and is now max_take=1"),
        (["--varied", "--players", "3"], "--players was 2, 3, 4, 5 and 6, and is now 3; --varied was off"),
        (["--deck", FIXTURES / "decks/open.toml"], "--deck was one with the checksum"),
        (["--from", "expert"], "--from was none"),
    ],
)
def test_a_checkpoint_that_does_not_fit_names_the_setting(change, named):
    with pytest.raises(waystone.Interrupted):
        waystone.train("labyrinth", "mine.json", 40, seed=5, progress=stop_after(8))
    games = [] if "--games" in change else ["--games", "40"]
    assert named in cli("train", "labyrinth", "--output", "mine.json", *games, *change, status=2).stderr


def test_a_released_checkpoint_that_does_not_fit_gives_its_command():
    shutil.copytree(FIXTURES / "stored/31cf39d", ".", dirs_exist_ok=True)
    with pytest.raises(waystone.InputError, match="started by: waystone train keltis --games 32 --varied --seed 5"):
        waystone.train("keltis", "keltis.evaluator", 32)


def test_a_released_checkpoint_goes_on_though_the_expert_that_it_started_from_is_gone(tmp_path):
    shutil.copytree(FIXTURES / "stored/31cf39d", ".", dirs_exist_ok=True)
    evaluator = tmp_path / "keltis.evaluator"
    evaluator.write_text(evaluator.read_text().replace("--varied", "--varied --from expert"))
    with pytest.raises(waystone.InputError, match="started by"):
        waystone.train("keltis", evaluator, 40, varied=True, start="expert")
    assert waystone.train("keltis", evaluator, 32, varied=True, start="expert").resumed_from == 16


@pytest.mark.parametrize("output", [".", "..", "/", ""])
def test_a_folder_is_no_output(output):
    with pytest.raises(waystone.InputError, match="this is a folder"):
        waystone.train("keltis", output, 8)


def test_a_wider_network_learns_plays_and_keeps_its_width(tmp_path):
    wide = tmp_path / "wide.json"
    assert waystone.train("keltis", wide, 16, seed=1, width=128).test_games == 200
    assert json.loads(wide.read_text())["arrays"]["second"]["shape"] == [128, 128]
    assert waystone.simulate("keltis", 4, [f"expert:{wide}", "expert"], seed=1).games == 4
    with pytest.raises(waystone.InputError, match="a width of 128"):
        waystone.train("keltis", tmp_path / "more.json", 16, start=wide, width=64)
