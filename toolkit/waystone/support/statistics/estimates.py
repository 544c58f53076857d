"""An estimate with its interval."""

import math
from typing import NamedTuple

from waystone.support.statistics.intervals import Interval


class Estimate(NamedTuple):
    value: float
    interval: Interval

    @property
    def margin(self) -> float:
        return (self.interval[1] - self.interval[0]) / 2

    def within(self, low: float, high: float) -> "Estimate":
        value, start, end = (min(max(number, low), high) for number in (self.value, *self.interval))
        return Estimate(value, (start, end))

    def moved_to(self, value: float) -> "Estimate":
        """Give it another value, with the interval stretched to hold it."""
        return Estimate(value, (min(self.interval[0], value), max(self.interval[1], value)))


def certain(value: float) -> Estimate:
    return Estimate(value, (value, value))


def sum_of(estimates: list[Estimate]) -> Estimate:
    """The sum of independent estimates."""
    value, margin = math.fsum(part.value for part in estimates), math.hypot(*(part.margin for part in estimates))
    return Estimate(value, (value - margin, value + margin))
