"""Paths in a graph whose nodes and edges a CP-SAT model chooses, by vertex elimination (Rankooh and Rintanen, 2022).

Nodes are removed one by one, and each leaves shortcuts between its neighbours. So every Boolean is defined by earlier
ones, and no circle of nodes can vouch for itself. Unlike a flow, that needs only clauses, from which the solver learns.

A *literal* here is a Boolean of the model, or True or False. Each implies its fact, but need not follow from it. That
is enough wherever a path is only ever wanted.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

from waystone.games.compiled.models.cpsat import CpModel, Expr, check_time
from waystone.support.limits.clock import Clock


def implying(model: CpModel, clauses: Iterable[Iterable[Expr]]) -> Expr:
    """A literal that holds only if each clause has a literal that holds."""
    listed = ([it for it in clause if it is not False] for clause in clauses)
    needed = [clause for clause in listed if not any(it is True for it in clause)]
    if not needed or not all(needed):
        return not needed
    if len(needed) == len(needed[0]) == 1:
        return needed[0][0]
    literal = model.new_bool_var("")
    for clause in needed:
        model.add_bool_or([~literal, *clause])
    return literal


def all_of(model: CpModel, *literals: Expr) -> Expr:
    return implying(model, ([literal] for literal in literals))


def any_of(model: CpModel, literals: Iterable[Expr]) -> Expr:
    return implying(model, [literals])


class Paths:
    """Reachability from the `sources`, over edges that hold and nodes that are `present`.

    A node that is not listed always is.
    """

    def __init__(
        self,
        model: CpModel,
        edges: Mapping[tuple[Hashable, Hashable], Expr],
        present: Mapping[Any, Expr],
        sources: Sequence[Hashable],
        clock: Clock,
    ) -> None:
        self.model, self.present = model, present
        graph: dict[Hashable, dict[Hashable, Expr]] = defaultdict(dict)
        for (a, b), literal in edges.items():
            if literal is not False:
                graph[a][b] = graph[b][a] = literal
        self.onward: dict[Hashable, dict[Hashable, Expr]] = {}  # each node's edges at the time of its removal
        while rest := [node for node in graph if node not in sources]:
            check_time(clock)
            node = min(rest, key=lambda node: len(graph[node]))
            around = self.onward[node] = graph.pop(node)
            for other in around:
                del graph[other][node]
            for a, b in combinations(around, 2):
                direct, needs = graph[a].get(b, False), (around[a], around[b], present.get(node, True))
                graph[a][b] = graph[b][a] = implying(model, ([direct, it] for it in needs))
        self.known = {
            (source, other): graph[source].get(other, source == other) for source in sources for other in sources
        }

    def reach(self, source: Hashable, node: Hashable) -> Expr:
        if (source, node) not in self.known:
            steps = [(edge, self.reach(source, other)) for other, edge in self.onward.get(node, {}).items()]
            ways = [all_of(self.model, *step) for step in steps]
            self.known[source, node] = implying(self.model, [ways, [self.present.get(node, True)]])
        return self.known[source, node]
