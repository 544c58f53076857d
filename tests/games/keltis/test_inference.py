import math
from collections import Counter

import pytest

from helpers import played_game
from waystone.games.keltis.cards import DECK, gap
from waystone.games.keltis.engines import simulation
from waystone.games.keltis.engines.inference import CARDS, beliefs
from waystone.games.keltis.kernels.play.playing import Playing
from waystone.games.keltis.kernels.play.playouts import determinize
from waystone.jit.declaring import kernel
from waystone.jit.machine_code import load
from waystone.positions.replay import in_public, replayed


@kernel
def deal(playing: Playing, index: int) -> None:
    determinize(playing, index)


def believed(position, past, seat):
    return dict(zip(CARDS, beliefs(position.view(), in_public(past), seat), strict=True))


@pytest.mark.parametrize("with_moves", [True, False])
def test_beliefs_make_the_true_hands_likelier_than_a_uniform_deal_does(with_moves):
    gains = []
    for seed, policy in enumerate(["expert", "heuristic"] * 3):
        past, _ = replayed(played_game("keltis", seed, policy))
        for number in range(10, len(past), 5):
            position, seat = past[number][0], 1 - past[number][0].mover
            weights = believed(position, past[:number] if with_moves else (), seat)
            known = position.view().known_cards()
            unseen = [card for card in set(DECK) for _ in range(2 - known[card])]
            usual, rival = sum(map(weights.get, unseen)) / len(unseen), position.players[seat]
            gains += [math.log(weights[card] / usual) for card in rival.hand if card not in rival.seen]
    assert sum(gains) / len(gains) > 0.02


def test_beliefs_expect_about_as_many_close_and_dead_cards_as_players_hold():
    held, expected = Counter(), Counter()
    for seed, policy in enumerate(["expert", "expert", "heuristic"] * 20):
        past, _ = replayed(played_game("keltis", seed, policy))
        for number in range(10, len(past), 5):
            position, seat = past[number][0], 1 - past[number][0].mover
            weights, rival = believed(position, past[:number], seat), position.players[seat]
            unseen = Counter(DECK) - position.view().known_cards()
            hidden, total = Counter(rival.hand) - Counter(rival.seen), sum(map(weights.get, unseen.elements()))
            for card, copies in unseen.items():
                row = rival.rows[card.colour]
                kind = "dead" if not position.fits(row, card.value) else "close" if gap(row, card.value) < 3 else "far"
                held[kind] += hidden[card]
                expected[kind] += hidden.total() * copies * weights[card] / total
    assert dict(expected) == pytest.approx(dict(held), rel=0.1)


def test_a_samples_first_hand_card_follows_the_beliefs_more_closely_than_chance_would():
    load(deal)
    past, _ = replayed(played_game("keltis", 1))
    view = past[30][0].view()
    games, rival = simulation.games_from(view, in_public(past[:30])).seat([None, None], 1), 1 - view.mover
    start, weights, dealt = games.struct.start, Counter(), Counter()
    for card in start.pool[: start.pool_size].tolist():
        weights[card] += int(games.struct.beliefs[rival, card])
    for index in range(2000):
        deal(games.struct, index)
        dealt[int(games.struct.now.state.seats[rival].hand[len(view.players[rival].seen)])] += 1
    assert len(set(weights.values())) > 5
    assert all(dealt[card] == pytest.approx(2000 * weight / weights.total(), abs=4) for card, weight in weights.items())
