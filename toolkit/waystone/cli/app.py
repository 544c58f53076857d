"""The commands, in the order of the help page."""

from typing import Annotated

import typer

import waystone
from waystone.cli import console, positions, searches, studies

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def _print_version(asked: bool) -> None:
    if asked:
        console.say(f"waystone {waystone.__version__}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """A solver and analysis toolkit for the Labyrinth card game and Keltis.

    Example: waystone demo
    """


for command in (
    studies.demo,
    positions.new,
    positions.check,
    positions.show,
    positions.moves,
    positions.apply,
    positions.score,
    positions.perft,
    searches.solve,
    searches.endgame,
    searches.advise,
    searches.review,
    searches.puzzle,
    studies.simulate,
    studies.stats,
    studies.report,
    studies.batch,
):
    app.command()(command)
