"""What the compiled games of every kind share: who sits where, chance, the rows' common columns, and the totals."""

from typing import Annotated

from waystone.games.compiled.columns import MAX_SEATS, WHOLE_WIN, Column
from waystone.games.compiled.course import Course, Story, close_course
from waystone.games.compiled.network.model import Forecast, Network
from waystone.games.compiled.random_numbers import Rng, reseed
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct, assign

OUTSIDE = -1  # in place of a policy's number: the seat gets its moves from Python
SHUFFLE_STREAM, PLAYERS_STREAM = range(2)
GAME = Column("the game's number", phrase="game {}")


class GameRow(Struct):
    game: Annotated[int, GAME]
    moves: Annotated[int, Column("how many moves it had", noun="number of moves", phrase="{} move(s)")]
    ending: Annotated[int, Column("how it ended", phrase="the {} ending")]
    story: Story


class Outcome(Struct):
    """A game's SeatRow starts with this, and then has `points`: a struct of the items that add up to the score."""

    score: Annotated[int, Column("the seat's final score")]
    win: Annotated[int, Column("its share of the win, from 0 to 1", parts=WHOLE_WIN, words=("losers", "winners"))]
    lead: Annotated[int, Column("its final score less the best opponent's", noun="final lead")]


HEAD_START = Column("the points of the house rule head_start")


class MoveStart(Struct):
    """A game's MoveRow starts with this."""

    game: Annotated[int, GAME]
    move: Annotated[int, Column("the move's number in that game", noun="move number", phrase="move {}")]
    seat: Annotated[int, Column("who moved", phrase="seat {}")]
    pile: Annotated[int, Column("face-down cards before the move", noun="size of the pile", phrase="a pile of {}")]
    score_before: Annotated[
        int, Column("the mover's score before the move", noun="score so far", phrase="a score of {}")
    ]
    gain: Annotated[int, Column("what the move added to that")]
    lead_before: Annotated[
        int, Column("that score less the best opponent's", noun="lead so far", phrase="a lead of {}")
    ]


class Match(Struct):
    seed: int
    players: int
    order_count: int  # these four are a Seating's
    orders: Ints
    games_a_deal: int
    passes_hands: int
    lineup: Annotated[Ints, MAX_SEATS]  # the policies' numbers, in the order in which they were given
    watches: int  # whether any of them has a network, and so learns from the others' moves
    networks: list[Network]
    network_of: Annotated[Ints, MAX_SEATS]  # by place in the line-up
    head_start: Annotated[Ints, MAX_SEATS]  # by seat. A game's state counts it with other points.

    index: int  # of the game in hand
    place: Annotated[Ints, MAX_SEATS]  # by seat: whose place in the line-up it is, in this game
    moves: int
    shuffle: Rng  # apart from the players' generators, so that dealing late or early gives the same cards
    rng: Rng
    scores: Annotated[Ints, MAX_SEATS]
    shares: Annotated[Ints, MAX_SEATS]  # of the win
    outcome: Outcome  # scratch
    course: Course

    keeps_games: int
    keeps_moves: int
    keeps_fates: int  # of the cards and pieces, in the game's own struct. It needs `keeps_games`.
    games_kept: int
    moves_kept: int
    game_rows: list[GameRow]
    logged: int
    log: Ints  # this game's moves as its kernels spell them, if `keeps_moves`

    lowest_score: int  # the rest are the arrays of a Totals
    score_count: int
    endings: Ints
    lengths: Ints
    wins: Ints
    points: Ints
    squares: Ints
    score_counts: Ints
    gaps: Ints


class Samples(Struct):
    """Candidate moves to look ahead from, and what comes of them for the player who makes them."""

    count: int
    rounds: int  # of that player's turns; with 0, the evaluator judges the moves at once
    redraws: int  # whether the pile's known top card is changed for any unseen one, with all else left as it is
    keeps_endings: int  # whether the game's `endings` say where those rounds lead, in place of forecasts
    starts: Ints  # where each candidate's spelling starts in `moves`, and the last ends
    moves: Ints
    forecasts: list[Forecast]  # by sample, then candidate


@inline
def give(samples: Samples, candidate: int, given: Ints) -> int:
    """Copy a candidate's spelling. Gives its length."""
    start, end = samples.starts[candidate], samples.starts[candidate + 1]
    for index in range(start, end):
        given[index - start] = samples.moves[index]
    return end - start


@inline
def start_game(match: Match, index: int) -> None:
    match.index, match.moves, match.logged, match.course.rounds = index, 0, 0, 0
    first = index % match.order_count * match.players if match.order_count > 1 else 0
    for seat in range(match.players):
        match.place[seat] = match.orders[first + seat]
    reseed(match.shuffle, match.seed, index // match.games_a_deal if match.games_a_deal > 1 else index, SHUFFLE_STREAM)
    reseed(match.rng, match.seed, index, PLAYERS_STREAM)


@inline
def hands_passed(match: Match) -> int:
    """By how many seats the dealt hands go round the table, before this game starts."""
    return match.index % match.players if match.passes_hands else 0


@inline
def policy_at(match: Match, seat: int) -> int:
    return match.lineup[match.place[seat]]


@inline
def network_at(match: Match, seat: int) -> Network:
    return match.networks[match.network_of[match.place[seat]]]


@inline
def seat_row_index(match: Match, seat: int) -> int:
    """Where a seat of the game in hand has its row. If games are not kept, each uses the first rows again."""
    return match.games_kept * match.players + seat


@inline
def log(match: Match, word: int) -> None:
    if match.keeps_moves:
        match.log[match.logged] = word
        match.logged += 1


@inline
def start_move_row(match: Match, row: MoveStart, seat: int, pile: int, before: int, after: int, lead: int) -> None:
    row.game, row.move, row.seat = match.index + 1, match.moves + 1, seat + 1
    row.pile, row.score_before, row.gain, row.lead_before = pile, before, after - before, lead
    match.moves_kept += 1


@inline
def write_outcome(match: Match, seat: int, outcome: Outcome) -> None:
    """Record the seat's outcome from `match.scores`. A lone player wins, and leads by their score."""
    score, level = match.scores[seat], 0
    best_other = match.lowest_score if match.players > 1 else 0
    for other in range(match.players):
        best_other = max(best_other, match.scores[other] if other != seat else match.lowest_score)
        level += match.scores[other] == score
    lead = score - best_other
    outcome.score, outcome.lead = score, lead
    outcome.win = WHOLE_WIN // level if lead == 0 else WHOLE_WIN * (lead > 0 or match.players == 1)


@helper
def write_result(match: Match, seat: int, forecast: Forecast) -> None:
    """The same, as a forecast that is certain."""
    write_outcome(match, seat, match.outcome)
    forecast.win, forecast.lead = match.outcome.win / WHOLE_WIN, match.outcome.lead


@inline
def close_seat(match: Match, seat: int, outcome: Outcome, points: tuple[Ints, int]) -> None:
    """Fill in a seat's outcome, and add it and the `words_of` its points to the totals."""
    write_outcome(match, seat, outcome)
    cell, (items, count) = match.place[seat] * match.players + seat, points
    match.wins[cell] += outcome.win
    match.shares[seat] = outcome.win
    match.score_counts[cell * match.score_count + outcome.score - match.lowest_score] += 1
    for item in range(count):
        match.points[cell * count + item] += items[item]
        match.squares[cell * count + item] += items[item] * items[item]


@inline
def _add_gaps(match: Match, one: int, other: int, win: int, score: int) -> None:
    cell = 2 * (one * 2 * match.players + other)
    match.gaps[cell] += win * win
    match.gaps[cell + 1] += score * score


@inline
def close_game(match: Match, ending: int) -> None:
    """Finish the game's row. Call it after `close_seat` for every seat."""
    for seat in range(1, match.players):
        for other in range(seat):
            win, score = match.shares[seat] - match.shares[other], match.scores[seat] - match.scores[other]
            places = match.place[seat], match.place[other]
            _add_gaps(match, min(places), max(places), win, score)
            _add_gaps(match, match.players + other, match.players + seat, win, score)
    match.endings[ending] += 1
    match.lengths[match.moves] += 1
    close_course(match.course, match.players, match.scores)
    if match.keeps_games:
        row = match.game_rows[match.games_kept]
        row.game, row.moves, row.ending = match.index + 1, match.moves, ending
        assign(row.story, match.course.story)
        match.games_kept += 1
