"""Results in words, for people."""

from collections.abc import Sequence

from waystone.advice.advise import Advice
from waystone.batches.run import Batch
from waystone.commands.dealing import Dealt
from waystone.commands.positions import PositionText
from waystone.games.base.position import Position
from waystone.games.registry import GAMES
from waystone.positions.equipment import ShownEquipment
from waystone.positions.questions import Check, Moves, Score
from waystone.positions.replay import record_of
from waystone.puzzles.result import Booklet, Puzzle, Puzzles
from waystone.reviews.many_games import Careers
from waystone.reviews.result import Review
from waystone.simulation.result import Simulation
from waystone.solving.endgame import Endgame
from waystone.solving.perft import Perft
from waystone.studies.demo import Demo
from waystone.studies.stats import Stats
from waystone.support.charts.figures import FigureData
from waystone.support.charts.page import Report
from waystone.support.messages.layout import range_text, table, with_assumptions, wrapped
from waystone.support.messages.words import plural
from waystone.support.results import text_of
from waystone.support.statistics.intervals import with_interval
from waystone.text.advice import advice_text, careers_text, review_text
from waystone.training.train import Training


def _last_move(shown: Position) -> list[str]:
    if not (record := record_of(shown)):
        return []
    number, player = len(record.moves), record.at(len(record.moves) - 1).to_move
    return wrapped([f"Last: move {number}, by player {player}: {record.moves[-1]}"], "  ")


@text_of.register
def position(shown: Position) -> str:
    title = [str(shown.notes.info["title"])] if "title" in shown.notes.info else []
    return with_assumptions([*title, str(shown), *_last_move(shown)], shown.notes.assumed)


@text_of.register
def check(result: Check) -> str:
    state = "the game is over" if result.game_over else f"player {result.to_move} to move"
    return with_assumptions(
        [f"A valid {GAMES[result.game].title} position: {plural(result.players, 'player')}, {state}."], result.assumed
    )


@text_of.register
def moves(result: Moves) -> str:
    return "\n".join(map(str, result.moves)) or "There is no legal move with a known card."


@text_of.register
def score(result: Score) -> str:
    lines = []
    for seat, (total, items) in enumerate(zip(result.scores, result.items, strict=True), 1):
        lines += [f"Player {seat}: {total}", table([(f"{points:+3}", item) for item, points in items.items()])]
    winners = " and ".join(f"player {seat}" for seat in result.winners)
    lines.append(f"The game is over: {result.ending}. Won by {winners}." if result.game_over else "The game goes on.")
    return with_assumptions(lines, result.assumed)


def _verdict(result: Endgame) -> list[str]:
    position = result.position
    mover = f"Player {position.to_move}"
    if position.is_over or (result.forced is None and (result.plies or result.lower < 0 < result.upper)):
        return []
    if result.forced == "win":
        return [f"{mover} wins by force, by at least {result.lower}."]
    if result.forced == "loss" and len(position.players) == 2:
        return [f"Player {3 - position.to_move} wins by force, by at least {-result.upper}."]
    if result.forced == "loss":
        return [f"{mover} loses if the others play together."]
    if result.forced == "tie":
        return ["With best play the game is a tie."]
    return [f"{mover} can force at least a tie." if result.lower == 0 else f"{mover} cannot force more than a tie."]


def endgame_findings(result: Endgame) -> list[str]:
    mover = result.position.to_move
    when = "at the end" if result.plies is None else f"after {plural(result.plies, 'move')}"
    proof = "proven" if result.status == "optimal" else f"not proven: it lies from {result.lower:+} to {result.upper:+}"
    lines = [f"Best play gives player {mover} a lead of {result.value:+} {when}, {proof} ({result.seconds:.2f} s)"]
    lines += _verdict(result)
    if result.horizon is not None:
        lines.append(f"The value comes from looking {plural(result.horizon, 'move')} ahead.")
    return lines


@text_of.register
def endgame(result: Endgame) -> str:
    at = result.position
    lines = [str(at), "", *endgame_findings(result)]
    rows = []
    for number, move in enumerate(result.line, 1):
        mover, at = at.to_move, at.play(move)
        rows.append((number, f"player {mover}", move, " : ".join(map(str, at.scores()))))
    lines += [table([("", "", "move", "scores"), *rows])] * bool(rows)
    if result.alternatives:
        firsts = [
            (f"{a.value:+}", "proven" if a.lower == a.upper else f"{a.lower:+} to {a.upper:+}", a.move)
            for a in result.alternatives
        ]
        lines += ["", "The best first moves:", table([("lead", "", "move"), *firsts])]
    together = ["All opponents play together against the player to move."] * (len(at.players) > 2)
    return with_assumptions(lines, [*result.assumed, *together])


text_of.register(Advice, advice_text)
text_of.register(Review, review_text)
text_of.register(Careers, careers_text)


def _puzzle_table(puzzles: Sequence[Puzzle]) -> str:
    rows = [(it.position, it.grade, it.difficulty, it.solutions, "".join(it.themes[:1])) for it in puzzles]
    return table([("puzzle", "grade", "difficulty", "solutions", "idea"), *rows])


@text_of.register
def booklet(result: Booklet) -> str:
    done = f"Wrote {result.output}: {plural(len(result.puzzles), 'puzzle')} on {plural(result.pages, 'page')}."
    return with_assumptions([_puzzle_table(result.puzzles), done], result.assumed)


@text_of.register
def puzzles(result: Puzzles) -> str:
    lines = [_puzzle_table(result.puzzles), *wrapped([result.measure])] * bool(result.puzzles)
    lines += [f"Wrote {file}" for file in result.files]
    return with_assumptions([*lines, f"Seed {result.seed}, {result.seconds:.1f} s."], result.assumed)


def _differences(result: Simulation) -> list[str]:
    names, rows = [standing.name for standing in result.by_policy], []
    for gap in result.differences:
        wins = with_interval(100 * gap.win, (100 * gap.win_interval[0], 100 * gap.win_interval[1]), "+.1f")
        p = "<0.001" if gap.p_adjusted < 0.001 else f"{gap.p_adjusted:.3f}"
        decimals = 2 if max(map(abs, gap.score_interval)) < 10 else 1  # so that the row fits a terminal
        score = with_interval(gap.score, gap.score_interval, f"+.{decimals}f")
        score = score if result.deals > 1 else f"{gap.score:+z.2f}"
        rows.append((f"{names[gap.a - 1]} - {names[gap.b - 1]}", wins, p, score))
    if not rows:
        return []
    lines = ["", table([("difference", "wins, in % points", "p", "score"), *rows])]
    lines += wrapped([result.conclusion()])
    lines += [f"Each p allows for all {len(rows)} pairs."] * (len(rows) > 1)
    return lines + ["The seats are fixed, so their luck is in these differences."] * (not result.rotate_seats)


@text_of.register
def simulation(result: Simulation) -> str:
    rows = [
        (
            s.name,
            f"{s.win_rate:.1%}",
            range_text(s.win_interval, ".1%"),
            f"{s.mean_score:.2f}",
            range_text(s.score_interval, ".2f") if result.deals > 1 else "not known",
            f"{min(s.scores)} to {max(s.scores)}",
        )
        for s in (*result.by_policy, *result.by_seat)
    ]
    items = [(s.name, *(f"{points:.2f}" for points in s.points.values())) for s in result.by_policy]
    length = f" ({range_text(result.length_interval, '.1f')})"
    length = length if len(result.lengths) > 1 and result.deals > 1 else " in every game" * (len(result.lengths) == 1)
    endings = ", ".join(f"{name} {count / result.games:.1%}" for name, count in result.endings.items())
    lines = [
        f"{plural(result.games, 'game')} of {GAMES[result.game].title}" + f", {result.seating()}" * result.rotate_seats,
        table([("", "wins", "95% interval", "score", "95% interval", "range"), *rows]),
        *_differences(result),
        "",
        table([("mean points", *(item.replace("_", " ") for item in result.by_policy[0].points)), *items]),
        "",
        f"Length: {result.mean_length:.1f} moves{length}. Endings: {endings}.",
        *["One deal tells nothing about how much the scores vary."] * (result.deals == 1),
        f"Seed {result.seed}, {result.seconds:.2f} s.",
    ]
    return with_assumptions(lines, result.assumed)


@text_of.register
def training(result: Training) -> str:
    lines = [f"Wrote {result.output}, after {plural(result.games, 'game')} of self-play."]
    if result.win_interval is None:
        lines.append("The training was stopped. Run the same command again to finish it.")
    else:
        others = "heuristic" if result.players == 2 else f"{result.players - 1} heuristic players"
        share = f"{result.win_rate:.1%} ({range_text(result.win_interval, '.1%')})"
        lines.append(f"The policy expert:{result.output} wins {share} of {result.test_games:,} games against {others}.")
    return with_assumptions([*lines, f"Seed {result.seed}, {result.seconds:.0f} s."], result.assumed)


@text_of.register
def figure_data(shown: FigureData) -> str:
    lines = [shown.title + " (sampled)" * shown.sampled, *wrapped([shown.finding], "  ")]
    if shown.series_label and len(shown.series_names()) <= 6 and not shown.sampled:
        values = {(it.x, it.series): f"{shown.number(it.y)} {f'({it.note})' * bool(it.note)}" for it in shown.points}
        rows = [(x, *(values.get((x, name), "") for name in shown.series_names())) for x in shown.places()]
        lines.append(table([(shown.x_label, *shown.series_names()), *rows]))
    elif (shown.sampled or not shown.series_label) and shown.points:
        lines.append(table(shown.rows(as_text=True)))
    return "\n".join(lines)


@text_of.register
def stats(result: Stats) -> str:
    tables = [f"{text_of(shown)}\n" for shown in result.tables]
    return with_assumptions([*tables, "All figures are exact unless marked as sampled."], result.assumed)


@text_of.register
def report(result: Report) -> str:
    seed = [] if result.seed is None else [f"Seed {result.seed}."]
    return with_assumptions(
        [
            *wrapped(result.summary),
            *(f"- {finding}" for finding in result.findings),
            *seed,
            f"Wrote {result.files[0]} and {len(result.files) - 1} more files.",
        ]
    )


@text_of.register
def equipment(result: ShownEquipment) -> str:
    return "\n".join([*wrapped(result.findings), f"Wrote {result.output}"])


@text_of.register
def batch(result: Batch) -> str:
    counts = f"{result.done:,} done, {result.failed:,} failed, {result.skipped:,} skipped"
    return with_assumptions(
        [
            *result.errors,
            f"{plural(result.jobs, 'job')}: {counts}, in {result.seconds:.1f} s. Results: {result.output}",
            f"Seed {result.seed}.",
        ]
    )


@text_of.register
def saved_position(result: PositionText) -> str:
    return "\n".join([str(result.record.at()), *_last_move(result.record.at())])


@text_of.register
def dealt(result: Dealt) -> str:
    return f"Wrote {plural(result.count, 'position')} to {result.output}\nSeed {result.seed}."


@text_of.register
def perft(result: Perft) -> str:
    return with_assumptions([str(result.nodes)], result.assumed)


@text_of.register
def demo(result: Demo) -> str:
    return "\n\n".join([*map(text_of, result.solutions), f"Wrote the report {result.files[0]}"])
