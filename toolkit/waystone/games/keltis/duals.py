"""How the solutions of a Keltis puzzle differ, and the edits that can rule some out."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import partial

from waystone.games.base.duals import Solutions, interchangeable, swap_sentences
from waystone.games.base.parts import Edit
from waystone.games.base.position import updated, with_item, without
from waystone.games.keltis.cards import CLOVER, COLOURS, END, MOST_STONES, NO_TILE, STONE, Card, Colour, tile_name
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.words import colour_name, place, the_figure
from waystone.support.messages.language import N_, _, any_of
from waystone.support.messages.words import capitalised


@dataclass(frozen=True)
class Reached:
    """A step of a figure. The other parts of a solution are the cards that it plays."""

    colour: Colour
    step: int
    is_big: bool


def parts_of(position: Position, move: Move) -> list[Hashable]:
    if not move.played:
        return []
    after, steps = position.advance(move)
    return [move.card, *(Reached(it.colour, it.step, after.players[position.mover].big == it.colour) for it in steps)]


def _figure_sentences(position: Position, solutions: Solutions) -> Iterator[str]:
    player, moved = (
        position.players[position.mover],
        [[it for it in own if isinstance(it, Reached)] for own in solutions],
    )
    for colour in COLOURS:
        ends = {max((it.step for it in own if it.colour == colour), default=player.figures[colour]) for own in moved}
        values = {"figure": the_figure(colour), "steps": any_of(sorted(ends - {0}) or [0])}
        if len(ends) > 1 and 0 in ends:
            yield capitalised(_("{figure} can stay off the board, or end on step {steps}.", **values))
        elif len(ends) > 1:
            yield capitalised(_("{figure} can end on step {steps}.", **values))
    bigs = {next((it.colour for it in own if it.is_big), player.big) for own in moved}
    colours = [colour_name(colour) for colour in COLOURS if colour in bigs]
    if len(bigs) > 1 and None in bigs:
        yield _("The big figure can stay off the board, or go on {colours}.", colours=any_of(colours))
    elif len(bigs) > 1:
        yield _("The big figure can go on {colours}.", colours=any_of(colours))


def differences(position: Position, solutions: Solutions) -> list[str]:
    cards = sorted({part for own in solutions for part in own if isinstance(part, Card)})
    groups = interchangeable(cards, solutions, lambda part, swap: swap.get(part, part))
    found = swap_sentences(groups)
    for card in (card for card in cards if not any(card in group for group in groups)):
        most = max(own[card] for own in solutions)
        values = {"card": card, "count": sum(own[card] == most for own in solutions), "all": len(solutions)}
        if values["count"] != len(solutions) and most == 1:
            found.append(_("{card} is played in {count} of the {all}.", **values))
        elif values["count"] != len(solutions):
            found.append(_("{card} is played twice in {count} of the {all}.", **values))
    return [*found, *_figure_sentences(position, solutions)]


def _without_tile(colour: Colour, step: int, position: Position) -> Position:
    return updated(position, tiles=with_item(position.tiles, colour, with_item(position.tiles[colour], step, NO_TILE)))


def _without_card(card: Card, position: Position) -> Position | None:
    player = position.players[position.mover]
    hand = without(player.hand, card)
    seen = player.seen if player.seen.count(card) <= hand.count(card) else without(player.seen, card)
    if not any(hand):
        return None
    return updated(position, players=with_item(position.players, position.mover, updated(player, hand=hand, seen=seen)))


def _without_discard(colour: Colour, height: int, position: Position) -> Position | None:
    if len(position.discards[colour]) != height:  # the cards above it must go first
        return None
    return updated(position, discards=with_item(position.discards, colour, position.discards[colour][:-1]))


def _tile_edit(position: Position, colour: Colour, step: int) -> Edit:
    tile = position.tiles[colour][step]
    words = {STONE: N_("Remove the wishing stone on {place}."), CLOVER: N_("Remove the clover on {place}.")}
    text = _(words.get(tile, N_("Remove the tile of {points:+} on {place}.")), place=place(colour, step), points=tile)
    values = {"colour": str(colour), "step": step, "tile": tile_name(tile)}
    may_help = tile == STONE and bool(position.notes.where)  # a condition may ask for few stones
    return Edit("remove tile", values, text, partial(_without_tile, colour, step), may_help)


def edits(position: Position) -> list[Edit]:
    """A tile that the player has passed changes no plan."""
    player, found = position.players[position.mover], []
    for card in sorted(filter(None, player.hand)):
        text = _("Remove the {card} from the hand.", card=card)
        found.append(Edit("remove card", {"card": str(card)}, text, partial(_without_card, card)))
    for colour, pile in zip(COLOURS, position.discards, strict=True):
        for height in range(len(pile), 0, -1):
            card = Card(colour, pile[height - 1])
            text, make = _("Remove the {card} from the discards.", card=card), partial(_without_discard, colour, height)
            found.append(Edit("remove discard", {"card": str(card)}, text, make, may_help=True))
    for colour in COLOURS:
        steps = range(player.figures[colour] + 1, END + 1)
        found += [_tile_edit(position, colour, step) for step in steps if position.tiles[colour][step]]
    return found


def conditions(position: Position, turns: int) -> list[str]:
    player = position.players[position.mover]
    cards = position.cards_to_come(turns) + [Card(colour, it) for colour in COLOURS for it in position.discards[colour]]
    ranges = {"discards": range(turns + 1), "stones": range(player.stones, player.stones + MOST_STONES + 1)}
    ranges |= {str(colour): range(player.figures[colour], END + 1) for colour in COLOURS}
    found = [f"keep {card}" for card in dict.fromkeys(cards)] + [f"use {card}" for card in cards]
    for name, numbers in ranges.items():
        found += [f"{name} == {number}" for number in numbers]
        found += [f"{name} >= {number}" for number in numbers[1:]] + [f"{name} <= {number}" for number in numbers[1:-1]]
    return found
