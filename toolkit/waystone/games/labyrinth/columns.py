"""What simulated games of Labyrinth record, in the order in which the kernels write it."""

from waystone.contract.policies import Column, Columns

COLUMNS = Columns(
    endings=("cards", "closed"),
    points=("won_singly", "won_together", "won_before"),
    seat=(
        Column("won_singly", "cards won one at a time"),
        Column("won_together", "cards won two or more at a time"),
        Column("won_before", "cards already won in the starting position"),
        Column("takes", "turns that won a card"),
        Column("best_take", "the most cards won in one turn"),
    ),
    move=(
        Column("openings", "open sides of the laid card"),
        Column("corridors", "corridors on the laid card"),
        Column("partners", "maze cards that share a treasure with it"),
        Column("matches", "of those, the ones that a path reaches"),
        Column("maze_size", "cards in the maze before the move"),
        Column("exits", "corridor ends that open onto an empty cell, after the move"),
    ),
)
