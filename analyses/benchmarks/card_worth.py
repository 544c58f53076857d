"""Checks `stats --games` against direct experiments, and how often it tells equal colours apart."""

import math
import statistics
from dataclasses import replace
from typing import Any

import waystone
from waystone.games.base.position import with_item
from waystone.games.labyrinth.deck import stand_in_deck

USELESS = "N"  # a dead end without a treasure
PLANTED_DECK = [USELESS, *map(str, stand_in_deck().cards[1:])]
EVEN_BOARD = {"fields": {colour: [2, 4, 6, 8] for colour in ("red", "yellow", "pink", "green", "blue")}}


def direct(game: str, card: str, policy: str, deals: int, games: int, **equipment: Any) -> tuple[float, float]:
    """The card's worth in lead, and its standard error, from games of two that start with it in one hand.

    Over both seats a random hand leads by 0. It holds the card now and then, for which the figure is scaled up.
    """
    leads = []
    for number, dealt in enumerate(waystone.deal(game, deals, seed=1, **equipment)):
        held, seat, size = dealt.game.parse_card(card), number % 2, len(dealt.players[0].hand)
        if any(laid.face == held.face for _cell, laid in getattr(dealt, "laid", ())):
            continue
        players = tuple(replace(player, hand=(None,) * size) for player in dealt.players)  # type: ignore[type-var]
        players = with_item(players, seat, replace(players[seat], hand=(held, *[None] * (size - 1))))  # type: ignore[type-var]
        start = replace(dealt, players=players, pile=(None,) * len(dealt.pile))
        played = waystone.simulate(game, games, policy, start=start, seed=number)
        leads.append((seat, float(played.per_game["lead"][:, seat].mean())))
    by_seat = [[lead for own, lead in leads if own == seat] for seat in range(2)]
    without = 1 - size / {"keltis": 110, "labyrinth": 50}[game]
    error = math.hypot(*(statistics.stdev(own) / math.sqrt(len(own)) for own in by_seat)) / 2
    return statistics.fmean(map(statistics.fmean, by_seat)) / without, error / without


def false_alarms(policy: str, games: int, runs: int) -> int:
    """In how many runs a colour seems to differ, in lead or in wins, on a board that treats them alike."""
    results = (
        waystone.stats("keltis", games=games, policies=policy, seed=seed, board=EVEN_BOARD) for seed in range(runs)
    )
    return sum(
        any(
            row[key][0] > 0 or row[key][1] < 0
            for row in result["colour_worth"].values()
            for key in ("lead_interval", "win_interval")
        )
        for result in results
    )


def main() -> None:
    trials: list[tuple[str, list[str], dict[str, Any]]] = [
        ("keltis", ["red0", "blue5"], {}),
        ("labyrinth", [USELESS, PLANTED_DECK[1], PLANTED_DECK[-1]], {"deck": PLANTED_DECK}),
    ]
    for game, cards, equipment in trials:
        worth = waystone.stats(game, games=40_000, seed=2, **equipment)["card_worth"]
        for card in cards:
            lead, error = direct(game, card, "expert", 600, 60 if game == "keltis" else 16, **equipment)
            low, high = worth[card]["lead_interval"]
            measured = f"{worth[card]['lead']:+.2f} ({low:+.2f} to {high:+.2f})"
            print(f"{card}: stats {measured}, direct {lead:+.2f} ± {1.96 * error:.2f}")
    for policy, games, runs in ("expert", 1000, 200), ("heuristic", 2000, 1000):
        print(f"{policy}, {games} games: equal colours differ in {false_alarms(policy, games, runs)} of {runs} runs")


if __name__ == "__main__":
    main()
