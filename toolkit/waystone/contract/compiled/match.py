"""What the compiled games of every kind share: who sits where, chance, and the totals."""

from typing import Annotated

from waystone.contract.policies import MAX_MOVES
from waystone.jit.chance import Dice, reseed
from waystone.jit.compiling import helper, inline
from waystone.jit.structs import Ints, Struct

SEATS, ITEMS = 6, 8
POINT_ITEMS = 4  # the first items, among which are those that add up to the score
WHOLE_WIN = 60  # every shared win is a whole number of sixtieths
LOWEST_SCORE, SCORE_RANGE = -64, 2048
GAME_WIDTH, SEAT_WIDTH = 2, 3 + ITEMS  # a game's row: moves, ending, then each seat's score, win, lead and items
MOVE_WIDTH = 16  # a move's row: game, move, seat, pile, score before, gain, then the game's own columns


class Tally(Struct):
    """Whole numbers only, so that the sums do not depend on how games are shared out."""

    wins: int
    items: Annotated[Ints, ITEMS]
    squares: Annotated[Ints, ITEMS]
    scores: Annotated[Ints, SCORE_RANGE]


class Match(Struct):
    seed: int
    players: int
    rotate: int
    lineup: Annotated[Ints, SEATS]  # the policies in the order in which they were given
    policy: Annotated[Ints, SEATS]  # by seat, in this game
    index: int
    shift: int
    moves: int
    deck: Dice  # apart from the players' dice, so that dealing late or early gives the same cards
    dice: Dice
    scores: Annotated[Ints, SEATS]
    items: Annotated[Ints, SEATS, ITEMS]
    keeps_games: int
    keeps_moves: int
    games_kept: int
    moves_kept: int
    logged: int
    game_rows: Ints
    move_rows: Ints
    log: Ints  # the moves as the game's kernels spell them, if `keeps_moves`
    endings: Annotated[Ints, 4]
    lengths: Annotated[Ints, MAX_MOVES + 1]
    tallies: Annotated[list[Tally], SEATS * SEATS]  # by place in the lineup, then seat


class Samples(Struct):
    """Candidate moves to play out, and the outcomes for the player who makes them."""

    count: int
    starts: Ints  # where each candidate's spelling starts in `moves`, and the last ends
    moves: Ints
    outcomes: Ints  # by sample, then candidate: win, lead


@inline
def start_game(match: Match, index: int) -> None:
    match.index, match.moves, match.logged = index, 0, 0
    match.shift = index % match.players if match.rotate else 0
    for place in range(match.players):
        seat = place + match.shift
        match.policy[seat - match.players if seat >= match.players else seat] = match.lineup[place]
    reseed(match.deck, match.seed, index, 0)
    reseed(match.dice, match.seed, index, 1)


@inline
def log(match: Match, word: int) -> None:
    if match.keeps_moves:
        match.log[match.logged] = word
        match.logged += 1


@inline
def new_move_row(match: Match, seat: int, pile: int, before: int, gain: int) -> int:
    """Gives the index at which the game's own columns start."""
    rows, at = match.move_rows, match.moves_kept * MOVE_WIDTH
    rows[at], rows[at + 1], rows[at + 2] = match.index + 1, match.moves + 1, seat + 1
    rows[at + 3], rows[at + 4], rows[at + 5] = pile, before, gain
    match.moves_kept += 1
    return at + 6


@inline
def outcome(match: Match, seat: int) -> tuple[int, int]:
    """A seat's share of the win, and its lead."""
    best_other, level = LOWEST_SCORE if match.players > 1 else 0, 0
    for other in range(match.players):
        best_other = max(best_other, match.scores[other] if other != seat else LOWEST_SCORE)
        level += match.scores[other] == match.scores[seat]
    lead = match.scores[seat] - best_other
    return WHOLE_WIN // level if lead == 0 else WHOLE_WIN * (lead > 0 or match.players == 1), lead


@helper
def close_game(match: Match, ending: int) -> None:
    """Book the game whose `scores` and `items` are filled in."""
    match.endings[ending] += 1
    match.lengths[match.moves] += 1
    at = match.games_kept * (GAME_WIDTH + match.players * SEAT_WIDTH)
    if match.keeps_games:
        match.game_rows[at], match.game_rows[at + 1] = match.moves, ending
        match.games_kept += 1
    for seat in range(match.players):
        win, lead = outcome(match, seat)
        tally = match.tallies[(seat - match.shift + (match.players if seat < match.shift else 0)) * SEATS + seat]
        tally.wins += win
        tally.scores[match.scores[seat] - LOWEST_SCORE] += 1
        for item in range(POINT_ITEMS):
            tally.items[item] += match.items[seat][item]
            tally.squares[item] += match.items[seat][item] * match.items[seat][item]
        if match.keeps_games:
            row = at + GAME_WIDTH + seat * SEAT_WIDTH
            match.game_rows[row], match.game_rows[row + 1], match.game_rows[row + 2] = match.scores[seat], win, lead
            for item in range(ITEMS):
                match.game_rows[row + 3 + item] = match.items[seat][item]


@inline
def keep_outcome(match: Match, samples: Samples, index: int, seat: int) -> None:
    samples.outcomes[2 * index], samples.outcomes[2 * index + 1] = outcome(match, seat)
