"""`stats --games`: what each card is worth, and what becomes of cards and fields."""

from collections import Counter
from itertools import islice

import pytest

import card_worth
import waystone
from helpers import CASES, GAMES, cli, cli_json
from waystone.games.compiled.seating import Seating
from waystone.games.registry import game_named
from waystone.simulation.chunks import records_of
from waystone.simulation.setup import prepare
from waystone.studies.decks.stats import setup_for


@pytest.mark.parametrize(
    ("game", "card", "equipment", "sign"),
    [("keltis", "red0", {}, 1), ("labyrinth", card_worth.USELESS, {"deck": card_worth.PLANTED_DECK}, -1)],
)
def test_a_cards_worth_agrees_with_a_direct_experiment(game, card, equipment, sign):
    worth = waystone.stats(game, games=60_000, policies="greedy", seed=1, **equipment)["card_worth"][card]
    lead, error = card_worth.direct(game, card, "greedy", 200, 300, **equipment)
    low, high = worth["lead_interval"]
    assert low - 2 * error < lead < high + 2 * error
    assert min(sign * low, sign * high, sign * worth["win"]) > 0


def test_equal_colours_seldom_differ():
    assert card_worth.false_alarms("random", 400, 40) <= 4


@pytest.mark.parametrize("game", GAMES)
def test_each_deal_is_played_with_each_hand_in_each_seat(game):
    records = records_of(prepare(game_named(game), ["random"] * 3, {}, 1, seating=Seating(passes_hands=True)))
    first, second, third, other = (next(records).start for _ in range(4))
    hands = [[player.hand for player in start.players] for start in (first, second, third)]
    assert hands[1] == hands[0][2:] + hands[0][:2] and hands[2] == hands[0][1:] + hands[0][:1]
    assert first.pile == second.pile == third.pile != other.pile


def records_behind(game, games):
    return list(islice(records_of(setup_for(game_named(game), ["greedy"] * 2, {}, 3)), games))


def test_the_keltis_board_is_that_of_the_records():
    result, ends = waystone.stats("keltis", games=30, policies="greedy", seed=3), []
    stones, won = Counter(), Counter()
    for record in records_behind("keltis", 30):
        ends.append(end := record.at())
        for colour, step in ((c, s) for c in range(5) for s in range(10) if record.start.tiles[c][s] == -1):
            stones[colour, step] += 1
            won[colour, step] += end.tiles[colour][step] != -1
    for number, colour in enumerate(result["fields_reached"]):
        steps = [player.figures[number] for end in ends for player in end.players]
        assert result["fields_reached"][colour] == {str(s): sum(it >= s for it in steps) / 60 for s in range(1, 10)}
        assert result["stones_won"][colour] == {str(s): won[c, s] / n for (c, s), n in stones.items() if c == number}


def test_labyrinths_takes_are_those_of_the_records():
    waits = {}
    for record in records_behind("labyrinth", 20):
        lying = {cell: (card.face, 0) for cell, card in record.start.laid}
        for number, move in enumerate(record.moves, 1):
            lying[move.cell] = move.card.face, number
            for face, since in map(lying.get, move.take):
                waits.setdefault(face, []).append(number - since)
    taken = waystone.stats("labyrinth", games=20, policies="greedy", seed=3)["card_taken"]
    for card, row in taken.items():
        own = waits[record.start.game.parse_card(card).face]
        assert (row["taken"], row["wait"]) == pytest.approx((len(own) / 20, sum(own) / len(own)))


def test_copies_are_pooled_and_spelt_as_in_the_deck():
    deck = ["SW:x+y", "NE:x+y", *card_worth.PLANTED_DECK[:30]]
    result = waystone.stats("labyrinth", games=40, policies="random", players=3, deck=deck, rules="hand_size=3", seed=1)
    assert set(result["card_worth"]) == set(deck) - {"NE:x+y"} and result.games == 42
    assert list(result.to_frame("card_worth")) == [
        "card",
        "lead",
        "lead_low",
        "lead_high",
        "win",
        "win_low",
        "win_high",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_the_figures_depend_on_the_seed_alone(game):
    one, two = (cli_json("stats", game, "--games", 60, "--seed", 1, "--threads", count) for count in (1, 2))
    assert one == two and one["policy"] == "expert"
    assert "card_worth" in one["sampled"] and set(one["sampled"]) < set(one)


@pytest.mark.parametrize("game", GAMES)
def test_one_game_tells_no_card_from_another(game, tmp_path):
    result = waystone.stats(game, games=1, seed=1, report=tmp_path)
    assert result.tables[0].finding.startswith("No card can be told from the others in 2 games")
    assert all(row["win_interval"][0] < 0 < row["win_interval"][1] for row in result["card_worth"].values())
    assert {"card_worth.png", "cards.png"} < {path.name for path in tmp_path.iterdir()}


def test_a_table_of_equal_entries_is_a_sentence():
    assert "each on 4 cards" in (text := cli("stats", "labyrinth").stdout) and "lizard" not in text
    assert "2 copies of each" in (text := cli("stats", "keltis").stdout) and "yellow" not in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["keltis", "--policies", "greedy"], "only applies with --games"),
        (["keltis", "--games", 9, "--policies", "greedy,random"], "Name only one"),
        (["keltis", "--games", 9, "--players", 5], "--players"),
        ([CASES / "rules/keltis-record.toml", "--games", 9], "name a game in place of the position"),
    ],
)
def test_slips_are_named(words, message):
    assert message in cli("stats", *words, status=2).stderr
