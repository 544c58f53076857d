"""What a maze leaves open, and the hunches that follow from it."""

from collections import Counter

import pytest

import waystone
from support import played_game, random_game, small_labyrinth
from waystone.analysis.capabilities import load_sampling
from waystone.analysis.situations import in_public, replayed
from waystone.games.labyrinth import simulation
from waystone.games.labyrinth.cards import Card
from waystone.games.labyrinth.kernels.exposure import find_exposure, find_holding_cards, note_treasures
from waystone.games.labyrinth.kernels.sampling import deal_by_hunches
from waystone.games.labyrinth.kernels.turns import Playing
from waystone.jit.declaring import kernel
from waystone.jit.machine_code import load


@kernel
def exposed_treasures(playing: Playing) -> int:
    exposure, maze = playing.expert.exposure, playing.state.maze
    note_treasures(exposure, playing.dealer, maze.cards)
    find_holding_cards(exposure, maze)
    find_exposure(exposure, maze)
    return exposure.once


@kernel
def deal(playing: Playing, index: int) -> None:
    deal_by_hunches(playing, index)


@pytest.mark.parametrize("seed", range(6))
def test_the_kernel_and_the_coach_find_what_a_card_can_take_singly(seed):
    load_sampling(waystone.new("labyrinth").game)
    load(exposed_treasures)
    for position in small_labyrinth(seed, 2, 4), *map(random_game("labyrinth", seed).at, range(1, 40, 6)):
        finder, singly = position.take_finder(), set()
        for name in {name for card in position.maze.values() for name in card.treasures}:
            placements = finder.placements(Card.of([([0], [name])]))
            if any(len(take) == 1 for _, cell, matching in placements for take in finder.takes(cell, matching)):
                singly.add(name)
        games = simulation.games_from(position).seat([None, None], 1)
        games.begin(0)
        found = exposed_treasures(games.struct)
        assert (
            {name for number, name in enumerate(games.names) if found >> number & 1} == singly == set(finder.exposed())
        )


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
