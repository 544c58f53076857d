"""What `solve` answers when it is asked for a plan on average."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from waystone.games.base.game import game_of
from waystone.games.base.position import M, Position
from waystone.games.base.searching import Status
from waystone.positions.showing import board_text
from waystone.solving.wording import in_a_row, no_move, turns_in_words
from waystone.support.messages.language import N_, _, chance_words, in_digits, ngettext, pgettext
from waystone.support.messages.layout import styled, table, with_assumptions, wrapped
from waystone.support.messages.words import packed
from waystone.support.results import Result, Rows, unlisted
from waystone.support.statistics.intervals import Interval, with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_HOPES, MOST_NAMED = 6, 3  # lines of draws to hope for; and cards that a line names, if they have no family
WORTH_HOPING = 0.004  # above the mean of all draws

RARE = 0.005  # a final score with less of a chance is named only if it is the lowest or the highest


@dataclass(frozen=True)
class AverageAlternative(Result, Generic[M]):
    """One of the best first moves of a strategy.

    Attributes:
        move: a first move
        expected, chance, bound, estimate: as in a `Strategy`, for the best one that starts so
    """

    move: M
    expected: float | None
    chance: float | None
    bound: float | None
    estimate: float | None = None


@dataclass(frozen=True)
class Reply(Result, Generic[M]):
    """What a strategy does after one draw.

    Attributes:
        card, drawn: a card, and the chance of drawing it
        move: the best second move then; null means to stop
        worth: the mean final score from there, or with a target the chance of it
        face: the card as an object
    """

    card: str | None
    drawn: float
    move: M | None
    worth: float
    face: Any = unlisted(default=None)


class DrawGroup(NamedTuple):
    """Draws that a player would name together."""

    cards: str
    drawn: float
    then: str
    worth: float
    is_hoped: bool


@dataclass(frozen=True)
class Strategy(Result, Generic[M]):
    """The best play over unknown draws. If a Labyrinth deck is not known, the exact figures and `bound` are null.

    Attributes:
        status: `optimal` if no strategy is better, which is then proven; otherwise `feasible`
        move: the first move
        expected, chance: the mean final score; and with a `target`, the chance of reaching it. Both are exact.
        distribution: the chance of each final score
        exact_turns: how many turns the strategy of those three figures takes
        lower, bound: proven limits on the best mean, or with a target on the best chance. `move` keeps `lower`.
        estimate, estimate_interval, samples: only without a proof: the figure of the best strategy that was found,
            which starts with `move`. With no samples, it is the exact one.
        replies: with a proof, a `Reply` for each card that the first move may draw
        alternatives: with `--top`, an `AverageAlternative` for each of the best first moves
        value, gain, plan: the sure ones: those of the best plan that needs no unknown card
        turns, target, draws, engine: the options under which it was found
        position: the position that was solved
    """

    status: Status
    expected: float | None
    chance: float | None
    lower: float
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
            return in_digits(figure, "z.2f")
        return in_digits(figure, ".0%") if figure in (0, 1) else in_digits(min(max(figure, 0.001), 0.999), ".1%")

    HEADLINE_FIGURES = "status", "value", "gain", "move"

    def text(self) -> str:
        return _text(self)

    def rows(self) -> Rows:
        return [{"score": score, "chance": chance} for score, chance in (self.distribution or {}).items()]

    @property
    def headline(self) -> str:
        exact = self.expected if self.target is None else self.chance
        if self.estimate is not None and self.estimate_interval and self.samples:
            estimate = with_interval(self.estimate, self.estimate_interval, ".1f" if self.target is None else ".0%")
            figure = _("about {figure}", figure=estimate)
        else:
            figure = _("an unknown figure") if exact is None else self.in_words(exact)
        if self.status == "optimal":
            proof = _("proven optimal")
        elif self.bound is None:
            proof = _("not proven")
        elif self.target is None:
            gap = math.ceil(100 * (self.bound - self.lower)) / 100
            proof = _("not proven, but at most {gap:.2f} from the best", gap=gap)
        else:
            gap = math.ceil(1000 * (self.bound - self.lower)) / 10
            proof = _("not proven, but at most {gap:.1f} percentage points from the best", gap=gap)
        values = {"turns": turns_in_words(self.turns), "figure": figure, "target": self.target, "proof": proof}
        if self.target is None:
            return _("Best strategy for up to {turns}: {figure} on average, {proof}", **values)
        return _("Best strategy for up to {turns}: a chance of {figure} to score {target} or more, {proof}", **values)

    def hoped_for(self) -> list[Reply[M]]:
        """Best first."""
        mean = sum(reply.drawn * reply.worth for reply in self.replies)
        return sorted((it for it in self.replies if it.worth > mean + WORTH_HOPING), key=lambda it: -it.worth)

    @property
    def hope(self) -> str:
        """The draws to hope for, in a sentence."""
        own, hoped = game_of(self.position).averages(), self.hoped_for()
        if not own or not hoped:
            return _("No draw is much better than another.")
        share = chance_words(sum(reply.drawn for reply in hoped))
        cards = own.hopes_in_words(self.position, [it.face for it in hoped])
        return _("Hope for {cards}. In all, {share} of the draws help.", cards=cards, share=share)

    def draw_groups(self) -> list[DrawGroup]:
        """The draws to hope for, best first, and then the others."""
        own = game_of(self.position).averages()
        if not own or not self.replies:
            return []
        hoped = self.hoped_for()
        alike: dict[tuple[str, str], list[Reply[M]]] = defaultdict(list)
        rest: list[Reply[M]] = []

        def then(reply: Reply[M]) -> str:
            return own.reply_in_words(reply.face, reply.move) if reply.move else pgettext("after a draw", "stop")

        def group(replies: list[Reply[M]], is_hoped: bool, name: str = "") -> DrawGroup:
            drawn, faces, follows = sum(it.drawn for it in replies), [it.face for it in replies], Counter[str]()
            for reply in replies:
                follows[then(reply)] += reply.drawn  # type: ignore[assignment]
            ((usual, share),) = follows.most_common(1)
            if len(follows) > 1:
                usual = _("mostly {move}", move=usual) if 2 * share > drawn else _("ask again with that card")
            if not name and len(faces) > MOST_NAMED and not own.family(faces[0]):
                name = ngettext("{card}, or one other", "{card}, or one of {n} others", len(faces) - 1, card=faces[0])
            worth = sum(it.drawn * it.worth for it in replies) / drawn
            return DrawGroup(name or own.cards_in_words(faces), drawn, usual, worth, is_hoped)

        for reply in self.replies:
            (alike[own.family(reply.face), then(reply)] if reply in hoped else rest).append(reply)
        hopes = sorted(alike.values(), key=lambda replies: -group(replies, True).worth)
        shown = MOST_HOPES if len(hopes) <= MOST_HOPES else MOST_HOPES - 1
        groups, others = [group(it, True) for it in hopes[:shown]], [it for replies in hopes[shown:] for it in replies]
        if others:
            groups.append(
                group(others, True, ngettext("one other good card", "one of {n} other good cards", len(others)))
            )
        return [*groups, group(rest, False, _("any other card"))]

    def figure(self) -> "Figure":
        """The first move, what to do after each draw, and the chance of each final score."""
        picture, start = game_of(self.position).painter(), self.position.with_mover_on_turn()
        if self.move is None:
            return picture.position_figure(self.position)
        figure = picture.moves_figure([(start, self.move, _("Now: {move}", move=self.move))], self.headline)
        if not self.distribution:
            return figure
        from waystone.solving.average.charts import add_charts

        label = N_("{cards}: average {figure}") if self.target is None else N_("{cards}: chance {figure}")
        rows = [
            (_(label, cards=it.cards, figure=self.in_words(it.worth)), it.then, it.drawn, it.is_hoped)
            for it in self.draw_groups()
        ]
        title = _("The final score")
        if self.samples:
            title = _("The final score, in the exact strategy of {turns}", turns=turns_in_words(self.exact_turns or 0))
        return add_charts(figure, self.headline, rows, self.distribution, title, self.target)


def _figure_title(result: Strategy) -> str:
    return _("average") if result.target is None else _("chance")


def draw_table(result: Strategy) -> list[tuple[str, ...]]:
    """What to do after each draw, below a row of titles. It is empty if all draws are alike."""
    groups = result.draw_groups()
    if len(groups) < 2:
        return []
    rows = [(chance_words(it.drawn), it.cards, it.then, result.in_words(it.worth)) for it in groups]
    return [("", _("if you draw"), _("then"), _figure_title(result)), *rows]


def draw_sentences(result: Strategy) -> list[str]:
    groups = result.draw_groups()
    sentences = (
        [result.hope] if len(groups) > 1 else [_("Then, whatever you draw: {move}.", move=it.then) for it in groups]
    )
    if result.samples:
        basis = ngettext(
            "Ask again once you have drawn. The estimate is from {n:,} sample, with seed {seed}.",
            "Ask again once you have drawn. The estimate is from {n:,} samples, with seed {seed}.",
            result.samples,
            seed=result.seed,
        )
        sentences.append(basis)
    elif result.status != "optimal" and result.bound is not None:
        sentences.append(_("Ask again once you have drawn."))
    if result.status != "optimal" and result.bound is not None:
        limits = {"lower": result.in_words(result.lower), "bound": result.in_words(result.bound)}
        sentences.append(_("This move keeps {lower} or more, and no strategy beats {bound}.", **limits))
    return sentences


def _score_lines(result: Strategy) -> list[str]:
    if not (scores := result.distribution):
        return []
    lines = []
    if result.samples:
        turns = turns_in_words(result.exact_turns or 0)
        if result.chance is None:
            exact = N_("The best strategy that was worked out exactly takes {turns}, and averages {figure}.")
        else:
            exact = N_("The best strategy that was worked out exactly takes {turns}, and has a chance of {figure}.")
        figure = result.in_words((result.expected or 0) if result.chance is None else result.chance)
        lines += wrapped([_(exact, turns=turns, figure=figure)])
    if len(scores) == 1:
        return [*lines, _("The final score is {score}, whatever is drawn.", score=min(scores))]
    named = [score for score, chance in scores.items() if chance >= RARE or score in (min(scores), max(scores))]
    chances = [f"{score} ({chance_words(scores[score])})" for score in named]
    return lines + packed(chances, _("Final score:") + " ", ", ")


def _alternative_lines(result: Strategy) -> list[str]:
    rows = [
        (result.in_words(next(it for it in (own.estimate, own.chance, own.expected) if it is not None)), own.move)
        for own in result.alternatives
    ]
    lines = ["", _(game_of(result.position).best_first_moves), table([(_figure_title(result), _("first move")), *rows])]
    if result.status != "optimal":
        lines.append(_("Each move may be worth more than its figure."))
    return lines


def _text(result: Strategy) -> str:
    start, display = result.position.with_mover_on_turn(), game_of(result.position).display()
    lines = [
        board_text(result.position),
        "",
        styled("bold", f"{result.headline} ({in_digits(result.seconds, '.2f')} s)"),
    ]
    if result.move is None:
        return with_assumptions([*lines, no_move(start.ending)], result.assumed)
    lines.append(_("Now: {move}", move=result.move))
    lines += wrapped(display.explain_move(start, result.move) if display else [], "    ")
    if rows := draw_table(result):
        lines += ["", *wrapped(draw_sentences(result)), table(rows)]
    else:
        lines += wrapped(draw_sentences(result))
    lines += ["", *_score_lines(result)]
    lines.append(_("With the known cards alone, {score} ({gain:+}) is sure:", score=result.value, gain=result.gain))
    lines += in_a_row(result.plan, "    ")
    if result.alternatives:
        lines += _alternative_lines(result)
    return with_assumptions(lines, result.assumed)
