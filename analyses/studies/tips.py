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


def _finding(tip: Tip) -> dict[str, Any]:
    return {
        "title": tip.habit,
        "measure": "win",
        "label": f"with the habit of {tip.habit}, the share of wins",
        "where": f'policy == "{tip.habit}"',
        "reference": 0.5,
        "chart": "none",
        "answer": {"below": tip.advice, "unclear": "This makes no clear difference", "above": "This even helps"},
    }


def write_guide(output: str, game: str, tips: Sequence[Tip], games: int, seed: int) -> waystone.Report:
    overview = {"title": "What each habit costs", "measure": "win", "group_by": "policy", "x_label": "habit"}
    study = {
        "title": f"How to play {game.title()} better",
        "about": ABOUT,
        "seed": seed,
        "simulate": {"game": game, "games": games, "paired": True, "policies": [[tip.habit, "expert"] for tip in tips]},
        "figure": [
            *map(_finding, tips),
            overview | {"where": "policy != 'expert'", "reference": 0.5, "headline": False},
        ],
    }
    return waystone.report(study, output, policies={tip.habit: tip.play for tip in tips})
