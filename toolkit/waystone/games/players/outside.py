"""The policies `run:COMMAND` and `py:FILE:FUNCTION`: what each is asked, and what it is told when it fails."""

import base64
import functools
import hashlib
import json
import math
import os
import pickle
import shutil
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from waystone.games.base.position import Move, Position, Record, updated
from waystone.games.players.programs import GOODBYE_SECONDS, NoAnswer, Program
from waystone.support.messages.errors import IllegalMove, InputError, NotationError, PlayerFailed, quoted
from waystone.support.messages.words import shell_words
from waystone.support.processes.children import python_running
from waystone.support.processes.signals import before_ending

FUNCTION, PROGRAM = "py", "run"
PATIENCE, USUAL_SECONDS = "WAYSTONE_MOVE_SECONDS", 20.0


@dataclass(frozen=True)
class Question:
    """One turn, with no card in it that the player cannot see."""

    view: Position
    history: Record
    legal_moves: Callable[[], Sequence[Move]]
    luck: int  # a seed for what the player leaves to chance

    def as_json(self) -> str:
        return json.dumps(
            {
                "position": self.view.to_json(),
                "history": list(map(str, self.history.moves)),
                "moves": list(map(str, self.legal_moves())),
                "start": self.history.start.to_json(),
                "luck": self.luck,
            }
        )

    def as_pickle(self) -> str:
        """Pickle the question for a function, which is thus spared the reading of a position."""
        view = updated(self.view, notes=replace(self.view.notes, record=self.history, live=None))
        return base64.b64encode(pickle.dumps((view, self.luck))).decode()


def _end_all(programs: dict[Any, Program], patience: float = GOODBYE_SECONDS) -> None:
    running = list(filter(None, (programs.pop(key, None) for key in list(programs))))
    for program in running:
        program.hang_up()
    deadline = time.monotonic() + patience
    for program in running:
        program.end(max(0.0, deadline - time.monotonic()))


def _version_of(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@functools.lru_cache(256)
def _digest_of(path: Path, version: tuple[int, ...]) -> bytes:
    """Each job of a batch asks again, and an interpreter can be large."""
    with suppress(PermissionError), path.open("rb") as file:  # a program may be allowed to run, but not to be read
        return hashlib.file_digest(file, "sha256").digest()
    return repr(version).encode()


class OutsidePolicy:
    """Each thread has a program for each seat, so that none is ever shown two hands of a game."""

    def __init__(self, name: str, command: Sequence[str], files: Sequence[Path], folder: Path, seconds: float) -> None:
        self.name, self.command, self.files, self.folder, self.seconds = name, command, files, folder, seconds
        self.programs: dict[tuple[int, int], Program] = {}
        self.starting, self.is_killed = threading.RLock(), False
        weakref.finalize(self, _end_all, self.programs)

    def __reduce__(self) -> tuple[Any, ...]:
        """A cluster's worker starts its own, with the sender's patience."""
        return read_outside, (self.name, "policies", os.fspath(self.folder), self.seconds)

    def __str__(self) -> str:
        return self.name

    def digest(self) -> str:
        """It changes with the contents of the player's files."""
        return hashlib.sha256(b"".join(_digest_of(path, _version_of(path)) for path in self.files)).hexdigest()[:16]

    def close(self) -> None:
        _end_all(self.programs)

    def kill(self) -> None:
        """Kill the program at once, as this process is about to end.

        Its other threads must start no program in place of these.
        """
        with self.starting:
            self.is_killed = True
        _end_all(self.programs, patience=0.0)

    def _program(self, key: tuple[int, int]) -> Program:
        with self.starting:
            if self.is_killed:
                raise NoAnswer("has been ended")
            if key not in self.programs:
                self.programs[key] = Program(self.command, self.folder)
            return self.programs[key]

    def move_for(self, question: Question, occasion: str) -> Move:
        """`occasion` says in an error which game this is."""
        view = question.view
        line = question.as_pickle() if _kind_of(self.name) == FUNCTION else question.as_json()
        key = threading.get_ident(), view.mover
        try:
            with before_ending(self.kill):
                return _legal_move(view, self._program(key).ask(line, self.seconds))
        except BaseException as error:
            if program := self.programs.pop(key, None):
                program.end()
            if not isinstance(error, NoAnswer | TimeoutError):
                raise
            late = f"gave no move in {self.seconds:g} s. Let it flush each line, or raise {PATIENCE}"
            words = program.last_words() if program else []
            lines = [
                f"The policy {self.name} {error if isinstance(error, NoAnswer) else late}.",
                f"That was at move {len(question.history.moves) + 1}{occasion}, as player {view.to_move}.",
                *(["Its last words:", *(f"  {word}" for word in words)] if words else []),
                f"The position: {json.dumps(view.to_json())}",
            ]
            raise PlayerFailed("\n".join(lines)) from None


def _legal_move(view: Position, answer: str) -> Move:
    try:
        move = view.game.parse_move(answer.strip('"'))
        move = replace(move, got=None) if move.got else move  # type: ignore[type-var]
        view.play(move)
    except (IllegalMove, NotationError) as error:
        raise NoAnswer(f"answered {quoted(answer)}, which is no legal move: {str(error).rstrip('.')}") from None
    return move


def _kind_of(policy: str) -> str:
    kind, colon, _ = policy.partition(":")
    return kind.strip().lower() if colon else ""


def is_outside(policy: object) -> bool:
    """Whether this is the name of a policy that would start code."""
    return isinstance(policy, str) and _kind_of(policy) in (FUNCTION, PROGRAM)


def refuse_code(policies: Iterable[object], place: str = "") -> None:
    """Raise InputError for policies that a file names, unless the user has allowed that file to start code."""
    for policy in filter(is_outside, policies):
        cause = f"the policy {quoted(str(policy).strip())} would start code. If you trust it, add `allow_code`."
        raise InputError(f"{place}: {cause}" if place else cause, related=["allow_code"])


def _function_command(text: str, folder: Path) -> tuple[list[str], list[Path]]:
    """The command, and the player's files."""
    file, _, function = map(str.strip, text.rpartition(":"))
    if not file or not function.isidentifier():
        raise ValueError("name a file and a function in it, as in py:bot.py:choose")
    if not os.path.isfile(path := folder / os.path.expanduser(file)):
        raise ValueError(f"there is no file {path}")
    code = f"from waystone.games.players.host import serve; serve({os.path.abspath(path)!r}, {function!r})"
    return python_running(code), [path.absolute()]


def _program_command(text: str, folder: Path) -> tuple[list[str], list[Path]]:
    """The command, and each file that one of its words names, as in `bot.js` or `--book=openings.txt`."""
    if not (words := shell_words(text, escapes=os.sep == "/")):
        raise ValueError("name a command, as in run:./bot")
    name = os.path.expanduser(words[0])
    if found := shutil.which(os.path.abspath(folder / name) if os.path.dirname(name) else name):
        names = dict.fromkeys(part for word in (found, *words[1:]) for part in (word, word.partition("=")[2]))
        return [found, *words[1:]], [folder.absolute() / it for it in names if os.path.isfile(folder / it)]
    if os.path.isfile(folder / name):
        raise ValueError(f"{name} cannot be run so. Put its interpreter first, or make it executable and write ./NAME")
    raise ValueError(f"there is no program {quoted(name)}")


def seconds_a_move() -> float:
    text = os.environ.get(PATIENCE) or str(USUAL_SECONDS)
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise InputError(f"{PATIENCE}: {quoted(text)} is no number of seconds. Use one above 0.")


def read_outside(policy: str, field: str, folder: Path | str, seconds: float | None = None) -> OutsidePolicy:
    """Starts nothing yet. The program will run in `folder`, from which its paths count."""
    name, folder = policy.strip(), Path(folder)
    read = _function_command if _kind_of(name) == FUNCTION else _program_command
    try:
        if "," in name:
            raise ValueError("it may have no comma. Put the command into a script")
        command, files = read(name.partition(":")[2], folder)
    except ValueError as error:
        raise InputError(f"{quoted(name)} will not do: {error}.", field=field) from None
    return OutsidePolicy(name, command, files, folder.absolute(), seconds or seconds_a_move())


@contextmanager
def ending_programs(policies: Iterable[object]) -> Iterator[None]:
    """No program of these policies outlives the block, not even if SIGTERM or SIGHUP ends it."""
    outside = [policy for policy in policies if isinstance(policy, OutsidePolicy)]
    with ExitStack() as stack:
        for policy in outside:
            stack.enter_context(before_ending(policy.kill))
            stack.callback(policy.close)
        yield
