"""The best strategy on average: the sure plan, then the ladder and the exact search, or else a sampled estimate."""

import math
from statistics import fmean
from typing import Any

from waystone.games.base.game import game_of
from waystone.games.base.parts import Averages
from waystone.games.base.position import Move, Position
from waystone.games.base.searching import Plan
from waystone.games.compiled.averager import REAL
from waystone.games.options import settled
from waystone.jit.loading import loading
from waystone.solving.alternatives import best_by_choice
from waystone.solving.average.decks import estimate_over_decks
from waystone.solving.average.exact import CHEAP, Root
from waystone.solving.average.sampling import affordable, draws_after, take_samples
from waystone.solving.average.strategy import AverageAlternative, Strategy
from waystone.solving.engines import LEAST_SECONDS, Engines, load_engine, with_a_move
from waystone.solving.parameters import DEFAULT_SECONDS
from waystone.solving.root_moves import allowed_moves, list_candidates
from waystone.support.limits.clock import Clock, OnProgress
from waystone.support.limits.limit import Limit, seed_or_fresh
from waystone.support.messages.errors import InputError, Interrupted
from waystone.support.messages.language import _
from waystone.support.messages.notes import Note
from waystone.support.messages.words import plural
from waystone.support.statistics.intervals import clipped, interval_of, unanimous_interval

# Shares of the time that is left at each step.
SURE_SHARE, EXACT_SHARE, BOUND_SHARE, FIRST_MOVE_SHARE = 0.2, 0.85, 0.25, 0.3
REPLY_SECONDS, BOUND_SECONDS = 0.3, 0.1
MOST_SAMPLES = 2000


class _Planning:
    """`fields` gathers those of the Strategy. It starts as the sure plan, which each step may improve on."""

    def __init__(
        self, own: Averages[Any], sure: Plan, turns: int, target: int | None, top: int, seed: int, clock: Clock
    ) -> None:
        self.own, self.sure, self.turns, self.target, self.top, self.seed, self.clock = (
            own,
            sure,
            turns,
            target,
            top,
            seed,
            clock,
        )
        self.fields: dict[str, Any] = {
            "alternatives": (),
            "replies": (),
            "samples": 0,
            "bound": None,
            "status": "feasible",
        }
        self.fields |= dict.fromkeys(["estimate", "estimate_interval", "seed"])
        self._adopt(next(iter(sure.moves), None), {sure.value: 1.0}, turns)

    def _figures(self, distribution: dict[int, float]) -> tuple[float, float | None]:
        """The mean, and the chance of the target."""
        mean = round(math.fsum(score * chance for score, chance in distribution.items()), 12)
        if self.target is None:
            return mean, None
        return mean, round(math.fsum(chance for score, chance in distribution.items() if score >= self.target), 12)

    def _maximised(self, distribution: dict[int, float]) -> float:
        mean, chance = self._figures(distribution)
        return mean if chance is None else chance

    def _adopt(self, move: Move | None, distribution: dict[int, float], turns: int) -> None:
        expected, chance = self._figures(distribution)
        rounded = {score: round(own, 15) for score, own in distribution.items()}
        self.fields |= {
            "move": move,
            "expected": expected,
            "chance": chance,
            "distribution": rounded,
            "exact_turns": turns,
        }
        self.figure = self.fields["lower"] = self._maximised(distribution)

    def _set_bound(self, bound: float) -> None:
        self.fields |= {"bound": max(bound, self.figure), "status": "optimal" if bound <= self.figure else "feasible"}

    def _set_estimate(self, move: Move, samples: list[float], possible: tuple[float, float]) -> None:
        mean = min(fmean(samples), possible[1])  # chance may carry a sample's mean past a proven bound
        interval = unanimous_interval(mean, len(samples), possible) if len(set(samples)) == 1 else interval_of(samples)
        self.fields |= {
            "move": move,
            "estimate": mean,
            "estimate_interval": clipped(interval, min(possible[0], mean), possible[1]),
        }
        self.fields |= {"samples": len(samples), "seed": self.seed}

    def _possible(self, position: Position) -> tuple[float, float]:
        return (
            (position.scores()[position.turn], self.own.ceiling(position, self.turns))
            if self.target is None
            else (0, 1)
        )

    def without_chance(self, position: Position, engines: Engines) -> None:
        self._set_bound(self._maximised({self.sure.bound: 1.0}))
        if self.top and self.sure.moves:
            plans = best_by_choice(position, self.turns, self.sure, self.top, engines)[: self.top]
            self.fields["alternatives"] = tuple(
                AverageAlternative(it.moves[0], *self._figures({it.value: 1.0}), self._maximised({it.bound: 1.0}))
                for it in plans
            )

    def over_decks(self, position: Position) -> None:
        moves, samples = estimate_over_decks(
            self.own, position, self.turns, self.target, self.top, self.seed, self.clock
        )
        self.fields |= dict.fromkeys(["expected", "chance", "distribution", "exact_turns"])
        self.fields |= {"estimate": self.figure, "estimate_interval": (self.figure, self._possible(position)[1])}
        if samples and fmean(samples) >= self.figure:
            move = next(iter(moves))
            if move != self.fields["move"]:
                self.fields["lower"] = self._maximised({position.play(move, solo=True).scores()[position.turn]: 1.0})
            self._set_estimate(move, samples, self._possible(position))
        firsts = {move.choice: AverageAlternative(move, None, None, None, moves[move]) for move in reversed(moves)}
        self.fields["alternatives"] = tuple(
            sorted(firsts.values(), key=lambda it: list(moves).index(it.move))[: self.top]
        )

    def with_deck(self, position: Position, engines: Engines, first: Move | None) -> None:
        clock, turns, averager = self.clock, self.turns, self.own.averager(position, self.target, self.clock)
        moves, is_complete = list_candidates([first] if first else allowed_moves(position, engines.options), clock)
        ceiling = self._maximised({self.own.ceiling(position, turns): 1.0})
        root = Root(
            averager, position, moves if self.top else averager.worth_trying(position, moves), max(self.top, 1), clock
        )
        self._search(root, ceiling)
        if root.best and (root.turns == turns or self._maximised(root.best[0].distribution) > self.figure):
            self._adopt(root.best[0].move, root.best[0].distribution, root.best[0].turns)
        is_proven = root.turns == turns and is_complete
        self._set_bound(self.figure if is_proven else self._bound(root, ceiling, is_complete))
        self.fields["alternatives"] = tuple(
            AverageAlternative(
                it.move,
                *self._figures(it.distribution),
                self._maximised(it.distribution) if is_proven else self.fields["bound"],
            )
            for it in root.best[: self.top]
        )
        if is_proven and turns > 1:
            with clock.overtime(REPLY_SECONDS):
                self.fields["replies"] = tuple(root.replies(draws_after(self.own, position, root.best[0].move)))
        elif self.fields["status"] != "optimal":
            self._estimate(root)

    def _search(self, root: Root, ceiling: float) -> None:
        clock, turns, averager = self.clock, self.turns, root.averager
        if turns <= averager.ladder_turns:
            root.deepen(turns, ceiling, share=CHEAP)
            if root.turns < turns:
                root.climb(turns, ceiling)
            return
        with clock.part(EXACT_SHARE * clock.left):
            root.deepen(turns, ceiling)
        if root.turns < turns:
            with clock.part(FIRST_MOVE_SHARE * clock.left):
                root.deepen(turns, ceiling, averager.ladder[0])

    def _bound(self, root: Root, ceiling: float, is_complete: bool) -> float:
        with self.clock.part(BOUND_SHARE * self.clock.left), self.clock.overtime(BOUND_SECONDS):
            if not is_complete or self.turns > root.averager.max_turns or not root.find_bounds(self.turns):
                return ceiling
        return min(ceiling, root.averager.figure_at_most(max(root.bounds[self.turns].values())))

    def _estimate(self, root: Root) -> None:
        """Sampling is for plans too long for the ladder. The exact strategy stands unless it is beaten."""
        clock, averager, position, first = self.clock, root.averager, root.position, self.fields["move"]
        self.fields |= {"estimate": self.figure, "estimate_interval": (self.figure, self.figure)}
        if self.turns <= averager.ladder_turns or first is None:
            return
        strategy = affordable(self.own, root.seconds[REAL], root.seconds[averager.ladder[0]], self.turns, clock)
        samples = take_samples(
            averager,
            lambda thread, rng: strategy.play(averager, thread, position, first, self.turns, rng),
            self.seed,
            clock,
            MOST_SAMPLES,
        )
        if len(samples) > 1 and fmean(samples) > self.figure:
            self._set_estimate(first, samples, (self._possible(position)[0], self.fields["bound"]))


def _require_enough_cards(own: Averages[Any], position: Position, turns: int) -> None:
    wanted, left = position.pile[: turns - 1].count(None), own.unseen_cards(position).total()
    if wanted > left:
        cause = f"the plan draws {plural(wanted, 'unknown card')}, but only {left} of the deck are named nowhere."
        raise InputError.at(position.notes.source, "draw_pile_size", cause, "Check the cards and the pile's size.")


def best_strategy(
    position: Position,
    turns: int,
    target: int | None,
    top: int,
    seed: int | None,
    limit: Limit,
    progress: OnProgress,
    first: Move | None = None,
) -> Strategy[Any]:
    """Find the best strategy, or the best that begins with the move `first`.

    That needs unknown draws, and a known deck.
    """
    game, start = game_of(position), position.with_mover_on_turn()
    if (own := game.averages()) is None:
        raise game.lacks("plans on average")
    options, seed = settled(game, "plan_options", game.hindsight_options or {}), seed_or_fresh(seed)
    most_turns = game.longest_plan(start, turns)
    has_chance = None in start.pile[: most_turns - 1] and not start.is_over
    with_deck, notes = own.with_known_deck(start)
    if has_chance:
        _require_enough_cards(own, with_deck, most_turns) if with_deck else game.sampling_notes(start)
        with loading():
            own.load()
    load_engine(game, "search")
    notes = notes if has_chance else []
    if turns > 1 and len(start.players) > 1:
        notes.append(Note("others pass", _("The other players pass between these turns.")))
    if None in start.players[start.turn].hand:
        notes.append(Note("unknown cards", _("An unknown card in the hand is never played.")))

    clock = Clock(limit, DEFAULT_SECONDS, progress)
    engines = Engines("search", options, clock)
    with clock.catching_ctrl_c():
        with (
            clock.part(clock.left * (SURE_SHARE if has_chance else 0.5 if top else 1)),
            clock.overtime(LEAST_SECONDS),
            clock.quiet(),
        ):
            sure = with_a_move(start, engines.plan(start, turns), options)
        planning = _Planning(own, sure, most_turns, target, top, seed, clock)
        if not has_chance:
            planning.without_chance(start, engines)
        elif with_deck:
            planning.with_deck(with_deck, engines, first)
        else:
            planning.over_decks(start)
    strategy: Strategy[Any] = Strategy(
        value=sure.value,
        gain=sure.value - start.scores()[start.turn],
        plan=sure.moves,
        turns=turns,
        target=target,
        engine="search",
        draws="pile",
        seconds=clock.elapsed,
        assumed=(*position.assumed, *notes),
        position=position,
        **planning.fields,
    )
    if clock.interrupted:
        raise Interrupted(strategy)
    return strategy
