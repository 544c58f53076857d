"""What the second release added: games at a prompt and on the page, house rules, evaluators and their checkpoints."""

import contextlib
import inspect
import json
import os
import random
import subprocess
import sys
from pathlib import Path

from serving import served

import waystone
from release.observe import digest, field_table, members_of, run, signature, stable

GAMES = ("keltis", "labyrinth")
RULES = {
    "keltis": {
        "bonus_enters": True,
        "hand_size": 6,
        "set_aside": 50,
        "step_points": [-5, -3, -1, 1, 2, 4, 6, 8, 12],
        "stone_points": [-2, -1, 2, 3, 6, 9],
        "figures_to_end": 4,
        "rows": "rising",
    },
    "labyrinth": {"hand_size": 3, "max_take": 2},
}
# The trainings that were broken off after 16 games, by the name of their evaluator.
TRAININGS = {
    "keltis.evaluator": ("keltis", {"varied": True}),
    "labyrinth.evaluator": ("labyrinth", {"varied": True}),
    "keltis-rules.evaluator": ("keltis", {"rules": RULES["keltis"], "board": "board.toml", "players": 3}),
    "labyrinth-rules.evaluator": ("labyrinth", {"rules": RULES["labyrinth"]}),
}
TRAINING_GAMES, GAMES_BEFORE_THE_BREAK = 32, 16
EXACT_COMMANDS = [
    "new keltis --seed 7 --rule hand_size=5 --rule stone_points=0,0,1,2,3,4",
    "new labyrinth --seed 7 --rule max_take=1 --after-moves 8",
    "show saved/played-keltis.toml --seat 2",
    "apply saved/followed.toml --undo",
    "apply keltis.toml 'r6 no bonus' 'x b8'",
    "stats keltis --rule hand_size=5",
    *(f"score {game}-rules.toml" for game in GAMES),
    *(f"simulate {game} --games 60 --seed 1 --policies heuristic,greedy,random --paired" for game in GAMES),
    *(f"simulate {game} --games 40 --seed 2 --from {game}-rules.toml" for game in GAMES),
]
OTHER_COMMANDS = {  # with the lines that are piped in
    "advise keltis.toml --samples 8 --seed 1 --top 2 --move 'x p3' --evaluator keltis.evaluator": None,
    "review saved/blundered.toml --samples 200 --seed 1 --puzzles again --csv-style excel": None,
    "train labyrinth --games 8 --seed 1 --output new.evaluator --from labyrinth.evaluator": None,
    "report second-study.toml --output second": None,
    "play saved/played-labyrinth.toml --samples 4": "hint\n1\n",
    "play retry --samples 4": "solution\n",
    "follow saved/followed.toml --samples 4": "undo\n",
}
# The intervals and tests of a simulation may be corrected.
INFERRED = ("_interval", "p_adjusted")
INTERVIEW = "keltis\n2\n1\n2c 4s 9s\n3s 9+3\n2+2 9+1\n3c 9s\n2s 9c\nr0 r1 r3 r4 g9 g6 p5 b7\n"


def counted(value):
    if isinstance(value, dict):
        return {key: counted(item) for key, item in value.items() if key != "p" and not key.endswith(INFERRED)}
    return [counted(item) for item in value] if isinstance(value, list) else value


def members():
    game = waystone.GameInProgress(waystone.Record(waystone.new("keltis", seed=3)), opponents=["greedy"])
    review = waystone.review(waystone.load_record("saved/blundered.toml"), samples=2)
    try:
        waystone.GameInProgress(waystone.Record(waystone.load("keltis.toml"))).play("r6")
    except waystone.UnclearMove as error:
        unclear = error
    subjects = {
        "game": game,
        "review": review,
        "ranked": waystone.rank(game.view)[0],
        "difference": waystone.simulate("keltis", 2).differences[0],
        "training": waystone.train("labyrinth", "one.evaluator", 1),
        "reading": unclear.readings[0],
    }
    found = {name: members_of(subject) for name, subject in subjects.items()}
    found["error"] = {name: hasattr(unclear, name) for name in ("cause", "field", "related", "question", "spelled")}
    for kind in waystone.GameInProgress, waystone.InputError, waystone.UnclearMove:
        found[kind.__name__] = signature(kind)
    assert all(inspect.isclass(getattr(waystone.games, name).Position) for name in GAMES)
    return found


def evaluators():
    """The moves that each stored evaluator makes, and its forecasts."""
    found = {}
    for game in GAMES:
        for file in f"{game}.evaluator", f"{game}-strong.evaluator":
            policy = f"expert:{file}"
            moves = waystone.simulate(game, 6, [policy, "heuristic", policy], seed=1, keep="moves").per_move
            position = waystone.load(f"{game}-rules.toml")
            found[file] = {
                "games": digest(str(moves["gain"].tolist())),
                "choice": str(waystone.choose(position, policy, random.Random(1))),
                "forecasts": {
                    str(move): [round(win, 4), round(lead, 3)]
                    for move, win, lead in waystone.rank(position, policy)[:5]
                },
            }
    return found


def saved_games():
    """What each holds, and the moves of its record as its player saw them."""
    found = {}
    for path in sorted([*Path("saved").glob("*.toml"), *Path("retry").glob("*.toml")]):
        record = waystone.load_record(path)
        found[path.as_posix()] = [record.to_json(), record.at().scores()]
    return found


def checkpoints():
    found = {}
    for file, (game, options) in TRAININGS.items():
        resumed = waystone.train(game, file, TRAINING_GAMES, **options)
        found[file] = [resumed.resumed_from, resumed.games, resumed.seed]
    return found


def own_game():
    """A game that was added from outside, as the manual describes."""
    words = [sys.executable, "-m", "waystone", "simulate", "ladder", "--games", "20", "--seed", "1", "--json"]
    done = subprocess.run(words, env=os.environ | {"WAYSTONE_GAMES": "own-games"}, capture_output=True, check=True)
    return counted(stable(json.loads(done.stdout)))


def routes():
    """The fields of every route's answer."""
    keltis, ending = (waystone.load(name).to_json() for name in ("keltis.toml", "labyrinth-open.toml"))
    record = waystone.load_record("saved/blundered.toml").to_json()
    puzzle = {"position": waystone.load("labyrinth.toml").to_json(), "moves": ["NE:dragon+ring at 2,2"]}
    played, followed = "games/played-keltis", "games/followed"
    found = {}
    with served(Path("saved"), "keltis.toml") as server:

        def ask(path, body=None, status=200, case=""):
            answer = server.ask(path, body, status)
            found[f"{path} {case}".strip()] = field_table(answer)
            return answer

        ask("start")
        ask("deal", {"game": "labyrinth", "players": 3})
        ask("open", Path("keltis.toml").read_bytes())
        ask("open", b"game = 3", case="bad")
        ask("check", {"position": keltis})
        ask("check", {"position": keltis | {"to_move": 9}}, case="bad")
        for position, card in (keltis, "red6"), (ending, ending["players"][0]["hand"][0]):
            ask("scene", {"position": position}, case=position["game"])
            move = ask("choices", {"position": position, "card": card}, case=position["game"])[0]["text"]
            ask("apply", {"position": position, "move": move}, case=position["game"])
        ask("apply", {"position": keltis, "move": "fly"}, 400, case="bad")
        ask("solve", {"position": keltis, "turns": 2, "seconds": 30})
        ask("solve", {"position": keltis | {"to_move": 2}}, case="bad")
        ask("endgame", {"position": ending, "seconds": 30})
        ask("advise", {"position": keltis, "seconds": 0.2})
        ask("review", {"position": record, "seconds": 2})
        ask("stop/none", {})
        ask("searches")
        ask("puzzles/of/keltis")
        for name in "attempt", "hint", "solution":
            ask(f"puzzles/{name}", puzzle | {"in_full": True})
        found["games"] = field_table(server.ask("games")["followed"])
        ask("games", {"game": "keltis", "players": 2, "seat": 2, "against": "greedy"}, case="new")
        after = ask(played)["moves"]
        card = ask(f"{played}/record")["position"]["players"][0]["hand"][-1]
        move = ask(f"{played}/choices", {"after": after, "text": card})[0]["text"]
        ask(f"{played}/advise", {"seconds": 0.2})
        ask(f"{played}/move", {"after": after, "text": move})
        ask(f"{played}/reply", {"after": after + 1})
        ask(f"{played}/undo", {"after": after + 2})
        ask(f"{played}/review", {"seconds": 0.2})
        ask(f"{followed}/drawn", {"after": 3, "text": "pink9"})
        for page in "", "app.js", "games/keltis/board.js", "games/labyrinth/board.css":
            found[f"/{page}"] = server.send(page).status
    return found


OBSERVATIONS = {
    "second-members": members,
    "second-answers": lambda: {command: counted(stable(run(command))) for command in EXACT_COMMANDS},
    "second-fields": lambda: {command: field_table(run(command, lines)) for command, lines in OTHER_COMMANDS.items()},
    "evaluators": evaluators,
    "checkpoints": checkpoints,
    "saved-games": saved_games,
    "own-game": own_game,
    "routes": routes,
}


def break_off(done, total):
    if done >= GAMES_BEFORE_THE_BREAK:
        raise KeyboardInterrupt


def store_files():
    for game in GAMES:
        dealt = waystone.deal(game, 1, after_moves=6, seed=1, rules=RULES[game])
        waystone.save(next(dealt), f"{game}-rules.toml")
        waystone.train(game, f"{game}-strong.evaluator", 8, start="expert", seed=1)
        run(f"play {game} --against heuristic --seed 3 --samples 4 --record saved/played-{game}.toml", "hint\n1\n")
    for file, (game, options) in TRAININGS.items():
        with contextlib.suppress(waystone.Interrupted):
            waystone.train(game, file, TRAINING_GAMES, seed=5, progress=break_off, **options)
    run("follow saved/followed.toml --samples 4", INTERVIEW + "r0 big\ny2\nb10\nx p5\n")
    waystone.save(waystone.extend(waystone.Record(waystone.new("keltis", seed=3)), "r7 big"), "saved/blundered.toml")
    run("review saved/blundered.toml --samples 200 --seed 1 --puzzles retry")
    with served(Path("saved")) as server:
        server.ask("games", {"game": "labyrinth", "players": 3, "seat": 1, "against": "advisor"})
