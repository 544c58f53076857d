"""The charts beside a strategy's first move: what each draw is worth, and the chance of each final score."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from waystone.support.charts.drawing import BLUE, GREEN, GREY, INK, literal
from waystone.support.messages.language import _, chance_words

CHART_INCHES, LEAST_HEIGHT = 6.5, 6.5
MOST_LABELLED = 16  # bars
CLEAR = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}  # keeps the dashed line out of a label
DrawRow = tuple[str, str, float, bool]  # the cards, what follows, their chance, and whether they are hoped for


def _draw_draws(axes: Axes, rows: Sequence[DrawRow]) -> None:
    axes.set_title(_("Then, by the card that you draw"), loc="left", fontweight="bold")
    axes.set(xlim=(0, 1), ylim=(max(len(rows), 4), 0))
    axes.set_axis_off()
    for index, (cards, then, chance, is_hoped) in enumerate(rows):
        axes.barh(index + 0.5, 0.16 * chance, 0.6, left=0.11, color=GREEN if is_hoped else GREY)
        axes.text(0.1, index + 0.5, chance_words(chance), ha="right", va="center", fontsize=9)
        axes.text(0.29, index + 0.48, literal(cards[:70]), va="bottom", fontsize=9, fontweight="bold")
        axes.text(0.29, index + 0.52, literal(then[:76]), va="top", fontsize=9)


def _draw_scores(axes: Axes, distribution: Mapping[int, float], title: str, target: int | None, mean: float) -> None:
    axes.set_title(title, loc="left", fontweight="bold")
    colours = [BLUE if target is None else GREEN if score >= target else GREY for score in distribution]
    bars = axes.bar(list(distribution), list(distribution.values()), color=colours)
    if max(distribution) - min(distribution) < MOST_LABELLED:
        axes.bar_label(
            bars,
            [f"{it:.0%}" if it >= 0.005 else "<1%" for it in distribution.values()],
            fontsize=8,
            padding=3,
            bbox=CLEAR,
        )
    if target is None:
        line, name = mean, _("mean {mean:z.2f}", mean=mean)
    else:
        line, name = target - 0.5, _("target {target}", target=target)
    axes.axvline(line, color=INK, linestyle="--", linewidth=1, label=name, zorder=0)
    axes.legend(frameon=False)
    axes.set(
        xlabel=_("final score"), ylabel=_("chance"), xlim=(min(*distribution, line) - 1, max(*distribution, line) + 1)
    )
    axes.margins(y=0.12)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)


def add_charts(
    figure: Figure,
    title: str,
    rows: Sequence[DrawRow],
    distribution: Mapping[int, float],
    scores_title: str,
    target: int | None,
) -> Figure:
    """Add the charts to the right of the figure's one panel."""
    (board,), (width, height) = figure.axes, figure.get_size_inches()
    figure.set_size_inches(width + CHART_INCHES, max(height, LEAST_HEIGHT if rows else 4))
    figure.suptitle(literal(title, 110), fontsize=13, fontweight="bold")
    grid = figure.add_gridspec(1 + bool(rows), 2, width_ratios=[width, CHART_INCHES])
    board.set_subplotspec(grid[:, 0])
    if rows:
        _draw_draws(figure.add_subplot(grid[0, 1]), rows)
    mean = sum(score * chance for score, chance in distribution.items())
    _draw_scores(figure.add_subplot(grid[-1, 1]), distribution, scores_title, target, mean)
    return figure
