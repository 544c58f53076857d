"""What is the smallest change that makes the seats fair? fair_seats.py OUTPUT

A candidate is chosen on one set of games, and the report then tries it on fresh ones.
"""

import itertools
import sys
from typing import Any, NamedTuple

import waystone
from waystone.support.messages.words import listing, plural

SEED, GAMES = 12, 6000
FAIR = 0.02  # no seat's share of the wins is further than this from an even one
TABLES = [("keltis", players) for players in (2, 3, 4)] + [("labyrinth", players) for players in range(2, 7)]
MOST_HEAD_START, LABYRINTH_MOVES = {"keltis": 4, "labyrinth": 1}, 46
ABOUT = f"""
The seats count as fair if each one's share of the wins is within {100 * FAIR:g} percentage points of an even share.

Two kinds of change are tried. A head start adds points to a seat's score. In Labyrinth, cards can also be set aside
before the deal, so that all seats get as many moves, or the first seats one more. A change's size is the points and the
cards together. The smallest fair change is chosen, or else the fairest. It is then played by experts on fresh deals,
and those are the figures here."""


class Change(NamedTuple):
    unfairness: float
    set_aside: int
    head_start: tuple[int, ...]

    @property
    def size(self) -> int:
        return self.set_aside + sum(self.head_start)

    @property
    def rules(self) -> dict[str, Any]:
        rules = {"set_aside": self.set_aside, "head_start": (list(self.head_start) if any(self.head_start) else [])}
        return {name: value for name, value in rules.items() if value}

    def __str__(self) -> str:
        parts = [f"set {plural(self.set_aside, 'card')} aside"] if self.set_aside else []
        for points in sorted(set(self.head_start) - {0}):
            seats = [seat for seat, own in enumerate(self.head_start, 1) if own == points]
            parts.append(f"start {'seats' if seats[1:] else 'seat'} {listing(seats)} on {plural(points, 'point')}")
        return ", and ".join(parts) or "change nothing"


def unfairness(scores: Any) -> float:
    winners = scores == scores.max(axis=1, keepdims=True)
    return float(abs((winners / winners.sum(axis=1, keepdims=True)).mean(axis=0) - 1 / scores.shape[1]).max())


def smallest_change(game: str, players: int, games: int) -> Change:
    """Head starts are added to finished games here. The report's players know of them."""
    evened = LABYRINTH_MOVES % players or 1
    changes = []
    for set_aside in (0, evened) if game == "labyrinth" else (0,):
        rules = {"set_aside": set_aside} if set_aside else {}
        scores = waystone.simulate(game, games, "expert", players=players, rules=rules, seed=SEED + 1).per_game["score"]
        for start in itertools.product(range(MOST_HEAD_START[game] + 1), repeat=players):
            if 0 in start:
                changes.append(Change(unfairness(scores + start), set_aside, start))
    return min(changes, key=lambda it: (it.unfairness > FAIR, it.size * (it.unfairness <= FAIR), it.unfairness))


def figure(game: str, players: int, change: Change) -> dict[str, Any]:
    def span(rules: str) -> str:
        return f"from {{{{ lowest(rules='{rules}') }}}} to {{{{ highest(rules='{rules}') }}}}"

    even, name = 1 / players, f"{game}_{players}"
    finding = f"The seats win {span('printed')}. If you {change}, they win {span('changed')}."
    return {
        "name": name,
        "title": f"{game.title()}, {players} players",
        "data": name,
        "measure": "win",
        "group_by": ["seat", "rules"],
        "reference": even,
        "finding": finding if change.size else f"The seats win {span('printed')}, and no change that was tried helps.",
    }


def summary(changes: dict[tuple[str, int], Change]) -> str:
    def span(name: str, rules: str) -> str:
        return " to ".join(f"{{{{ {name}.{end}(rules='{rules}').short }}}}" for end in ("lowest", "highest"))

    lines = [
        "{{ claim(labyrinth_3.at(1, 'changed') < labyrinth_3.at(1, 'printed')) }}",
        "{{ claim(keltis_2.at(1, 'changed') < keltis_2.at(1, 'printed')) }}",
        f"With two Keltis players, {changes['keltis', 2]}: the first then wins",
        "{{ keltis_2.at(1, 'changed').short }} of the games, not {{ keltis_2.at(1, 'printed').short }}.",
        "At other tables a small change narrows the gap between the best seat and the worst, but seldom closes it.",
        "",
        "| game | players | the seats win | the change | they then win |",
    ]
    for (game, players), change in changes.items():
        name = f"{game}_{players}"
        after = span(name, "changed" if change.size else "printed")
        lines.append(f"| {game.title()} | {players} | {span(name, 'printed')} | {change} | {after} |")
    return "\n".join(lines)


def write(output: str, games: float = 1.0, changes: dict[tuple[str, int], Change] | None = None) -> waystone.Report:
    """`games` scales the number of games. `changes` are tried in place of those that a search would choose."""
    count = int(GAMES * games)
    changes = changes or {table: smallest_change(*table, count) for table in TABLES}
    runs = [
        {"name": f"{game}_{players}", "game": game, "players": players, "policies": "expert", "games": count}
        | {"rules": [{"name": "printed"}, *([{"name": "changed", **change.rules}] if change.size else [])]}
        for (game, players), change in changes.items()
    ]
    order = sorted(changes, key=lambda table: table != ("labyrinth", 3))  # the most unfair table leads
    study = {"title": "What is the smallest change that makes the seats fair?", "summary": summary(changes)}
    figures = [figure(*table, changes[table]) for table in order]
    return waystone.report(study | {"about": ABOUT, "seed": SEED, "simulate": runs, "figure": figures}, output)


if __name__ == "__main__":
    print(write(sys.argv[1]))
