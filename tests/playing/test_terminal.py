"""Both commands in a real terminal, which a pseudo-terminal stands for."""

import os
import re
import select
import signal
import struct
import subprocess

import pytest
from sitters import lines_for

import waystone
from helpers import GAMES, WAYSTONE, played_game

fcntl, pty, termios = (pytest.importorskip(name) for name in ("fcntl", "pty", "termios"))
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
READY = "\x1b[?2004h"  # prompt_toolkit switches bracketed paste on when it starts to read a line
UP, TAB = "\x1b[A", "\t"


class Terminal:
    def __init__(self, *words):
        self.keyboard, screen = pty.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("4H", 40, 80, 0, 0))
        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        command = [*WAYSTONE, *map(str, words), "--samples", "2", "--seed", "1"]
        self.process = subprocess.Popen(command, stdin=screen, stdout=screen, stderr=screen, env=environment)
        os.close(screen)
        self.raw, self.lines_typed = b"", 0

    @property
    def text(self):
        return ESCAPES.sub("", self.raw.decode(errors="replace"))

    def read_until(self, condition):
        """False if the program ends first."""
        while not condition():
            assert select.select([self.keyboard], [], [], 300)[0], self.text
            try:
                data = os.read(self.keyboard, 1 << 16)
            except OSError:
                data = b""
            if not data:
                return False
            self.raw += data
        return True

    def waits_for_a_line(self):
        return self.read_until(lambda: self.raw.count(READY.encode()) > self.lines_typed)

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def enter(self, line):
        if asks := self.waits_for_a_line():
            self.press(line + "\r")
            self.lines_typed += 1
        return asks

    def status(self):
        self.read_until(lambda: False)
        os.close(self.keyboard)
        return self.process.wait()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_play_a_whole_game(game, tmp_path):
    terminal = Terminal("play", game, "--record", tmp_path / "a.toml")
    assert terminal.enter("hint") and terminal.enter("1")
    while terminal.waits_for_a_line() and "The game is over" not in terminal.text:
        assert terminal.enter(UP + UP) and terminal.enter("1")
    assert terminal.enter("quit")
    assert terminal.status() == 0 and "The game is over" in terminal.text
    assert waystone.load(tmp_path / "a.toml").is_over


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_follow_a_whole_game(game, tmp_path):
    real, terminal = played_game(game, 6), Terminal("follow", tmp_path / "a.toml")
    assert all(terminal.enter(line) for line in [*lines_for(real, 1), "quit"])
    assert terminal.status() == 0
    assert waystone.load(tmp_path / "a.toml").scores() == real.at().scores()


def test_tab_completes_a_move_and_a_kill_loses_only_the_line(tmp_path):
    card = waystone.new("keltis", 2, seed=1).players[0].hand[0]
    terminal = Terminal("play", "keltis", "--record", tmp_path / "a.toml")
    assert terminal.waits_for_a_line()
    terminal.press(f"discard {card} d{TAB}")
    assert terminal.read_until(lambda: "raw pile" in terminal.text)
    assert terminal.enter("") and terminal.waits_for_a_line()
    terminal.press("x y")
    terminal.process.send_signal(signal.SIGKILL)
    terminal.status()
    first, _ = waystone.load_record(tmp_path / "a.toml").moves
    assert str(first) == f"discard {card} draw pile"


@pytest.mark.parametrize(("key", "status"), [("\x04", 0), ("\x03", 130)])
def test_ctrl_d_and_ctrl_c(key, status, tmp_path):
    terminal = Terminal("play", "keltis", "--record", tmp_path / "a.toml")
    assert terminal.waits_for_a_line()
    terminal.press(key)
    assert terminal.status() == status and "Traceback" not in terminal.text


@pytest.mark.slow
def test_a_terminal_that_cannot_be_drawn_on_gets_plain_lines(tmp_path, monkeypatch):
    (tmp_path / "prompt_toolkit.py").write_text("raise OSError('No Windows console found.')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    terminal = Terminal("play", "keltis", "--record", tmp_path / "a.toml")
    assert terminal.read_until(lambda: "move 1, you> " in terminal.text)
    terminal.press("hint\r1\rquit\r")
    assert terminal.status() == 0 and len(waystone.load_record(tmp_path / "a.toml").moves) == 2
