"""What the heuristic's features are worth. analyses/fit_keltis_heuristic.py fits these numbers and prints them."""

from waystone.jit.structs import Struct


class Weights(Struct):
    # The turns that are left, by the pile and by the race to the goal area, and how they weigh
    pile_pace: float = 1.18
    race_base: float = 1.09
    race_pace: float = 4.27
    haste: float = 1.39
    reach: float = 1.42
    # A figure's step, in points
    step_on_end: float = 10.13
    step_clover: float = 5.54
    step_stone: float = 11.57
    step_big: float = 7.26
    step_before_stone: float = 2.80
    step_before_clover: float = 2.72
    step_before_points: float = 1.23
    step_flat: float = 0.95
    # Playing on a row
    play: float = 0.59
    play_step: float = 1.42
    play_step_late: float = 1.98
    play_follow: float = 8.88
    play_skipped: float = 1.66
    play_skipped_early: float = 1.35
    play_lost: float = 8.49
    play_big_waste: float = 1.87
    # Opening a row, and with which figure
    open_turns: float = 0.70
    open_follow: float = 1.68
    open_tiles: float = 0.58
    open_distance: float = 0.17
    open_skipped: float = 0.61
    open_out: float = 0.35
    big_threshold: float = 1.67
    big_out: float = 0.58
    big_distance: float = 0.46
    # What speaks against a discard
    keep: float = 8.60
    keep_close: float = 0.56
    keep_skipped: float = 0.75
    keep_unopened: float = 1.39
    keep_unopened_close: float = 7.50
    gift: float = 1.00
    # Which figure gets a bonus
    bonus_height: float = 0.36
    bonus_held: float = 0.87
    bonus_room: float = 0.63
    # Drawing a discard
    draw: float = 3.21
    draw_late: float = 5.66
    draw_follow: float = 0.65
    draw_distance: float = 0.98
    draw_unopened: float = 0.66
    draw_unopened_late: float = 2.89
