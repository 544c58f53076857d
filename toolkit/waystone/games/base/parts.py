"""The parts that a game may have beyond its rules. A module of the same name in its folder meets each protocol."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeVar

from waystone.games.base.conditions import NO_DEMANDS, Condition, Demands, Kind
from waystone.games.base.explanations import Advantage, Fact, Reply
from waystone.games.base.options import Options
from waystone.games.base.position import M, Move, Moved, P, Position
from waystone.games.base.searching import Plan, Searcher, Solutions
from waystone.support.limits.clock import Clock

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from waystone.support.charts.figures import FigureData, Point, TwoMeasures, Value


Given = TypeVar("Given", bound=Position, contravariant=True)
GivenMove = TypeVar("GivenMove", bound=Move, contravariant=True)
Equipment = Any  # a game's own subclass of HouseRules, with its deck or board. It must be hashable.
Task = Literal["plan", "endgame", "count", "conditions"]


class Search(Protocol[Given, Moved]):
    def load(self, task: Task) -> None:
        """Load the kernels that `plan`, `searcher` or `perft` needs."""

    def plan(
        self, position: Given, turns: int, options: Options, clock: Clock, floor: int | None = None
    ) -> Plan[Moved]:
        """The best plan, which may be empty. Plans worth `floor` or less are of no interest."""

    def searcher(self, position: Given, clock: Clock, threads: int) -> Searcher[Moved]: ...

    def perft(self, position: Given, depth: int, clock: Clock) -> int | None: ...


class ConditionedSearch(Protocol[Given, M]):
    """What a `Search` has as well, if its game `honours_conditions`. Its `load` takes the task "conditions" for it."""

    def plan_within(
        self, position: Given, turns: int, options: Options, demands: Demands, clock: Clock, floor: int | None = None
    ) -> Plan[M]:
        """The best plan that meets the demands. The value is NO_PLAN if none was found."""

    def solutions(
        self, position: Given, turns: int, options: Options, demands: Demands, clock: Clock, listed: int
    ) -> Solutions[M]:
        """The different plans that end with the first move after which they meet the demands."""


class Conditions(Protocol[Given, GivenMove]):
    KINDS: list[Kind]
    FATE: str  # what becomes of a thing that a plan does not leave out, as in: it can be "won"
    VERDICTS: dict[str, str]  # on such a thing, by what forcing it comes to: see `solving/solution.py`

    def in_full(self, text: str, cards: Sequence[Any]) -> str:
        """A condition's text, in which one of these cards may be named in short. Raises InputError if several fit."""

    def left_out(self, position: Given, plan: Sequence[GivenMove], turns: int) -> dict[str, str]:
        """What a reader may wonder that the plan leaves: by the condition that would force it, the thing in words."""

    def obstacle(self, position: Given, plan: Sequence[GivenMove], condition: Condition) -> str | None:
        """A plain cause for one of those, if there is one."""


class Edit(NamedTuple):
    """One change to a puzzle's position."""

    kind: str
    values: dict[str, Any]
    text: str
    make: Callable[[Any], Any]  # gives the position after it, or None if it cannot be made there
    may_help: bool = False  # whether it can allow a plan that was not possible, or raise a score


class Duals(Protocol[Given, GivenMove]):
    """Telling a puzzle's solutions apart, and ruling some out. A composer calls a second solution a dual."""

    def parts_of(self, position: Given, move: GivenMove) -> list[Hashable]:
        """Two plans are the same solution if their moves have the same parts in all, in any order."""

    def differences(self, position: Given, solutions: Sequence[Counter[Any]]) -> list[str]:
        """Sentences on how these solutions differ. Each is given by its parts."""

    def edits(self, position: Given) -> list[Edit]:
        """All that `refine` may make, the least visible first."""

    def conditions(self, position: Given, turns: int) -> list[str]:
        """All that could rule out a plan of so many turns, also after edits. Those on the score are left out."""


class Averages(Protocol[P]):
    """Plans on average."""

    def load(self) -> None: ...

    def with_known_deck(self, position: P) -> tuple[P | None, list[str]]:
        """The position with the deck that draws come from, or None if that is not known; and what was assumed."""

    def with_random_deck(self, position: P, rng: random.Random) -> P: ...

    def unseen_cards(self, position: P) -> Counter[Any]: ...

    def ceiling(self, position: P, turns: int) -> int:
        """A score that no draws can beat."""

    def family(self, card: Any) -> str:
        """Draws of one family may be named together."""

    def cards_in_words(self, cards: Sequence[Any]) -> str: ...

    def hopes_in_words(self, position: P, cards: Sequence[Any]) -> str:
        """What good draws have in common, to follow "Hope for". The best come first."""

    def reply_in_words(self, drawn: Any, move: Any) -> str:
        """The move after a draw, worded so that it reads the same after like draws."""

    def averager(self, position: P, target: int | None, clock: Clock) -> Any:
        """A `compiled.averager.Averager`."""


class Model(Protocol[Given, Moved]):
    MAX_MODEL_TURNS: int

    def plan(
        self,
        position: Given,
        turns: int,
        options: Options,
        clock: Clock,
        start: Plan[Moved] | None = None,
        demands: Demands = NO_DEMANDS,
    ) -> Plan[Moved]:
        """The best plan by CP-SAT. `start` is a plan to beat, and its bound is trusted.

        It gets `demands` only if there are some, and its game `honours_conditions`.
        """


class Display(Protocol[Given, GivenMove]):
    def position_text(self, position: Given, move: GivenMove | None = None, seat: int | None = None) -> str:
        """The position with the move marked, and the hand of that seat, by default the mover's, drawn as cards."""

    def rules_reminder(self, position: Given) -> list[str]:
        """Enough to solve a puzzle on paper."""

    def rules_for_sheet(self, position: Given) -> list[str]:
        """The same, and how to read the pictures and the moves."""

    def explain_move(self, position: Given, move: GivenMove) -> list[str]:
        """What a move wins and why, a line a fact."""

    def hidden_facts(self, position: Given, turns: int) -> list[str]:
        """What a plan may use that the picture does not show."""

    def plan_assumptions(self, position: Given, turns: int, options: Options) -> list[str]: ...


class SetupQuestion(NamedTuple):
    """`fill` puts an answer into a position file's table, or raises InputError."""

    prompt: str  # in English, as the answers are kept under it. It is translated when it is asked.
    fill: Callable[[str, dict[str, Any]], None]
    advice: str = ""  # said before it


class Shorthand(Protocol[Given, Moved]):
    """What people type at a table."""

    def expand(self, position: Given, text: str) -> Moved:
        """The move that a full or a short spelling means. Raises UnclearMove if that fits several."""

    def read_card(self, text: str) -> Any: ...

    def left_unused(self, position: Given, move: Moved) -> list[str]:
        """Sentences on what a legal move passes up for nothing, which is more likely a slip."""

    def completions(self, position: Given) -> list[str]: ...

    def examples(self) -> list[tuple[str, str]]:
        """Short moves, each with its meaning."""

    def setup_questions(self, seat: int) -> list[SetupQuestion]:
        """What to ask at a real table, where the user has that seat."""


class Browser(Protocol[Given, GivenMove]):
    """What the game's `web/board.js` and `web/editor.js` need beyond a position's file. All of it is JSON."""

    def facts(self, position: Given) -> dict[str, Any]: ...

    def move_facts(self, position: Given, move: GivenMove) -> dict[str, Any]:
        """Enough to choose the move by pointing, and to draw it. Its `words` tell it, as in ["play red 5"]."""

    def palette(self) -> dict[str, Any]:
        """What a position is set up from."""

    PLACES: Mapping[str, str]  # a player's words for the game's own keys of a file

    def key_in_words(self, key: str) -> str:
        """Any other part of a problem's place, such as a colour."""

    def respelled(self, table: dict[str, Any]) -> dict[str, Any]:
        """The game's own keys of a faulty file, spelt as `to_json` would. What cannot be read stays as it is."""

    def own_equipment(self, table: Mapping[str, Any]) -> dict[str, Any]:
        """The keys by which a position uses the user's own set; none if that is not whole. Raises InputError."""


class Explanations(Protocol[Given, GivenMove]):
    """Facts for the player to move, from what they can see. Those that matter most come first."""

    def move_facts(self, position: Given, move: GivenMove) -> list[Fact]:
        """What a move gains now, and what it gives up or leaves open."""

    def threats(self, position: Given, past: Sequence[tuple[Given, GivenMove]] = ()) -> list[Fact]:
        """What would hurt if the position stayed as it is. The `past` moves hint at the hidden cards."""

    def reply(self, position: Given, move: GivenMove, past: Sequence[tuple[Given, GivenMove]] = ()) -> Reply | None:
        """The next player's answer that hurts most, if any does."""

    def advantages(self, position: Given, better: GivenMove, other: GivenMove) -> Iterable[Advantage]: ...

    def kind_of_decision(self, position: Given, played: GivenMove, best: GivenMove) -> str:
        """What a player got wrong, in a few words that are the same for like errors."""


class Outlooks(Protocol[Given, GivenMove]):
    """Reads the `endings` of a move's playouts, which are an array of its kernels' structs."""

    UNITS: str  # what a score counts, as in "points"
    SOURCES: dict[str, tuple[str, str]]  # of points, each with a short name, and the words that say where they arise

    def amount(self, count: int) -> str:
        """So many of the units, in words."""

    def items(self, position: Given, endings: Any) -> dict[str, Any]:
        """An array of the final points by playout and seat, for each source."""

    def board(self, position: Given, move: GivenMove, endings: Any) -> dict[str, Any]:
        """What is likely to become of the pieces, as JSON."""

    def detail(self, position: Given, source: str, board: Mapping[str, Any], other: Mapping[str, Any]) -> str:
        """A sentence on how one move's `board` differs from the other's in that source, if one will tell."""


class Picture(Protocol[Given, GivenMove]):
    def position_figure(self, position: Given) -> "Figure": ...

    def edit_figure(self, before: Given, after: Given, title: str) -> "Figure":
        """The two side by side, with what differs marked."""

    def task_diagram(self, position: Given, is_solo: bool) -> "Figure":
        """A puzzle for a printed page, which has the words. At full size, its smallest letters have 8 points."""

    def solution_diagram(self, line: Sequence[tuple[Given, GivenMove]]) -> "Figure":
        """The same for its moves, each with the position before it."""

    def unshown_facts(self, position: Given, turns: int, counts_cards: bool) -> list[str]:
        """What a solver needs for so many turns that the position's figure lacks; also if they count cards."""

    def key_figure(self, positions: Sequence[Given]) -> "Figure":
        """What the icons in these positions' pictures mean."""

    def plan_figure(
        self,
        turns: Sequence[tuple[Given, GivenMove, str]],
        title: str,
        choices: Sequence[Plan[GivenMove]] = (),
    ) -> "Figure":
        """Draw a plan: as `moves_figure`, for moves that follow one another."""

    def moves_figure(
        self,
        turns: Sequence[tuple[Given, GivenMove, str]],
        title: str,
        choices: Sequence[Plan[GivenMove]] = (),
        boards: Sequence[Mapping[str, Any]] = (),
    ) -> "Figure":
        """A panel for each (position, move, caption).

        `choices` are plans for the first position's first moves. `boards` are those of the moves' outlooks.
        """


class Idea(NamedTuple):
    theme: str
    words: str


class Puzzling(Protocol[P, GivenMove]):
    THEMES: dict[str, str]  # each with its meaning, the most striking first
    TITLES: Sequence[str]  # for composed puzzles. They tell nothing of a solution.

    def ideas(self, line: Sequence[tuple[P, GivenMove]]) -> list[Idea]:
        """The ideas in the first mover's moves of a solution. Each move comes with the position before it."""

    def for_sheet(self, position: P, moves: Sequence[GivenMove] = ()) -> P:
        """The same puzzle, with places that count from 1, also those of the moves."""

    def as_endgame(self, position: P, turns: int) -> P | None:
        """A position like it in which the mover has about so many turns left, if there is one."""

    def condition_in_words(self, condition: Condition) -> str: ...

    def move_in_words(self, position: P, move: GivenMove) -> str:
        """Whole sentences that tell a reader how to make the move, and what it reaches."""


class Shown(NamedTuple):
    """Equipment, as far as some games have shown it."""

    table: dict[str, Any]  # of its file
    found: int  # cards, or fields
    missing: int
    notes: list[str]  # what was found, and what is still lacking


class Statistics(Protocol[Given]):
    def of_deck(self, equipment: Equipment) -> list["FigureData"]: ...

    def caveats(self, equipment: Equipment) -> list[str]:
        """The stand-ins that `of_deck` depends on."""

    def of_position(self, position: Given, options: Options) -> list["FigureData"]: ...


class Catalogue(NamedTuple):
    """The cards that some games can show, each spelt as in its deck."""

    copies: Counter[str]
    name_of: Callable[[str], str]  # from any spelling of a card


class CardStatistics(Protocol[Given]):
    """What is needed to measure the cards in simulated games, and to group a study's rows by them."""

    UNITS: str  # what a score counts, as in "points"

    def catalogue(self, equipment: Equipment, layout: Given) -> Catalogue:
        """`layout` is any one deal. Games from a position have that position, and None for their equipment."""

    def traits(self, card: str) -> dict[str, tuple["Value", ...]]:
        """By what cards can be grouped, such as their colour. A card may have any number of a trait's values."""

    def cards_played(self, moves: Mapping[str, Any]) -> Any:
        """An array of each move's card as text, from the moves' columns."""

    def with_picture(self, worth: "TwoMeasures") -> "TwoMeasures":
        """The table of all cards' worth, with the game's way to draw it."""

    def event_range(self, kind: str, layout: Given) -> tuple[int, int]:
        """The values that an event of that kind can have."""

    def of_events(self, means: Mapping[str, Mapping[Any, "Point"]], layout: Given) -> list["FigureData"]:
        """Tables from the means of the events that the game's simulator gives, by their kind and label."""
