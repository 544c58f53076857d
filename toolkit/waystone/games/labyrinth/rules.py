"""The rules of Labyrinth in plain Python: the judge of every engine."""

import random
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Self

from waystone.games.base import position as base
from waystone.games.base.position import updated, with_item, without
from waystone.games.labyrinth.cards import MAX_COPIES, MAX_TREASURES, Card, Cell
from waystone.games.labyrinth.house_rules import Rules
from waystone.games.labyrinth.maze import Maze, connects, has_exit, is_joined, matches
from waystone.games.labyrinth.takes import TakeFinder
from waystone.support.messages.errors import IllegalMove, Problem
from waystone.support.messages.language import _


@dataclass(frozen=True, init=False)
class Move:
    """Laying a card, and taking others.

    Attributes:
        card, cell: the card, turned as it is laid, and where
        take: the cells whose cards are won
        got: the card that was drawn, if the move names it
    """

    card: Card
    cell: Cell
    take: tuple[Cell, ...] = ()
    got: Card | None = None

    def __init__(self, card: Card, cell: Cell, take: tuple[Cell, ...] = (), got: Card | None = None) -> None:
        fields = self.__dict__  # a position has a hundred moves, and a frozen class's own way is three times as slow
        fields["card"], fields["cell"], fields["take"], fields["got"] = card, cell, take, got

    @property
    def action(self) -> Hashable:
        return self.card, self.cell, self.take

    @property
    def effect(self) -> Hashable:
        return self.action

    @property
    def choice(self) -> Hashable:
        return self.card.face, self.cell

    @property
    def draws_face_down(self) -> bool:
        return True

    def __str__(self) -> str:
        take = " take " + " ".join(map(str, self.take)) if self.take else ""
        return f"{self.card} at {self.cell}{take}" + (f" got {self.got}" if self.got else "")

    def __repr__(self) -> str:
        return f"<Move {self}>"


@dataclass(frozen=True)
class Player:
    """A player of Labyrinth.

    Attributes:
        hand, seen: the player's cards, and those of them that the others have seen
        won: how many cards the player has won
    """

    hand: tuple[Card | None, ...]
    seen: tuple[Card, ...] = ()
    won: int = 0

    def copy_of(self, card: Card) -> Card | None:
        """The hand's card that is `card` in some rotation, a seen copy first."""
        return next((held for held in (*self.seen, *self.hand) if held and held.face == card.face), None)


@dataclass(frozen=True)
class Deck:
    cards: tuple[Card, ...]
    path: str | None = field(default=None, compare=False)  # how a position file names it

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def __repr__(self) -> str:
        return f"<Deck cards={len(self.cards)}>"


@dataclass(frozen=True)
class Box(Rules):
    """What games are dealt from."""

    deck: Deck


def broken_limits(cards: Iterable[Card]) -> Iterator[Problem]:
    copies = Counter(name for card in cards for name in card.treasures)
    if len(copies) > MAX_TREASURES:
        yield Problem(cause=f"there are {len(copies)} different treasures. The limit is {MAX_TREASURES}.")
    for name, count in sorted(copies.items()):
        if count > MAX_COPIES:
            yield Problem(cause=f"{count} cards have the treasure {name}. The limit is {MAX_COPIES}.", about=name)


@dataclass(frozen=True, kw_only=True)
class Position(Rules, base.Position[Move]):
    """A position of Labyrinth.

    Attributes:
        maze: the cards on the table, by cell. A cell is a named pair of `row` and `column`.
        laid: the same as a tuple of pairs
        gone: the cards that are known to have left the game
        deck: the deck that the position names, whose `cards` are all there are; or `None`
        hand_size, max_take, set_aside: the house rules. `max_take` is `None` in the printed game.
        take_limit: `max_take`, or else a number that no take reaches
    """

    players: tuple[Player, ...]
    pile: tuple[Card | None, ...]
    laid: tuple[tuple[Cell, Card], ...]  # the maze, in the order of its cells
    gone: tuple[Card, ...] = ()
    deck: Deck | None = None

    @property
    def maze(self) -> Maze:
        return MappingProxyType(dict(self.laid))

    @property
    def ending(self) -> str | None:
        if not any(player.hand for player in self.players):
            return _("all hands are empty")
        return None if has_exit(dict(self.laid)) else _("no corridor opens onto an empty cell")

    def score_items(self, seat: int) -> dict[str, int]:
        return {_("cards won"): self.players[seat].won} | self.head_start_items(seat)

    def score_range(self) -> range:
        return range(min(self.scores()), max(self.scores()) + len(self.cards_in_play()) + 1)

    def cards_in_play(self) -> list[Card | None]:
        return [*self.maze.values(), *(card for player in self.players for card in player.hand), *self.pile]

    def known_cards(self) -> list[Card]:
        return [card for card in (*self.cards_in_play(), *self.gone) if card]

    def take_finder(self) -> TakeFinder:
        return TakeFinder(dict(self.laid), self.take_limit)

    def faces_in_hand(self) -> list[Card]:
        return list(dict.fromkeys(card.face for card in self.players[self.mover].hand if card))

    def iter_moves(self) -> Iterator[Move]:
        finder = self.take_finder()
        for face in self.faces_in_hand():
            for card, cell, matching in finder.placements(face):
                yield from (Move(card, cell, take) for take in finder.takes(cell, matching))

    def iter_candidates(self) -> Iterator[Move]:
        """Every placement's largest take comes before any of the smaller ones."""
        finder, smaller = self.take_finder(), []
        for face in sorted(self.faces_in_hand()):
            for card, cell, matching in finder.placements(face):
                takes = finder.takes(cell, matching, largest_first=True)
                yield Move(card, cell, next(takes))
                smaller.append((card, cell, takes))
        for card, cell, takes in smaller:
            yield from (Move(card, cell, take) for take in takes)

    def score_after(self, move: Move) -> int:
        return self.players[self.mover].won + self.head_start_of(self.mover) + len(move.take)

    def _check_unseen(self, card: Card) -> None:
        if self.deck:
            copies = sum(other.face == card.face for other in self.deck.cards)
            if copies <= sum(other.face == card.face for other in self.known_cards()):
                raise IllegalMove(
                    _("{card} is already elsewhere.", card=card)
                    if copies
                    else _("{card} is not in the deck.", card=card)
                )
        for cause in broken_limits([card, *filter(None, self.cards_in_play())]):
            raise IllegalMove(_("with {card}, {cause}", card=card, cause=cause))

    def _with_mover(self, **changes: Any) -> tuple[Player, ...]:
        return with_item(self.players, self.mover, updated(self.players[self.mover], **changes))

    def holding(self, card: Card) -> Self:
        hand = self.players[self.mover].hand
        if self.players[self.mover].copy_of(card):
            return self
        if None not in hand:
            raise IllegalMove(
                _("player {player} does not hold {card}, in any rotation.", player=self.to_move, card=card)
            )
        self._check_unseen(card)
        return updated(self, players=self._with_mover(hand=with_item(hand, hand.index(None), card)))

    def _draw(self, got: Card | None) -> tuple[Card | None, ...]:
        if got is None:
            return self.pile[:1]
        if not self.pile:
            raise IllegalMove(_("the pile is empty, so no card is drawn. Leave out `got`."))
        if self.pile[0] is None:
            self._check_unseen(got)
        elif self.pile[0].face != got.face:
            raise IllegalMove(_("the top of draw_pile is {top}, not {got}.", top=self.pile[0], got=got))
        return (self.pile[0] or got,)

    def after(self, move: Move) -> Self:
        known = self.holding(move.card)
        if len(move.take) > self.take_limit:
            raise IllegalMove(
                _(
                    "it takes {count} cards, but the house rule max_take is {most}.",
                    count=len(move.take),
                    most=self.max_take,
                )
            )
        _check_laying(dict(self.laid), move)
        return known.after_legal(move)

    def after_legal(self, move: Move) -> Self:
        player, maze = self.players[self.mover], {**dict(self.laid), move.cell: move.card}
        held = player.copy_of(move.card)
        assert held
        players = self._with_mover(
            hand=without(player.hand, held) + self._draw(move.got),
            seen=without(player.seen, held),
            won=player.won + len(move.take),
        )
        gone = self.gone + tuple(map(maze.pop, move.take))
        return updated(self, players=players, pile=self.pile[1:], laid=tuple(sorted(maze.items())), gone=gone)


def _check_laying(maze: dict[Cell, Card], move: Move) -> None:
    """Both halves of the move: the card's place, and the take."""
    if move.cell in maze:
        raise IllegalMove(_("{cell} is not empty. A card is laid on an empty cell.", cell=move.cell))
    if not connects(maze, move.card, move.cell):
        raise IllegalMove(
            _("no open side of {card} meets an open side of a neighbour of {cell}.", card=move.card, cell=move.cell)
        )
    maze[move.cell] = move.card
    if move.take:
        matching = matches(maze, move.cell)
        for cell in move.take:
            if cell not in matching:
                raise IllegalMove(
                    _("no path runs from a treasure on the laid card to its twin on a card at {cell}.", cell=cell)
                )
        if not is_joined(maze.keys() - set(move.take)):
            raise IllegalMove(_("that take would split the maze. The cards left must stay joined edge to edge."))


def deal(box: Box, players: int, rng: random.Random) -> Position:
    cards = rng.sample(box.deck.cards, len(box.deck.cards))
    seats = tuple(Player(tuple(cards.pop() for _ in range(box.hand_size))) for _ in range(players))
    square = tuple((Cell(row, column), cards.pop().turned(rng.randrange(4))) for row in (1, 2) for column in (1, 2))
    return Position(players=seats, pile=tuple(cards[box.set_aside :]), laid=square, **box.house_rules)
