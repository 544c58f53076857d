"""Games from a fully known deal, which only repeat each other unless a policy leaves something to chance."""

from typing import TYPE_CHECKING

from waystone.simulation.setup import Setup

if TYPE_CHECKING:
    from waystone.games.compiled.totals import Totals

REPEATED = "All cards are known and the policies played the same way each time, so the games count as one deal."


def is_one_deal(setup: Setup, totals: "Totals") -> bool:
    """Whether each order of seats has given the same game every time.

    Then each score and each length that occurs at all does so in every round through the orders.
    """
    if setup.start is None or not setup.start.is_open or setup.equipment is not None:
        return False
    rounds = int(totals.endings.sum()) // len(setup.seating.orders(len(setup.policies)))
    return all(counts[counts > 0].min() >= rounds for counts in (totals.scores, totals.lengths))
