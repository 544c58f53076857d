"""What a program can see of waystone: its commands, signatures, members, JSON, seeded games and stored files.

`observe_second.py` has what the second release added, and `pin.py` writes a release's pins.
"""

import dataclasses
import hashlib
import inspect
import json
import shlex
import tempfile
from pathlib import Path

import typer
from typer.testing import CliRunner

import waystone
from waystone.cli.app import app

# Their whole answers are pinned, but for the UNSTABLE fields.
EXACT_COMMANDS = [
    "new keltis --seed 7",
    "new keltis --seed 7 --players 4 --board board.toml --bonus-enters",
    "new keltis --seed 8 --after-moves 20 --policy heuristic",
    "new labyrinth --seed 7",
    "new labyrinth --seed 8 --players 6 --after-moves 9 --policy random",
    "new labyrinth --seed 9 --after-moves 30",
    "new keltis --seed 1 --count 2 --output dealt",
    *(
        f"{command} {game}.toml"
        for command in ("check", "show", "moves", "score", "stats", "perft --depth 1")
        for game in ("keltis", "labyrinth")
    ),
    "apply keltis.toml 'play red6 bonus red draw blue' 'play blue8 draw pile got pink4' --record",
    "apply labyrinth.toml 'NE:dragon+ring at 2,2 take 1,1' --solo",
    "stats keltis",
    "stats labyrinth --deck deck.toml",
    "simulate keltis --games 200 --seed 1 --policies random",
    "simulate keltis --games 200 --seed 2 --policies heuristic,greedy --rotate-seats --bonus-enters",
    "simulate keltis --games 50 --seed 3 --policies heuristic,random --from keltis.toml",
    "simulate labyrinth --games 200 --seed 1 --policies random,greedy,heuristic",
    "simulate labyrinth --games 50 --seed 3 --from labyrinth.toml",
]
# Only their fields and types are pinned: a later release may find other moves, or play better.
OTHER_COMMANDS = [
    "demo --output demo",
    "solve keltis.toml --turns 2 --top 2 --check 'discard pink3 draw pile'",
    "solve labyrinth.toml --turns 2 --engine both --draws pile --memory 64MB --threads 1 --time-limit 60",
    "endgame labyrinth-open.toml --top 2",
    "endgame keltis-open.toml --plies 2",
    "advise keltis.toml --samples 8 --seed 1 --opponents greedy",
    "advise labyrinth-open.toml --open",
    "review keltis-record.json --samples 8 --seed 1",
    "puzzle keltis --turns 1 --count 1 --seed 1 --output puzzles --time-limit 200",
    "report study.toml --output study",
    "batch jobs.jsonl --output fresh.jsonl --workers 1",
]
UNSTABLE = {"seconds", "assumed", "warnings", "stand_in", "tables"}  # times and wording
BATCHES = {
    "jobs-results.jsonl": {"jobs": "jobs.jsonl"},
    "jobs-results.csv": {"jobs": "jobs.csv"},
    "folder-results.csv": {"jobs": "folder", "command": "solve --turns 1"},
}


def run(command, lines=None):
    done = CliRunner().invoke(app, [*shlex.split(command), "--json"], lines, catch_exceptions=False)
    assert done.exit_code == 0, (command, done.output)
    return json.loads(done.stdout)


def stable(value):
    if isinstance(value, dict):
        return {key: stable(item) for key, item in value.items() if key not in UNSTABLE}
    if isinstance(value, list):
        return [stable(item) for item in value]
    return round(value, 9) if isinstance(value, float) else value


def fields(value, path=""):
    """Every path through a JSON document, with the kind of value at its end."""
    if isinstance(value, dict):
        named = {key: item for key, item in value.items() if key.isidentifier()}
        return {found for key, item in named.items() for found in fields(item, f"{path}.{key}")} | {f"{path}: table"}
    if isinstance(value, list):
        return {found for item in value for found in fields(item, f"{path}[]")} | {f"{path}: list"}
    kinds = {str: "text", bool: "switch", int: "number", float: "number"}
    return {f"{path}: {kinds[type(value)]}"} if value is not None else set()


def field_table(document):
    return dict.fromkeys(sorted(fields(document)), True)


def commands():
    def describe(parameter):
        return {"required": parameter.required, "switch": bool(getattr(parameter, "is_flag", False))}

    found = {}
    for name, command in typer.main.get_command(app).commands.items():
        options = [parameter for parameter in command.params if parameter.opts[0].startswith("-")]
        found[name] = {spelling: describe(option) for option in options for spelling in option.opts}
    return found


def signature(function):
    """By name: each parameter's place, unless it is keyword-only, and its default."""
    found = {}
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        plain = isinstance(parameter.default, str | int | float | tuple | None)
        found[parameter.name] = {
            "place": None if parameter.kind == parameter.KEYWORD_ONLY else place,
            "default": "required" if parameter.default is parameter.empty else repr(parameter.default) * plain,
        }
    return found


def public_names():
    found = {}
    for name in waystone.__all__:
        value = getattr(waystone, name)
        found[name] = {}
        if inspect.isfunction(value) or value in (waystone.Limit, waystone.Record):
            found[name]["signature"] = signature(value)
        if inspect.isclass(value) and issubclass(value, BaseException):
            found[name]["bases"] = {base.__name__: True for base in value.__mro__}
    return found


def members_of(subject):
    """The public ones, with the signatures of its methods."""
    names = {*dir(subject), *(vars(subject) if dataclasses.is_dataclass(subject) else ())}
    values = {name: getattr(subject, name) for name in sorted(names) if not name.startswith("_")}
    return {name: signature(value) if inspect.ismethod(value) else {} for name, value in values.items()}


def members():
    """Of one object of each kind."""
    keltis, labyrinth = waystone.load("keltis.toml"), waystone.load("labyrinth-dealt.toml")
    record, ending = waystone.load_record("keltis-record.json"), waystone.load("labyrinth-open.toml")
    solution = waystone.solve(keltis, turns=1, top=1, every_choice=True, check=["discard pink3 draw pile"])
    endgame, advice = waystone.endgame(ending, top=1), waystone.advise(keltis, samples=2)
    review, simulation = waystone.review(record, samples=2), waystone.simulate("keltis", 2)
    puzzles, stats = waystone.puzzle("keltis", turns=1, count=1, seed=1), waystone.stats("keltis")
    bonus = next(move for move in keltis.legal_moves() if move.bonuses)
    placement, steps = labyrinth.legal_moves()[0], []
    waystone.endgame(ending, progress=steps.append)
    objects = {
        "keltis": [keltis, keltis.players[0], bonus, bonus.card, bonus.bonuses[0], keltis.notes, record],
        "labyrinth": [labyrinth, labyrinth.players[0], labyrinth.deck, placement, placement.card, placement.cell],
        "small": [waystone.check(keltis), waystone.moves(keltis), waystone.score(keltis), waystone.perft(keltis, 1)],
        "solve": [solution, solution.alternatives[0], solution.check, solution.choices[0], waystone.Limit()],
        "endgame": [endgame, endgame.alternatives[0], steps[0]],
        "advise": [advice, advice.moves[0], review, review.moves[0], review.players[0]],
        "simulate": [simulation, simulation.by_seat[0], stats, stats.tables[0], stats.tables[0].points[0]],
        "files": [puzzles, puzzles.puzzles[0], waystone.write_report(stats, "stats", formats=["svg"])],
        "batch": [waystone.batch({"command": "new keltis"}, "one.jsonl", workers=1)],
    }
    found = {}
    for topic, group in objects.items():
        for number, subject in enumerate(group):
            found[f"{topic} {number}"] = members_of(subject)
    for position in keltis, labyrinth:
        game, text = position.game, str(position.legal_moves()[0])
        found[game.name] = [game.title, game.max_players, str(game.parse_move(text)), len(game.greedy_moves(position))]
    return found


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def seeded_games():
    def any_move(position, rng):
        return rng.choice(position.legal_moves())

    found = {}
    for game in "keltis", "labyrinth":
        for moves in 0, 11:
            dealt = waystone.deal(game, 5, after_moves=moves, players=3, seed=4)
            found[f"{game} after {moves} moves"] = [digest(" ".join(map(str, at.legal_moves()))) for at in dealt]
        policies = [any_move, "greedy", "heuristic"]
        result = waystone.simulate(game, 3, policies, seed=5, keep=["games", "moves"])
        for kind, table in ("per_game", result.per_game), ("per_move", result.per_move):
            found[f"{game} {kind}"] = {name: digest(str(column.tolist())) for name, column in table.items()}
        waystone.simulate(game, 1, seed=5, per_game="games.csv", per_move="moves.csv")
        for name in "games.csv", "moves.csv":
            header = Path(name).read_text().partition("\n")[0].split(",")
            found[f"{game} {name}"] = {column: place for place, column in enumerate(header)}
    return found


def stored_positions():
    """What each stored position and record holds."""
    found = {}
    for path in sorted([*Path().glob("*.json"), *Path().glob("keltis*.toml"), *Path().glob("labyrinth*.toml")]):
        record = waystone.load_record(path)
        found[path.name] = [record.to_json() | {"deck": None}, record.at().scores()]
    return found


OBSERVATIONS = {
    "commands": commands,
    "names": public_names,
    "members": members,
    "answers": lambda: {command: stable(run(command)) for command in EXACT_COMMANDS},
    "fields": lambda: {command: field_table(run(command)) for command in OTHER_COMMANDS},
    "games": seeded_games,
    "positions": stored_positions,
}


def store_files():
    """Add the files that waystone itself writes to the typed ones."""
    waystone.save(waystone.new("labyrinth", 3, seed=1, deck="deck.toml"), "labyrinth-dealt.toml")
    waystone.save(waystone.apply(waystone.load("won.json"), "NS:a+c at 0,2 take 1,1"), "won.written")
    for game, suffix in ("keltis", "json"), ("labyrinth", "toml"):
        with tempfile.TemporaryDirectory() as folder:
            waystone.simulate(game, 1, seed=1, records=folder)
            record = waystone.load_record(Path(folder, "game-1.toml"))
        waystone.save(waystone.Record(record.start, record.moves[:12]), f"{game}-record.{suffix}")
    Path("keltis-template.toml").write_text(waystone.Record(waystone.new("keltis", seed=2)).to_toml(comments=True))
    run("new labyrinth --count 3 --after-moves 6 --seed 1 --output folder")
    for output, options in BATCHES.items():
        assert not waystone.batch(output=output, seed=1, workers=1, **options).failed
        Path(f".{output}.lock").unlink(missing_ok=True)
