"""The few figures of a job's result that its row also has as plain columns."""

from collections import Counter
from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Any, NamedTuple

from waystone.games.compiled.columns import MAX_SEATS

Json = Mapping[str, Any]


class Headline(NamedTuple):
    sign: str  # a field that only this command's result has
    names: tuple[str, ...]
    values: Callable[[Json], tuple[Any, ...]]


def _first(moves: list[Any]) -> Any:
    return next(iter(moves), None)


def _of_solve(result: Json) -> tuple[Any, ...]:
    return result["status"], result["value"], result["gain"], result.get("move") or _first(result["plan"])


def _of_advise(result: Json) -> tuple[Any, ...]:
    return tuple(map((_first(result["moves"]) or {}).get, ("move", "win", "lead")))


def _of_review(result: Json) -> tuple[Any, ...]:
    grades, losses = Counter(move["grade"] for move in result["moves"]), [move["loss"] for move in result["moves"]]
    return grades["inaccuracy"], grades["mistake"], grades["blunder"], fmean(losses) if losses else None


def _by_seat(*fields: str) -> tuple[tuple[str, ...], Callable[[Json], tuple[Any, ...]]]:
    places = [(field, seat) for field in fields for seat in range(MAX_SEATS)]
    names = tuple(f"{field}_{seat + 1}" for field, seat in places)
    return names, lambda result: tuple(_first(result[field][seat:]) for field, seat in places)


HEADLINES = {
    "solve": Headline("plan", ("status", "value", "gain", "move"), _of_solve),
    "endgame": Headline(
        "line", ("status", "value", "move"), lambda it: (it["status"], it["value"], _first(it["line"]))
    ),
    "advise": Headline("too_close", ("move", "win", "lead"), _of_advise),
    "review": Headline("turning_points", ("inaccuracies", "mistakes", "blunders", "error_rate"), _of_review),
    "simulate": Headline("by_policy", *_by_seat("win_rate", "mean_score")),
    "score": Headline("winners", *_by_seat("scores")),
    "perft": Headline("depth", ("nodes",), lambda result: (result["nodes"],)),
}


def headline_names(command: str) -> tuple[str, ...]:
    return HEADLINES[command].names if command in HEADLINES else ()


def headline_of(result: Any) -> dict[str, Any]:
    """A row does not always name its command, so the result tells it. A damaged result has no headline."""
    try:
        own = next(headline for headline in HEADLINES.values() if headline.sign in result)
        return {name: value for name, value in zip(own.names, own.values(result), strict=True) if value is not None}
    except (StopIteration, LookupError, TypeError, AttributeError):
        return {}
