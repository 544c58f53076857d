"""Advice and reviews in words."""

import os
from typing import Any

from waystone.advice.advise import Advice, Candidate
from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.reviews.grades import DECIDED
from waystone.reviews.many_games import Careers
from waystone.reviews.players import Career
from waystone.reviews.result import Judgement, Review
from waystone.support.messages.layout import table, with_assumptions, wrapped
from waystone.support.messages.remedies import IN_A_FILE, Remedies, all_reworded
from waystone.support.messages.words import listing, plural
from waystone.support.statistics.intervals import with_interval

MOST_EXPLAINED = 5  # of a review's errors


def marked_board(position: Position, move: Move | None = None, seat: int | None = None) -> str:
    display = game_of(position).display()
    return display.position_text(position, move, seat) if display else str(position)


def candidate_lines(label: str, candidate: Candidate[Any]) -> list[str]:
    win = with_interval(candidate.win, candidate.win_interval, ".1%")
    lead = with_interval(candidate.lead, candidate.lead_interval, "+.1f")
    lines = [f"{label:>3} {candidate.move}", f"    chance to win {win}, lead {lead}"]
    reply = [str(candidate.outlook.reply)] if candidate.outlook and candidate.outlook.reply else []
    return lines + wrapped(map(" ".join, (candidate.reasons, [*candidate.compared, *reply])), "    ")


def verdict(result: Advice[Any]) -> str:
    best = result.moves[0].win
    if result.position.is_won_by(result.moves[0].move):
        return "The top move wins the game on the spot."
    if result.too_close > 1 and result.method != "endgame" and not DECIDED / 5 < best < 1 - DECIDED / 5:
        return f"The game is as good as {'won' if best > 0.5 else 'lost'}. Equal chances are ranked by the lead."
    if result.too_close > 1:
        return f"The best {result.too_close} of all legal moves are too close to call."
    return "The top move is clearly the best."


def advice_text(result: Advice[Any]) -> str:
    if not result.moves:
        return f"There is no move: {result.position.ending}."
    ahead = f"looking {plural(result.rounds, 'round')} ahead" if result.rounds else "playing to the end"
    method = {
        "playouts": f"{ahead} against {result.opponents} opponents",
        "sampled endgames": "by exact search of sampled hands",
        "endgame": "by exact search",
    }[result.method]
    lines = [marked_board(result.position, result.moves[0].move), ""]
    lines += wrapped([f"Best moves for player {result.position.to_move}, {method}:"])
    for rank, candidate in enumerate(result.shown(), 1):
        lines += ["", *candidate_lines(f"{rank}.", candidate)]
    if result.threats:
        lines += ["", "Watch out:", *wrapped(result.threats, "  - ")]
    lines += ["", *wrapped([verdict(result), result.intervals_cover])]
    outlook = result.moves[0].outlook
    playouts = f", and {plural(outlook.playouts, 'playout')} to the end" if outlook else ""
    lines.append(
        f"Up to {plural(result.samples, 'sample')} a move{playouts}. Seed {result.seed}, {result.seconds:.1f} s."
    )
    return with_assumptions(lines, result.assumed)


def short_advice(result: Advice[Any]) -> str:
    """For a prompt: the moves by number, and the reasons of the best."""
    rows = [
        (number, it.move, with_interval(it.win, it.win_interval, ".0%"), f"{it.lead:+z.1f}")
        for number, it in enumerate(result.shown(), 1)
    ]
    lines = [table([("", "advice", "chance", "lead"), *rows]), *wrapped([" ".join(result.moves[0].reasons)], "  ")]
    return "\n".join([*lines, *wrapped(result.threats, "  ! ")])


def _error(move: Judgement) -> list[str]:
    return [
        *wrapped([f"Move {move.number}, player {move.player}. {move.headline()}"]),
        f"  Played: {move.move}",
        *wrapped([" ".join(move.reasons)], "    "),
        f"  Better: {move.best}",
        *wrapped([" ".join(move.best_reasons)], "    "),
        *wrapped([" ".join(move.explanation())], "  Why:    "),
        "",
    ]


def review_text(result: Review, *, tells_unjudged: bool = True, remedies: Remedies = IN_A_FILE) -> str:
    errors = result.errors()
    lines = [*wrapped(player.summary() for player in result.players), ""]
    lines += [line for move in errors[:MOST_EXPLAINED] for line in _error(move)]
    if rest := sorted(errors[MOST_EXPLAINED:], key=lambda move: move.number):
        rows = [(m.number, m.player, m.grade, f"{m.loss:.1%}", f"{m.points_loss:.1f}", m.best) for m in rest]
        lines += ["The other errors:", table([("move", "player", "grade", "loss", "points", "better"), *rows]), ""]
    notes = result.findings()[len(result.players) :]
    if tells_unjudged and (unknown := len(result.unjudged) - len(result.out_of_time)):
        notes.append(f"{plural(unknown, 'move')} not judged, as the record does not give the player's hand.")
    if late := result.out_of_time:
        notes.append(f"It stopped before move {late[0]}: {plural(len(late), 'move')} not judged.")
    if rough := sum(move.provisional for move in result.moves):
        notes.append(f"The review stopped early, and left the grades of {plural(rough, 'move')} provisional.")
    if result.reused:
        notes.append(f"The record's saved review had {plural(result.reused, 'move')} already.")
    lines += wrapped([*notes, result.grading, result.intervals_cover])
    ending = f"Seed {result.seed}, against {result.opponents} opponents, {result.seconds:.1f} s."
    return with_assumptions([*lines, ending], all_reworded(result.assumed, remedies))


def _career(career: Career) -> list[str]:
    lines = wrapped([" ".join(career.summary())])
    rows = [
        (
            habit.kind,
            with_interval(habit.loss, habit.loss_interval or (habit.loss, habit.loss), ".1%"),
            habit.moves,
            f"move {habit.number} of {os.path.basename(habit.record)}",
        )
        for habit in career.habits
    ]
    return [*lines, *([table([("costliest habits", "lost a game", "moves", "the worst"), *rows])] if rows else []), ""]


def careers_text(result: Careers) -> str:
    lines = [line for career in result.by_name.values() for line in _career(career)]
    if result.scale:
        rates = listing(f"{policy} {rate:.2%}" for policy, rate in result.scale.items())
        lines += wrapped([f"In an even game, the built-in players lose: {rates}."])
    lines += wrapped(result.skipped, "Left out: ")
    lines.append(f"{plural(len(result.records), 'game')}, seed {result.seed}, {result.seconds:.1f} s.")
    return with_assumptions(lines, all_reworded(result.assumed, IN_A_FILE))
