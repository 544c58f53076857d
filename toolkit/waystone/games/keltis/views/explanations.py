"""Finding the facts of a Keltis move, those that matter most first."""

from collections.abc import Iterator, Sequence

from waystone.games.base.explanations import Fact, Reply, ending_facts, opponents_of
from waystone.games.base.position import updated
from waystone.games.keltis.cards import COLOURS, END, GOAL, STONE, VALUES, Card, Colour, Row, gap
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views import facts
from waystone.games.keltis.views.advantages import advantages as advantages
from waystone.games.keltis.views.replies import answers
from waystone.games.keltis.views.usable_cards import fitting, unseen_cards, user_of
from waystone.support.messages.language import N_

MANY_SHUT_OUT = 4  # unseen cards: two skipped values
MOST_ANSWERS = 3
TEMPTING_GAP = 2  # a discard that follows a row this closely is mostly picked up


def _last(row: Row) -> int | None:
    return row[-1] if row else None


def _row_facts(position: Position, after: Position, move: Move) -> Iterator[Fact]:
    player, unseen, card = position.players[position.mover], unseen_cards(position), move.card
    before, held = player.rows[card.colour], list(filter(None, player.hand))
    held.remove(card)
    row, step = (*before, card.value), after.players[position.mover].figures[card.colour]
    picked_up = [Card(card.colour, position.discards[card.colour][-1])] if move.draw is card.colour else []
    still_held, still_unseen = (fitting(position, cards, card.colour, row) for cards in (held + picked_up, unseen))
    still_held.sort(key=lambda other: gap(row, other.value))
    is_last = step + 1 == GOAL and after.in_goal == after.figures_to_end - 1  # the last figure gets no tile
    nears_stone = still_held and step < END and after.tiles[card.colour][step + 1] == STONE and not is_last
    if nears_stone:
        yield facts.NearsStone(card.colour, step + 1, still_held[0])
    lost = tuple(other for other in fitting(position, held, card.colour, before) if other not in still_held)
    passed = len(fitting(position, unseen, card.colour, before)) - len(still_unseen)
    either = position.direction(row) == 0 and 0 < card.value < VALUES - 1
    is_told = bool(nears_stone) and len(set(still_held)) == 1
    follow: list[Fact] = (
        [] if is_told else [facts.CanFollow(tuple(dict.fromkeys(still_held)), len(still_unseen), either)]
    )
    shut: list[Fact] = [facts.ShutsOut(tuple(dict.fromkeys(lost)), passed)] if lost or passed else []
    yield from shut + follow if lost or passed >= MANY_SHUT_OUT else follow + shut


def _step_facts(position: Position, after: Position, move: Move) -> Iterator[Fact]:
    me, steps = position.mover, position.advance(move)[1]
    for colour, step, _ in (step for step in steps if step.tile == STONE):
        rivals = (seat + 1 for seat in opponents_of(position) if position.players[seat].figures[colour] == step - 1 > 0)
        yield facts.TakesStone(colour, step, next(rivals, None))
    colour, before = move.card.colour, position.players[me]
    yield facts.Scores(
        after.scores()[me] - position.scores()[me],
        None if before.figures[colour] else colour,
        after.players[me].big == colour and before.figures[colour] < END,
        after.players[me].points - before.points,
        tuple(bonus.colour for bonus in move.bonuses),
    )


def _discard_facts(position: Position, card: Card) -> Iterator[Fact]:
    rows = [player.rows[card.colour] for player in position.players]
    row, user = rows[position.mover], user_of(position, card)
    yield facts.Discards(card, not position.fits(row, card.value), _last(row))
    could_open = not all(rows[seat] for seat in opponents_of(position))
    player, after = (None, None) if user is None else (user + 1, rows[user][-1])
    offer = facts.Offers(card, player, after, could_open)
    tops = (Card(card.colour, value) for value in position.discards[card.colour][-1:])
    covers = [facts.Covers(top, seat + 1) for top in tops if (seat := user_of(position, top)) is not None]
    yield from [*covers, offer] if user is None else [offer, *covers]


def move_facts(position: Position, move: Move) -> list[Fact]:
    after = position.play(move)
    found = [*ending_facts(position, after), *(_step_facts(position, after, move) if move.played else ())]
    if after.is_over:
        return found
    rest = [*(_row_facts(position, after, move) if move.played else _discard_facts(position, move.card))]
    if isinstance(move.draw, Colour):
        row, value = after.players[position.mover].rows[move.draw], position.discards[move.draw][-1]
        rest.insert(not move.played, facts.PicksUp(Card(move.draw, value), position.fits(row, value), _last(row)))
    return found + rest


def reply(position: Position, move: Move, past: Sequence[tuple[Position, Move]] = ()) -> Reply | None:
    after = position.play(move)
    if after.is_over or after.mover == position.mover:
        return None
    return next(iter(answers(after.with_mover_on_turn(), past, position.mover)), None)


def threats(position: Position, past: Sequence[tuple[Position, Move]] = ()) -> list[Fact]:
    opponents = opponents_of(position)
    theirs = (updated(position, turn=seat) for seat in opponents if position.players[seat].hand)
    harms = [answer for own in theirs for answer in answers(own, past, position.mover) if answer.move.played]
    found: list[Fact] = []
    if len(position.pile) <= len(position.players):
        found.append(facts.PileRunsOut(len(position.pile)))
    found += sorted(harms, key=lambda it: (not it.is_decisive, -it.chance))[:MOST_ANSWERS]
    for colour, pile, row in zip(COLOURS, position.discards, position.players[opponents[0]].rows, strict=True):
        if pile and row and position.fits(row, pile[-1]) and gap(row, pile[-1]) <= TEMPTING_GAP:
            found.append(facts.TemptingDiscard(opponents[0] + 1, Card(colour, pile[-1]), row[-1]))
    return found


def kind_of_decision(position: Position, played: Move, best: Move) -> str:
    rows = position.players[position.mover].rows
    opens, should_open = (move.played and not rows[move.card.colour] for move in (played, best))
    if (played.card, played.played) == (best.card, best.played):
        if played.big != best.big:
            return N_("the big figure")
        return N_("draws") if played.choice == best.choice else N_("bonuses")
    is_gift, best_is_gift = (not move.played and user_of(position, move.card) is not None for move in (played, best))
    if is_gift and not best_is_gift:
        return N_("discards that an opponent can use")
    if not best.draws_face_down and played.draw != best.draw:
        return N_("draws")
    is_poor_opening = opens and gap((), played.card.value) > 2  # whatever its figure
    if played.big != best.big and not is_poor_opening:
        return N_("the big figure")
    if opens:
        return N_("opening a row")
    if should_open:
        return N_("leaving a row unopened")
    if not played.played:
        return N_("discards")
    own, least = (gap(rows[move.card.colour], move.card.value) if move.played else 1 for move in (played, best))
    return N_("skipping values") if own > max(least, 1) else N_("the order of plays")
