"""What `solve` and `endgame` both take."""

from typing import Annotated

from pydantic import Field

from waystone.support.declaring.command import Flag

DEFAULT_SECONDS = 30
MAX_TOP = 10_000
Top = Annotated[
    int, Field(ge=0, le=MAX_TOP, description="Also give the K best first moves that really differ."), Flag("K")
]
