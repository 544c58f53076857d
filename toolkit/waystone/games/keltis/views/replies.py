"""The opponents' next moves that hurt: those that end the game against the player, or take a stone from them."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from waystone.games.base.explanations import RARE_REPLY, Reply
from waystone.games.keltis.cards import CLOVER, STONE, Card
from waystone.games.keltis.engines.inference import chance_of_holding
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views.usable_cards import unseen_cards
from waystone.games.keltis.words import colour_name, place
from waystone.support.messages.language import N_, _, all_of, any_of, chance_words

MOST_STEPS = 600  # in all the moves of one card: only a board full of clovers has more
STONE_IN_REACH = 3  # steps. A stone that lies further ahead is not yet the player's to lose.


def _cards_in_words(cards: Sequence[Card], unseen: Collection[Card]) -> str:
    """The cards are of one colour, and all of the `unseen` that fit a row."""
    colour, low, high = colour_name(cards[0].colour), cards[0].value, cards[-1].value
    others = [card.value for card in unseen if card.colour == cards[0].colour and card not in cards]
    if len(cards) <= 2:
        return any_of(cards)
    if not others:
        return _("any {colour} card", colour=colour)
    if max(others) < low:
        return _("any {colour} card from {value} up", colour=colour, value=low)
    return _("any {colour} card from {value} down", colour=colour, value=high)


@dataclass(frozen=True)
class Answer(Reply):
    holding: str  # the cards, in words
    reaches_clover: bool
    stone: str | None  # the place of the one that it takes
    scores: tuple[int, int] | None  # if it ends the game: theirs, and the player's

    @property
    def is_decisive(self) -> bool:
        return self.scores is not None

    @property
    def deed(self) -> str:
        if self.scores:
            return _("ends the game, {theirs} to {own}", theirs=self.scores[0], own=self.scores[1])
        return _("takes the wishing stone on {place}", place=self.stone)

    def __str__(self) -> str:
        values = {"player": self.player, "cards": self.holding, "chance": chance_words(self.chance), "deed": self.deed}
        if not self.move.played:
            text = N_("Whatever they hold, player {player} draws the last card and {deed}.")
        elif not self.move.bonuses:
            text = N_("With {cards} ({chance}), player {player} {deed}.")
        elif self.reaches_clover:
            text = N_("With {cards} ({chance}), player {player} reaches the clover, moves {colours} and {deed}.")
        else:
            text = N_("With {cards} ({chance}), player {player} gets a bonus, moves {colours} and {deed}.")
        colours = dict.fromkeys(colour_name(bonus.colour) for bonus in self.move.bonuses)
        return _(text, colours=all_of(colours) if colours else "", **values)


class _Outcome(NamedTuple):
    move: Move
    reaches_clover: bool
    stone: str | None
    scores: tuple[int, int] | None


def _outcome(position: Position, move: Move, me: int) -> _Outcome:
    after, seat = position.play(move), position.mover
    steps = position.advance(move)[1] if move.played else []
    reaches_clover, scores = bool(steps) and steps[0].tile == CLOVER, after.scores()
    if after.is_over:
        return _Outcome(move, reaches_clover, None, (scores[seat], scores[me]) if scores[seat] > scores[me] else None)
    figures = position.players[me].figures
    stones = (it for it in steps if it.tile == STONE and 0 < it.step - figures[it.colour] <= STONE_IN_REACH)
    return _Outcome(move, reaches_clover, next((place(it.colour, it.step) for it in stones), None), None)


def _worst(position: Position, card: Card, me: int, played: bool) -> _Outcome | None:
    """The mover's best use of that card, if it hurts `me`. Of like ones, that with the fewest bonuses."""
    holding, steps, harms = position.holding(card), 0, list[_Outcome]()
    for move in holding.ways_out(card):
        steps += 1 + len(move.bonuses)
        if steps > MOST_STEPS:
            break
        if move.played == played:
            outcome = _outcome(holding, move, me)
            if outcome.scores or outcome.stone:
                harms.append(outcome)
    return max(
        harms, key=lambda it: (it.scores[0] - it.scores[1] if it.scores else 0, -len(it.move.bonuses)), default=None
    )


def answers(position: Position, past: Sequence[tuple[Position, Move]], me: int) -> list[Answer]:
    """What the mover can do to the seat `me`: the decisive first, and then the likeliest.

    All cards of a colour that fit its row move the same figure, so one of them stands for all.
    """
    seat, player = position.mover, position.players[position.mover]
    unseen = unseen_cards(position) if None in player.hand else []
    possible, found = sorted({*unseen, *filter(None, player.hand)}), list[Answer]()
    if possible and (passing := _worst(position, possible[0], me, played=False)):
        return [Answer(seat + 1, tuple(possible), 1.0, passing.move, "", *passing[1:])]
    for colour, own in itertools.groupby(possible, lambda card: card.colour):
        cards = tuple(card for card in own if position.fits(player.rows[colour], card.value))
        if cards and (worst := _worst(position, cards[0], me, played=True)):
            chance = chance_of_holding(position, past, seat, cards)
            found.append(Answer(seat + 1, cards, chance, worst.move, _cards_in_words(cards, possible), *worst[1:]))
    return sorted((it for it in found if it.chance >= RARE_REPLY), key=lambda it: (not it.is_decisive, -it.chance))
