"""Every plan, and a plain expectimax, by the rules alone. They share no code with the conditions or the kernels."""

import functools
import operator
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from waystone.games.keltis import cards as keltis

COMPARISONS = {">=": operator.ge, "<=": operator.le, "==": operator.eq}


def every_plan(position, turns, pile_only=False, line=()):
    """Each as its moves and the position that it ends in."""
    if turns and position.mover == position.turn:
        for move in position.legal_moves():
            if not pile_only or move.draws_face_down:
                after = position.play(move, solo=True)
                yield (*line, move), after
                yield from every_plan(after, turns - 1, pile_only, (*line, move))


def face(card):
    return getattr(card, "face", card)


def judge(game, conditions):
    """A function of a plan's moves and its end, which says whether it meets them all."""
    tests = []
    for text, times in Counter(conditions).items():
        verb, *rest = text.split()
        if verb in ("use", "keep"):
            card = face(game.parse_card(rest[0]))

            def test(moves, end, card=card, verb=verb, times=times):
                own = [move for move in moves if face(move.card) == card]
                return not own if verb == "keep" else sum(getattr(move, "played", True) for move in own) >= times

        elif len(rest) == 1:
            cell = tuple(map(int, rest[0].split(",")))

            def test(moves, end, cell=cell, verb=verb):
                if verb == "avoid":
                    return all(move.cell != cell for move in moves)
                return any(cell in move.take for move in moves) == (verb == "win")

        else:

            def test(moves, end, verb=verb, rest=rest):
                player = end.players[end.turn]
                if verb == "score":
                    number = end.scores()[end.turn]
                elif verb == "discards":
                    number = sum(not move.played for move in moves)
                else:
                    number = player.stones if verb == "stones" else player.figures[keltis.Colour[verb.upper()]]
                return COMPARISONS[rest[0]](number, int(rest[1]))

        tests.append(test)
    return lambda moves, end: all(test(moves, end) for test in tests)


def sameness(moves, end):
    """What two plans share if they are the same solution."""
    if end.game.name == "labyrinth":
        return tuple(sorted((move.card.face, move.cell) for move in moves))
    player = end.players[end.turn]
    return tuple(sorted(move.card for move in moves if move.played)), player.figures, player.big


def solutions_among(plans):
    """`plans` all have the value and meet the conditions."""
    lines = {moves for moves, _ in plans}
    return {sameness(moves, end) for moves, end in plans if not any(moves[:n] in lines for n in range(len(moves)))}


def random_conditions(position, turns, pile_only, rng: random.Random):
    """One to three, near enough to what a plan can do that some are met and some are not."""
    player, score = position.players[position.mover], position.scores()[position.mover]
    cards = [card for card in (*player.hand, *position.pile[: turns - 1]) if card]

    def compared(name, *numbers):
        return f"{name} {rng.choice(list(COMPARISONS))} {rng.choice(numbers)}"

    if position.game.name == "labyrinth":
        cells = list(position.maze)
        own = [f"{verb} {rng.choice(cells)}" for verb in ("win", "win", "leave")]
        own += [f"avoid {rng.choice(cells).beside(rng.randrange(4))}" for _ in range(2)]
        own.append(compared("score", score, score + 1, score + 2))
    else:
        piles = zip(keltis.COLOURS, () if pile_only or turns == 1 else position.discards, strict=False)
        cards += [keltis.Card(colour, pile[-1]) for colour, pile in piles if pile]
        own = [
            compared(colour, player.figures[colour], player.figures[colour] + 1)
            for colour in rng.sample(keltis.COLOURS, 2)
        ]
        own += [compared("stones", player.stones, player.stones + 1), compared("score", *range(score - 4, score + 7))]
        own += [compared("discards", 0, 0, 1, 2) for _ in range(2)]
    own += [f"{verb} {rng.choice(cards)}" for verb in ("use", "use", "keep")]
    return rng.sample(own, rng.choice([1, 1, 2, 2, 3]))


def expectimax(position, turns, unseen, target=None):
    """The best (chance, mean) or (0, mean) for each first move, as fractions. `unseen` lists the cards."""

    def stopping(at):
        score = at.scores()[at.turn]
        return Fraction(target is not None and score >= target), Fraction(score)

    def after(at, move, left, pool):
        drawn = at.play(move, solo=True)
        if left == 1 or drawn.is_over:
            return stopping(drawn)
        if at.game.name == "keltis":  # they are never drawn
            drawn = replace(drawn, discards=position.discards)
        if not at.pile or at.pile[0] is not None:
            return best(drawn, left - 1, pool)
        totals, player = [0, 0], drawn.players[drawn.turn]
        for card, copies in Counter(pool).items():
            players = list(drawn.players)
            players[drawn.turn] = replace(player, hand=(*player.hand[:-1], card))
            rest = pool[: pool.index(card)] + pool[pool.index(card) + 1 :]
            for index, own in enumerate(best(replace(drawn, players=tuple(players)), left - 1, rest)):
                totals[index] += own * copies / len(pool)
        return tuple(totals)

    def moves(at):
        return [move for move in at.legal_moves() if move.draws_face_down] if at.mover == at.turn else []

    @functools.cache
    def best(at, left, pool):
        return max([stopping(at), *(after(at, move, left, pool) for move in moves(at))])

    return {move: after(position, move, turns, tuple(sorted(unseen))) for move in moves(position)}
