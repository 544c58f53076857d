"""A program that answers each line with a line, and that is trusted neither to answer nor to stop."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from waystone.support.limits.threads import WAKE_SECONDS, stop_if_given_up
from waystone.support.processes.children import Family

LONGEST_ANSWER = 4096  # bytes
LAST_BYTES, LAST_LINES, LONGEST_LAST_LINE = 4096, 3, 200  # that are kept, and shown, of its standard error
GOODBYE_SECONDS = 1.0


class NoAnswer(Exception):
    """The message says what the program did instead, as in "ended with status 1"."""


class Program:
    """Threads do the reading and writing, since on Windows a pipe cannot be waited for with a time-out."""

    def __init__(self, command: Sequence[str], folder: Path) -> None:
        pipe, self.family = subprocess.PIPE, Family()
        try:
            self.process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                cwd=folder,
                env=self.family.environment(),
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise NoAnswer(f"cannot be started: {getattr(error, 'strerror', None) or error}") from None
        self.questions: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.said, self.has_ended = b"", False
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()
        threading.Thread(target=self._talk, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stderr
        with self.process.stderr as errors:
            while more := errors.read(1 << 16):
                self.said = (self.said + more)[-LAST_BYTES:]

    def _talk(self) -> None:
        assert self.process.stdin and self.process.stdout
        with self.process.stdout as output:
            with self.process.stdin as questions:
                while (question := self.questions.get()) is not None:
                    with suppress(OSError):  # it has stopped reading, and may still have said why
                        while question:
                            question = question[questions.write(question) :]
                    answer = b""
                    while b"\n" not in answer and len(answer) < LONGEST_ANSWER and (more := output.read(1 << 12)):
                        answer += more
                    self.answers.put(answer)
            self.process.wait()

    def _next_answer(self, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            has_exited = self.process.poll() is not None  # a child of its own may keep its output open
            with suppress(queue.Empty):
                return self.answers.get(timeout=WAKE_SECONDS)
            if has_exited:
                return b""
            stop_if_given_up()
        raise TimeoutError

    def ask(self, question: str, seconds: float) -> str:
        """Raises NoAnswer or TimeoutError."""
        self.questions.put(question.encode() + b"\n")
        answer = self._next_answer(seconds)
        line, _, rest = answer.partition(b"\n")
        if rest.strip() or len(line) >= LONGEST_ANSWER:
            self.said += b"\n" + answer[:LONGEST_ANSWER]
            raise NoAnswer("wrote more than one short line. Anything but the move belongs on standard error")
        if not answer:
            with suppress(subprocess.TimeoutExpired):
                raise NoAnswer(f"ended with status {self.process.wait(GOODBYE_SECONDS)}")
            raise NoAnswer("closed its output")
        return line.decode("utf-8-sig", "replace").strip()

    def hang_up(self) -> None:
        """Its input ends, which asks it to end too."""
        if self.process.poll() is None:
            self.family.note_descendants(self.process.pid)
        self.questions.put(None)

    def end(self, patience: float = 0.0) -> None:
        """End the program, with all that it has started."""
        if self.has_ended:
            return
        self.has_ended = True
        self.hang_up()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(patience)
        self.family.end()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def last_words(self) -> list[str]:
        """What it wrote to standard error, once it has ended. They are safe to print."""
        self.listener.join(GOODBYE_SECONDS)
        lines = (line.strip() for line in self.said.decode(errors="replace").splitlines())
        worded = [line for line in lines if any(map(str.isalnum, line)) and not line.startswith("Traceback")]
        return [repr(line[:LONGEST_LAST_LINE])[1:-1] for line in worded[-LAST_LINES:]]
