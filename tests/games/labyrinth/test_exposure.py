"""What a maze leaves open."""

import pytest

import waystone
from helpers import random_game, small_labyrinth
from waystone.games.compiled.loading import load_sampling
from waystone.games.labyrinth.cards import Card
from waystone.games.labyrinth.engines import simulation
from waystone.games.labyrinth.kernels.eval.exposure import find_exposure, find_holding_cards, note_treasures
from waystone.games.labyrinth.kernels.play.playing import Playing
from waystone.jit.declaring import kernel
from waystone.jit.machine_code import load


@kernel
def exposed_treasures(playing: Playing) -> int:
    exposure, maze = playing.expert.exposure, playing.state.maze
    note_treasures(exposure, playing.dealer, maze.cards)
    find_holding_cards(exposure, maze)
    find_exposure(exposure, maze)
    return exposure.once


@pytest.mark.parametrize("seed", range(6))
def test_the_kernel_and_the_explanations_find_what_a_card_can_take_singly(seed):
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
