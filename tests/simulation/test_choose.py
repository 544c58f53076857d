"""Users' policies that get their moves from the kernels, or ask a built-in policy."""

import copy
import random
from collections import Counter

import pytest

import waystone
from helpers import AWKWARD, GAMES, reshuffled, small_labyrinth
from waystone.games.base.game import game_of
from waystone.games.compiled.loading import load_simulation


@pytest.mark.parametrize(
    "variant",
    [
        {},
        {"rules": {"hand_size": 3, "max_take": 1}},
        {"deck": ["N:a+b", "NS:a", "N:b", "NE/SW:c", "NE:c+a", "NESW:d", "NS:d/EW:b"] * 2},
        {"start": small_labyrinth(3, 2, 8)},
        {"start": next(waystone.deal("labyrinth", 1, after_moves=0, seed=1)).view()},
        {"start": waystone.load(AWKWARD / "takes1024.json")},
    ],
)
def test_the_kernels_list_the_very_moves_of_the_rules(variant):
    def comparing(position, rng):
        moves = position.legal_moves()
        assert moves == list(position.iter_moves())
        assert position.play(moves[0]).legal_moves() == list(position.play(moves[0]).iter_moves())
        shown.append(position)
        return rng.choice(moves)

    shown = []
    players = len(variant["start"].players) if "start" in variant else 2
    waystone.simulate("labyrinth", 1 if "start" in variant else 3, [comparing] * players, seed=1, **variant)
    assert shown[0].legal_moves() == copy.deepcopy(shown[0]).legal_moves() == list(shown[0].iter_moves())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["heuristic", "expert"])
@pytest.mark.parametrize("players", [2, 3])
def test_a_policy_that_only_asks_plays_the_same_games(game, name, players):
    def scores(policy):
        lineup = [policy, *["heuristic"] * (players - 1)]
        return waystone.simulate(game, 6, lineup, rotate_seats=True, seed=1).per_game["score"].tolist()

    assert scores(lambda position, rng: waystone.choose(position, name, rng)) == scores(name)


@pytest.mark.parametrize("game", GAMES)
def test_asking_about_any_position_uses_no_hidden_card(game):
    position = next(waystone.deal(game, 1, after_moves=12, seed=1))
    ranked = waystone.rank(position)
    assert ranked == waystone.rank(reshuffled(position))
    assert {it.move.effect for it in ranked} == {move.effect for move in position.legal_moves()}
    assert waystone.choose(position).effect in [it.move.effect for it in ranked[:3]]
    assert ranked[0].win > ranked[-1].win
    assert waystone.choose(position, "greedy") in position.game.greedy_moves(position)
    assert len({waystone.choose(position, "random", random.Random(seed)) for seed in range(9)}) > 2
    assert waystone.choose(position, "advisor", random.Random(1)) in position.legal_moves()


def test_what_cannot_be_asked_is_refused():
    position = waystone.new("keltis", seed=1)
    with pytest.raises(waystone.InputError, match="heuristic has no ranking"):
        waystone.rank(position, "heuristic")
    with pytest.raises(waystone.InputError, match="needs the whole hand of player 2"):
        waystone.choose(position.view().play(position.legal_moves()[0]))


@pytest.mark.parametrize("game", GAMES)
def test_a_simulator_lists_the_candidates_of_the_rules(game):
    for position in waystone.deal(game, 8, after_moves=14, seed=2):
        seen = position.view()
        simulator = load_simulation(game_of(seen)).games_from(seen)
        moves, encodings = simulator.encoded_candidates()
        assert Counter(moves) == Counter(seen.iter_candidates())
        assert encodings == list(map(simulator.encode, moves))


@pytest.mark.parametrize("game", GAMES)
def test_a_policy_can_ask_the_expert_in_game_after_game(game):
    def asking(position, rng):
        move = waystone.choose(position, "expert")
        assert move in position.listed_by_the_rules()
        return move

    assert waystone.simulate(game, games=8, policies=[asking, "greedy"], seed=1, threads=1).games == 8
