"""Programs and functions of the user's, in every place where a policy can go."""

import json
import shlex
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from serving import served

import waystone
from helpers import AWKWARD, GAMES, WAYSTONE, cli, cli_json, cli_process, wait_for
from waystone.positions.replay import as_seen_by

PROGRAM = """
import json, os, subprocess, sys, time
fault, games = [*sys.argv, ""][1], 0
open("started", "a").write(f"{os.getpid()} ")
for line in sys.stdin:
    question = json.loads(line)
    open(f"asked-{os.getpid()}", "a").write(line)
    games += len(question["history"]) < 2
    if fault and games == 3:
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        open("started", "a").write(f"{child.pid} ")
        print("my \\x1b[2Jlast words", file=sys.stderr, flush=True)
        if fault == "crash":
            raise RuntimeError("oh dear")
        if fault == "hang":
            open("hanging", "w").close()
            time.sleep(600)
        while fault in ("flood", "endless"):
            # Many lines in one write: a first line that arrived alone would be an illegal move.
            sys.stdout.write(("thinking" + "\\n" * (fault == "flood")) * 100)
        question["moves"] = ["pass"]
    print(min(question["moves"]), flush=True)
"""
FUNCTIONS = """
import os
open("started", "a").write(f"{os.getpid()} ")
def first(position, rng):
    print("chatter")
    return min(position.legal_moves(), key=str)
def lucky(position, rng, history):
    return rng.choice([move for move in position.legal_moves() if move.draws_face_down])
def faulty(position, rng):
    return 1 / 0
"""
BOT = f"run:{shlex.quote(sys.executable)} bot.py"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(PROGRAM)
    (tmp_path / "bots.py").write_text(FUNCTIONS)
    return tmp_path


def started(folder):
    return list(map(int, (folder / "started").read_text().split())) if (folder / "started").exists() else []


def none_is_left(folder):
    def is_running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return started(folder) and wait_for(lambda: not any(map(is_running, started(folder))))


def first(position, rng):
    return min(position.legal_moves(), key=str)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("policy", [BOT, "py:bots.py:first"], ids=["run", "py"])
def test_it_plays_as_the_same_function_does_and_stays_up(folder, game, policy):
    outside, own = (waystone.simulate(game, 6, [it, "greedy"], seed=3, threads=2) for it in (policy, first))
    assert outside.per_game["score"].tolist() == own.per_game["score"].tolist()
    assert outside.policies == (policy, "greedy")
    assert len(started(folder)) == 2 and none_is_left(folder)


def test_its_luck_follows_from_the_seed_alone():
    one, two, other = (
        waystone.simulate("keltis", 4, "py:bots.py:lucky", seed=seed, threads=threads).per_game["score"].tolist()
        for seed, threads in ((1, 1), (1, 2), (2, 2))
    )
    assert one == two != other


@pytest.mark.parametrize("game", GAMES)
def test_a_program_is_told_just_what_one_seat_sees(folder, game):
    waystone.simulate(game, 1, [BOT, "random", BOT], seed=5, records="games")
    record = waystone.load_record("games/game-1.toml")
    logs = list(folder.glob("asked-*"))
    assert len(logs) == 2
    for log in logs:
        questions = list(map(json.loads, log.read_text().splitlines()))
        assert len({question["position"]["to_move"] for question in questions}) == 1
        for question in questions[:12]:
            so_far = waystone.Record(record.start, record.moves[: len(question["history"])])
            view = so_far.at().view()
            seen = as_seen_by(so_far, view.mover)
            assert question.keys() == {"position", "history", "moves", "start", "luck"}
            assert (question["position"], question["start"]) == (view.to_json(), seen.start.to_json())
            assert question["history"] == list(map(str, seen.moves))
            assert question["moves"] == list(map(str, view.legal_moves()))
            assert waystone.load(question["start"] | {"moves": question["history"]}).view() == view


def test_a_function_gets_the_history_only_if_it_needs_a_third_argument():
    histories = []

    def curious(position, rng, history):
        histories.append(history)
        return first(position, rng)

    def released(position, rng, depth=2):
        assert depth == 2
        return waystone.choose(position, "greedy", rng)

    waystone.simulate("keltis", 1, [curious, released], seed=1)
    assert [len(history) for history in histories[:3]] == [0, 2, 4]
    assert not any(move.got for move in histories[-1][1::2])
    assert all(bool(move.got) == move.draws_face_down for move in histories[-1][::2])
    study = {"simulate": {"game": "keltis", "games": 2, "policies": "mine"}, "figure": {"measure": "score"}}
    waystone.report(study, "report", policies={"mine": curious})


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ("crash", "ended with status 1"),
        ("hang", "gave no move in 3 s"),
        ("flood", "wrote more than one short line"),
        ("endless", "wrote more than one short line"),
        ("illegal", "answered 'pass', which is no legal move"),
    ],
)
def test_a_failure_is_told_and_loses_no_finished_game(folder, fault, says):
    words = ["simulate", "keltis", "--policies", f"{BOT} {fault},greedy", "--seed", 77, "--threads", 1, "--json"]
    done = cli_process(*words, "--records", "games", "--per-game", "games.csv", status=2, WAYSTONE_MOVE_SECONDS="3")
    assert says in done.stderr and "move 1 of game 3 with seed 77" in done.stderr and "\x1b" not in done.stderr
    assert {"crash": "oh dear", "flood": "think", "endless": "think"}.get(fault, "last words") in done.stderr
    assert waystone.loads(done.stderr.partition("The position: ")[2]).to_move == 1
    assert json.loads(done.stdout)["games"] == len(list((folder / "games").glob("*.toml"))) == 2
    assert len((folder / "games.csv").read_text().splitlines()) == 3
    assert len(started(folder)) == 2 and none_is_left(folder)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_program_that_hangs(folder, threads):
    words = ["simulate", "labyrinth", "--policies", f"{BOT} hang,greedy", "--threads", str(threads)]
    with subprocess.Popen([*WAYSTONE, *words], stdout=subprocess.PIPE, text=True) as process:
        wait_for((folder / "hanging").exists)
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 130 and none_is_left(folder)


@pytest.mark.slow
def test_a_job_that_times_out_ends_its_programs(folder):
    job = {"command": f'simulate labyrinth --policies "{BOT} hang,greedy"'}
    assert "timed out" in waystone.batch([job], "out.jsonl", timeout=4, workers=1, allow_code=True).errors[0]
    assert (folder / "hanging").exists() and none_is_left(folder)


@pytest.mark.parametrize(
    ("policy", "says"),
    [
        ("py:bots.py:faulty", "bots.py, line 10: ZeroDivisionError"),
        ("py:bots.py:missing", "bots.py has no function missing"),
        ("py:bots.py", "name a file and a function"),
        ("py:other.py:first", "there is no file other.py"),
        ("run:", "name a command"),
        ("run:no-such-bot", "there is no program 'no-such-bot'"),
        ("run:bot.py", "Put its interpreter first"),
        ("run:'open", "No closing quotation"),
        ("run:echo a,b", "no comma"),
    ],
)
def test_slips(policy, says):
    with pytest.raises(waystone.InputError, match=says):
        waystone.simulate("keltis", 1, [policy, "greedy"])


def test_it_cannot_be_the_opponents_of_advice(folder):
    with pytest.raises(waystone.InputError, match="outside player"):
        waystone.advise(waystone.new("keltis", seed=1), opponents="py:bots.py:first")
    assert not started(folder)


def test_new_lets_it_play(folder):
    text = cli("new", "labyrinth", "--after-moves", 4, "--policy", BOT, "--seed", 1).stdout
    assert waystone.loads(text) == next(waystone.deal("labyrinth", 1, after_moves=4, policy=first, seed=1))
    assert none_is_left(folder)


def test_a_saved_game_starts_its_opponent_only_when_allowed(folder):
    cli("play", "keltis", "--against", BOT, "--seat", 2, "--seed", 1, "--record", "game.toml", stdin="")
    record = waystone.load_record("game.toml")
    assert len(record.moves) == 1 and none_is_left(folder)
    (folder / "started").unlink()
    waystone.save(waystone.Record(record.start), "game.toml")
    for again in ["game.toml"], ["keltis", "--record", "game.toml"]:
        assert "--allow-code" in cli("play", *again, stdin="", status=2).stderr
    cli("show", "game.toml")
    with served(folder) as server:
        assert server.ask("games/game")["opponents"] == [BOT]
        assert "--allow-code" in str(server.ask("games/game/reply", {"after": 0}, status=400))
        server.ask("games", {"game": "keltis", "against": BOT}, status=400)
    assert not started(folder)
    assert cli_json("play", "game.toml", "--allow-code", stdin="")["moves"] == 1


def test_studies_and_jobs_start_code_only_when_allowed_and_from_their_folder(folder):
    run = '[[simulate]]\ngame = "labyrinth"\ngames = 2\npolicies = [" PY:bots.py:first, greedy"]\n'
    (folder / "study.toml").write_text(f'{run}[[figure]]\nmeasure = "score"\ngroup_by = "policy"\n')
    jobs = ["stats keltis", f'simulate labyrinth --games 2 --policies "greedy,{BOT}"']
    (folder / "jobs.jsonl").write_text("\n".join(json.dumps({"command": command}) for command in jobs))
    (elsewhere := folder / "elsewhere").mkdir()
    commands = ["report", "../study.toml", "--output", "report"], ["batch", "../jobs.jsonl", "--output", "out.csv"]
    for words in commands:
        refusal = cli(*words, cwd=elsewhere, status=2).stderr
        assert words[1] in refusal and "--allow-code" in refusal
    assert not started(folder) and not list(elsewhere.iterdir())
    for words in commands:
        cli(*words, "--allow-code", cwd=elsewhere)
    assert none_is_left(folder)


@pytest.mark.parametrize("game", GAMES)
def test_the_engine_is_an_outside_player(game):
    engine = f"run:{shlex.join(WAYSTONE)} engine --policy expert"
    assert waystone.simulate(game, 2, [engine, "random"], seed=1, threads=1).win_rate == (1.0, 0.0)
    position = waystone.new(game, seed=2).view()
    done = cli("engine", stdin=json.dumps({"position": position.to_json()}) + "\n\n[]\n", status=2)
    assert done.stdout == f"{waystone.choose(position)}\n" and "line 3: it has no position" in done.stderr
    assert "is not known" in cli("engine", "--policy", "py:bots.py:first", stdin="", status=2).stderr


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize(
    "line",
    [
        "simulate labyrinth --policies 'run:sh hang.sh,greedy' --threads 1",
        "simulate labyrinth --policies 'run:sh hang.sh,greedy' --threads 2",
        "play keltis --seat 2 --against 'run:sh hang.sh'",
        "new keltis --after-moves 2 --policy 'run:sh hang.sh'",
        "batch game.toml --command 'simulate --policies \"run:sh hang.sh\"' --output results.csv",
    ],
)
def test_a_busy_program_ends_with_waystone(folder, line, ending):
    (folder / "hang.sh").write_text("read line\necho $$ >> started\nexec sleep 600\n")
    waystone.save(waystone.new("keltis", seed=1), "game.toml")
    with subprocess.Popen([*WAYSTONE, *shlex.split(line)], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        wait_for(lambda: started(folder))
        process.send_signal(ending)
        process.wait()
    assert process.returncode == -ending and none_is_left(folder)


def test_a_child_that_has_detached_itself_ends_too(folder):
    (folder / "start.sh").write_text(f"(setsid sleep 600 >&- 2>&- & echo $! >> started)\nexec {BOT[4:]}\n")
    waystone.simulate("labyrinth", 1, "run:sh start.sh,greedy")
    assert len(started(folder)) == 2 and none_is_left(folder)


def test_a_function_can_pickle_its_own_classes(folder):
    (folder / "mine.py").write_text(
        "import dataclasses, pickle\n@dataclasses.dataclass\nclass Choice:\n    move: 'object'\n"
        "def pick(position, rng):\n    return pickle.loads(pickle.dumps(Choice(position.legal_moves()[0]))).move\n"
    )
    assert waystone.simulate("labyrinth", 1, "py:mine.py:pick,greedy").games == 1


def test_an_edited_player_gets_its_own_result(folder):
    def won(source):
        shutil.copy(AWKWARD / "edited-bot" / source, "bot.py")
        done = waystone.batch("jobs.jsonl", "results.jsonl", allow_code=True, seed=1, workers=1).done
        return done, json.loads((folder / "results.jsonl").read_text())["result"]["win_rate"][0]

    shutil.copy(AWKWARD / "edited-bot/jobs.jsonl", ".")
    (_, weak), (redone, strong), (again, _) = won("weak.py"), won("strong.py"), won("strong.py")
    assert (weak, redone, again) == (0, 1, 0) and strong >= 0.75


@pytest.mark.parametrize(("policy", "file"), [(BOT, "bot.py"), ("py:bots.py:first", "bots.py")], ids=["run", "py"])
def test_a_checkpoint_refuses_an_edited_player(folder, policy, file):
    for games in 1, 2:
        waystone.simulate("labyrinth", games, [policy, "greedy"], checkpoint="match")
    (folder / file).write_text((folder / file).read_text() + "# edited\n")
    with pytest.raises(waystone.InputError, match=f"match: its run had another version of .*{file}"):
        waystone.simulate("labyrinth", 3, [policy, "greedy"], checkpoint="match")
