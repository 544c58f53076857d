"""What each card is worth in an opening hand.

Deals are random, so comparing the hands that hold a card with those that do not is a true experiment. Each deal is
played with each hand in each seat (common random numbers), so that the luck of the seat and the pile cancels.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from waystone.games.base.parts import CardStatistics
from waystone.games.base.position import Position
from waystone.games.compiled.columns import WHOLE_WIN
from waystone.studies.decks.tallies import LEAD, WIN, Tally, add_to
from waystone.support.charts.figures import FigureData, Point, TwoMeasures, Value
from waystone.support.messages.words import listing, plural
from waystone.support.statistics.buckets import BUCKETS
from waystone.support.statistics.clustered import Statistic, ratio_of
from waystone.support.statistics.intervals import LEVEL, Interval, with_interval


def _mean(sums: Any, players: int) -> Statistic:
    totals, counts = sums
    return ratio_of(totals, counts, max(1, int(counts.sum()) // players))


def _point(x: Value, estimate: Statistic, possible: Interval, level: float) -> Point:
    low, high = estimate.limits(level) if estimate.limits else possible
    return Point(x, estimate.value, "", float(low), float(high), estimate.deals)


class Worth:
    def __init__(self, tally: Tally, part: CardStatistics[Any], equipment: Any, layout: Position, games: int) -> None:
        self.part, self.layout, self.games, self.players = part, layout, games, len(layout.players)
        self.copies, name_of = part.catalogue(equipment, layout)
        self.tally: Tally = {}
        add_to(
            self.tally,
            (((kind, name_of(it) if isinstance(it, str) else it), sums) for (kind, it), sums in tally.items()),
        )

    def _sums(self, kind: str, cards: Iterable[str]) -> Any:
        sums = sum((self.tally.get((kind, card), 0) for card in cards), np.zeros((2, BUCKETS)))
        return sums / [[WHOLE_WIN if kind == WIN else 1], [1]]

    def _effect(self, kind: str, name: Value, cards: Sequence[str], level: float) -> Point:
        """The mean with one of these cards less the mean of all hands, scaled to the mean without that card."""
        widest = 1 if kind == WIN else len(self.layout.score_range()) - 1
        if not (sums := self._sums(kind, cards))[1].any():
            return Point(name, 0.0, "", -widest, widest, 0)
        held, usual = _mean(sums, self.players), _mean(self._sums(kind, self.copies), self.players)
        without = 1 - len(self.layout.players[0].hand) / self.copies.total()
        effect = replace(
            held, value=(held.value - usual.value) / without, influence=(held.influence - usual.influence) / without
        )
        return _point(name, effect.within((-widest, widest)), (-widest, widest), level)

    def _told(self, lead: Point, win: Point) -> str:
        wins = with_interval(100 * win.y, (100 * win.interval[0], 100 * win.interval[1]), "+.1f")
        return (
            f"{lead.x}, with {lead.estimate('+.2f')} {self.part.UNITS} of lead "
            f"and {wins} percentage points of winning chance"
        )

    def _finding(self, noun: str, pairs: Sequence[tuple[Point, Point]]) -> str:
        """`pairs` run from best to worst."""
        leads = [lead for lead, _win in pairs]
        sides = Counter(lead.side_of(0) for lead in leads)
        if sides[0] == len(leads):
            margin = float(np.median([lead.margin for lead in leads]))
            return (
                f"No {noun} can be told from the others in {plural(self.games, 'game')}: each figure may be off "
                f"by about {margin:.2f} {self.part.UNITS}. Four times the games would halve that."
            )
        counts = [f"{sides[side]} clearly {word}" for side, word in ((1, "better"), (-1, "worse")) if sides[side]]
        finding = (
            f"The {noun} that came out best is {self._told(*pairs[0])}. "
            f"The worst is {self._told(*pairs[-1])}. "
            f"Of the {len(leads)}, the games show {listing(counts)} than average."
        )
        if rivals := sum(lead.interval[1] >= leads[0].interval[0] for lead in leads[1:]):
            finding += f" The best cannot be told from {plural(rivals, 'other')}, so its figure may flatter it."
        return finding

    def _table(self, name: str, title: str, noun: str, groups: Mapping[Value, Sequence[str]]) -> TwoMeasures:
        level = LEVEL / (2 * len(groups))
        pairs = [
            (self._effect(LEAD, x, cards, level), self._effect(WIN, x, cards, level)) for x, cards in groups.items()
        ]
        pairs.sort(key=lambda pair: -pair[0].y)
        finding = self._finding(noun, pairs)
        leads, wins = zip(
            *(pairs if isinstance(pairs[0][0].x, str) else sorted(pairs, key=lambda pair: pair[0].x)), strict=True
        )
        shown: dict[str, Any] = {"chart": "dots", "sampled": True, "reference": 0.0}
        second = FigureData(WIN, title, "", noun, "gain in winning chance", wins, percent=True, **shown)
        label = f"gain in the final lead, in {self.part.UNITS}"
        shown["in_words"] = len(groups) == 1
        return TwoMeasures(name, title, finding, noun, label, leads, keys=(LEAD, WIN), second=second, **shown)

    def _event_means(self) -> dict[str, dict[Any, Point]]:
        means: dict[str, dict[Any, Point]] = defaultdict(dict)
        for (kind, label), sums in sorted(self.tally.items(), key=lambda item: item[0]):
            if kind in (LEAD, WIN):
                continue
            mean, possible = _mean(sums, self.players), self.part.event_range(kind, self.layout)
            estimate = mean.as_share() if possible == (0, 1) else mean.within(possible)
            means[kind][label] = _point(str(label), estimate, possible, LEVEL)
        return means

    def tables(self) -> list[FigureData]:
        title, by_trait = "What each card is worth in the opening hand", defaultdict[str, dict[Value, list[str]]](dict)
        for card in self.copies:
            for trait, values in self.part.traits(card).items():
                for value in values:
                    by_trait[trait].setdefault(value, []).append(card)
        return [
            self.part.with_picture(self._table("card_worth", title, "card", {card: [card] for card in self.copies})),
            *(self._table(f"{it}_worth", f"A card's worth by its {it}", it, groups) for it, groups in by_trait.items()),
            *self.part.of_events(self._event_means(), self.layout),
        ]
