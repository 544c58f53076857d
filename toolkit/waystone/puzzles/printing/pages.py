"""Setting a booklet's pages with fpdf2: the rules, the puzzles, and the solutions. Lengths are in millimetres."""

import datetime
import logging
from collections.abc import Callable, Sequence

from fpdf import FPDF
from fpdf.enums import MethodReturnValue

from waystone.games.base.game import game_of
from waystone.games.compiled.compiled_game import compiled
from waystone.puzzles import sheets
from waystone.puzzles.result import Puzzle
from waystone.support.charts.settings import ICON_CREDIT, load_matplotlib
from waystone.support.messages.language import N_, _, all_of
from waystone.support.messages.words import printable

load_matplotlib()
from matplotlib.figure import Figure  # noqa: E402

from waystone.support.charts.drawing import small_image  # noqa: E402
from waystone.support.charts.fonts import font_files  # noqa: E402
from waystone.support.charts.icons import without_credit  # noqa: E402

MARGIN, GAP, HEADING = 16, 7, 8
TASK_SCALE, LEAST_SCALE, SOLUTION_SCALE = 0.78, 0.5, 0.5  # of a figure's own size
SOLUTION_SHARE = 0.58  # of the width, for the picture
DOTS_AN_INCH = 220
HOW_TO_READ = N_(
    "Each puzzle says whose turn it is, and what to reach. The solutions are at the back, with the moves numbered. "
    "Easy puzzles have few moves to choose from, and hard ones many that look as good as the right one."
)


class _Pages(FPDF):
    def __init__(self, title: str, paper: str, text: str) -> None:
        """All characters of the `text` must be printable."""
        super().__init__(format=paper)
        regular, bold, *others = font_files(text)
        for style, file in ("", regular), ("B", bold):
            self.add_font("text", style, file)
        for number, file in enumerate(others):
            self.add_font(f"other{number}", "", file)
        self.set_fallback_fonts([f"other{number}" for number in range(len(others))], exact_match=False)
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(True, MARGIN)
        self.set_title(title)
        self.set_creator("waystone")
        self.set_creation_date(datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC))  # so that the bytes repeat
        self.c_margin = 0

    def footer(self) -> None:
        self.set_font("text", size=8)
        self.set_xy(MARGIN, 5 - MARGIN)
        self.cell(self.epw, text=str(self.page_no()), align="C")

    def paragraphs(
        self, lines: Sequence[str], size: float, left: float = 0, *, style: str = "", dry: bool = False
    ) -> float:
        """Gives their height. With `dry`, nothing is written."""
        self.set_font("text", style, size)
        total, space = 0.0, 0.13 * size
        for line in lines:
            self.set_x(MARGIN + left)
            height = self.multi_cell(
                self.epw - left, 0.47 * size, printable(line), align="L", dry_run=dry, output=MethodReturnValue.HEIGHT
            )
            total += float(height) + space  # type: ignore[arg-type]
            if not dry:
                self.set_y(self.y + space)
        return total

    def make_room(self, height: float) -> None:
        if self.y > MARGIN + HEADING * 2 and self.will_page_break(height):
            self.add_page()

    def picture(self, figure: Figure, width: float, left: float = 0) -> None:
        """Leaves the place where it is."""
        self.image(
            small_image(without_credit(figure), DOTS_AN_INCH * width / 25.4 / figure.get_figwidth()),
            MARGIN + left,
            self.y,
            width,
        )

    def part(self, title: str, size: float = 18) -> None:
        self.add_page()
        self.start_section(printable(title))
        self.paragraphs([title], size, style="B")


def _fitted(figure: Figure, scale: float, width: float, height: float) -> tuple[float, float]:
    own_width, own_height = 25.4 * figure.get_size_inches()
    scale = min(scale, width / own_width, height / own_height)
    return scale * own_width, scale * own_height


def _rules(pages: _Pages, puzzles: Sequence[Puzzle], notes: Sequence[str]) -> None:
    pages.paragraphs([_(HOW_TO_READ)], 10.5)
    for game in dict.fromkeys(compiled(game_of(puzzle.start), "a puzzle") for puzzle in puzzles):
        starts = [puzzle.start for puzzle in puzzles if puzzle.start.game is game]
        pages.ln(GAP)
        pages.paragraphs([_("The rules of {game}", game=game.title)], 13, style="B")
        pages.paragraphs(game.display().rules_for_sheet(min(starts, key=lambda it: len(it.house_rules))), 10.5)
        key = game.painter().key_figure(starts)
        width, height = _fitted(key, 1, pages.epw, pages.eph / 2)
        pages.make_room(height)
        pages.picture(key, width)
        pages.ln(height)
    pages.ln(GAP)
    pages.paragraphs([*notes, _("Made with waystone.") + " " + ICON_CREDIT], 8)


def _task(pages: _Pages, number: int, puzzle: Puzzle) -> None:
    """Two to a page, unless the picture would get too small."""
    figure, lines = sheets.task_figure(puzzle), sheets.task_lines(puzzle)
    title = [f"{sheets.heading(number, puzzle)} · {_(puzzle.grade)}"]
    words = pages.paragraphs(title, 13, style="B", dry=True) + pages.paragraphs(lines, 10.5, dry=True)
    half = (pages.eph - GAP) / 2 - words - 1
    least = _fitted(figure, LEAST_SCALE, pages.epw, pages.eph)[1]
    width, height = _fitted(figure, TASK_SCALE, pages.epw, half if half >= least else max(pages.eph - words - 1, 50))
    pages.make_room(words + height)
    pages.paragraphs(title, 13, style="B")
    pages.paragraphs(lines, 10.5)
    pages.make_room(height)
    pages.picture(figure, width, (pages.epw - width) / 2)
    pages.ln(height + GAP)


def _solution(pages: _Pages, number: int, puzzle: Puzzle) -> None:
    figure, lines, left = sheets.solution_figure(puzzle), sheets.solution_lines(puzzle), SOLUTION_SHARE * pages.epw
    width, height = _fitted(figure, SOLUTION_SCALE, left - 3, pages.eph - 4 * HEADING)
    pages.make_room(HEADING + max(height, pages.paragraphs(lines, 8.5, left, dry=True)))
    pages.paragraphs([sheets.heading(number, puzzle)], 11, style="B")
    page, bottom = pages.page, pages.y + height
    pages.picture(figure, width)
    pages.paragraphs(lines, 8.5, left)
    pages.set_y(max(pages.y, bottom if pages.page == page else 0) + GAP)


def typeset(
    puzzles: Sequence[Puzzle], title: str | None, paper: str, notes: Sequence[str], count: Callable[[int], None]
) -> tuple[bytes, int]:
    """The PDF and its number of pages. `count` is told how many puzzles' worth of the work is done."""
    logging.getLogger("fpdf").setLevel(logging.ERROR)  # `font_files` warns of missing characters
    title = title or _("{game} puzzles", game=all_of(dict.fromkeys(puzzle.start.game.title for puzzle in puzzles)))
    texts = (line for it in puzzles for line in (it.title, *sheets.task_lines(it), *sheets.solution_lines(it)))
    pages = _Pages(printable(title), paper, "".join([title, *notes, *texts]))
    pages.part(title, 26)
    _rules(pages, puzzles, notes)
    pages.add_page()
    pages.start_section(_("Puzzles"))
    for number, puzzle in enumerate(puzzles, 1):
        _task(pages, number, puzzle)
        count(number // 2)
    pages.part(_("Solutions"))
    for number, puzzle in enumerate(puzzles, 1):
        _solution(pages, number, puzzle)
        count((len(puzzles) + number) // 2)
    return bytes(pages.output()), pages.pages_count
