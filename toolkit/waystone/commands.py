"""The table of commands, in the order of the help page. A command's module is loaded only when it is needed."""

import functools
import importlib
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from waystone.support.declaring.command import Command


class Entry(NamedTuple):
    place: str  # of its function, as module:name
    help: str
    is_for_players: bool = True  # else it speaks English, whatever the language


COMMANDS = {
    "play": Entry("playing.sitting_down:play", "Play against the engine, or try puzzles."),
    "follow": Entry("playing.sitting_down:follow", "Follow a game at a real table, with advice on your turns."),
    "serve": Entry("web.serving:serve", "Set up, analyse, play and review on a board in your browser."),
    "demo": Entry("studies.demo:demo", "Solve a bundled position of each game and write a small report.", False),
    "new": Entry("simulation.dealing:new", "Deal a game and print its position, with each key explained."),
    "check": Entry("positions.questions:check", "Check a position against the rules."),
    "show": Entry("positions.showing:show", "Draw a position."),
    "moves": Entry("positions.questions:moves", "List the distinct legal moves."),
    "apply": Entry("positions.applying:apply", "Play moves and print the position after them."),
    "score": Entry("positions.questions:score", "Score a position as it stands, item by item."),
    "perft": Entry("solving.perft:perft", "Count the sequences of exactly DEPTH distinct moves."),
    "solve": Entry("solving.solve:solve", "Find and prove the best plan."),
    "endgame": Entry("solving.endgames.endgame:endgame", "Find best play against best replies, with all cards known."),
    "advise": Entry("advice.advise:advise", "Rank the moves by their chance of winning."),
    "review": Entry("reviews.review:review", "Judge each move of a game, or the players of many games."),
    "puzzle": Entry("puzzles.puzzle:puzzle", "Compose puzzles with exactly one best first move."),
    "refine": Entry("puzzles.refining.refine:refine", "Edit a puzzle as little as leaves it one solution."),
    "booklet": Entry(
        "puzzles.printing.booklet:booklet", "Check and grade puzzles, and print them with their solutions."
    ),
    "simulate": Entry("simulation.simulate:simulate", "Play many games and sum them up.", False),
    "stats": Entry(
        "studies.decks.stats:stats", "Give a deck's or a position's statistics, and the cards' worth.", False
    ),
    "report": Entry("studies.runner:report", "Run a study file and write its report.", False),
    "train": Entry("training.train:train", "Learn an evaluator, for the policy expert:FILE.", False),
    "deck": Entry("positions.equipment:write_equipment", "Write the cards or the board that games have shown.", False),
    "batch": Entry("batches.run:batch", "Run many commands, and finish an interrupted run."),
    "engine": Entry("cli.engine:engine", "Answer each line of JSON with a move, as an outside player does.", False),
}


@functools.cache
def command_named(name: str) -> "Command":
    module, _, function = COMMANDS[name].place.partition(":")
    return getattr(importlib.import_module(f"waystone.{module}"), function).command
