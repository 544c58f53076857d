"""Sums of rows by bucket of deals, from which cluster-robust errors follow."""

from dataclasses import dataclass, field

import numpy as np
import numpy.typing as npt

from waystone.support.charts.figures import Value

BUCKETS = 240
ByBucket = npt.NDArray[np.float64]


def _empty() -> ByBucket:
    return np.zeros(BUCKETS)


@dataclass
class Cell:
    """The rows of one group."""

    deals: int = 0
    rows: ByBucket = field(default_factory=_empty)
    totals: ByBucket = field(default_factory=_empty)
    squares: ByBucket = field(default_factory=_empty)
    places: ByBucket = field(default_factory=_empty)
    place_squares: ByBucket = field(default_factory=_empty)
    products: ByBucket = field(default_factory=_empty)  # of each row's place and value
    counts: dict[Value, ByBucket] = field(default_factory=dict)  # of each value, for a distribution or a quantile
