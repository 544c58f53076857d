import math

from support import played_game
from waystone.analysis.situations import in_public, replayed
from waystone.games.keltis.cards import DECK
from waystone.games.keltis.hunches import hunches


def test_hunches_make_the_true_hands_likelier_than_a_uniform_deal_does():
    gains = []
    for seed, policy in enumerate(["expert", "heuristic"] * 3):
        past, _ = replayed(played_game("keltis", seed, policy))
        for number in range(10, len(past), 5):
            position, seat = past[number][0], 1 - past[number][0].mover
            weights, known = hunches(in_public(past[:number]), seat), position.view().known_cards()
            unseen = [card for card in set(DECK) for _ in range(2 - known[card])]
            usual, rival = sum(map(weights.get, unseen)) / len(unseen), position.players[seat]
            gains += [math.log(weights[card] / usual) for card in rival.hand if card not in rival.seen]
    assert sum(gains) / len(gains) > 0.02
