"""What several of the searching commands take."""

from typing import Annotated

from pydantic import Field

from waystone.games.base.position_files import MAX_TURNS
from waystone.support.declaring.command import Flag

DEFAULT_SECONDS = 30
MAX_TOP = 10_000
Top = Annotated[
    int, Field(ge=0, le=MAX_TOP, description="Also give the K best first moves that really differ."), Flag("K")
]
Turns = Annotated[
    int | None,
    Field(ge=1, le=MAX_TURNS),
    Field(description="How many turns. Default: the file's, or 1 in Labyrinth and the hand's size in Keltis."),
]
