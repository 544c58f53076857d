"""From a prover's yes and no to values, limits and lines of best play."""

from collections.abc import Sequence
from dataclasses import dataclass

from waystone.core.limit import Clock
from waystone.core.parts import UNLIMITED_PLIES, Claim
from waystone.core.position import Move, Position
from waystone.core.position_files import MAX_TURNS

SKIPPED_HORIZONS = 2  # the last ones before the true one cost nearly as much, and prove nothing
QUICK_BUDGET = 10_000  # nodes
PATIENCE = 0.5  # seconds before it is worth proving limits on the way


@dataclass
class Bracket:
    """Limits on a value, and the first move that secures the lower one."""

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

    def __init__(self, position: Position, plies: int, clock: Clock, alone: bool = False) -> None:
        self.position, self.plies, self.clock = position, plies, clock
        self.prover = position.game.search.prover(position, clock, 1 if alone else clock.threads)
        self.proven = Bracket(*self.prover.limits(plies))
        self.horizon, self.estimate = 0, position.lead(position.mover)  # the deepest finished, and its value
        self.proof_depth = 1  # of the searches behind `proven`

    @property
    def value(self) -> int:
        return self.proven.clamp(self.estimate)

    def narrow(self, bracket: Bracket, guess: int, plies: int) -> Bracket:
        """Test leads next to the guess until the limits meet or time is up."""
        while not bracket.is_closed:
            guess = max(bracket.lower + 1, min(bracket.upper, guess))
            holds, moves = self.prover.test(Claim(guess, plies))
            if holds is None:
                break
            if holds:
                bracket.lower, bracket.move = guess, next(iter(moves), None)
            else:
                bracket.upper = guess - 1
        return bracket

    def after(self, move: Move, known: Bracket, guess: int) -> Bracket:
        """Narrow the limits on the value of one first move."""
        position, endless = self.position.play(move), self.plies == UNLIMITED_PLIES
        if position.is_over or self.plies == 1:
            return Bracket(*(position.lead(self.position.mover),) * 2)
        self.prover.go_to([move])
        lower, upper = self.prover.limits(self.plies - 1)
        bracket = Bracket(max(lower, known.lower), min(upper, known.upper))
        if endless:
            self._tighten(self.proof_depth, QUICK_BUDGET, bracket)
            return bracket
        return self.narrow(bracket, guess, self.plies - 1)

    def _tighten(self, depth: int, budget: int, proven: Bracket) -> None:
        """Move the true limits inwards, by bisection, with lines that are settled within `depth` moves."""
        for hopeful in False, True:
            low, high = proven.lower + 1, proven.upper
            while low <= high:
                lead = (low + high) // 2
                holds, moves = self.prover.test(Claim(lead, self.plies, depth, hopeful), budget)
                if holds and not hopeful:
                    proven.lower, proven.move, self.proof_depth = lead, next(iter(moves), None), depth
                if holds is False and hopeful:
                    proven.upper, self.proof_depth = lead - 1, depth
                easier_above = holds is not False if hopeful else holds is True
                low, high = (lead + 1, high) if easier_above else (low, lead - 1)

    def run(self, deepest: int = MAX_TURNS) -> None:
        endless = self.plies == UNLIMITED_PLIES
        last = deepest if endless else max(1, self.plies - SKIPPED_HORIZONS - 1)
        for horizon in range(1, last + 1):
            before = self.prover.nodes
            with self.clock.overtime(0.2 * (horizon == 1)):
                bracket = self.narrow(Bracket(*self.prover.limits(horizon)), self.estimate, horizon)
            if not bracket.is_closed:
                return
            self.horizon, self.estimate = horizon, bracket.lower
            self.clock.report(horizon, self.value, self.proven.upper)
            if endless:
                self._tighten(horizon, self.prover.nodes - before + QUICK_BUDGET, self.proven)
            elif self.clock.elapsed > PATIENCE:
                self._tighten(self.plies, (self.prover.nodes - before) // 16, self.proven)
            if self.proven.is_closed:
                return
        if not endless:
            self.clock.report(self.plies, self.value, self.proven.upper)
            with self.clock.part(0.9 * self.clock.left):
                self.narrow(self.proven, self.estimate, self.plies)
            for budget in (10**nodes for nodes in range(4, 15)):  # too hard for now: settle for closer limits
                if not self.clock.expired:
                    self._tighten(self.plies, budget, self.proven)

    def follow(self, start: Sequence[Move], value: int, plies: int) -> list[Move]:
        """Go on from `start` with moves that keep the value, as far as time allows."""
        line, position, me = list(start), self.position.play_all(start), self.position.mover
        endless = plies == UNLIMITED_PLIES
        while len(line) < min(plies, MAX_TURNS) and not position.is_over:
            self.prover.go_to(line)
            opposed = position.mover != me
            depth = max(1, self.proof_depth - len(line)) if endless else None
            _, moves = self.prover.test(Claim(value + opposed, plies if endless else plies - len(line), depth, opposed))
            if not moves:
                break
            line.append(moves[0])
            position = position.play(moves[0])
        self.prover.go_to([])
        return line

    def best_line(self) -> list[Move]:
        if self.proven.is_closed:
            line = self.follow([], self.value, self.plies)
        elif self.proven.move and self.estimate < self.proven.lower:  # the deepest horizon has been overtaken
            line = [self.proven.move]
        else:
            line = self.follow([], self.estimate, self.horizon)
        return line or [self.proven.move or next(self.position.iter_moves())]
