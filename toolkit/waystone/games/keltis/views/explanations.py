"""Why a Keltis move is good or bad, in sentences. Chances are counted from the unseen cards alone."""

import math
from collections import Counter
from collections.abc import Iterator

from waystone.game.explanations import ending_reasons
from waystone.games.keltis.cards import COLOURS, DECK, END, GOAL, STONE, VALUES, Card, Colour, Row, gap
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views.display import explain_move
from waystone.words import chance_words, listing, plural, sentence

TEMPTING_GAP = 2  # a discard that follows a row this closely is mostly picked up


def _unseen(position: Position) -> list[Card]:
    return list((Counter(DECK) - position.known_cards()).elements())


def _fitting(position: Position, cards: list[Card], colour: Colour, row: Row) -> list[Card]:
    return sorted(card for card in cards if card.colour == colour and position.fits(row, card.value))


def _opponents(position: Position) -> list[int]:
    """In the order of their turns."""
    return [seat % len(position.players) for seat in range(position.mover + 1, position.mover + len(position.players))]


def _chance_of_a_step(position: Position, seat: int, colour: Colour) -> float:
    """That the seat holds a card for its row."""
    player, unseen = position.players[seat], _unseen(position)
    if _fitting(position, list(filter(None, player.hand)), colour, player.rows[colour]):
        return 1.0
    misses, drawn = len(unseen) - len(_fitting(position, unseen, colour, player.rows[colour])), player.hand.count(None)
    return 1 - math.comb(misses, drawn) / math.comb(len(unseen), drawn) if drawn <= len(unseen) else 0.0


def _row_after(position: Position, card: Card) -> Iterator[str]:
    player, unseen = position.players[position.mover], _unseen(position)
    before, held = player.rows[card.colour], list(filter(None, player.hand))
    held.remove(card)
    row = (*before, card.value)
    still_held, still_unseen = _fitting(position, held, card.colour, row), _fitting(position, unseen, card.colour, row)
    either = ", which can still go either way" * (position.direction(row) == 0 and 0 < card.value < VALUES - 1)
    fitting = [*(f"your {other}" for other in still_held), plural(len(still_unseen), "unseen card")]
    if still_held or still_unseen:
        yield f"Still fitting the {card.colour} row{either}: {listing(fitting)}."
    else:
        yield f"No card is left that fits the {card.colour} row."
    lost = [f"your {other}" for other in _fitting(position, held, card.colour, before) if other not in still_held]
    if passed := len(_fitting(position, unseen, card.colour, before)) - len(still_unseen):
        lost.append(plural(passed, "unseen card"))
    if lost:
        yield f"Lost to the row: {listing(lost)}."


def _users(position: Position, card: Card) -> list[str]:
    rows = {seat: position.players[seat].rows[card.colour] for seat in _opponents(position)}
    return [
        f"player {seat + 1} (after their {row[-1]})"
        for seat, row in rows.items()
        if row and position.fits(row, card.value)
    ]


def _discarding(position: Position, card: Card) -> Iterator[str]:
    row = position.players[position.mover].rows[card.colour]
    if not row:
        yield f"It scores nothing now, and leaves your {card.colour} row unopened."
    elif position.fits(row, card.value):
        yield f"It scores nothing now, and gives up a card that fits after your {row[-1]}."
    else:
        yield f"It scores nothing now. The {card} no longer fits your row."
    if users := _users(position, card):
        yield f"The {card} can be used by {listing(users)}."
    elif any(not position.players[seat].rows[card.colour] for seat in _opponents(position)):
        yield f"An opponent could use the {card} only to open a row."
    else:
        yield f"No opponent can use the {card}."
    for value in position.discards[card.colour][-1:]:
        if users := _users(position, Card(card.colour, value)):
            yield f"It covers the {Card(card.colour, value)}, which fits {listing(users)}."


def _drawing(position: Position, after: Position, move: Move) -> Iterator[str]:
    rows = after.players[position.mover].rows
    if isinstance(move.draw, Colour):
        row, value = rows[move.draw], position.discards[move.draw][-1]
        use = (
            "could open a row"
            if not row
            else f"fits after your {row[-1]}"
            if position.fits(row, value)
            else "you cannot play"
        )
        yield f"It picks up the {Card(move.draw, value)}, which {use}, and the pile stays at {len(position.pile)}."
    elif move.draw and after.is_over:
        yield "It draws the last card."
    elif move.draw and position.pile[0]:
        yield f"It draws the {position.pile[0]}."


def reasons(position: Position, move: Move) -> list[str]:
    after = position.play(move)
    return [*ending_reasons(position, after), *_effects(position, after, move)]


def _effects(position: Position, after: Position, move: Move) -> list[str]:
    if not move.played:
        return [*_discarding(position, move.card), *_drawing(position, after, move)]
    steps = [fact for fact in explain_move(position, move) if not fact.startswith(("draws", "picks up"))]
    gain = after.scores()[position.mover] - position.scores()[position.mover]
    lines = [sentence(f"it scores {gain:+} now: {'; '.join(steps)}")]
    return [*lines, *([] if after.is_over else _row_after(position, move.card)), *_drawing(position, after, move)]


def _threats_of_a_step(position: Position, seat: int) -> Iterator[str]:
    for colour, step in zip(COLOURS, position.players[seat].figures, strict=True):
        ends_game = step == GOAL - 1 and position.in_goal == position.figures_to_end - 1
        if ends_game or (0 < step < END and position.tiles[colour][step + 1] == STONE):
            aim = (
                f"ending the game with the {position.last_figure} in the goal area" if ends_game else "a wishing stone"
            )
            chance = _chance_of_a_step(position, seat, colour)
            means = f"holds a card for it with a chance of {chance_words(chance)}" if chance else "needs a bonus for it"
            yield f"Player {seat + 1} is one {colour} step from {aim}, and {means}."


def threats(position: Position) -> list[str]:
    opponents = _opponents(position)
    lines = [line for seat in opponents for line in _threats_of_a_step(position, seat)]
    for colour, pile, row in zip(COLOURS, position.discards, position.players[opponents[0]].rows, strict=True):
        if pile and row and position.fits(row, pile[-1]) and gap(row, pile[-1]) <= TEMPTING_GAP:
            card = Card(colour, pile[-1])
            lines.append(f"Player {opponents[0] + 1} is likely to take the {card}, which follows their {row[-1]}.")
    if len(position.pile) <= len(position.players):
        lines.append(f"The pile has {plural(len(position.pile), 'card')} left, so this may be your last turn.")
    return lines
