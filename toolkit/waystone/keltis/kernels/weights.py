"""What the heuristic's features are worth. analyses/fit_keltis_heuristic.py fits these numbers and prints them."""

from waystone.core.compiled.structs import Struct


class Weights(Struct):
    # The turns that are left, by the pile and by the race to the goal area, and how they weigh
    pile_pace: float = 1.22
    race_base: float = 1.74
    race_pace: float = 3.07
    haste: float = 1.62
    reach: float = 1.64
    # A figure's step, in points
    step_on_end: float = 9.38
    step_clover: float = 5.73
    step_stone: float = 11.76
    step_big: float = 7.36
    step_before_stone: float = 2.99
    step_before_clover: float = 2.73
    step_before_points: float = 1.08
    step_flat: float = 0.72
    # Playing on a row
    play: float = 0.42
    play_step: float = 0.53
    play_step_late: float = 0.87
    play_follow: float = 3.65
    play_skipped: float = 0.82
    play_skipped_early: float = 0.37
    play_lost: float = 3.6
    play_big_waste: float = 1.74
    # Opening a row, and with which figure
    open_turns: float = 0.68
    open_follow: float = 0.8
    open_tiles: float = 0.16
    open_distance: float = 0.09
    open_skipped: float = 0.34
    open_out: float = 0.15
    big_threshold: float = 2.0
    big_out: float = 0.47
    big_distance: float = 0.35
    # What speaks against a discard
    keep: float = 3.84
    keep_close: float = 0.6
    keep_skipped: float = 0.09
    keep_unopened: float = 0.22
    keep_unopened_close: float = 4.0
    gift: float = 0.7
    # Which figure gets a bonus
    bonus_height: float = 0.41
    bonus_held: float = 1.1
    bonus_room: float = 0.52
    # Drawing a discard
    draw: float = 3.35
    draw_late: float = 4.2
    draw_follow: float = 0.65
    draw_distance: float = 0.98
    draw_unopened: float = 0.71
    draw_unopened_late: float = 2.84
