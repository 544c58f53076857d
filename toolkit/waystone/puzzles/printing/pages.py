"""Setting a booklet's pages with fpdf2: the rules, the puzzles, and the solutions. Lengths are in millimetres."""

import datetime
import functools
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fpdf import FPDF
from fpdf.enums import MethodReturnValue

from waystone.games.base.game import game_of
from waystone.games.compiled.compiled_game import compiled
from waystone.puzzles.printing import sheets
from waystone.puzzles.printing.layout import GAP, LEAST_SCALE, MOST_SCALE, Block, paginate
from waystone.puzzles.result import Puzzle
from waystone.support.charts.settings import ICON_CREDIT, load_matplotlib
from waystone.support.messages.language import N_, _, all_of
from waystone.support.messages.words import printable

load_matplotlib()
from matplotlib.figure import Figure  # noqa: E402

from waystone.puzzles.printing.overlay import Placed, with_figures  # noqa: E402
from waystone.support.charts.fonts import font_files  # noqa: E402
from waystone.support.charts.icons import icon_figure, lift_icons, without_credit  # noqa: E402

MARGIN, INCH, POINTS = 16, 25.4, 72
LAST_LATIN = "\N{LATIN SMALL LETTER Y WITH STROKE}"
BESIDE_SHARE = 0.58  # of the width: a solution's diagram that needs no more has its words beside it
HOW_TO_READ = N_(
    "Each puzzle says whose turn it is, and what to reach. The solutions are at the back. In an easy puzzle, the moves "
    "that gain most at once lead a good way. In a hard one they lead astray."
)


class Front(NamedTuple):
    """What comes before the puzzles."""

    title: str | None
    introduction: Sequence[str]
    has_rules: bool
    notes: Sequence[str]


class Words(NamedTuple):
    lines: Sequence[str]
    size: float
    style: str = ""


class Entry(NamedTuple):
    """A puzzle or a solution."""

    above: Sequence[Words]
    diagram: Figure
    beside: Sequence[Words] = ()
    below: Sequence[Words] = ()


class _Pages(FPDF):
    """The words. The diagrams are laid on them afterwards, as the vectors that matplotlib writes."""

    def __init__(self, title: str, paper: str, text: str) -> None:
        """All characters of the `text` must be printable."""
        super().__init__(format=paper)
        regular, bold, *others = font_files(text)
        for style, file in ("", regular), ("B", bold):
            self.add_font("text", style, file)
        for number, file in enumerate([*others, regular]):
            self.add_font(f"other{number}", "", file)
        self.set_fallback_fonts([f"other{number}" for number in range(len(others) + 1)], exact_match=False)
        self.alias_nb_pages("")  # or else {nb} in a title would become the number of pages
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(True, MARGIN)
        self.set_title(title)
        self.set_creator("waystone")
        self.set_creation_date(datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC))  # so that the bytes repeat
        self.c_margin = 0
        self.placed: dict[int, list[Placed]] = defaultdict(list)  # by page
        self.icon_figure = functools.cache(icon_figure)

    @property
    def room(self) -> float:
        return self.h - MARGIN - self.y

    def footer(self) -> None:
        self.set_font("text", size=8)
        self.set_xy(MARGIN, 5 - MARGIN)
        self.cell(self.epw, text=str(self.page_no()), align="C")

    def write_words(self, parts: Sequence[Words], left: float = 0, *, dry: bool = False) -> float:
        """Gives their height. With `dry`, nothing is written."""
        total = 0.0
        for lines, size, style in parts:
            self.set_font("text", style, size)
            for line in map(printable, lines):
                self.set_text_shaping(_needs_shaping(line))
                self.set_x(MARGIN + left)
                rows = self.multi_cell(
                    self.epw - left, 0.47 * size, line, align="L", dry_run=dry, output=MethodReturnValue.LINES
                )
                total += len(rows) * 0.47 * size + 0.13 * size  # type: ignore[arg-type]
                if not dry:
                    self.set_y(self.y + 0.13 * size)
        return total

    def place(self, figure: Figure, scale: float, left: float = 0) -> float:
        """Note where a diagram goes, and leave the place where it is. Gives its height."""
        height = INCH * figure.get_figheight() * scale
        x, y = (MARGIN + left) * self.k, (self.h - self.y - height) * self.k
        self.placed[self.page - 1].append(Placed(without_credit(figure), x, y, scale))
        for icon, right, up, size in lift_icons(figure):
            at = x + POINTS * scale * right, y + POINTS * scale * up
            self.placed[self.page - 1].append(Placed(self.icon_figure(icon), *at, scale * size))
        return height

    def part(self, title: str, size: float = 18) -> None:
        self.add_page()
        self.start_section(printable(title))
        self.write_words([Words([title], size, "B")])


def _needs_shaping(line: str) -> bool:
    """Shaping sets Hebrew and Arabic from the right and joins letters, but it is slow. Latin text needs none."""
    return any((sign.isalpha() and sign > LAST_LATIN) or unicodedata.combining(sign) for sign in line)


def _front(pages: _Pages, puzzles: Sequence[Puzzle], front: Front) -> None:
    pages.write_words([Words(front.introduction, 11)])
    if front.has_rules:
        pages.write_words([Words([_(HOW_TO_READ)], 10)])
    for game in dict.fromkeys(compiled(game_of(it.start), "a puzzle") for it in puzzles if front.has_rules):
        starts = [puzzle.start for puzzle in puzzles if puzzle.start.game is game]
        rules = game.display().rules_for_sheet(min(starts, key=lambda it: len(it.house_rules)))
        pages.ln(GAP / 2)
        pages.write_words([Words([_("The rules of {game}", game=game.title)], 13, "B"), Words(rules, 10)])
        key = game.painter().key_figure(starts)
        if INCH * key.get_figheight() > pages.room:
            pages.add_page()
        pages.ln(pages.place(key, min(1, pages.epw / INCH / key.get_figwidth())) + 1)
    pages.write_words([Words([*front.notes, _("Made with waystone.") + " " + ICON_CREDIT], 7.5)])
    pages.ln(GAP)


def _task(number: int, puzzle: Puzzle) -> Entry:
    title = Words([f"{sheets.heading(number, puzzle)} · {_(puzzle.grade)}"], 13, "B")
    lines = Words([*sheets.authors_lines(puzzle.start), " ".join(sheets.task_lines(puzzle))], 10.5)
    return Entry([title, lines], sheets.task_diagram(puzzle))


def _solution(pages: _Pages, number: int, puzzle: Puzzle) -> Entry:
    title, diagram = Words([sheets.heading(number, puzzle)], 11, "B"), sheets.solution_diagram(puzzle)
    moves, comments = Words(sheets.move_lines(puzzle), 9), Words(sheets.comment_lines(puzzle), 9)
    if INCH * diagram.get_figwidth() * LEAST_SCALE <= BESIDE_SHARE * pages.epw:
        return Entry([title], diagram, [moves], [comments])
    return Entry([title, moves], diagram, [], [comments])


def _block(pages: _Pages, entry: Entry) -> Block:
    width, height = INCH * entry.diagram.get_size_inches()
    room = min(BESIDE_SHARE * pages.epw, MOST_SCALE * width) if entry.beside else pages.epw
    return Block(
        pages.write_words([*entry.above, *entry.below], dry=True),
        pages.write_words(entry.beside, room + 4, dry=True),
        width,
        height,
        room,
    )


def _set(pages: _Pages, entries: Sequence[Entry], section: str = "") -> None:
    blocks = [_block(pages, entry) for entry in entries]
    for number, sheet in enumerate(paginate(blocks, pages.room - 1, pages.eph - 1)):
        if number:
            pages.add_page()
        for index in sheet.blocks:
            entry, block = entries[index], blocks[index]
            if section and not index:
                pages.start_section(section)
            pages.write_words(entry.above)
            scale = block.scale(sheet.scale)
            if scale * block.height > pages.room + 1:  # after an author's text that ran over the page
                pages.add_page()
            page, left = pages.page, 0 if entry.beside else (pages.epw - scale * block.width) / 2
            bottom = pages.y + pages.place(entry.diagram, scale, left)
            pages.write_words(entry.beside, block.room + 4)
            pages.set_y(max(pages.y, bottom + 1 if pages.page == page else 0))
            pages.write_words(entry.below)
            pages.set_y(pages.y + sheet.gap - 1)


def typeset(puzzles: Sequence[Puzzle], front: Front, paper: str, count: Callable[[float], None]) -> tuple[bytes, int]:
    """The PDF and its number of pages. `count` is told what share of the work is done."""
    title = front.title or _("{game} puzzles", game=all_of(dict.fromkeys(it.start.game.title for it in puzzles)))
    tasks = [_task(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
    lines = [line for entry in tasks for words in entry.above for line in words.lines]
    lines += [line for puzzle in puzzles for line in (*sheets.move_lines(puzzle), *sheets.comment_lines(puzzle))]
    pages = _Pages(printable(title), paper, "".join([title, *front.introduction, *front.notes, *lines]))
    pages.part(title, 26)
    _front(pages, puzzles, front)
    _set(pages, tasks, _("Puzzles"))
    pages.part(_("Solutions"))
    _set(pages, [_solution(pages, number, puzzle) for number, puzzle in enumerate(puzzles, 1)])
    return with_figures(bytes(pages.output()), pages.placed, count), pages.pages_count
