"""What `solve` answers when it is asked for a plan on average."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from waystone.games.base.game import game_of
from waystone.games.base.position import M, Position
from waystone.games.base.searching import Status
from waystone.support.messages.words import chance_words, plural
from waystone.support.results import Result, unlisted
from waystone.support.statistics.intervals import Interval, with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_HOPES, MOST_NAMED = 6, 3  # lines of draws to hope for; and cards that a line names, if they have no family
WORTH_HOPING = 0.004  # above the mean of all draws


@dataclass(frozen=True)
class AverageAlternative(Result, Generic[M]):
    """With the figures of the best strategy that begins so. `bound` is on the one that is maximised."""

    move: M
    expected: float | None
    chance: float | None
    bound: float | None
    estimate: float | None = None


@dataclass(frozen=True)
class Reply(Result, Generic[M]):
    """What to do after drawing a card. No `move` means to stop. `worth` is what is maximised, from there on."""

    card: str | None  # None if the pile is empty
    drawn: float  # the chance of that
    move: M | None
    worth: float
    face: Any = unlisted(default=None)  # the card itself


class DrawGroup(NamedTuple):
    """Draws that a player would name together."""

    cards: str
    drawn: float
    then: str
    worth: float
    is_hoped: bool


@dataclass(frozen=True)
class Strategy(Result, Generic[M]):
    """The best strategy over the unknown draws: for its mean final score, or with a `target` for the chance of that.

    `expected`, `chance` and `distribution` are exact, and belong to a strategy of `exact_turns`. If no proof was
    finished, `move` belongs to the sampled strategy of the `estimate`. `value`, `gain` and `plan` need no luck.
    """

    status: Status
    expected: float | None
    chance: float | None
    bound: float | None
    move: M | None
    alternatives: tuple[AverageAlternative[M], ...]
    distribution: Mapping[int, float] | None
    replies: tuple[Reply[M], ...]
    value: int
    gain: int
    plan: tuple[M, ...]
    estimate: float | None
    estimate_interval: Interval | None
    samples: int
    seed: int | None
    turns: int
    exact_turns: int | None
    target: int | None
    engine: str
    draws: str
    seconds: float
    assumed: tuple[str, ...]
    position: Position[M] = unlisted()

    def in_words(self, figure: float) -> str:
        """A mean score, or with a target a chance."""
        if self.target is None:
            return f"{figure:z.2f}"
        return f"{figure:.0%}" if figure in (0, 1) else f"{min(max(figure, 0.001), 0.999):.1%}"

    @property
    def headline(self) -> str:
        exact = self.expected if self.target is None else self.chance
        if self.estimate is not None and self.estimate_interval and self.samples:
            figure = "about " + with_interval(
                self.estimate, self.estimate_interval, ".1f" if self.target is None else ".0%"
            )
        else:
            figure = "an unknown figure" if exact is None else self.in_words(exact)
        aim = f"{figure} on average" if self.target is None else f"a chance of {figure} to score {self.target} or more"
        proof = "proven optimal" if self.status == "optimal" else "not proven"
        if self.status != "optimal" and self.bound is not None:
            proof += f"; none beats {self.in_words(self.bound)}"
        return f"Best strategy for up to {plural(self.turns, 'turn')}: {aim}, {proof}"

    def hoped_for(self) -> list[Reply[M]]:
        """Best first."""
        mean = sum(reply.drawn * reply.worth for reply in self.replies)
        return sorted((it for it in self.replies if it.worth > mean + WORTH_HOPING), key=lambda it: -it.worth)

    @property
    def hope(self) -> str:
        """The draws to hope for, in a sentence."""
        own, hoped = game_of(self.position).averages(), self.hoped_for()
        if not own or not hoped:
            return "No draw is much better than another."
        share = chance_words(sum(reply.drawn for reply in hoped))
        cards = own.hopes_in_words(self.position, [it.face for it in hoped])
        return f"Hope for {cards}. In all, {share} of the draws help."

    def draw_groups(self) -> list[DrawGroup]:
        """The draws to hope for, best first, and then the others."""
        own = game_of(self.position).averages()
        if not own or not self.replies:
            return []
        hoped = self.hoped_for()
        alike: dict[tuple[str, str], list[Reply[M]]] = defaultdict(list)
        rest: list[Reply[M]] = []

        def then(reply: Reply[M]) -> str:
            return own.reply_in_words(reply.face, reply.move) if reply.move else "stop"

        def group(replies: list[Reply[M]], is_hoped: bool, name: str = "") -> DrawGroup:
            drawn, faces, follows = sum(it.drawn for it in replies), [it.face for it in replies], Counter[str]()
            for reply in replies:
                follows[then(reply)] += reply.drawn  # type: ignore[assignment]
            ((usual, share),) = follows.most_common(1)
            if len(follows) > 1:
                usual = f"mostly {usual}" if 2 * share > drawn else "ask again with that card"
            if not name and len(faces) > MOST_NAMED and not own.family(faces[0]):
                name = f"{faces[0]}, or one of {len(faces) - 1} others"
            worth = sum(it.drawn * it.worth for it in replies) / drawn
            return DrawGroup(name or own.cards_in_words(faces), drawn, usual, worth, is_hoped)

        for reply in self.replies:
            (alike[own.family(reply.face), then(reply)] if reply in hoped else rest).append(reply)
        hopes = sorted(alike.values(), key=lambda replies: -group(replies, True).worth)
        shown = MOST_HOPES if len(hopes) <= MOST_HOPES else MOST_HOPES - 1
        groups, others = [group(it, True) for it in hopes[:shown]], [it for replies in hopes[shown:] for it in replies]
        groups += [group(others, True, f"one of {len(others)} other good cards")] if others else []
        return [*groups, group(rest, False, "any other card")]

    def figure(self) -> "Figure":
        """The first move, what to do after each draw, and the chance of each final score."""
        picture, start = game_of(self.position).painter(), self.position.with_mover_on_turn()
        if self.move is None:
            return picture.position_figure(self.position)
        figure = picture.moves_figure([(start, self.move, f"Now: {self.move}")], self.headline)
        if not self.distribution:
            return figure
        from waystone.solving.average.charts import add_charts

        name = "average" if self.target is None else "chance"
        rows = [
            (f"{it.cards}: {name} {self.in_words(it.worth)}", it.then, it.drawn, it.is_hoped)
            for it in self.draw_groups()
        ]
        title = (
            f"The final score, in the exact strategy of {plural(self.exact_turns or 0, 'turn')}"
            if self.samples
            else "The final score"
        )
        return add_charts(figure, self.headline, rows, self.distribution, title, self.target)
