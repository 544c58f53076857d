"""A strategy guide as a study. Each tip is measured by an expert that breaks it, against one that does not."""

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import waystone

ABOUT = """
Each tip is tested by a player who is the expert in all else, but has one bad habit. It plays the real expert, with each
deal from both seats. Without the habit it would win half of the games, so the lower its share, the more the tip is
worth. The tips are for two players."""


class Tip(NamedTuple):
    advice: str  # if the habit clearly costs
    habit: str
    spoil: Callable[[Any, Any, random.Random], Any]  # from a position and the expert's move to the habit's

    def play(self, position: Any, rng: random.Random) -> Any:
        return self.spoil(position, waystone.choose(position, "expert"), rng)


def best_that(position: Any, allowed: Callable[[Any], bool], otherwise: Any) -> Any:
    return next((ranked.move for ranked in waystone.rank(position) if allowed(ranked.move)), otherwise)


SUMMARY = """
{% set costly = habits.below(0.5) %}{{ claim(habits.lowest() < 0.5) }}
{% if costly | length == COUNT %}All NUMBER habits cost games.{% else %}{{ costly | length }} of the NUMBER habits
clearly cost games.{% endif %} An expert with just one of them wins from {{ habits.lowest().short }} of its games
against a sound one, for {{ habits.lowest().case }}, to {{ habits.highest().short }}, for
{{ habits.highest().case }}."""
NUMBERS = {5: "five", 6: "six"}


def _advice(tips: Sequence[Tip]) -> str:
    return "\n\n".join(
        f"{{% set it = at('{tip.habit}') %}}{{% if it < 0.5 %}}{tip.advice} {{% endif %}}"
        f"A player with the habit of {tip.habit} wins {{{{ it }}}}"
        f"{{{{ '.' if it < 0.5 else ', so that makes no clear difference.' }}}}"
        for tip in tips
    )


def write_guide(output: str, game: str, tips: Sequence[Tip], games: int, seed: int) -> waystone.Report:
    figure = {"name": "habits", "title": "What each habit costs", "measure": "win", "group_by": "policy"}
    study = {
        "title": f"How do I play {game.title()} better?",
        "summary": SUMMARY.replace("COUNT", str(len(tips))).replace("NUMBER", NUMBERS[len(tips)]),
        "about": ABOUT,
        "seed": seed,
        "simulate": {"game": game, "games": games, "paired": True, "policies": [[tip.habit, "expert"] for tip in tips]},
        "figure": figure
        | {"x_label": "habit", "where": "policy != 'expert'", "reference": 0.5, "finding": _advice(tips)},
    }
    return waystone.report(study, output, policies={tip.habit: tip.play for tip in tips})
