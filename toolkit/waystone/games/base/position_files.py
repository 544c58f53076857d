"""The keys that position files of every game have: reading them, and writing positions and records."""

import dataclasses
import datetime
import math
import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

from waystone.games.base import wording
from waystone.games.base.conditions import MAX_CONDITIONS
from waystone.games.base.house_rules import HouseRules, rules_of
from waystone.games.base.options import Option
from waystone.games.base.position import PUZZLE_KINDS, Notes, Position, Record
from waystone.support.files.fields import FORMAT, Fields, as_switch, as_text, key_among, whole_number
from waystone.support.files.formats.toml_layout import assignment, table_text
from waystone.support.messages.errors import InputError, InvalidPosition, Problem, one_of
from waystone.support.messages.language import _
from waystone.support.messages.notes import Note

Card = TypeVar("Card")
MAX_TURNS = 200
MAX_TARGET = 10**6
MAX_RECORD_MOVES = 10_000
MAX_CARD_LIST = 200
MAX_NAME = 60
KEYS = (
    "game",
    "to_move",
    "draw_pile",
    "draw_pile_size",
    "players",
    "turns",
    "where",
    "target",
    "draws",
    "kind",
    "info",
    "moves",
    "review",
    "rules",
)
COMMENTS = {
    "game": "Which game this is.",
    "format": "The version of this file format.",
    "to_move": "Whose turn it is. Players count from 1.",
    "draw_pile_size": "Cards in the face-down pile, the known ones included.",
    "draw_pile": 'The known top of that pile, top first. "?" is an unknown card. Leave it out if you know none.',
    "turns": "The default for `solve --turns`.",
    "moves": "Moves played from here on. Commands work on the position after them.",
    "turns example": "turns = 2",  # shown if the key itself is absent
    "moves example": "moves = []",
    "rules": "House rules.",
    "info": "A free table for titles, notes and seeds.",
    "players": "One such table a player, in seat order.",
    "hand": 'This player\'s cards. "?" is an unknown card; leave the key out if all are.',
    "seen": "Cards of this hand that everyone has seen.",
}
EARLIER_COMMENTS = ('"labyrinth" or "keltis"',)  # in stored templates, where they are not the user's own


def read_cards(fields: Fields, key: str, parse: Callable[[str], Card]) -> tuple[Card | None, ...]:
    return tuple(fields.items(key, lambda text: None if as_text(text).strip() == "?" else parse(text), MAX_CARD_LIST))


def read_rules(fields: Fields, kind: type[HouseRules]) -> dict[str, Any]:
    """The values that the [rules] table gives. A bad one counts as left out."""
    rules = rules_of(kind)
    table = fields.table("rules", key_among(rules))
    return {name: table.get(name, rules[name].read, getattr(kind, name)) for name in table.values}


def read_option(option: Option, value: Any) -> Any:
    """An option's value as a file may spell it."""
    if option.hint is bool:
        return as_switch(value)
    return whole_number(value, *option.within) if option.within else option.read(value)


def read_seats(fields: Fields, keys: Sequence[str], most: int) -> list[Fields]:
    seats = fields.tables("players", key_among(["name", "hand", "seen", *keys]), most)
    if not seats:
        fields.complain("players", "there is no player. Add a [[players]] table for each.")
    return seats


def read_hand(
    seat: Fields, parse: Callable[[str], Card], size: int, face: Callable[[Card], Hashable] = lambda card: card
) -> tuple[tuple[Card | None, ...], tuple[Card, ...]]:
    """A player's hand and seen cards. A seen card that the hand does not list is one of its unknown ones."""
    hand = list(read_cards(seat, "hand", parse) if "hand" in seat else [None] * size)
    if len(hand) > size:
        seat.complain("hand", f"it has {len(hand)} cards. A hand holds at most {size}.")
    unclaimed, seen = [card for card in hand if card is not None], []
    for card in seat.items("seen", lambda text: parse(as_text(text)), size):
        held = next((held for held in unclaimed if face(held) == face(card)), None)
        if held is not None:
            unclaimed.remove(held)
        elif None in hand:
            hand[hand.index(None)] = held = card
        else:
            seat.complain("seen", f"{card} is not in this hand. Add it there, or remove it here.")
            continue
        seen.append(held)
    return tuple(hand), tuple(seen)


def read_pile(fields: Fields, parse: Callable[[str], Card], usual: int, assumed: list[str]) -> tuple[Card | None, ...]:
    known = read_cards(fields, "draw_pile", parse)
    size = fields.number("draw_pile_size", 0, MAX_CARD_LIST, default=max(usual, len(known)))
    if "draw_pile_size" not in fields:
        note = _(
            "No {key} is given: the pile is taken to hold {cards}.", key="draw_pile_size", cards=wording.cards(size)
        )
        assumed.append(Note("pile size", note, size=size))
    if len(known) > size:
        fields.complain(
            "draw_pile", f"it lists {len(known)} cards, but the pile has only {size}.", "Raise draw_pile_size."
        )
    return known + (None,) * (size - len(known))


def _plain(value: Any) -> Any:
    """What both TOML and JSON can hold: no nulls, and dates and infinities as text."""
    if isinstance(value, Mapping):
        return {_plain(str(key)): _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value if item is not None]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _as_info(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InputError('this is not a table. Write it as { title = "..." }.')
    return _plain(value)


def as_name(value: Any) -> str:
    name = " ".join(unicodedata.normalize("NFC", _plain(as_text(value))).split())
    if len(name) > MAX_NAME:
        raise InputError(f"this name has {len(name):,} characters. The limit is {MAX_NAME}.")
    return name


def _from(source: str, warning: str) -> Problem:
    return warning.but(source=source) if isinstance(warning, Problem) else Problem(source, "", warning)


def finish_record(fields: Fields, position: Position, assumed: list[str], seats: Sequence[Fields] = ()) -> Record:
    """Add the keys common to all games, raise the file's problems, and check its moves by playing them."""
    source = fields.problems.source
    turn = fields.number("to_move", 1, max(1, len(position.players)), default=1) - 1
    turns = fields.number("turns", 1, MAX_TURNS) or None
    cards = []  # that a condition may name in short
    if "where" in fields and position.players and not fields.problems.found:
        cards = dataclasses.replace(position, turn=turn).cards_to_come(turns)
        if fields.values.get("moves"):
            cards = list(filter(None, (*position.pile, *(card for player in position.players for card in player.hand))))
    where = fields.items(
        "where", lambda text: position.game.read_condition(as_text(text), cards).text, MAX_CONDITIONS, separators=";\n"
    )
    draws = fields.get("draws", lambda word: one_of("draws", word, ("any", "pile")), None)
    target = fields.get("target", lambda score: whole_number(score, -MAX_TARGET, MAX_TARGET), None)
    info: Mapping[str, Any] = fields.get("info", _as_info, {})
    kind = fields.get("kind", lambda word: one_of("a puzzle's kind", word, PUZZLE_KINDS), None)
    review: Mapping[str, Any] = fields.get("review", _as_info, {})
    names = tuple(seat.get("name", as_name, "") for seat in seats)
    texts = fields.items("moves", as_text, MAX_RECORD_MOVES, separators=";\n")
    fields.problems.raise_any(InvalidPosition)
    position = dataclasses.replace(position, turn=turn)
    if position.mover != turn and not position.is_over:
        assumed.append(Note("skipped", _("Player {player} has no card and is skipped.", player=turn + 1)))
    notes = Notes(
        source,
        turns,
        info,
        tuple(assumed),
        where=tuple(where),
        target=target,
        draws=draws,
        kind=kind,
        names=names,
        review=review,
    )
    end = dataclasses.replace(position, notes=notes).play_all(texts)
    warnings = tuple(_from(source, warning) for warning in position.game.warnings_about(end))
    position = dataclasses.replace(position, notes=dataclasses.replace(notes, warnings=warnings))
    return Record(position, tuple(map(position.game.parse_move, texts)))


def card_texts(cards: Sequence[Any]) -> list[str]:
    return ["?" if card is None else str(card) for card in cards]


def hand_texts(hand: Sequence[Any]) -> list[str]:
    """A hand in words, where the unknown cards are only counted."""
    unknown = list(hand).count(None)
    texts = [str(card) for card in hand if card is not None]
    if unknown:
        texts.append(wording.unknown_cards(unknown))
    return texts


def record_table(record: Record, own: dict[str, Any]) -> dict[str, Any]:
    """`own` are the game's own keys, with a table for each of the `players`."""
    position = record.start
    known = list(position.pile)
    while known and known[-1] is None:
        known.pop()
    table = {"game": position.game.name, "format": FORMAT, "to_move": position.turn + 1}
    seats = own.pop("players")
    if rules := own.get("rules", {}) | _plain(position.house_rules):
        own["rules"] = rules
    table |= own | {"draw_pile_size": len(position.pile), "draw_pile": card_texts(known)}
    notes = position.notes
    optional: dict[str, Any] = {
        "turns": notes.turns,
        "where": list(notes.where),
        "target": notes.target,
        "draws": notes.draws,
        "info": dict(notes.info),
    }
    optional |= {
        "kind": notes.kind,
        "moves": card_texts(record.moves),
        "review": dict(notes.review) if record.moves else None,
    }
    table |= {key: value for key, value in optional.items() if value or value == 0}
    names = {seat: {"name": name} for seat, name in enumerate(notes.names) if name}
    table["players"] = [
        names.get(seat, {}) | {"hand": card_texts(player.hand), "seen": card_texts(player.seen)} | own_keys
        for seat, (player, own_keys) in enumerate(zip(position.players, seats, strict=True))
    ]
    return table


def template_lines(comments: Mapping[str, str]) -> set[str]:
    """Every comment that a template of a game may hold."""
    texts = [*COMMENTS.values(), *comments.values(), *EARLIER_COMMENTS]
    return {f"# {line}" for text in texts for line in text.splitlines()}


def table_toml(table: Mapping[str, Any], comments: Mapping[str, str] | None) -> str:
    """TOML laid out as a person would write it. With a game's `comments`, each key is explained once."""
    table = dict(table)
    unexplained = COMMENTS | dict(comments) if comments else {}
    lines: list[str] = []

    def put(key: str, text: str) -> None:
        lines.extend(f"# {line}" for line in unexplained.pop(key, "").splitlines())
        lines.append(text)

    def put_all(values: Mapping[str, Any]) -> None:
        for key, value in values.items():
            if value not in ([], {}) or key == "hand" or key in unexplained:
                put(key, assignment(key, value))

    seats, info, review = table.pop("players"), table.pop("info", None), table.pop("review", None)
    put_all({key: value for key, value in table.items() if not isinstance(value, dict)})
    for key in [key for key in unexplained if key.endswith(" example")]:
        if (absent := key.removesuffix(" example")) in unexplained:
            put(absent, f"# {unexplained[key]}")
    if info:
        lines.append("")
        put("info", table_text("info", info))
    for key, section in table.items():
        if isinstance(section, dict) and (section or comments):
            lines.append("")
            put(key, f"[{key}]")
            put_all(section)
    for seat in seats:
        lines.append("")
        put("players", "[[players]]")
        put_all(seat)
    if review:
        lines += ["", table_text("review", review)]
    return "\n".join(lines) + "\n"
