"""MTD(f): null-window searches converge on the value (Plaat, 1996). They also give bounds and lines of best play."""

from collections.abc import Sequence
from dataclasses import dataclass

from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.games.base.position_files import MAX_TURNS
from waystone.games.base.searching import UNLIMITED_PLIES, NullWindow
from waystone.solving.loading import load_search
from waystone.support.limits.clock import Clock

SKIPPED_HORIZONS = 2  # the last ones before the true one cost nearly as much, and prove nothing
QUICK_BUDGET = 10_000  # nodes
CHECKING_SECONDS = 0.2  # to show that the deepest horizon's move keeps the proven lower bound
PROOF_SHARE, DEEPEST_PROOF = 3, 60  # in an endless game: nodes for proofs to one for a horizon; and moves
# A search that has taken so many nodes to its last horizon may not finish, so it proves easier bounds first.
CLOSING_FROM, CLOSING_SHARE, CLOSING_DISTANCES = 200_000, 0.5, (4, 2)
PATIENCE = 0.5  # seconds before it is worth proving bounds on the way


@dataclass
class ValueBounds:
    """Bounds on a value, and the first move that secures the lower one."""

    lower: int
    upper: int
    move: Move | None = None

    @property
    def is_closed(self) -> bool:
        return self.lower == self.upper

    def clamp(self, value: int) -> int:
        return max(self.lower, min(self.upper, value))


class Minimax:
    """The lead of the player to move after `plies` moves; UNLIMITED_PLIES is the end of an endless game."""

    def __init__(self, position: Position, plies: int, clock: Clock, *, alone: bool = False) -> None:
        self.position, self.plies, self.clock = position, plies, clock
        self.searcher = load_search(game_of(position), "endgame").searcher(
            position, clock, 1 if alone else clock.threads
        )
        self.proven = ValueBounds(*self.searcher.bounds(plies))
        self.horizon, self.estimate = 0, position.lead(position.mover)  # the deepest finished, and its value
        self.proof_depth = 1  # of the searches behind `proven`
        self.next_depth, self.reported_depth = 1, 0

    @property
    def value(self) -> int:
        return self.proven.clamp(self.estimate)

    def _report(self, depth: int = 0) -> None:
        self.reported_depth = max(self.reported_depth, self.horizon, depth)
        self.clock.report(self.reported_depth, self.value, self.proven.upper, self.proven.lower)

    def _settle(self, bounds: ValueBounds, lead: int, plies: int) -> bool | None:
        holds, moves = self.searcher.test(NullWindow(lead, plies))
        if holds:
            bounds.lower, bounds.move = lead, next(iter(moves), None)
        elif holds is not None:
            bounds.upper = lead - 1
        if bounds is self.proven:
            self._report()
        return holds

    def mtdf(self, bounds: ValueBounds, guess: int, plies: int) -> ValueBounds:
        """Test leads next to the guess until the bounds meet or time is up."""
        while not bounds.is_closed:
            guess = max(bounds.lower + 1, min(bounds.upper, guess))
            if self._settle(bounds, guess, plies) is None:
                break
        return bounds

    def bounds_after(self, move: Move, plies: int) -> ValueBounds:
        """Bounds on a first move's value that need no search. Leaves the searcher at the position after it."""
        after = self.position.play(move)
        self.searcher.go_to([move])
        if after.is_over or plies == 1:
            lead = after.lead(self.position.mover)
            return ValueBounds(lead, lead)
        return ValueBounds(*self.searcher.bounds(plies - 1))

    def after(self, move: Move, guess: int, *, budget: int | None = None) -> ValueBounds:
        """Bounds on the value of one first move: as close as time allows, or a `budget` of nodes a question."""
        bounds = self.bounds_after(move, self.plies)
        bounds.upper = min(bounds.upper, self.proven.upper)
        if self.plies == UNLIMITED_PLIES:
            self._tighten(bounds, self.plies - 1, self.proof_depth, budget or QUICK_BUDGET)
        elif budget:
            self._tighten(bounds, self.plies - 1, self.plies - 1, budget)
        else:
            self.mtdf(bounds, guess, self.plies - 1)
        return bounds

    def _tighten(self, proven: ValueBounds, plies: int, depth: int, budget: int) -> bool:
        """Move the true bounds inwards, with lines that are settled within `depth` moves.

        It asks who wins first, and then bisects. Says whether every question was answered within the budget.
        """
        is_answered = True
        for hopeful in False, True:
            low, high = proven.lower + 1, proven.upper
            while low <= high:
                lead = int(not hopeful) if low <= (not hopeful) <= high else (low + high) // 2
                holds, moves = self.searcher.test(NullWindow(lead, plies, depth, hopeful), budget)
                is_answered &= holds is not None
                if holds and not hopeful:
                    proven.lower, proven.move, self.proof_depth = lead, next(iter(moves), None), depth
                if holds is False and hopeful:
                    proven.upper, self.proof_depth = lead - 1, depth
                if proven is self.proven:
                    self._report()
                easier_above = holds is not False if hopeful else holds is True
                low, high = (lead + 1, high) if easier_above else (low, lead - 1)
        return is_answered

    def _deepen_proof(self, horizon: int, budget: int) -> None:
        """Extend the proof of an endless game.

        Proofs are cheaper than values at a horizon, so they run ahead while the budget lasts.
        """
        end, self.next_depth = self.searcher.nodes + budget, max(self.next_depth, horizon)
        while self.searcher.nodes < end and not self.proven.is_closed and self.next_depth <= DEEPEST_PROOF:
            if not self._tighten(self.proven, self.plies, self.next_depth, budget):
                return
            self.next_depth += 1

    def _close_in(self) -> None:
        """Move both bounds near the estimate. Each point nearer to the value costs some five times as much."""
        proven = self.proven
        with self.clock.part(CLOSING_SHARE * self.clock.left):
            for distance in CLOSING_DISTANCES:
                for lead in self.estimate - distance, self.estimate + distance + 1:
                    if proven.lower < lead <= proven.upper and self._settle(proven, lead, self.plies) is None:
                        return

    def run(self, deepest: int = MAX_TURNS) -> None:
        endless = self.plies == UNLIMITED_PLIES
        last = deepest if endless else max(1, self.plies - SKIPPED_HORIZONS - 1)
        for horizon in range(1, last + 1):
            before = self.searcher.nodes
            with self.clock.overtime(0.2 * (horizon == 1)):
                bounds = self.mtdf(ValueBounds(*self.searcher.bounds(horizon)), self.estimate, horizon)
            if not bounds.is_closed:
                return
            self.horizon, self.estimate = horizon, bounds.lower
            self._report()
            if endless:
                self._deepen_proof(horizon, PROOF_SHARE * (self.searcher.nodes - before) + QUICK_BUDGET)
            elif self.clock.elapsed > PATIENCE:
                self._tighten(self.proven, self.plies, self.plies, (self.searcher.nodes - before) // 16)
            if self.proven.is_closed:
                return
        if not endless:
            if self.searcher.nodes > CLOSING_FROM:
                self._close_in()
            self._report(self.plies)
            with self.clock.part(0.95 * self.clock.left):
                self.mtdf(self.proven, self.estimate, self.plies)
            for budget in (10**nodes for nodes in range(5, 15)):  # too hard for now: settle for closer bounds
                if not self.clock.expired:
                    self._tighten(self.proven, self.plies, self.plies, budget)

    def follow(self, start: Sequence[Move], value: int, plies: int) -> list[Move]:
        """Go on from `start` with moves that keep the value, as far as time allows."""
        line, position, me = list(start), self.position.play_all(start), self.position.mover
        endless = plies == UNLIMITED_PLIES
        while len(line) < min(plies, MAX_TURNS) and not position.is_over:
            self.searcher.go_to(line)
            opposed = position.mover != me
            depth = max(1, self.proof_depth - len(line)) if endless else None
            _, moves = self.searcher.test(
                NullWindow(value + opposed, plies if endless else plies - len(line), depth, opposed)
            )
            if not moves:
                break
            line.append(moves[0])
            position = position.play(moves[0])
        self.searcher.go_to([])
        return line

    def _secured_by(self, move: Move) -> int:
        """A lead that this first move is proven to keep: the proven lower bound, if that is quickly shown."""
        known, wanted = self.bounds_after(move, self.plies), self.proven.lower
        depth = max(1, self.proof_depth - 1) if self.plies == UNLIMITED_PLIES else None
        with self.clock.part(CHECKING_SECONDS):
            holds = (
                known.lower < wanted <= known.upper and self.searcher.test(NullWindow(wanted, self.plies - 1, depth))[0]
            )
        self.searcher.go_to([])
        return wanted if holds else known.lower

    def _line_from(self, move: Move) -> list[Move]:
        """The move, and best play after it up to the deepest horizon."""
        if self.horizon < 2:
            return [move]
        bounds = self.mtdf(self.bounds_after(move, self.horizon), self.estimate, self.horizon - 1)
        return self.follow([move], bounds.lower, self.horizon if bounds.is_closed else 1)

    def best_line(self) -> list[Move]:
        """The best play found. Its first move keeps the proven lower bound."""
        proven = self.proven
        if proven.is_closed and (line := self.follow([], self.value, self.plies)):
            return line
        line = self.follow([], self.estimate, self.horizon) or [proven.move or next(self.position.iter_candidates())]
        if line[0] == proven.move or (secured := self._secured_by(line[0])) >= proven.lower:
            return line
        if proven.move is None and proven.lower >= 0:
            proven.move = next(iter(self.searcher.test(NullWindow(proven.lower, self.plies, depth=1))[1]), None)
        if proven.move:
            return self._line_from(proven.move)
        proven.lower = secured  # no search has raised the bound, so it is worth less than the horizon's move
        return line
