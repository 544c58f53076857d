"""The rules of Keltis in plain Python: the judge of every engine."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, Self

from waystone.games.base import position as base
from waystone.games.base.position import updated, with_item, without
from waystone.games.keltis.cards import (
    CLOVER,
    COLOURS,
    COPIES,
    END,
    GOAL,
    MAX_TILE_POINTS,
    NO_TILE,
    SMALL_FIGURES,
    STONE,
    Card,
    Colour,
    Row,
    Tile,
)
from waystone.games.keltis.house_rules import Rules
from waystone.games.keltis.words import colour_name
from waystone.support.messages.errors import IllegalMove
from waystone.support.messages.language import N_, _

Source = Colour | Literal["pile"]
NO_ROWS: tuple[Row, ...] = ((),) * len(COLOURS)
BARE_BOARD = ((NO_TILE,) * (END + 1),) * len(COLOURS)
_GOAL_ENDINGS = (
    N_("a figure is in the goal area"),
    N_("two figures are in the goal area"),
    N_("three figures are in the goal area"),
    N_("four figures are in the goal area"),
    N_("five figures are in the goal area"),
    N_("six figures are in the goal area"),
    N_("seven figures are in the goal area"),
    N_("eight figures are in the goal area"),
    N_("nine figures are in the goal area"),
    N_("ten figures are in the goal area"),
)


class Bonus(NamedTuple):
    colour: Colour
    big: bool = False


@dataclass(frozen=True)
class Move:
    """Playing or discarding a card, and drawing one.

    Attributes:
        card, played: the card, and whether it is played rather than discarded
        big: whether it brings the big figure in
        bonuses: the bonus steps in order, each with its `colour` and `big`
        draw: `"pile"`, a colour's discard pile, or `None` if the move ends the game
        got: the card that was drawn face down, if the move names it
    """

    card: Card
    played: bool  # or else discarded
    big: bool = False
    bonuses: tuple[Bonus, ...] = ()
    draw: Source | None = None
    got: Card | None = None

    @property
    def action(self) -> Hashable:
        return self.card, self.played, self.big, self.bonuses

    @property
    def effect(self) -> Hashable:
        return self.choice, self.draw

    @property
    def choice(self) -> Hashable:
        return self.card, self.played, self.big, tuple(sorted(self.bonuses))

    @property
    def draws_face_down(self) -> bool:
        return self.draw in ("pile", None)

    def __str__(self) -> str:
        text = f"{'play' if self.played else 'discard'} {self.card}"
        if self.big:
            text += " big"
        for colour, big in self.bonuses:
            text += f" bonus {colour} big" if big else f" bonus {colour}"
        if self.draw is not None:
            text += f" draw {self.draw}"
        return f"{text} got {self.got}" if self.got else text

    def __repr__(self) -> str:
        return f"<Move {self}>"


@dataclass(frozen=True)
class Player:
    """A player of Keltis.

    Attributes:
        hand, seen: the player's cards, and those of them that the others have seen
        rows: by colour, the values played, in order
        figures: by colour, the figure's step, or 0 if none is on that path
        big: the colour of the big figure's path, or `None`
        stones, points: wishing stones, and points from tiles
    """

    hand: tuple[Card | None, ...]
    seen: tuple[Card, ...] = ()
    rows: tuple[Row, ...] = NO_ROWS
    figures: tuple[int, ...] = (0,) * len(COLOURS)  # the step on each path; 0 is off the board
    big: Colour | None = None
    stones: int = 0
    points: int = 0

    def sizes(self, colour: Colour) -> tuple[bool, ...]:
        """What a step on this path may say about `big`: only a new figure has a choice."""
        if self.figures[colour] or self.big is not None:
            return (False,)
        return (True,) if sum(map(bool, self.figures)) == SMALL_FIGURES else (False, True)


class Step(NamedTuple):
    """A figure's step within a move, and the tile that it used there."""

    colour: Colour
    step: int
    tile: Tile


@dataclass(frozen=True, kw_only=True)
class Position(Rules, base.Position[Move]):
    """Whatever is given by colour is a tuple in the order red, yellow, pink, green, blue. A card's `colour` is an index
    into it.

    Attributes:
        tiles: by colour and then step: a tile's points, or 0 for none, -1 for a wishing stone and -2 for a clover
        discards: by colour, the values in the discard pile, bottom first
        in_goal: how many figures are in the goal area
        bonus_enters, hand_size, set_aside, step_points, stone_points, figures_to_end, rows: the house rules.
            `set_aside` is `None` in the printed game.
        points_by_step: `step_points`, with a 0 in front for a figure that is not on the board
        last_figure, row_rule: two of the rules in words
        fits(row, value): whether that value may be played on a row with these values
    """

    players: tuple[Player, ...]
    pile: tuple[Card | None, ...]
    tiles: tuple[tuple[Tile, ...], ...] = BARE_BOARD  # by colour, then step
    discards: tuple[Row, ...] = NO_ROWS  # bottom first

    @property
    def in_goal(self) -> int:
        return sum(step >= GOAL for player in self.players for step in player.figures)

    @property
    def ending(self) -> str | None:
        if self.in_goal >= self.figures_to_end:
            return _(_GOAL_ENDINGS[self.figures_to_end - 1])
        return None if self.pile else _("the last face-down card is drawn")

    def _figure_points(self, player: Player) -> list[int]:
        by_step = self.points_by_step
        return [by_step[step] * (2 if colour == player.big else 1) for colour, step in enumerate(player.figures)]

    def scores(self) -> tuple[int, ...]:
        """The sums of `score_items`, without the time that naming each item takes."""
        return tuple(
            sum(self._figure_points(player))
            + player.points
            + self.points_for_stones(player.stones)
            + self.head_start_of(seat)
            for seat, player in enumerate(self.players)
        )

    def score_items(self, seat: int) -> dict[str, int]:
        player, items = self.players[seat], {}
        for colour, step, points in zip(COLOURS, player.figures, self._figure_points(player), strict=True):
            if colour == player.big:
                items[_("big {colour} figure on step {step}", colour=colour_name(colour), step=step)] = points
            elif step:
                items[_("{colour} figure on step {step}", colour=colour_name(colour), step=step)] = points
        items[_("tiles")] = player.points
        items[_("wishing stones: {count}", count=player.stones)] = self.points_for_stones(player.stones)
        return items | self.head_start_items(seat)

    def score_range(self) -> range:
        items = self.item_ranges().values()
        return range(sum(item.start for item in items), sum(item[-1] for item in items) + 1)

    def item_ranges(self) -> dict[str, range]:
        low, high, points = min(self.points_by_step), max(self.points_by_step), [own.points for own in self.players]
        tiles = len(COLOURS) * END * MAX_TILE_POINTS  # on any board, since a simulation deals them afresh
        return {
            "small_points": range(SMALL_FIGURES * low, SMALL_FIGURES * high + 1),
            "big_points": range(2 * low, 2 * high + 1),
            "tile_points": range(min(points), max(points) + tiles + 1),
            "stone_points": range(self.stone_points[0], self.stone_points[-1] + 1),
            "head_start": range(min(self.head_start, default=0), max(self.head_start, default=0) + 1),
        }

    def known_cards(self) -> Counter[Card]:
        lying = [self.discards, *(player.rows for player in self.players)]
        cards = [Card(colour, value) for rows in lying for colour in COLOURS for value in rows[colour]]
        return Counter([*cards, *filter(None, sum((player.hand for player in self.players), self.pile))])

    def _with_mover(self, **changes: Any) -> Self:
        return updated(self, players=with_item(self.players, self.turn, updated(self.players[self.turn], **changes)))

    def _step(self, colour: Colour, big: bool) -> tuple[Self, Step]:
        player = self.players[self.turn]
        if big not in player.sizes(colour):
            if not big:
                raise IllegalMove(_("the four small figures are out, so this is the big one. Add `big`."))
            if player.figures[colour]:
                raise IllegalMove(
                    _("that figure is already on the board. `big` is only for bringing the big figure in.")
                )
            raise IllegalMove(_("the big figure is already out. `big` is only for bringing the big figure in."))
        step = player.figures[colour] + 1
        ends_game = step == GOAL and self.in_goal == self.figures_to_end - 1
        tile = NO_TILE if ends_game else self.tiles[colour][step]
        after = self._with_mover(
            figures=with_item(player.figures, colour, step),
            big=colour if big else player.big,
            stones=player.stones + (tile == STONE),
            points=player.points + max(tile, 0),
        )
        if tile == STONE:
            after = updated(after, tiles=with_item(self.tiles, colour, with_item(self.tiles[colour], step, NO_TILE)))
        return after, Step(colour, step, tile)

    def bonus_colours(self) -> list[Colour]:
        figures = self.players[self.turn].figures
        return [colour for colour in COLOURS if figures[colour] < END and (figures[colour] or self.bonus_enters)]

    def advance(self, move: Move) -> tuple[Self, list[Step]]:
        """Move the figures as a played card and its bonuses say."""
        position, colour = self.with_mover_on_turn(), move.card.colour
        steps: list[Step] = []
        if position.players[position.turn].figures[colour] < END or move.big:
            position, step = position._step(colour, move.big)
            steps.append(step)
        for colour, big in move.bonuses:
            if position.is_over:
                raise IllegalMove(
                    _("the {figure} in the goal area ends the game at once, before any bonus.", figure=self.last_figure)
                )
            if steps and steps[-1].tile != CLOVER:
                raise IllegalMove(_("no bonus is due. It takes a clover, or a card for a figure on the end stone."))
            if colour not in position.bonus_colours():
                on_end = position.players[position.turn].figures[colour]
                raise IllegalMove(
                    _("the {colour} figure cannot pass the end stone.", colour=colour_name(colour))
                    if on_end
                    else _(
                        "a bonus cannot bring a figure onto the {colour} path, unless [rules] bonus_enters = true.",
                        colour=colour_name(colour),
                    )
                )
            position, step = position._step(colour, big)
            steps.append(step)
        return position, steps

    def _chains(self) -> Iterator[tuple[tuple[Bonus, ...], bool]]:
        """The ways to use a bonus that is due, each with whether it ends the game."""
        yield (), False
        for colour in self.bonus_colours():
            for big, chain, ends in self._steps_from(colour):
                yield (Bonus(colour, big), *chain), ends

    def _steps_from(self, colour: Colour) -> Iterator[tuple[bool, tuple[Bonus, ...], bool]]:
        for big in self.players[self.turn].sizes(colour):
            after, step = self._step(colour, big)
            for chain, ends in after._chains() if step.tile == CLOVER else [((), after.is_over)]:
                yield big, chain, ends

    def iter_moves(self) -> Iterator[Move]:
        if self.is_over:
            return
        position, player = self.with_mover_on_turn(), self.players[self.mover]
        sources: list[Source] = ["pile", *(colour for colour in COLOURS if self.discards[colour])]
        for card in sorted(set(filter(None, player.hand))):
            if self.fits(player.rows[card.colour], card.value):
                on_end = player.figures[card.colour] == END
                ways = ((False, *way) for way in position._chains()) if on_end else position._steps_from(card.colour)
                for big, chain, ends in ways:
                    yield from (Move(card, True, big, chain, source) for source in ([None] if ends else sources))
            yield from (Move(card, False, draw=source) for source in sources if source != card.colour)

    def _merged_steps(self, colour: Colour, reached: set[Hashable]) -> Iterator[tuple[bool, tuple[Bonus, ...], bool]]:
        """The chains of `_steps_from`, but only one for each position, and the longest first.

        Every tile on the way is used, so the order of the steps matters only for the tile under the last figure.
        """
        player = self.players[self.turn]
        step = player.figures[colour] + 1
        is_last = step == GOAL and self.in_goal == self.figures_to_end - 1
        forgone = self.tiles[colour][step] if is_last and self.tiles[colour][step] != CLOVER else NO_TILE
        for big in player.sizes(colour):
            outcome = with_item(player.figures, colour, step), colour if big else player.big, forgone
            if outcome not in reached:
                reached.add(outcome)
                if self.tiles[colour][step] != CLOVER or is_last:
                    yield big, (), is_last
                    continue
                for chain, ends in self._step(colour, big)[0]._merged_chains(reached):
                    yield big, chain, ends

    def _merged_chains(self, reached: set[Hashable]) -> Iterator[tuple[tuple[Bonus, ...], bool]]:
        for colour in self.bonus_colours():
            for big, chain, ends in self._merged_steps(colour, reached):
                yield (Bonus(colour, big), *chain), ends
        yield (), False

    def ways_out(self, card: Card) -> Iterator[Move]:
        """The card's merged moves, each with a face-down draw if it has any."""
        player = self.players[self.turn]
        yield Move(card, False, draw="pile")
        if self.fits(player.rows[card.colour], card.value):
            if player.figures[card.colour] == END:
                ways: Iterator[tuple[bool, tuple[Bonus, ...], bool]] = (
                    (False, *way) for way in self._merged_chains(set())
                )
            else:
                ways = self._merged_steps(card.colour, set())
            yield from (Move(card, True, big, chain, None if ends else "pile") for big, chain, ends in ways)

    def iter_candidates(self) -> Iterator[Move]:
        """The cards take turns, and every face-down draw comes before any draw of a discard."""
        if self.is_over:
            return
        position, cards = self.with_mover_on_turn(), sorted(set(filter(None, self.players[self.mover].hand)))
        listed = []
        for moves in zip_longest(*map(position.ways_out, cards)):
            for move in filter(None, moves):
                listed.append(move)
                yield move
        for move in listed:
            for colour in COLOURS if move.draw else ():
                if self.discards[colour] and (move.played or colour != move.card.colour):
                    yield Move(move.card, move.played, move.big, move.bonuses, colour)

    def _check_unseen(self, card: Card) -> None:
        if self.known_cards()[card] >= COPIES:
            raise IllegalMove(_("both copies of {card} are already elsewhere.", card=card))

    def holding(self, card: Card) -> Self:
        position, hand = self.with_mover_on_turn(), self.players[self.mover].hand
        if card in hand:
            return position
        if None not in hand:
            raise IllegalMove(_("player {player} does not hold {card}.", player=self.to_move, card=card))
        self._check_unseen(card)
        return position._with_mover(hand=with_item(hand, hand.index(None), card))

    def _card_out(self, move: Move) -> Self:
        colour, value = move.card
        if not move.played:
            return updated(self, discards=with_item(self.discards, colour, (*self.discards[colour], value)))
        rows = self.players[self.turn].rows
        if not self.fits(rows[colour], value):
            if self.direction(rows[colour]) > 0:
                cause = N_("the {colour} row rises and ends on {last}.")
            else:
                cause = N_("the {colour} row falls and ends on {last}.")
            raise IllegalMove(_(cause, colour=colour_name(colour), last=rows[colour][-1]) + " " + self.row_rule)
        return self.advance(move)[0]._with_mover(rows=with_item(rows, colour, (*rows[colour], value)))

    def _card_in(self, move: Move) -> Self:
        player = self.players[self.turn]
        if self.is_over:
            if move.draw is not None:
                raise IllegalMove(
                    _("the {figure} in the goal area ends the game, so no card is drawn.", figure=self.last_figure)
                )
            return self
        if move.draw is None:
            raise IllegalMove(_("a turn ends with a draw. Add `draw pile`, or `draw` and a colour."))
        if move.draw == "pile":
            if move.got and self.pile[0] is None:
                self._check_unseen(move.got)
            elif move.got and move.got != self.pile[0]:
                raise IllegalMove(_("the top of draw_pile is {top}, not {got}.", top=self.pile[0], got=move.got))
            return updated(self._with_mover(hand=(*player.hand, self.pile[0] or move.got)), pile=self.pile[1:])
        if not move.played and move.draw == move.card.colour:
            raise IllegalMove(_("you may not draw from the pile that you have just discarded on."))
        if not self.discards[move.draw]:
            raise IllegalMove(_("the {colour} discard pile is empty.", colour=colour_name(move.draw)))
        card = Card(move.draw, self.discards[move.draw][-1])
        if move.got not in (None, card):
            raise IllegalMove(
                _(
                    "the top of the {colour} discard pile is {card}, not {got}.",
                    colour=colour_name(move.draw),
                    card=card,
                    got=move.got,
                )
            )
        after = self._with_mover(hand=(*player.hand, card), seen=(*player.seen, card))
        return updated(after, discards=with_item(self.discards, move.draw, self.discards[move.draw][:-1]))

    def after(self, move: Move) -> Self:
        position = self.holding(move.card)
        player = position.players[position.turn]
        position = position._card_out(move)
        position = position._with_mover(hand=without(player.hand, move.card), seen=without(player.seen, move.card))
        return position._card_in(move)
