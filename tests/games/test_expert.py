"""The `expert` policy, in both games."""

import random
from dataclasses import replace

import pytest

import waystone
from helpers import AWKWARD, GAMES, case, played_game, random_game, reshuffled, small_keltis, small_labyrinth
from waystone.advice.sampler import Sampler
from waystone.advice.situation import Situation
from waystone.games.compiled.loading import load_simulation
from waystone.games.compiled.network.model import LEAD_UTILITY
from waystone.games.labyrinth.kernels.eval.expert import WAITS_FROM
from waystone.games.options import equipment_for
from waystone.games.registry import GAMES as RULES
from waystone.positions.replay import replayed
from waystone.support.limits.clock import Clock


def first_move(position, seed=1):
    game = position.game
    lineup = [game.policies["expert"] if seat == position.mover else None for seat in range(len(position.players))]
    simulator = load_simulation(game).games_from(position).seat(lineup, seed)
    simulator.keep_rows(1, with_moves=True)
    simulator.begin(0)
    return simulator.resume()[0][0]


@pytest.mark.parametrize(("game", "players"), [("labyrinth", 2), ("labyrinth", 5), ("keltis", 2), ("keltis", 3)])
def test_its_move_depends_on_no_hidden_card(game, players):
    record = random_game(game, 2, players)
    for number in range(0, 40, 3):
        position = record.at(number)
        seen = position.view()
        assert first_move(position) == first_move(reshuffled(position)) == first_move(seen) == first_move(seen, seed=2)


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_legally_for_every_count_of_players_and_on_any_equipment(game):
    rules, rng = RULES[game], random.Random(1)
    for players in range(2, rules.max_players + 1):
        equipment = rules.varied(equipment_for(rules, {}), rng)
        start = rules.deal(equipment, players, rng)
        assert played_game(game, players, start=start).at().is_over  # loading replays it by the rules


@pytest.mark.parametrize("seed", range(12))
def test_it_plays_composed_positions(seed):
    for start in small_labyrinth(seed, 2, 7), small_keltis(seed, 2 + seed % 2, 1 + seed % 3, 5):
        if not start.is_over:
            assert played_game(start.game.name, seed, start=start).moves


@pytest.mark.parametrize("name", ["clover45.json", "ring60.json", "takes1024.json", "won1000.json"])
def test_it_plays_at_the_limits(name):
    position = waystone.load(AWKWARD / name)
    position.play(first_move(position))


@pytest.mark.parametrize("game", GAMES)
def test_the_moves_that_it_leaves_out_would_gain_next_to_nothing(game):
    expert, lost = RULES[game].policies["expert"], []
    for seed in range(3):
        past, _ = replayed(played_game(game, seed))
        for seen in (position.view() for position, _ in past):
            moves = list(seen.iter_candidates())
            sampler = Sampler(
                Situation(seen, (), expert, expert), moves, 1, Clock(waystone.Limit(), 999), may_search=False
            )
            utilities = sampler.static_evaluation() @ (1, LEAD_UTILITY / RULES[game].swing)
            lost.append(utilities.max() - utilities[[move.effect for move in moves].index(first_move(seen).effect)])
    assert sum(lost) / len(lost) < 0.001


@pytest.mark.parametrize("game", GAMES)
def test_it_beats_the_heuristic_and_never_stalls(game):
    assert waystone.simulate(game, 400, "expert,heuristic", rotate_seats=True, seed=1).win_rate_interval[0][0] > 0.55
    assert not waystone.simulate(game, 100, "expert", seed=1).endings.get("stalled")


def test_it_puts_off_a_labyrinth_take_only_near_the_end():
    moves_left = []
    for seed in range(40):
        past, _ = replayed(played_game("labyrinth", seed))
        idle = [position for position, move in past[-12:] if not move.take]
        moves_left += [it.game.longest_game(it) for it in idle if any(move.take for move in it.iter_candidates())]
    assert moves_left and max(moves_left) <= WAITS_FROM


def test_it_ends_the_game_only_when_that_wins():
    position = case("rules/keltis-fifth-figure")
    for points, ends in (0, True), (12, False):  # the fifth figure makes it 26 to 16, and the rival's points
        start = replace(position, players=(position.players[0], replace(position.players[1], points=points)))
        assert start.play(first_move(start)).is_over == ends


@pytest.mark.parametrize("game", GAMES)
def test_its_games_depend_on_the_seed_alone(game):
    def scores(**options):
        return waystone.simulate(game, 24, "expert,greedy,expert", seed=3, **options).per_game["score"].tolist()

    assert scores(threads=1) == scores(threads=3) == scores(keep=["games", "moves"])
