"""Playing a study's games, and reading its data, into the sums of its figures."""

import functools
import hashlib
import itertools
import operator
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from waystone.games.base.house_rules import rules_notes, rules_of, spelled
from waystone.games.compiled.simulator import Fates
from waystone.games.compiled.totals import Totals
from waystone.games.players.policies import ADVISOR
from waystone.simulation.chunks import play_chunk
from waystone.simulation.repeats import REPEATED, is_one_deal
from waystone.simulation.rows import ColumnArrays, by_seat
from waystone.simulation.setup import Setup, cut_up
from waystone.solving.hindsight import hindsight
from waystone.studies.answering.sums import DEAL, Sums
from waystone.studies.cards import by_card
from waystone.studies.datasets import Dataset
from waystone.studies.plan import DEAL_WIN, SOLVE_COLUMNS, Case, Run
from waystone.support.limits.limit import MAX_SEED
from waystone.support.limits.threads import Mapper
from waystone.support.messages.words import listing, plural

ROWS_AT_ONCE = 400_000
MOVES_A_GAME = 70  # roughly


class Piece(NamedTuple):
    """Some games of one case. It travels to a cluster's workers."""

    block: int  # of deals, which all cases play before the next
    case: int
    setup: Setup
    turns: int
    span: range


class Played(NamedTuple):
    block: int
    case: int
    tables: dict[str, ColumnArrays]  # that of the games has a row a seat
    totals: Totals
    fates: Fates | None


def _play_and_solve(piece: Piece) -> Played:
    chunk, seats = play_chunk(piece.setup, piece.span), range(len(piece.setup.policies))
    games = by_seat(chunk.tables["games"])
    if solved := [hindsight(record, seat, piece.turns) for record in chunk.records for seat in seats]:
        rows = [(own, best, bound, best - own, int(best == bound), turns) for own, best, bound, turns in solved]
        games |= {column.name: list(values) for column, *values in zip(SOLVE_COLUMNS, *rows, strict=True)}
    return Played(piece.block, piece.case, chunk.tables | {"games": games}, chunk.sums.totals, chunk.fates)


def _who_plays(run: Run) -> str:
    lineups = dict.fromkeys(case.labels["policies"] for case in run.cases)
    told = (lineup.replace(", ", " against ") if ", " in lineup else f"{lineup} in every seat" for lineup in lineups)
    counts = listing(dict.fromkeys(case.labels["players"] for case in run.cases), "or")
    return f"There are {counts} players: {'; or '.join(told)}."


def _rules_of_cases(run: Run) -> list[str]:
    meanings, lines = rules_of(run.game.position_type), {}
    for case in run.cases:
        rules = case.setup.layout().house_rules
        told = [f"{text} ({meanings[name].meaning})" for name, text in zip(rules, spelled(rules), strict=True)]
        lines[f"{run.game.title}, “{case.labels['rules']}”: {listing(told or ['the printed rules'])}."] = bool(rules)
    return list(lines) if any(lines.values()) else []


def method_of(run: Run) -> list[str]:
    first, counts = run.cases[0].setup, {case.setup.in_whole_deals(run.games) for case in run.cases}
    games = plural(min(counts), "game") + (" or more" if len(counts) > 1 else "")
    each = f" for each of {len(run.cases)} cases" if len(run.cases) > 1 else ""
    lines = [f"Run “{run.name}”: {games} of {run.game.title}{each}, {first.seating}. {_who_plays(run)}"]
    if run.training_games:
        lines[0] += f" For each case, the expert first trained on for {plural(run.training_games, 'game')}."
    if any(ADVISOR in case.setup.policies for case in run.cases):
        lines.append(f"The advisor has {first.samples} samples a move.")
    if run.turns:
        lines.append("Each seat's best plan gets the cards that the seat drew, in order, and the board to itself.")
    told = {note for case in run.cases for note in rules_notes(case.setup.layout().house_rules)}
    return lines + _rules_of_cases(run) + [note for case in run.cases for note in case.setup.notes if note not in told]


def _pieces(cases: Sequence[tuple[Run, Case]], sums: Sequence[Sums], seed: int) -> Iterator[Piece]:
    """Every case has the same seed, and so the same deals as far as its rules and equipment allow."""
    seed, setups = random.Random(f"study {seed}").randrange(MAX_SEED), []
    for run, case in cases:
        asked = [own.question for own in sums if own.question.uses(run)]
        with_moves = any(question.table == "moves" for question in asked)
        keeps = {"keeps_games": True, "keeps_moves": with_moves, "keeps_records": run.turns > 0}
        keeps["keeps_fates"] = any(question.table == "games" and question.cards_used(run) for question in asked)
        setups.append(replace(case.setup, seed=seed, **keeps))  # type: ignore[arg-type]
    rows_a_deal = sum(it.games_a_deal * (MOVES_A_GAME if it.keeps_moves else len(it.policies)) for it in setups)
    block_deals = max(1, ROWS_AT_ONCE // rows_a_deal)
    for block in range(0, max(run.games for run, _ in cases), block_deals):
        for number, ((run, _), setup) in enumerate(zip(cases, setups, strict=True)):
            end = min((block + block_deals) * setup.games_a_deal, setup.in_whole_deals(run.games))
            for span in cut_up(setup, range(block * setup.games_a_deal, end)):
                yield Piece(block, number, setup, run.turns, span)


def _frames(tables: dict[str, ColumnArrays], case: Case, repeats: bool) -> dict[str, Any]:
    frames = {kind: pd.DataFrame(table).assign(**case.labels) for kind, table in tables.items()}
    for frame in frames.values():
        frame[DEAL] = 0 if repeats else (frame["game"] - 1) // case.setup.games_a_deal
    frames["games"][DEAL_WIN.name] = frames["games"].groupby([DEAL, "policy"])["win"].transform("mean")
    return frames


def play_runs(
    cases: Sequence[tuple[Run, Case]], sums: Sequence[Sums], seed: int, mapper: Mapper, advance: Callable[[int], None]
) -> None:
    played = mapper(_play_and_solve, _pieces(cases, sums, seed))
    for _, block in itertools.groupby(played, lambda piece: piece.block):
        for number, pieces in itertools.groupby(block, lambda piece: piece.case):
            run, case = cases[number]
            asking, gathered = [own for own in sums if own.question.uses(run)], []
            for piece in pieces:
                gathered.append(piece)
                advance(int(piece.totals.endings.sum()))
            repeats = is_one_deal(case.setup, functools.reduce(operator.add, (piece.totals for piece in gathered)))
            for piece in gathered if not (repeats and gathered[0].block) else ():  # a later block would add nothing
                frames = _frames(piece.tables, case, repeats)
                for own in asking:
                    rows = frames[own.question.table]
                    if wanted := own.question.cards_used(run):
                        moves = piece.tables["moves"] if own.question.table == "moves" else None
                        rows = by_card(rows, moves, piece.fates, case.setup, wanted)
                    own.gather(rows)
                    own.notes |= dict.fromkeys((*case.setup.notes, REPEATED) if repeats else case.setup.notes)
        for own in sums:
            own.add_up()


def read_data(datasets: Sequence[Dataset], sums: Sequence[Sums]) -> None:
    """The deals are numbered in the order of their hashes, so that no order of the rows can pair or part any."""
    deals = {deal for dataset in datasets for deal in dataset.deals}
    shuffled = sorted(deals, key=lambda deal: hashlib.sha256(deal.encode()).digest())
    numbers = {deal: number for number, deal in enumerate(shuffled)}
    for dataset in datasets:
        rows = pd.DataFrame(dataset.columns).assign(**{DEAL: [numbers[deal] for deal in dataset.deals]})
        for own in (own for own in sums if own.question.uses(dataset)):
            own.gather(rows)
            own.notes |= dict.fromkeys(dataset.notes)
