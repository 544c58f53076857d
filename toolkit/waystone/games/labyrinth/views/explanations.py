"""Finding the facts of a Labyrinth move, those that matter most first. Chances are counted from the unseen cards."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from waystone.games.base.explanations import Advantage, Fact, Reply, ending_facts, opponents_of
from waystone.games.labyrinth.cards import SWING, Cell
from waystone.games.labyrinth.deck import unseen
from waystone.games.labyrinth.maze import matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.takes import TakeFinder
from waystone.games.labyrinth.views import facts
from waystone.games.labyrinth.views.replies import chance_of_holding, worst_answer
from waystone.games.labyrinth.words import the_treasure
from waystone.support.messages.language import N_, _, any_of, ngettext

F = TypeVar("F", bound=Fact)
LESS_OPEN = 0.08  # in the chance that the next player has a take
STILL_THERE = 0.5  # roughly the chance that a take which is set up is still there a round later


def _open_to(position: Position, seat: int, finder: TakeFinder) -> dict[str, set[Cell]]:
    """The exposed treasures that the seat may hold."""
    copies, known = unseen(position).copies(), [card for card in position.players[seat].hand if card]
    may_draw = None in position.players[seat].hand
    return {
        name: cells
        for name, cells in finder.exposed().items()
        if (may_draw and copies[name]) or any(name in card.treasures for card in known)
    }


def _exposure(position: Position, seat: int, exposed: dict[str, set[Cell]], is_threat: bool = False) -> facts.Exposes:
    cells = tuple(sorted({cell for own in exposed.values() for cell in own}))
    return facts.Exposes(seat + 1, tuple(exposed), cells, chance_of_holding(position, seat, exposed), is_threat)


def _next_opponent(position: Position) -> int | None:
    return next((seat for seat in opponents_of(position) if position.players[seat].hand), None)


def move_facts(position: Position, move: Move) -> list[Fact]:
    after, rival = position.play(move), _next_opponent(position)
    found, left = matches({**position.maze, move.cell: move.card}, move.cell), [*facts.matches_left(position, move)]
    takes = facts.Takes(tuple(found[cell].treasure for cell in move.take), move.take)
    listed = list(ending_facts(position, after))
    if move.take or not left:
        listed.append(takes)
    listed += left[:1]
    if not after.is_over:
        finder, kept = after.take_finder(), list(position.players[position.mover].hand)
        listed += [] if rival is None else [_exposure(after, rival, _open_to(after, rival, finder))]
        kept.remove(position.players[position.mover].copy_of(move.card))
        listed += [facts.Keeps(card, most) for card in filter(None, kept) if (most := finder.most_taken(card))]
    return listed + left[1:]


def reply(position: Position, move: Move, past: Sequence[tuple[Position, Move]] = ()) -> Reply | None:
    after = position.play(move)
    return None if after.is_over or after.mover == position.mover else worst_answer(after.with_mover_on_turn())


def _turn_in_words(better: Move, other: Move) -> str:
    quarters = next(quarters for quarters in range(4) if other.card.turned(quarters) == better.card)
    if quarters == 2:
        return _("It is the same card, turned half round.")
    if quarters == 1:
        return _("It is the same card, turned a quarter to the right.")
    return _("It is the same card, turned a quarter to the left.")


def _fact_of(position: Position, move: Move, kind: type[F]) -> F | None:
    return next((fact for fact in move_facts(position, move) if isinstance(fact, kind)), None)


def advantages(position: Position, better: Move, other: Move) -> Iterator[Advantage]:
    if (better.card.face, better.cell, better.take) == (other.card.face, other.cell, other.take):
        yield Advantage(math.inf, _turn_in_words(better, other))
    if (more := len(better.take) - len(other.take)) > 0:
        words = ngettext("It takes {n} card more.", "It takes {n} cards more.", more)
        yield Advantage(more / SWING, words if other.take else str(_fact_of(position, better, facts.Takes)))
    own, theirs = (_fact_of(position, move, facts.Exposes) for move in (better, other))
    if own and theirs and theirs.chance - own.chance >= LESS_OPEN:
        closed = [name for name in theirs.treasures if name not in own.treasures]
        words = _("It leaves less open.")
        if 0 < len(closed) <= facts.MOST_NAMED and len(own.treasures) == len(theirs.treasures) - len(closed):
            words = _("It does not leave {treasures} open.", treasures=any_of(map(the_treasure, closed)))
        yield Advantage((theirs.chance - own.chance) / SWING, words)
    kept, lost = (_fact_of(position, move, facts.Keeps) for move in (better, other))
    if kept and (more := kept.could_take - (lost.could_take if lost else 0)) > 0:
        words = ngettext(
            "It sets up {card} to take {n} card.",
            "It sets up {card} to take {n} cards.",
            kept.could_take,
            card=kept.card,
        )
        yield Advantage(STILL_THERE * more / SWING, words)


def threats(position: Position, past: Sequence[tuple[Position, Move]] = ()) -> list[Fact]:
    rival, found = _next_opponent(position), list[Fact]()
    if rival is None:
        return []
    if len(position.pile) < len(position.players):
        found.append(facts.MovesLeft(len(position.players[position.mover].hand) + len(position.pile[:1])))
    if exposed := _open_to(position, rival, position.take_finder()):
        found.append(_exposure(position, rival, exposed, is_threat=True))
    return found + [
        facts.OpenTwice(rival + 1, name, tuple(sorted(cells)), chance_of_holding(position, rival, [name]))
        for name, cells in exposed.items()
        if len(cells) > 1
    ]


def kind_of_decision(position: Position, played: Move, best: Move) -> str:
    if len(played.take) != len(best.take):
        return N_("takes missed") if len(played.take) < len(best.take) else N_("taking too soon")
    if played.card.face != best.card.face:
        return N_("the card to keep")
    if (played.cell, played.take) == (best.cell, best.take):
        return N_("how a card is turned")
    own, least = (
        sum(fact.chance for fact in move_facts(position, move) if isinstance(fact, facts.Exposes))
        for move in (played, best)
    )
    return N_("twins left open") if own > least else N_("preparing the next take")
