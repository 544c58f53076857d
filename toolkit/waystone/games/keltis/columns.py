"""What simulated games of Keltis record, in the order in which the kernels write it."""

from waystone.contract.policies import Column, Columns
from waystone.games.keltis.cards import COLOURS

_NAMES = tuple(map(str, COLOURS))

COLUMNS = Columns(
    endings=("pile", "goal", "stalled"),
    points=("small_points", "big_points", "tile_points", "stone_points"),
    seat=(
        Column("small_points", "points from the small figures"),
        Column("big_points", "points from the big figure, doubled"),
        Column("tile_points", "points from tiles"),
        Column("stone_points", "points from wishing stones"),
        Column("stones", "wishing stones collected"),
        Column("figures", "figures on the board"),
        Column("big_step", "the big figure's step, or 0"),
        Column("big_colour", "the big figure's path", ("none", *_NAMES)),
    ),
    move=(
        Column("action", "what was done with the card; to open is to start a row", ("discard", "play", "open")),
        Column("colour", "the card's colour", _NAMES),
        Column("value", "the card's value"),
        Column("gap", "the card's distance from its row's last value, or for a new row from 0 or 10"),
        Column("in_hand", "cards of that colour in the hand, this one included"),
        Column("figure", "whether that path has the big figure after the move", ("small", "big")),
        Column("bonuses", "bonuses used"),
        Column("draw", "where the card was drawn", (*_NAMES, "pile", "none")),
        Column("step", "the step of that path's figure after the move"),
        Column("path_points", "what that path's figure scores at the end"),
    ),
)
