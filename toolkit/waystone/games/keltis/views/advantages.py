"""What one Keltis move has that another lacks, by the rules alone."""

from collections.abc import Iterator

from waystone.games.base.explanations import Advantage
from waystone.games.base.position import without
from waystone.games.keltis.cards import STONE, SWING, Card, Colour, gap
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views.usable_cards import fitting, unseen_cards, user_of
from waystone.games.keltis.words import colour_name, place
from waystone.support.messages.language import N_, _, all_of, ngettext

# Roughly in points. They only choose what to say first.
A_STONE, A_HELD_CARD, AN_OUT, A_GIFT, A_PICK_UP, THE_BIG_FIGURE, AN_OPENING, A_POINT = 4, 2, 0.3, 2, 2, 3, 1.5, 0.7
MANY_OUTS = 3


def _stones(position: Position, move: Move) -> list[str]:
    steps = position.advance(move)[1] if move.played else []
    return [place(step.colour, step.step) for step in steps if step.tile == STONE]


def _lost(position: Position, move: Move) -> tuple[set[Card], int]:
    """The held cards that the move leaves unplayable, and how many unseen ones. A card for no row yet is no loss."""
    player, card, unseen = position.players[position.mover], move.card, unseen_cards(position)
    row, held = player.rows[card.colour], list(filter(None, without(player.hand, card)))
    if not move.played:
        return ({card} if row and position.fits(row, card.value) else set()), 0
    before, after = (
        [fitting(position, it, card.colour, own) for it in (held, unseen)] for own in (row, (*row, card.value))
    )
    return set(before[0]) - set(after[0]), len(before[1]) - len(after[1])


def _of_rows(position: Position, better: Move, other: Move) -> Iterator[tuple[float, str]]:
    (own_held, own_outs), (held, outs) = _lost(position, better), _lost(position, other)
    rows, colour = position.players[position.mover].rows, colour_name(other.card.colour)
    if kept := sorted(held - own_held - {better.card}):
        yield A_HELD_CARD * len(kept) + AN_OUT * outs, _("It keeps {cards} playable.", cards=all_of(kept))
    elif better.played and better.card in held:
        yield A_HELD_CARD, _("It plays the {card}, which the other move would shut out.", card=better.card)
    elif outs - own_outs >= MANY_OUTS:
        text = N_("It leaves the {colour} row open for {count} more of the unseen cards.")
        spared = outs - own_outs if better.card.colour == other.card.colour else outs
        yield AN_OUT * (outs - own_outs), _(text, colour=colour, count=spared)
    opens, would_open = (move.played and not rows[move.card.colour] for move in (better, other))
    if would_open and not (opens and better.card.colour == other.card.colour):
        yield AN_OPENING + gap((), other.card.value) / 2, _("It leaves {colour} unopened.", colour=colour)
    elif would_open and gap((), better.card.value) < gap((), other.card.value):
        yield AN_OPENING, _("It opens {colour} with a card that leaves more room.", colour=colour)
    elif opens and not would_open:
        yield AN_OPENING, _("It opens {colour} without delay.", colour=colour_name(better.card.colour))


def _of_figures(position: Position, better: Move, other: Move) -> Iterator[tuple[float, str]]:
    for stone in [it for it in _stones(position, better) if it not in _stones(position, other)][:1]:
        yield A_STONE, _("It takes the wishing stone on {place}.", place=stone)
    own, theirs = (position.play(move).players[position.mover] for move in (better, other))
    if own.big is None and theirs.big is not None:
        yield THE_BIG_FIGURE, _("It saves the big figure for later.")
    elif own.big is not None and own.big != theirs.big:
        yield THE_BIG_FIGURE, _("It puts the big figure on {colour}.", colour=colour_name(own.big))
    elif (
        (more := position.score_after(better) - position.score_after(other)) > 0
        and better.played
        and theirs.figures.count(0) >= own.figures.count(0)
    ):
        words = ngettext("It scores {n} point more at once.", "It scores {n} points more at once.", more)
        yield A_POINT * more, words
    for colour in {bonus.colour for bonus in better.bonuses} - {bonus.colour for bonus in other.bonuses}:
        if better.card == other.card:
            yield A_POINT, _("It gives the bonus step to {colour}.", colour=colour_name(colour))


def _of_piles(position: Position, better: Move, other: Move) -> Iterator[tuple[float, str]]:
    gift, own_gift = (None if move.played else user_of(position, move.card) for move in (other, better))
    if gift is not None and own_gift is None and better.card != other.card:
        yield A_GIFT, _("It does not offer player {player} the {card}.", player=gift + 1, card=other.card)
    if isinstance(better.draw, Colour) and better.draw != other.draw:
        card = Card(better.draw, position.discards[better.draw][-1])
        if position.fits(position.play(better).players[position.mover].rows[card.colour], card.value):
            yield A_PICK_UP, _("It picks up the {card}.", card=card)
        elif other.draws_face_down:
            yield A_POINT, _("It draws no card from the pile, and so makes the game last longer.")
    elif better.draws_face_down and isinstance(other.draw, Colour):
        yield A_POINT, _("It draws a fresh card, and brings the end nearer.")


def advantages(position: Position, better: Move, other: Move) -> Iterator[Advantage]:
    for kind in _of_figures, _of_rows, _of_piles:
        yield from (Advantage(points / SWING, words) for points, words in kind(position, better, other))
