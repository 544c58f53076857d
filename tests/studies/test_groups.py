"""Studies by card, by expression and by run; heat maps and scatter plots; and sweeps over commands."""

import numpy as np
import pytest

import waystone
from helpers import played_game


def table_of(figure, game="keltis", games=60, **run):
    return waystone.report({"seed": 1, "simulate": {"game": game, "games": games, **run}, "figure": figure}).tables[0]


def of_rows(rows, **figure):
    return waystone.report({"batch": {"results": rows}, "figure": figure}).tables[0]


@pytest.mark.parametrize(
    ("game", "column", "count"), [("keltis", "card", 55), ("labyrinth", "card", 50), ("labyrinth", "treasure", 25)]
)
@pytest.mark.parametrize("table", ["games", "moves"])
def test_every_card_is_a_group(game, column, count, table):
    found = table_of({"table": table, "measure": "win", "group_by": column}, game, 300)
    assert len(found.points) == count and found.x_label.startswith(column)


def test_a_cards_rows_are_those_that_play_it():
    by_card = table_of({"table": "moves", "measure": "gain", "group_by": "card", "where": "card in [red3, blue10]"})
    by_parts = table_of({"table": "moves", "measure": "gain", "group_by": ["value", "colour"]})
    means = {f"{point.series}{point.x}": point.y for point in by_parts.points}
    assert {point.x: point.y for point in by_card.points} == {card: means[card] for card in ("red3", "blue10")}


def test_a_games_cards_are_those_of_the_opening_hand():
    start = played_game("labyrinth", 1, "greedy").at(40)
    found = table_of({"measure": "seat", "group_by": "treasure", "where": "seat == 2"}, "labyrinth", **{"from": start})
    assert {point.x for point in found.points} == {name for card in start.players[1].hand for name in card.treasures}


def test_an_expression_groups_as_its_condition_selects():
    moves = {"table": "moves", "measure": "win"}
    grouped = table_of(moves | {"group_by": "lead_before > 0", "finding": "{{ at(true).value - at('yes').value }}"})
    (ahead,) = table_of(moves | {"where": "lead_before > 0"}).points
    assert [point.x for point in grouped.points] == ["no", "yes"] and grouped.points[1].y == ahead.y
    assert grouped.finding == "0"
    assert len(table_of(moves | {"group_by": "colour in [red, blue]"}).points) == 2
    assert {
        it.x for it in table_of(moves | {"group_by": "abs(value - 5)", "bin": {"abs(value - 5)": 1}}).points
    } == set(range(6))


@pytest.mark.parametrize(
    ("figure", "words"),
    [
        ({"show": "distribution", "group_by": "win"}, "the score for winners lies from"),
        (
            {"table": "moves", "measure": "win", "group_by": "lead_before > 0"},
            "for the moves in which the lead so far is over 0",
        ),
        ({"table": "moves", "measure": "gain == 0"}, "The share of moves in which the gain is 0 is"),
        ({"measure": "score - tile_points"}, "The mean of the score less the score from tiles is"),
        ({"measure": "stones", "group_by": "hand_longest"}, "The mean number of stones for 3 of a colour is"),
    ],
)
def test_a_plain_finding_reads_as_words(figure, words):
    found = table_of(figure)
    assert words in found.finding and not set("_=<>") & set(found.finding + found.title)


@pytest.mark.parametrize("chart", ["heatmap", "Heat map"])
def test_a_heat_map_has_a_cell_for_each_pair(chart):
    figure = {"table": "moves", "measure": "gain", "group_by": ["value", "colour"], "chart": chart}
    report = waystone.report({"simulate": {"game": "keltis", "games": 100}, "figure": figure})
    assert report.figure().axes[0].images[0].get_array().shape == (5, 11)


def test_a_scatter_plot_has_the_rows_and_their_line():
    x = np.random.default_rng(1).normal(size=200)
    y = 2 * x + np.random.default_rng(2).normal(size=200)
    found = of_rows([{"x": a, "y": b} for a, b in zip(x, y, strict=True)], measure="y", group_by="x", chart="scatter")
    assert sorted((it.x, it.y) for it in found.points) == sorted(zip(x, y, strict=True))
    assert f"rises with the x: one more goes with +{np.polyfit(x, y, 1)[0]:.2f} (" in found.finding
    assert f"the correlation is {np.corrcoef(x, y)[0, 1]:.2f}" in found.finding


def test_a_scatter_plot_of_many_games_keeps_a_sample():
    found = table_of({"measure": "score", "group_by": "stones", "chart": "scatter"}, games=4000, policies="random")
    assert len(found.points) == 3000 and "3,000 of the 8,000 rows" in found.note


@pytest.mark.parametrize(
    ("figure", "message"),
    [
        ({"chart": "heatmap", "group_by": "seat"}, "needs two columns"),
        ({"chart": "scatter", "group_by": "policy"}, "must hold numbers"),
        ({"chart": "histograms"}, "distribution"),
        ({"group_by": "lead_befor > 0"}, "is not a column here"),
    ],
)
def test_slips_are_named(figure, message):
    with pytest.raises(waystone.InputError, match=message):
        table_of(figure)


def sweep(positions=40):
    """The second command gains 1 in every fourth position. It has failed in the two best."""
    rows = [{"position": f"p{n}", "command": "a", "value": n} for n in range(positions)]
    return rows + [{"position": f"p{n}", "command": "b", "value": n + (n % 4 == 0)} for n in range(positions - 2)]


def test_commands_are_compared_position_by_position():
    found = of_rows(sweep(), measure="value", group_by="command", show="difference")
    assert found.points[0].y == pytest.approx(10 / 38) and found.points[0].low > 0
    assert "“b” is higher in 10 of 38 positions, the same in 28 and lower in 0" in found.finding
    assert "leaves out 2 positions" in found.finding
    dots = of_rows(sweep(), measure="value", group_by="command", chart="scatter")
    assert [(it.x, it.y) for it in sorted(dots.points, key=lambda it: it.x)][:2] == [(0, 1), (1, 1)]


def test_batches_are_grouped_by_run():
    batches = [{"name": name, "results": [{"value": value}] * 40} for name, value in (("old", 1), ("new", 2))]
    (found,) = waystone.report({"batch": batches, "figure": {"measure": "value", "group_by": "run"}}).tables
    assert [(point.x, point.y) for point in found.points] == [("old", 1), ("new", 2)]
