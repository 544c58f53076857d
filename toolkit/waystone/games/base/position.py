"""What a position of any game is and can do."""

import dataclasses
import difflib
import itertools
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, Self, get_args, runtime_checkable

from typing_extensions import TypeVar

from waystone.games.base.house_rules import HouseRules, rules_notes
from waystone.support.declaring.checking import Check
from waystone.support.files.revisions import Revision
from waystone.support.messages.errors import IllegalMove, InputError, NotationError, quoted
from waystone.support.messages.language import _, unfilled
from waystone.support.messages.notes import STAND_IN, Note

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Card = TypeVar("Card")
Frozen = TypeVar("Frozen")
MAX_LISTED_MOVES = 300_000
PuzzleKind = Literal["plan", "average", "endgame"]
PUZZLE_KINDS: tuple[PuzzleKind, ...] = get_args(PuzzleKind)


@runtime_checkable
class Move(Protocol):
    """Every game's move has these. A move of any game. `str(move)` is its one spelling.

    Attributes:
        action: equal for moves that differ only in their draw
        effect: equal for moves that differ only in the order of their parts
        choice: equal for moves that `--top` counts as the same
        draws_face_down: whether the move takes no card that lies open
    """

    @property
    def card(self) -> Any: ...

    @property
    def got(self) -> Any:
        """The face-down card that was drawn, if the move names it."""

    @property
    def action(self) -> Hashable:
        """The move without its draw."""

    @property
    def effect(self) -> Hashable:
        """The same for moves that differ only in the order of their parts."""

    @property
    def choice(self) -> Hashable:
        """Moves with the same choice do not really differ."""

    @property
    def draws_face_down(self) -> bool:
        """Whether the move takes no card that lies open."""


class PlainMove:
    """A base for the moves of a game in which no two moves are alike, and no card is drawn unseen."""

    got, draws_face_down = None, True

    @property
    def action(self) -> Hashable:
        return self

    effect = choice = action


M = TypeVar("M", bound=Move, default=Move, covariant=True)  # a game's moves, where they are only given out
Moved = TypeVar("Moved", bound=Move, default=Move)  # the same, where they are also taken in
OneOrMoreMoves = Sequence[Move | str] | Move | str


def listed_moves(moves: OneOrMoreMoves) -> list[Move | str]:
    """A single move or its text stands for a list of one."""
    return list(moves) if isinstance(moves, Iterable) and not isinstance(moves, str) else [moves]


class Player(Protocol):
    @property
    def hand(self) -> tuple[Any, ...]:
        """None is a card whose face is unknown."""

    @property
    def seen(self) -> tuple[Any, ...]: ...


class LiveGame(Protocol):
    """The simulated game that a policy is asked about, while the policy thinks. It knows faster ways than the rules."""

    def is_at(self, position: Any) -> bool: ...

    def legal_moves(self) -> list[Any]: ...


@dataclass(frozen=True)
class Notes:
    """What a file says beside the position, and what reading it took for granted."""

    source: str = "position"
    turns: int | None = None
    info: Mapping[str, Any] = field(default_factory=dict)
    assumed: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    record: "Record | None" = field(default=None, repr=False)  # whose moves led here
    live: LiveGame | None = field(default=None, repr=False)
    revision: Revision | None = field(default=None, repr=False)  # of the file that it was read from
    where: tuple[str, ...] = ()  # a puzzle's conditions
    target: int | None = None
    draws: str | None = None
    kind: PuzzleKind | None = None
    seen_by: int | None = None  # the seat whose view this is, if other cards of its file are withheld
    names: tuple[str, ...] = ()  # by seat; empty for a player without one
    review: Mapping[str, Any] = field(default_factory=dict, repr=False)  # as `reviews/storing.py` keeps it


class OwnGame(Protocol):
    """What a position knows of its game. `game_of` gives the whole."""

    name: ClassVar[str]
    title: ClassVar[str]
    max_players: ClassVar[int]
    move_type: type[Any]

    def parse_card(self, text: str) -> Any: ...

    def parse_move(self, text: str) -> Move: ...

    def read_condition(self, text: str, cards: Sequence[Any] = ()) -> Any: ...

    def greedy_moves(self, position: Any) -> list[Any]: ...

    def warnings_about(self, position: Any) -> list[str]: ...

    def record_table(self, record: "Record") -> dict[str, Any]: ...

    def record_toml(self, record: "Record", with_comments: bool) -> str: ...

    def position_text(self, position: Any) -> str: ...

    def position_figure(self, position: Any) -> "Figure": ...

    def position_png(self, position: Any) -> bytes | None: ...


@dataclass(frozen=True, kw_only=True)
class Position(HouseRules, ABC, Generic[M]):
    """All cards and pieces, and whose turn it is. Every game's position has these. An immutable position. Seats count
    from 0 here; files, output and `to_move` count from 1.

    Attributes:
        players: a `Player` for each seat
        mover, to_move: the seat that moves next, counted from 0 and from 1
        turn: the seat whose turn it is. It differs from `mover` only if that player has no card.
        pile: the face-down cards, top first; its length is how many are left
        is_open: whether all hands and the pile are known
        is_over, ending: whether the game has ended, and why
        notes: the file's `source`, `turns`, `info` and players' `names`, and the `assumed` and `warnings` of reading it
        head_start: the house rule: each seat's points, or empty
        house_rules: those [house rules](rules.md#house-rules) that differ from the printed game, by name
        assumed: the sentences of `notes.assumed`, and one on the house rules
        legal_moves(), play(move): the distinct moves, and the new position after one
        scores(), lead(seat): all scores, and one seat's less its best opponent's
        score_after(move): the mover's score after a move
        view(): the position as the mover sees it
        figure(): its picture, as a matplotlib figure
    """

    game: ClassVar[OwnGame]

    players: tuple[Player, ...]
    pile: tuple[Any, ...]  # the whole face-down pile, top first, with None for unknown cards
    turn: int = 0
    notes: Notes = field(default=Notes(), compare=False, repr=False)

    @property
    @abstractmethod
    def ending(self) -> str | None:
        """Why the game is over, if it is."""

    @abstractmethod
    def score_items(self, seat: int) -> dict[str, int]: ...

    @abstractmethod
    def score_range(self) -> range:
        """Holds every score that a player has or can still reach. It must not depend on how cards were dealt."""

    def item_ranges(self) -> dict[str, range]:
        """The same for the items of a score that simulations record, by column. Others lie from 0 to a whole score."""
        return {}

    @abstractmethod
    def iter_moves(self) -> Iterator[M]:
        """The distinct legal moves with known cards."""

    def iter_candidates(self) -> Iterator[M]:
        """The moves to search or rank: one for each position that can follow.

        There may be too many to wait for, so the likeliest come first. The order of the hand has no effect.
        """
        return self.iter_moves()

    def score_after(self, move: Any) -> int:
        """The mover's score after a legal move."""
        return self.play(move).scores()[self.mover]

    @abstractmethod
    def after(self, move: Any) -> Self:
        """The position after a move, with the turn not yet passed on. Raises IllegalMove."""

    def after_legal(self, move: Any) -> Self:
        """The same for a move that is known to be legal, if a game can save time on that."""
        return self.after(move)

    def holding(self, card: Any) -> Self:
        """The position in which an unknown card of the mover's turns out to be `card`, if need be."""
        return self

    @property
    def assumed(self) -> tuple[str, ...]:
        """What every answer about it must say: the defaults that its file left to waystone, and its house rules."""
        return (*self.notes.assumed, *rules_notes(self.house_rules))

    def stand_in_notes(self) -> list[str]:
        """What its file says of the stand-in deck or board that it was dealt from, if it was."""
        text = self.notes.info.get("stand_in")
        return [Note(STAND_IN, unfilled(text))] if text and isinstance(text, str) else []

    def shown_seat(self) -> int:
        """The mover's, unless only another hand is known."""
        seats = (self.mover, *range(len(self.players)))
        known = (seat for seat in seats if self.has_known_card(seat) and None not in self.players[seat].hand)
        return next(known, next(filter(self.has_known_card, seats), self.mover))

    def cards_to_come(self, turns: int | None = None) -> list[Any]:
        """The known cards that the mover holds, or can draw face down in time for a plan of so many turns."""
        return list(filter(None, (*self.players[self.mover].hand, *self.pile[: None if turns is None else turns - 1])))

    def has_known_card(self, seat: int) -> bool:
        return any(card is not None for card in self.players[seat].hand)

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def mover(self) -> int:
        """The seat that moves next. A player without cards is skipped."""
        if self.players[self.turn].hand:
            return self.turn
        seats = itertools.chain(range(self.turn, len(self.players)), range(self.turn))
        return next((seat for seat in seats if self.players[seat].hand), self.turn)

    @property
    def to_move(self) -> int:
        return self.mover + 1

    @property
    def is_open(self) -> bool:
        """Whether all hands and the pile are known."""
        return None not in self.pile and all(None not in player.hand for player in self.players)

    def scores(self) -> tuple[int, ...]:
        return tuple(sum(self.score_items(seat).values()) for seat in range(len(self.players)))

    def lead(self, seat: int) -> int:
        """A seat's score less its best opponent's."""
        scores = list(self.scores())
        return scores.pop(seat) - max(scores, default=0)

    def legal_moves(self) -> list[M]:
        live = self.notes.live
        return live.legal_moves() if live and live.is_at(self) else self.listed_by_the_rules()

    def listed_by_the_rules(self) -> list[M]:
        moves = list(itertools.islice(self.iter_moves(), MAX_LISTED_MOVES + 1))
        if len(moves) > MAX_LISTED_MOVES:
            raise InputError.at(
                self.notes.source, "", f"there are over {MAX_LISTED_MOVES:,} legal moves, too many to list."
            )
        return moves

    def play(self, move: Move | str, *, solo: bool = False) -> Self:
        """The position after a move. With `solo` the player keeps the turn, as in a plan."""
        if self.is_over:
            raise IllegalMove(_("the game is over: {ending}.", ending=self.ending))
        if solo and self.mover != self.turn:
            raise IllegalMove(_("player {player} has no card left.", player=self.turn + 1))
        after = self.after(move if isinstance(move, self.game.move_type) else self.game.parse_move(str(move)))
        after = updated(after, turn=self.mover if solo else (self.mover + 1) % len(self.players))
        return after if solo else after.with_mover_on_turn()

    def is_won_by(self, move: Move) -> bool:
        """Whether a legal move ends the game with its player alone in front."""
        after = self.play(move)
        return after.is_over and after.lead(self.mover) > 0

    def follow(self, move: Move) -> Self:
        """Play a move of a known card that is known to be legal, without checking it."""
        return updated(self.after_legal(move), turn=(self.mover + 1) % len(self.players)).with_mover_on_turn()

    def play_all(self, moves: OneOrMoreMoves, *, solo: bool = False) -> Self:
        """Play moves in order. An error names the move by its number and suggests legal ones like it."""
        moves = listed_moves(moves)
        position = self.with_mover_on_turn() if moves else self
        for number, move in enumerate(moves, 1):
            try:
                position = position.play(move, solo=solo)
            except (NotationError, IllegalMove) as error:
                cause = f"{error}{position.nearest_moves(str(move))}"
                raise position.refusal(number, str(move), cause, error) from None
        return position

    def refusal(self, number: int, text: str, cause: str, error: InputError) -> InputError:
        """An error of the same kind, about the move of that number."""
        turn = (
            ""
            if self.is_over or len(self.players) == 1
            else " " + _("It is player {player}'s turn.", player=self.to_move)
        )
        return type(error).at(self.notes.source, f"move {number}, {quoted(text)}", f"{cause}{turn}")

    def with_mover_on_turn(self) -> Self:
        return self if self.mover == self.turn else updated(self, turn=self.mover)

    def nearest_moves(self, text: str) -> str:
        position, typed = self, " ".join(text.lower().split())[:200].partition(" got ")[0]
        words = typed.split()
        for word in [*words[:2], "".join(words[1:3])]:  # an unknown hand may hold the card that was meant
            try:
                position = self.holding(self.game.parse_card(word))
            except InputError:
                continue
            break
        legal = {str(move).lower(): str(move) for move in itertools.islice(position.iter_moves(), 2000)}
        near = [] if typed in legal else difflib.get_close_matches(typed, legal, n=3, cutoff=0.3)
        return " " + _("Nearest legal moves: {moves}.", moves="; ".join(legal[move] for move in near)) if near else ""

    def view(self, live: LiveGame | None = None) -> Self:
        """The position as the player to move sees it: no pile order, and of other hands only the seen cards."""
        return self.view_of(self.mover, live)

    def view_of(self, seat: int, live: LiveGame | None = None) -> Self:
        players = tuple(player if own == seat else as_others_see(player) for own, player in enumerate(self.players))
        notes = Notes(self.notes.source, assumed=self.notes.assumed, live=live)  # info may hold the deal's seed
        return updated(self, players=players, pile=(None,) * len(self.pile), notes=notes)

    def to_json(self) -> dict[str, Any]:
        """The position as the table that its file holds."""
        return Record(self).to_json()

    def to_toml(self) -> str:
        return Record(self).to_toml()

    def __str__(self) -> str:
        return self.game.position_text(self)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__repr__ = Position.__repr__  # type: ignore[method-assign]  # or else a dataclass would list every card

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"to_move={self.to_move}"
        return f"<Position game={self.game.name!r} {state} scores={self.scores()} pile={len(self.pile)}>"

    def figure(self) -> "Figure":
        return self.game.position_figure(self)

    def _repr_png_(self) -> bytes | None:
        return self.game.position_png(self)


P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Record:
    """A position and the moves played from it."""

    start: Position
    moves: tuple[Move, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.start, Position):
            Check("start", Position)(self.start)
        if not isinstance(self.moves, tuple):
            object.__setattr__(self, "moves", tuple(listed_moves(self.moves)))

    def __repr__(self) -> str:
        return f"<Record game={self.start.game.name!r} players={len(self.start.players)} moves={len(self.moves)}>"

    def at(self, move: int | None = None) -> Position:
        """The position after the first `move` moves, by default after all."""
        if not isinstance(move, int | None):
            move = Check("at_move", int)(move)
        if move is not None and not 0 <= move <= len(self.moves):
            cause = f"{move} is out of range for {self.start.notes.source}. Use 0 to {len(self.moves)}."
            raise InputError(cause, field="at_move")
        position = self.start.play_all(self.moves[:move])
        if not self.moves[:move]:
            return position
        notes = dataclasses.replace(position.notes, record=Record(self.start, self.moves[:move]))
        return dataclasses.replace(position, notes=notes)

    def with_notes(self, **changes: Any) -> "Record":
        """The same record, with these fields of its start's `notes` changed."""
        return Record(updated(self.start, notes=dataclasses.replace(self.start.notes, **changes)), self.moves)

    def to_json(self) -> dict[str, Any]:
        return self.start.game.record_table(self)

    def to_toml(self, *, comments: bool = False) -> str:
        return self.start.game.record_toml(self, comments)


def updated(frozen: Frozen, **changes: Any) -> Frozen:
    """Copy with changes, several times as fast as `dataclasses.replace`. Every move copies positions and players."""
    twin = object.__new__(type(frozen))
    vars(twin).update(vars(frozen), **changes)
    return twin


def as_others_see(player: Player) -> Player:
    return updated(player, hand=player.seen + (None,) * (len(player.hand) - len(player.seen)))


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """The cards less one copy of `card`, if there is one."""
    if card not in cards:
        return cards
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def with_item(items: tuple[Card, ...], index: int, item: Card) -> tuple[Card, ...]:
    return (*items[:index], item, *items[index + 1 :])
