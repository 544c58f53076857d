"""People at a prompt, for the tests: one who types from a script, and one who answers what is asked."""

import re

from waystone.games.keltis.cards import COLOURS, tile_name
from waystone.playing import sessions
from waystone.playing.dialogue import Dialogue
from waystone.playing.prompt_loop import AdviceSettings
from waystone.playing.sessions import GameRequest
from waystone.support.limits.limit import Limit


class Typist:
    """`lines` are typed in order. One that is a function is asked for its line, with the prompt."""

    def __init__(self, lines):
        self.lines, self.said = iter(lines), []

    def say(self, text):
        self.said.append(text)

    def ask(self, prompt, completions):
        line = next(self.lines, None)
        line = line(prompt, completions) if callable(line) else line
        self.said.append(prompt + (line or ""))
        return line

    @property
    def text(self):
        return "\n".join(self.said)

    @property
    def prose(self):
        return " ".join(self.text.split())


def settings(warns=False, samples=4):
    return AdviceSettings(Limit(threads=1), samples, 1, warns)


def play(subject, lines, path=None, against=None, seat=None, players=None, **liking):
    typist = Typist(lines)
    request = GameRequest(against, seat, players, None, {})
    typist.session = sessions.play(str(subject), path, request, Dialogue(typist), settings(**liking))
    return typist


def follow(path, lines):
    typist = Typist(lines)
    typist.session = sessions.follow(path, None, GameRequest(None, None, None, None, {}), Dialogue(typist), settings())
    return typist


def answers_for(start, seat):
    """What sets this start up."""
    hand = " ".join(map(str, start.players[seat - 1].hand))
    if start.game.name == "keltis":
        paths = (start.tiles[colour] for colour in COLOURS)
        table = [" ".join(f"{step}{tile_name(tile)}" for step, tile in enumerate(path) if tile) for path in paths]
    else:
        cards = [str(card) for _, card in start.laid]
        table = [" ".join(cards[:2]), " ".join(cards[2:])]
    return [start.game.name, str(len(start.players)), str(seat), *table, hand]


def lines_for(record, seat):
    """A whole game, as its player at a real table would type it."""
    lines, position = answers_for(record.start, seat), record.start
    for move in record.moves:
        after = position.play(move)
        lines.append(re.sub(" got .*", "", str(move)))
        if position.game.name == "labyrinth" and not move.take:
            lines[-1] += " take none"
        if position.to_move == seat and len(after.pile) < len(position.pile) and not after.is_over:
            lines.append(str(position.pile[0]))
        position = after
    return lines
