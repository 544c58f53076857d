"""How a study's findings name groups and write figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from waystone.contract.exhibits import Value, number_text
from waystone.io.text import listing
from waystone.reporting.estimates import Estimate
from waystone.reporting.study_plan import SHARES, Question
from waystone.reporting.sums import Key

MOST_NAMED = 3


def bin_end(value: Value, width: float | None) -> Value:
    """Whole numbers stand for the bin that starts there."""
    return value + int(width) - 1 if width and isinstance(value, int) else value


def bin_text(value: Value, width: float | None, is_share: bool = False) -> str:
    if isinstance(value, float):
        return "near " * bool(width) + number_text(value, is_share)
    return str(value) if bin_end(value, width) == value else f"{value} to {bin_end(value, width)}"


def _figure(estimate: Estimate, is_percent: bool, unit: str, sign: str = "") -> str:
    """With as many digits as its interval gives a meaning to."""
    scale = 100 if is_percent else 1
    numbers = [scale * number for number in (estimate.value, *(estimate.interval or ()))]
    width = numbers[-1] - numbers[len(numbers) // 2]
    digits = 1 if width > (0.2 if is_percent else 1) else 2 if width > 0.02 or not width else 3
    digits = 0 if all(number % 1 == 0 for number in numbers) else digits
    value, *ends = (f"{number:{sign}z,.{digits}f}" for number in numbers)
    return f"{value}{unit}" + (f" ({ends[0]} to {ends[1]})" if width else "")


@dataclass(frozen=True)
class Wording:
    question: Question
    columns: tuple[str, ...]  # of the keys

    @property
    def axis(self) -> str:
        name = self.question.look.x_label or self.columns[0].replace("_", " ")
        return name if name.startswith("the ") else "the number of players" if name == "players" else f"the {name}"

    def part(self, column: str, value: Value) -> str:
        text = bin_text(value, self.question.bins.get(column), column in SHARES)
        text = text.replace(", ", " against ") if column == "policies" else text
        return self.question.phrases.get(column, column.replace("_", " ") + " {}").replace("{}", text)

    def group(self, key: Key, first: int = 0) -> str:
        """The key's parts from `first` on."""
        return " with ".join(map(self.part, self.columns[first:], key[first:]))

    def for_group(self, key: Key) -> str:
        return f" for {self.group(key)}" if key else ""

    def series(self, keys: Iterable[Key]) -> list[str]:
        return [self.group(key, first=1) for key in keys]

    def level(self, value: float) -> str:
        return f"{100 * value:g}%" if self.question.is_percent and value else f"{value:g}"

    def figure(self, estimate: Estimate) -> str:
        return _figure(estimate, self.question.is_percent, "%" * self.question.is_percent)

    def share(self, estimate: Estimate) -> str:
        return _figure(estimate, True, "%")

    def gap(self, estimate: Estimate, sign: str = "") -> str:
        return _figure(estimate, self.question.is_percent, " percentage points" * self.question.is_percent, sign)


def named_or_counted(names: Sequence[str], total: int) -> str:
    if len(names) == total > 1:
        return "both cases" if total == 2 else f"all {total} cases"
    return listing(names) if len(names) <= MOST_NAMED else f"{len(names)} of {total} cases"
