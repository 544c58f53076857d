"""What the heuristic's features are worth. The numbers are in heuristic.toml."""

from waystone.jit.structs import Struct


class Weights(Struct):
    # The turns that are left, by the pile and by the race to the goal area, and how they weigh
    pile_pace: float
    race_base: float
    race_pace: float
    haste: float
    reach: float
    # A figure's step, in points
    step_on_end: float
    step_clover: float
    step_stone: float
    step_big: float
    step_before_stone: float
    step_before_clover: float
    step_before_points: float
    step_flat: float
    # Playing on a row
    play: float
    play_step: float
    play_step_late: float
    play_follow: float
    play_skipped: float
    play_skipped_early: float
    play_lost: float
    play_big_waste: float
    # Opening a row, and with which figure
    open_turns: float
    open_follow: float
    open_tiles: float
    open_distance: float
    open_skipped: float
    open_out: float
    big_threshold: float
    big_out: float
    big_distance: float
    # What speaks against a discard
    keep: float
    keep_close: float
    keep_skipped: float
    keep_unopened: float
    keep_unopened_close: float
    gift: float
    # Which figure gets a bonus
    bonus_height: float
    bonus_held: float
    bonus_room: float
    # Drawing a discard
    draw: float
    draw_late: float
    draw_follow: float
    draw_distance: float
    draw_unopened: float
    draw_unopened_late: float
