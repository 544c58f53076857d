"""The list of commands, in the order of the help page. `batch` runs these, and so is declared in `batches`."""

from waystone.commands.dealing import deck, new
from waystone.commands.positions import apply, check, moves, perft, score, show
from waystone.commands.puzzles import booklet, puzzle
from waystone.commands.reviews import review
from waystone.commands.searches import advise, endgame, solve
from waystone.commands.studies import demo, report, simulate, stats
from waystone.commands.training import train

COMMANDS = {
    command.name: command
    for command in (
        *(demo, new),
        *(check, show, moves, apply, score, perft),
        *(solve, endgame, advise, review, puzzle, booklet),
        *(simulate, stats, report, train, deck),
    )
}
