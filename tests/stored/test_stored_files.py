"""What users stored with any release opens whole, and what they left unfinished goes on."""

import json
import random
import tomllib
from pathlib import Path

import pytest

import waystone
from helpers import RELEASES, STORED, cli, cli_json, digest
from waystone.puzzles.folders import shipped_puzzles
from waystone.puzzles.solved import are_solved

BATCHES = {
    "jobs-results.jsonl": {"jobs": "jobs.jsonl"},
    "jobs-results.csv": {"jobs": "jobs.csv"},
    "folder-results.csv": {"jobs": "folder", "command": "solve --turns 1"},
}
RULES = {
    "bonus_enters": True,
    "hand_size": 6,
    "set_aside": 50,
    "step_points": [-5, -3, -1, 1, 2, 4, 6, 8, 12],
    "stone_points": [-2, -1, 2, 3, 6, 9],
    "figures_to_end": 4,
    "rows": "rising",
}
TRAININGS = [  # each was broken off after 16 of 32 games
    ("31cf39d", "keltis", {"varied": True}),
    ("31cf39d", "labyrinth", {"varied": True}),
    ("31cf39d", "keltis-rules", {"rules": RULES, "board": "board.toml", "players": 3}),
    ("31cf39d", "labyrinth-rules", {"rules": {"hand_size": 3, "max_take": 2}}),
    ("5e2de02", "keltis", {"start": "expert"}),
    ("5e2de02", "labyrinth", {"varied": True}),
]
MATCHES = {
    "paired": {"game": "keltis", "games": 40, "policies": "greedy,random", "paired": True},
    "match": {"game": "labyrinth", "games": 400, "policies": "heuristic,greedy", "until_clear": True, "keep": ()},
    "bot": {"game": "labyrinth", "games": 4, "policies": "py:bot.py:pick,greedy", "keep": ()},
}
since_the_second = pytest.mark.parametrize("release", RELEASES[1:], indirect=True)
since_the_third = pytest.mark.parametrize("release", RELEASES[2:], indirect=True)


def as_read_by(release):
    return json.loads((STORED / f"{release}.json").read_text())


def test_positions_and_records_open_whole(release):
    for name, (table, scores) in as_read_by(release)["records"].items():
        record = waystone.load_record(name)
        assert {key: value for key, value in record.to_json().items() if key != "deck"} == table, name
        assert list(record.at().scores()) == scores


def test_decks_and_boards_deal_games(release):
    cards = waystone.new("labyrinth", deck="deck.toml").known_cards()
    assert len(list(cards)) == Path("deck.toml").read_text().count('"') // 2 - 1
    tiles = waystone.new("keltis", board="board.toml").to_json()["tiles"]
    fields = tomllib.loads(Path("board.toml").read_text())["fields"]
    assert {colour: list(map(int, steps)) for colour, steps in tiles.items()} == {
        colour: [*steps, 9] for colour, steps in fields.items()
    }


def test_studies_run(release):
    for study in Path().glob("*study.toml"):
        report = waystone.report(study, study.stem)
        assert len(report.tables) >= study.read_text().count("[[figure]]") and not report.doubts


@pytest.mark.parametrize("output", BATCHES)
def test_batch_results_resume(release, output):
    lines = Path(output).read_bytes().splitlines(keepends=True)
    finished = waystone.batch(output=output, workers=1, **BATCHES[output])
    assert (finished.done, finished.failed, finished.skipped) == (0, 0, finished.jobs)
    Path(output).write_bytes(b"".join(lines[:-1]) + lines[-1][:20])
    resumed = waystone.batch(output=output, workers=1, **BATCHES[output])
    assert (resumed.done, resumed.failed, resumed.skipped) == (1, 0, resumed.jobs - 1)


def test_a_seeded_batch_gives_the_stored_figures(release):
    def figures(name):
        results = [json.loads(line)["result"] for line in Path(name).read_text().splitlines()]
        keys = "value", "scores", "moves", "mean_score", "win_rate", "lengths", "players", "draw_pile", "cards"
        return [{key: result[key] for key in keys if key in result} for result in results]

    waystone.batch("jobs.jsonl", "again.jsonl", seed=1, workers=1)
    for today, then in zip(figures("again.jsonl"), figures("jobs-results.jsonl"), strict=True):
        assert {key: today[key] for key in then} == then


@since_the_second
def test_evaluators_play_as_they_did(release):
    for file, then in as_read_by(release)["evaluators"].items():
        game, policy = file.partition(".")[0].removesuffix("-strong"), f"expert:{file}"
        moves = waystone.simulate(game, 6, [policy, "heuristic", policy], seed=1, keep="moves").per_move
        position = waystone.load(f"{game}-rules.toml")
        ranked = waystone.rank(position, policy)[:5]
        assert then == {
            "games": digest(str(moves["gain"].tolist())),
            "choice": str(waystone.choose(position, policy, random.Random(1))),
            "forecasts": {str(move): [round(win, 4), round(lead, 3)] for move, win, lead in ranked},
        }


@pytest.mark.parametrize(("release", "name", "options"), TRAININGS, indirect=["release"])
def test_a_training_goes_on(release, name, options):
    resumed = waystone.train(name.removesuffix("-rules"), f"{name}.evaluator", 32, **options)
    assert (resumed.resumed_from, resumed.games, resumed.seed) == (16, 32, 5)


@since_the_second
@pytest.mark.parametrize("game", ["keltis", "labyrinth"])
def test_a_game_against_the_engine_goes_on(release, game):
    path = f"saved/played-{game}.toml"
    before = waystone.load_record(path)
    cli("play", path, "--samples", 4, stdin="hint\n1\n")
    after = waystone.load_record(path)
    assert (after.start, after.moves[:-2]) == (before.start, before.moves)


@since_the_second
def test_a_followed_game_and_a_retry_go_on(release):
    moves = len(waystone.load_record("saved/followed.toml").moves)
    assert cli_json("follow", "saved/followed.toml", "--samples", 4, stdin="undo\n")["moves"] == moves - 1
    retry = min(Path("retry").iterdir())
    best = waystone.load(retry).notes.info["best"]
    assert cli_json("play", retry, "--samples", 4, stdin=f"{best}\n")["solved"] == 1


@since_the_third
def test_an_interview_goes_on(release):
    assert "Going on from your last 5 answers" in cli("follow", "unfinished.toml", stdin="").stdout


@since_the_third
@pytest.mark.parametrize(("name", "samples"), [("full", None), ("greedy", None), ("play", None), ("quick", 10)])
def test_a_saved_review_comes_back(release, name, samples):
    record = waystone.load_record(f"saved/reviewed-{name}.toml")
    saved, review = record.start.notes.review["judged"], waystone.review(record, samples=samples)
    assert review.reused == len(saved)
    assert [(it.number, it.grade, it.samples, it.loss) for it in review.moves] == [
        (it["move"], it["grade"], it["samples"], it["loss"][0]) for it in saved
    ]


@since_the_third
def test_the_sentences_of_a_saved_review_stay_in_its_file(release):
    path = "saved/reviewed-full.toml"
    before = waystone.load_record(path)
    waystone.save(waystone.extend(before, before.at().legal_moves()[0]), path)
    waystone.review(path, save=True)
    old, new = (it.start.notes.review["judged"] for it in (before, waystone.load_record(path)))
    assert any("compared" in entry for entry in old) and new[:-1] == old


@since_the_third
@pytest.mark.parametrize("name", MATCHES)
def test_a_match_goes_on(release, name, caplog):
    with caplog.at_level("INFO"):
        resumed = waystone.simulate(**MATCHES[name], checkpoint=f"{name}.checkpoint")
    assert "already has" in caplog.text
    unbroken = waystone.simulate(**MATCHES[name], seed=1)
    differing = {key for key, value in resumed.to_json().items() if value != unbroken.to_json()[key]} - {"seconds"}
    if name == "bot":  # an outside player's games are not played again
        assert "saved without their course" in resumed.assumed[-1]
        differing = {key for key in differing if not key.startswith(("assumed", "lead_", "comeback", "tie", "winning"))}
    assert differing == set()


@since_the_third
def test_a_match_goes_on_with_its_rows_and_records(release):
    def play(name, **options):
        files = {"per_game": f"{name}/games.csv", "per_move": f"{name}/moves.csv", "records": name}
        waystone.simulate("keltis", 20, "greedy,random", paired=True, keep=(), **files, **options)
        tables = [Path(name, table).read_text() for table in ("games.csv", "moves.csv")]
        return tables, [waystone.load_record(path) for path in sorted(Path(name).glob("*.toml"))]

    assert play("resumed", checkpoint="rows.checkpoint") == play("unbroken", seed=1)


@since_the_third
def test_a_match_that_is_stopped_while_it_is_played_again_loses_nothing(release):
    def stop(done, _total):
        if done:
            raise KeyboardInterrupt

    before = Path("rows.checkpoint").read_bytes()
    files = {"per_game": "games.csv", "per_move": "moves.csv", "records": "games", "checkpoint": "rows.checkpoint"}
    with pytest.raises(waystone.Interrupted):
        waystone.simulate("keltis", 20, "greedy,random", paired=True, keep=(), progress=stop, **files)
    assert Path("rows.checkpoint").read_bytes() == before


@since_the_third
def test_a_solved_puzzle_stays_solved(release, monkeypatch):
    monkeypatch.setenv("WAYSTONE_DATA", "data")
    assert are_solved([waystone.load(shipped_puzzles("keltis") / f"keltis-1-turn-{n}.toml") for n in ("08", 12)]) == [
        True,
        False,
    ]
