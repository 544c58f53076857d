"""Labyrinth plans under conditions, and counting them: drives `kernels/search/planning.py`."""

from waystone.games.base.conditions import Demands
from waystone.games.base.searching import NO_PLAN, Plan, Solutions
from waystone.games.compiled.threaded_search import NO_BUDGET, SearchThreads
from waystone.games.compiled.transposition import FAILS, HOLDS
from waystone.games.labyrinth.kernels.core.layouts import WIDTH
from waystone.games.labyrinth.kernels.core.packing import Packing
from waystone.games.labyrinth.kernels.search.planning import Planning, find_plan, most_cards_within_terms
from waystone.games.labyrinth.rules import Move, Position
from waystone.jit.bits import word_of
from waystone.support.limits.clock import Clock


class Planner:
    def __init__(self, position: Position, turns: int, demands: Demands, clock: Clock) -> None:
        self.packing, self.planning = Packing(position), Planning()
        self.packing.fill(self.planning.state, solo=True)
        self.planning.turns = min(turns, len(position.players[position.mover].hand) + len(position.pile))
        self._set_terms(demands)
        self.group = SearchThreads(self.planning, clock, 1)

    def _set_terms(self, demands: Demands) -> None:
        state, terms, packing = self.planning.state, self.planning.terms, self.packing
        laid, corner = list(packing.position.maze), packing.corner

        def copies(faces: set[object]) -> int:
            return word_of(n for n, card in enumerate(packing.cards) if n >= len(laid) and card and card.face in faces)

        terms.least, terms.most = demands.on("score")
        terms.to_win = word_of(map(laid.index, demands.about("win")))
        for face, limits in demands.about("use").items():
            terms.uses[terms.use_count] = copies({face}), limits.low
            terms.use_count += 1
        state.known &= ~copies(set(demands.about("keep")))
        untouchable = word_of(map(laid.index, demands.about("leave")))
        state.maze.partners[:] &= ~untouchable
        state.maze.twins[:] &= ~untouchable
        for cell in demands.about("avoid"):
            if 0 <= cell.row - corner.row < WIDTH and 0 <= cell.column - corner.column < WIDTH:
                terms.avoided[packing.pack_cell(cell)] = 1

    def line(self) -> tuple[Move, ...]:
        line = self.planning.record["pickers"][: self.planning.line_length]
        packed = zip(line["place"].tolist(), line["taken"].tolist(), strict=True)
        return tuple(self.packing.unpack_moves(packed, self.planning.state.maze.cell.tolist()))


def plan(position: Position, turns: int, demands: Demands, clock: Clock, floor: int | None) -> Plan[Move]:
    """Ask for one card more than the best plan wins, until that fails."""
    planner, won = Planner(position, turns, demands, clock), position.scores()[position.mover]
    terms, floor = planner.planning.terms, NO_PLAN if floor is None else floor
    moves, value = tuple[Move, ...](), won if demands.are_met(position) else NO_PLAN
    bound = min(won + most_cards_within_terms(planner.planning), terms.most)
    while (least := max(value + 1, floor + 1, won, terms.least)) <= bound:
        if clock.expired or (moves and demands.any_plan_will_do):
            return Plan(moves, value, bound)
        clock.report(turns, max(value, won), bound)
        terms.least = least
        (verdict,) = planner.group.run(find_plan, NO_BUDGET, first_wins=False)
        if verdict == FAILS:
            break
        if verdict == HOLDS:
            moves = planner.line()
            value = won + sum(len(move.take) for move in moves)
    return Plan(moves, value, max(value, floor))


def solutions(position: Position, turns: int, demands: Demands, clock: Clock, listed: int) -> Solutions[Move]:
    planner, found, plans = Planner(position, turns, demands, clock), set[int](), list[tuple[Move, ...]]()
    planner.planning.is_counting = 1
    most = listed if demands.any_plan_will_do else Solutions.most_kept(clock.memory)

    def count(planning: Planning) -> int:
        verdict = HOLDS
        while len(found) < most and (verdict := find_plan(planning)) == HOLDS:
            if len(plans) < listed and planning.solution not in found:
                plans.append(planner.line())
            found.add(planning.solution)
        return verdict

    (verdict,) = planner.group.run(count, NO_BUDGET, first_wins=False)
    return Solutions(len(found), tuple(plans), verdict == FAILS)
