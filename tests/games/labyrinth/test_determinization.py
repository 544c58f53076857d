"""How a sample's hidden cards are dealt."""

from collections import Counter
from dataclasses import replace

import pytest

from helpers import played_game
from waystone.games.labyrinth.deck import stand_in_deck, unseen
from waystone.games.labyrinth.engines import simulation
from waystone.games.labyrinth.kernels.eval.inference import EVEN
from waystone.games.labyrinth.kernels.play.playing import Playing
from waystone.games.labyrinth.kernels.play.playouts import determinize, prepare_determinization
from waystone.jit.declaring import kernel
from waystone.jit.machine_code import load
from waystone.positions.replay import in_public, replayed


@kernel
def deal(playing: Playing, index: int) -> None:
    prepare_determinization(playing)
    determinize(playing, index)


def guesses(view, count, belief=None):
    load(deal)
    games = simulation.games_from(view)
    games.set_belief(1 - view.mover, belief or {})
    games = games.seat([view.game.policies["expert"]] * 2, 1)
    for index in range(count):
        deal(games.struct, index)
        yield games.dealt()


@pytest.mark.parametrize("deck", [None, stand_in_deck()], ids=["profile", "deck"])
@pytest.mark.parametrize("moves", [0, 30, 43])
def test_a_guess_deals_each_unseen_card_or_treasure_once(deck, moves):
    view = replace(played_game("labyrinth", 1).at(moves), deck=deck).view()
    stock = unseen(view)
    for guess in guesses(view, 40):
        cards = [*guess.players[1 - view.mover].hand, *guess.pile]
        assert Counter(card.face if deck else card.shape for card in cards) == Counter(stock.cards)
        assert Counter(name for card in cards for name in card.treasures) == stock.copies()


def test_the_kept_card_follows_the_belief_more_closely_than_chance_would():
    view = replace(played_game("labyrinth", 1).at(30), deck=stand_in_deck()).view()
    cards = unseen(view).cards
    likely = min(cards[0].treasures)
    weights = {card: 4 if likely in card.treasures else 1 for card in cards}
    kept = Counter(guess.players[1 - view.mover].hand[0].face for guess in guesses(view, 400, {likely: 4 * EVEN}))
    assert kept == pytest.approx({card: 400 * weights[card] / sum(weights.values()) for card in cards}, abs=3)


def test_a_player_who_took_nothing_is_seldom_dealt_what_they_could_have_taken_with():
    load(deal)
    holding = Counter()
    for seed in range(3):
        past, _ = replayed(played_game("labyrinth", seed, "heuristic"))
        for number in (number for number in range(1, 36) if not past[number - 1][1].take):
            before, view = past[number - 1][0], past[number][0].view()
            missed = set(before.take_finder().exposed())
            expert = view.game.policies["expert"]
            for knows, moves in (True, in_public(past[:number])), (False, ()):
                games = simulation.games_from(view, moves).seat([expert, expert], 1)
                for index in range(60):
                    deal(games.struct, index)
                    hands, pile = games.struct.state.hands[:2].tolist(), games.struct.state.pile.tolist()
                    assert sum(hands + pile).bit_count() == len(view.pile) + 4  # each card is in one place
                    cards = [card for card in range(64) if hands[before.mover] >> card & 1]
                    holding[knows] += sum(
                        games.names[name] in missed for name in games.struct.dealer.treasures[cards].flat
                    )
    assert 0.4 < holding[True] / holding[False] < 0.7  # one of the two cards is fresh
