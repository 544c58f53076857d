"""From what `play` and `follow` are given to a game in progress, and on to its end."""

import itertools
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from waystone.games.base.game import game_of
from waystone.games.base.position import Position, Record
from waystone.games.compiled.compiled_game import CompiledGame, compiled
from waystone.games.compiled.loading import load_simulation
from waystone.games.compiled.policies import EXPERT
from waystone.games.options import with_options
from waystone.games.players.outside import ending_programs, refuse_code
from waystone.games.players.policies import offered, read_policy, training_notes
from waystone.games.registry import GAMES, game_named
from waystone.playing.dialogue import Dialogue, Ended
from waystone.playing.game_in_progress import GameInProgress
from waystone.playing.interview import Interview
from waystone.playing.prompt_loop import AdviceSettings, PromptLoop
from waystone.playing.puzzle_prompt import try_puzzles
from waystone.positions.dates import PLAYED, begun_now
from waystone.positions.hidden import is_against_the_engine, visible
from waystone.positions.loading import load_record
from waystone.positions.needs import require_known_card, require_opponent
from waystone.positions.saving import write_record
from waystone.puzzles.folders import puzzles_in
from waystone.reviews.retries import is_retry
from waystone.simulation.dealing import new
from waystone.support.files.output import check_file
from waystone.support.files.revisions import Revision
from waystone.support.messages.errors import InputError, suggestion
from waystone.support.messages.language import _, all_of, ngettext
from waystone.support.messages.layout import styled, with_assumptions
from waystone.support.messages.words import fold_word
from waystone.support.results import Result


@dataclass(frozen=True)
class Session(Result):
    """How things stood when `play` or `follow` ended. With `--json`, the talk goes to standard error.

    Attributes:
        record, moves: the file that holds the game, if there is one, and how many moves it has
        game_over, scores: whether the game has ended, and each seat's score
        solved: how many puzzles were solved, or null for a game
    """

    record: str | None
    moves: int
    game_over: bool
    scores: tuple[int, ...]
    solved: int | None
    seed: int
    assumed: tuple[str, ...]

    def text(self) -> str:
        lines: list[str] = [styled("dim", _("Seed {seed}.", seed=self.seed))]
        if self.record:
            where = ngettext(
                "The game is in {file}, after {n} move.",
                "The game is in {file}, after {n} moves.",
                self.moves,
                file=self.record,
            )
            lines.insert(0, where)
        return with_assumptions(lines, self.assumed)


@dataclass(frozen=True)
class GameRequest:
    """What the user has asked of a new game. None leaves it to a saved game, or to the default."""

    against: str | None
    seat: int | None
    players: int | None
    seed: int | None
    options: Mapping[str, Any]
    name: str | None = None
    allow_code: bool = False


def _named(record: Record, seat: int, name: str | None) -> Record:
    if name is None:
        return record
    names = dict(enumerate(record.start.notes.names, 1)) | {seat: name}
    return record.with_notes(names=tuple(names.get(own + 1, "") for own in range(len(record.start.players))))


def _sit(game: GameInProgress, dialogue: Dialogue, settings: AdviceSettings, notes: list[str]) -> Session:
    if game.opponents:
        seat = _("You are player {seat}, against {opponents}.", seat=game.seat, opponents=all_of(game.opponents))
    else:
        seat = _("You are player {seat}.", seat=game.seat)
    dialogue.tell(seat + " " + _("Type `help` for the moves and words."))
    dialogue.tell(_("The game is saved in {file} after every move.", file=game.path))
    with ending_programs(game.policies):
        PromptLoop(game, dialogue, settings).run()
    view = game.view
    return Session(str(game.path), len(game.record.moves), game.is_over, view.scores(), None, game.seed, tuple(notes))


def _saved(record: Record, key: str, kind: type) -> Any:
    value = record.start.notes.info.get(key)
    return value if isinstance(value, kind) else None


def _free_name(game: str) -> Path:
    return next(path for number in itertools.count(1) if not os.path.lexists(path := Path(f"{game}-{number}.toml")))


def _unfinished_game(path: Path, game: str, request: GameRequest) -> Record | None:
    """The one in that file, if nothing that the user asks for differs from it."""
    with suppress(InputError):
        record = Context().run(load_record, path)  # where reading it does not protect it from being replaced
        start = record.start
        if start.game.name == game and is_against_the_engine(record) and not record.at().is_over:
            seed, seat = _saved(record, "seed", int), _saved(record, "seat", int)
            again = new(game, request.players or len(start.players), seed=seed, **request.options)
            return record if again == start and request.seed in (None, seed) and request.seat in (None, seat) else None
    return None


def with_all_cards(position: Position, seed: int) -> Position:
    if position.is_open:
        return position
    game = compiled(game_of(position), "dealing unknown cards")
    game.sampling_notes(position)
    return load_simulation(game).games_from(position).seat([None] * len(position.players), seed).begin(0)


def notes_on(start: Position, opponents: tuple[str, ...]) -> list[str]:
    game, notes = game_of(start), [*start.stand_in_notes(), *start.assumed]
    if isinstance(game, CompiledGame):
        policies = [EXPERT, *(read_policy(game, name, "against") for name in opponents)]
        experts = (game.policies.get(policy, policy) if isinstance(policy, str) else policy for policy in policies)
        notes += training_notes(start, experts)
    return notes


def _play_game(
    record: Record, path: Path, is_resumed: bool, request: GameRequest, dialogue: Dialogue, settings: AdviceSettings
) -> Session:
    start, rules = record.start, game_of(record.start)
    require_opponent(start, "play")
    usual = EXPERT if EXPERT in offered(rules) else "greedy"
    against = request.against or _saved(record, "against", str) or usual
    if not request.against and not request.allow_code:
        refuse_code(against.split(","), f"{start.notes.source}, info, against")
    seat = request.seat if request.seat is not None else _saved(record, "seat", int) or start.to_move
    seed = _saved(record, "seed", int) if is_resumed else None
    info = {**start.notes.info, "seat": seat, "against": against, "seed": settings.seed if seed is None else seed}
    record = record.with_notes(source=str(path), info=info, turns=start.notes.turns if is_resumed else None, kind=None)
    record = record if is_resumed or (record.moves and PLAYED in info) else begun_now(record)
    record = _named(record if is_resumed else record.with_notes(revision=None), seat, request.name)
    game = GameInProgress(record, seat, [name.strip() for name in against.split(",")], path, info["seed"])
    rules.sampling_notes(start.view() if isinstance(rules, CompiledGame) else start)
    game.save()
    if is_resumed:
        dialogue.tell(_("Going on after move {number}.", number=len(record.moves)))
    return _sit(game, dialogue, settings, notes_on(start, game.opponents))


def _play_puzzles(puzzles: list[Position], dialogue: Dialogue, settings: AdviceSettings) -> Session:
    for puzzle in puzzles:
        require_known_card(puzzle)
        if puzzle.is_over:
            raise InputError.at(puzzle.notes.source, "", "the game is over, so this is no puzzle.")
    dialogue.tell(_("Type your moves, or `help`."))
    solved = try_puzzles(puzzles, dialogue, settings, resumes=sys.stdin.isatty())  # a script expects the same order
    notes = dict.fromkeys(note for puzzle in puzzles for note in puzzle.stand_in_notes())
    return Session(None, 0, False, (), solved, settings.seed, tuple(notes))


def play(
    subject: str, path: Path | None, request: GameRequest, dialogue: Dialogue, settings: AdviceSettings
) -> Session:
    """`subject` is a game's name, a saved game, a position, a puzzle or a folder of puzzles."""
    if path is not None:
        check_file(path, edit=True)
    if (name := fold_word(subject)) in GAMES:
        if path and (record := _unfinished_game(path, name, request)):
            return _play_game(record, path, True, request, dialogue, settings)
        players = request.players if request.players is not None else 1 + len((request.against or "").split(","))
        start = new(name, players, seed=settings.seed, **request.options)
        return _play_game(Record(start), path or _free_name(name), False, request, dialogue, settings)
    if os.path.isdir(subject):
        return _play_puzzles(puzzles_in(Path(subject)), dialogue, settings)
    if subject == "-" or (subject.isalpha() and not os.path.exists(subject)):
        raise InputError(f"{subject}: this is neither a game nor a file. {suggestion(subject, GAMES)}")
    record = load_record(subject)
    position = with_options(record.at(), request.options)
    if request.players not in (None, len(position.players)):
        raise InputError(f"{subject} has {len(position.players)} players.", field="players")
    if is_against_the_engine(record) and position == record.at():
        is_in_place = path is None or os.path.realpath(path) == os.path.realpath(subject)
        return _play_game(record, path or Path(subject), is_in_place, request, dialogue, settings)
    if (position.notes.turns or position.notes.kind or is_retry(position)) and not request.against:
        return _play_puzzles([position], dialogue, settings)
    dealt = replace(with_all_cards(position, settings.seed), notes=position.notes)
    return _play_game(Record(dealt), path or _free_name(position.game.name), False, request, dialogue, settings)


def follow(path: Path, game: str | None, request: GameRequest, dialogue: Dialogue, settings: AdviceSettings) -> Session:
    if str(path) == "-":
        raise InputError("follow needs a file to keep, not standard input.")
    check_file(path, edit=True)
    if path.exists() and path.stat().st_size:
        record = load_record(path)
        if visible(record) is not record:
            dialogue.tell(_("{file} is a game against the engine, which makes its own moves.", file=path))
            return _play_game(record, path, True, replace(request, seat=None), dialogue, settings)
        if game or request.players or request.options.get("rules"):
            dialogue.tell(_("{file} is there already, so it decides the game, the players and the rules.", file=path))
    else:
        interview = Interview(dialogue, path)
        try:
            rules = request.options.get("rules")
            record = interview.run(game_named(game) if game else None, request.players, request.seat, rules)
        except Ended:
            return Session(None, 0, False, (), None, settings.seed, ())
        record = begun_now(record).with_notes(revision=Revision.of(path))
        write_record(record, path)
        interview.finish()
    require_opponent(record.start, "follow")
    seat = request.seat if request.seat is not None else _saved(record, "seat", int) or record.start.shown_seat() + 1
    dialogue.tell(*record.start.notes.warnings)
    table = GameInProgress(_named(record, seat, request.name), seat, (), path, settings.seed)
    if request.name is not None:
        table.save()
    return _sit(table, dialogue, settings, notes_on(record.start, ()))
