"""`waystone.env` against PettingZoo's own tests and against the plain rules."""

import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import waystone
from helpers import GAMES

TABLES = [
    ("keltis", 2, {}),
    ("keltis", 4, {"bonus_enters": True, "hand_size": 3, "figures_to_end": 2}),
    ("keltis", 3, {"rows": "rising", "head_start": [0, 2, 4]}),
    ("labyrinth", 2, {}),
    ("labyrinth", 6, {"hand_size": 3, "max_take": 1}),
    ("labyrinth", 3, {"hand_size": 1, "set_aside": 10, "head_start": [0, 1, 1]}),
]
tables = pytest.mark.parametrize(("game", "players", "rules"), TABLES)


def legal_actions(table):
    return table.last()[0]["action_mask"].nonzero()[0].tolist()


def is_over(table):
    return any(table.last()[2:4])


def play(table, seed, actions):
    table.reset(seed=seed)
    for action in actions:
        table.step(action)


def random_actions(table, seed):
    """Those of a whole game, which the table is then at the end of. Plays are preferred, so that figures get far."""
    table.reset(seed=seed)
    rng, actions = random.Random(seed), []
    while not is_over(table):
        legal = legal_actions(table)
        actions.append(rng.choices(legal, [1 + 5 * table.action_names[it].startswith("play") for it in legal])[0])
        table.step(actions[-1])
    return actions


@tables
@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against an action mask's Dict, which it also asks for
def test_pettingzoos_own_tests(game, players, rules):
    api_test(waystone.env(game, players, rules=rules), num_cycles=300)
    seed_test(lambda: waystone.env(game, players, rules=rules), num_cycles=50)


@pytest.mark.parametrize("game", GAMES)
def test_rendering(game):
    render_test(lambda render_mode: waystone.env(game, render_mode=render_mode))


@tables
def test_games_replay_by_the_plain_rules(game, players, rules):
    table = waystone.env(game, players, rules=rules)
    for seed in range(8):
        random_actions(table, seed)
        end = table.record().at()
        assert end.is_over and end.house_rules.keys() == rules.keys()
        assert tuple(table.infos[agent]["score"] for agent in table.possible_agents) == end.scores()
        best = max(table.rewards.values())
        assert [reward == best for reward in table.rewards.values()] == [end.lead(seat) >= 0 for seat in range(players)]
        assert sum(table.rewards.values()) == pytest.approx(0)


def moves_by_actions(table, seed, actions, made):
    """Every move that some actions can make after those, of which `made` are whole moves."""
    play(table, seed, actions)
    if table._table.match.moves > made:
        return [table.record().moves[made]]
    legal = legal_actions(table)
    assert legal
    return [move for action in legal for move in moves_by_actions(table, seed, [*actions, action], made)]


@tables
def test_the_actions_make_every_legal_move_once_and_no_other(game, players, rules):
    table, rich = waystone.env(game, players, rules=rules), []
    for seed in range(12):
        actions = random_actions(table, seed)
        firsts = {0: 0}
        table.reset(seed=seed)
        for count, action in enumerate(actions, 1):
            table.step(action)
            firsts.setdefault(table._table.match.moves, count)
        longest = max(range(len(firsts) - 1), key=lambda move: firsts[move + 1] - firsts[move])
        rich.append((firsts[longest + 1] - firsts[longest], seed, actions[: firsts[longest]], longest))
    for length, seed, actions, made in sorted(rich)[-2:]:
        play(table, seed, actions)
        legal = table.record().at().legal_moves()
        assert length > 2 and Counter(moves_by_actions(table, seed, actions, made)) == Counter(legal)


def swap_hidden_cards(game, table, observer):
    """The next player's unseen cards change places with cards that are still to come."""
    playing, other = table._table.struct, (observer + 1) % len(table.possible_agents)
    if game == "keltis":
        now = playing.now
        hand = now.state.seats[other].hand
        if now.pool_size >= 3:
            hand[:3], now.pool[:3] = now.pool[:3].copy(), hand[:3].copy()
    elif pile := int(playing.state.pile[playing.state.drawn]):
        hand = int(playing.state.hands[other])
        playing.state.hands[other], playing.state.pile[playing.state.drawn] = hand & hand - 1 | pile, hand & -hand


@tables
def test_an_observation_does_not_change_with_the_hidden_cards(game, players, rules):
    table, changed = waystone.env(game, players, rules=rules), 0
    actions = random_actions(table, 1)
    for count in range(0, len(actions), 7):
        for seat, agent in enumerate(table.possible_agents):
            play(table, 1, actions[:count])
            other = table.possible_agents[(seat + 1) % players]
            before, others_before = table.observe(agent), table.observe(other)
            untouched = table._table.struct.record.copy()
            swap_hidden_cards(game, table, seat)
            assert all(np.array_equal(table.observe(agent)[key], before[key]) for key in before)
            changed += not np.array_equal(table.observe(other)["observation"], others_before["observation"])
            table._table.struct.record[...] = untouched
    assert changed > 5


def test_keltis_observations_are_the_players_view():
    table = waystone.env("keltis", 3)
    for count in range(0, len(actions := random_actions(table, 2)), 11):
        play(table, 2, actions[:count])
        seen, view = table.last()[0]["observation"].view(table.layout)[0], table.position()
        if seen["phase"][0]:
            assert (seen["pile"], seen["stones"].sum() + seen["players"]["stones"].sum()) == (len(view.pile), 9)
            for turns, shown in enumerate(seen["players"][:3]):
                player = view.players[seat := (view.mover + turns) % 3]
                assert (shown["score"], tuple(shown["steps"])) == (view.scores()[seat], player.figures)
                cards = {place: copies for place, copies in np.ndenumerate(shown["cards"]) if copies}
                assert cards == Counter(tuple(card) for card in player.hand if card)


def test_labyrinth_observations_are_the_players_view():
    table, names = waystone.env("labyrinth"), {}
    for seed in 1, 2:
        for count in range(0, len(actions := random_actions(table, seed)), 5):
            play(table, seed, actions[:count])
            seen, view = table.last()[0]["observation"].view(table.layout)[0], table.position()
            top, left = (min(numbers) - 1 for numbers in zip(*view.maze, strict=True))
            assert seen["maze"]["row"].astype(bool).sum() == len(view.maze)
            for shown, (cell, card) in zip(seen["maze"], sorted(view.maze.items()), strict=False):
                assert (shown["row"] + top, shown["column"] + left) == cell
                sides = {sum(1 << side for side in corridor.sides) for corridor in card.corridors}
                assert set(shown["card"]["corridors"].tolist()) - {0} == sides
                assert (
                    names.setdefault(frozenset(shown["card"]["treasures"].tolist()), card.treasures) == card.treasures
                )


@pytest.mark.parametrize("game", GAMES)
def test_seeds_give_the_deals_of_simulate(game, tmp_path):
    waystone.simulate(game, 2, seed=9, records=tmp_path)
    table = pickle.loads(pickle.dumps(waystone.env(game)))
    for number, seed in enumerate([9, None], 1):
        table.reset(seed=seed)
        own, simulated = table.record().start, waystone.load_record(tmp_path / f"game-{number}.toml").start
        assert (own.players, own.pile) == (simulated.players, simulated.pile)


def test_slips():
    table = waystone.env("keltis")
    for too_early in table.last, table.render, lambda: table.step(0):
        with pytest.raises(waystone.InputError, match="Call reset"):
            too_early()
    table.reset(seed=1)
    legal = legal_actions(table)
    for action in -1, 10**6, None, "play", 1.5, len(table.action_names) - 1:
        with pytest.raises(waystone.IllegalMove, match="action_mask"):
            table.step(action)
    assert legal_actions(table) == legal
    with pytest.raises(waystone.InputError, match="out of range"):
        waystone.env("keltis", 5)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
@pytest.mark.parametrize("steps", [0, 7, 10**6])
def test_a_copy_goes_on_with_its_game_and_its_deals(game, copied, steps):
    def play(table, steps):
        rng, seen = random.Random(1), []
        for agent in table.agent_iter(steps):
            observation, reward, is_over, is_cut_off, info = table.last()
            seen.append((agent, observation["observation"].tolist(), reward, info))
            table.step(None if is_over or is_cut_off else rng.choice(observation["action_mask"].nonzero()[0]))
        return seen

    def future(table):
        rest = play(table, 10**5)
        table.reset()
        return rest, table.record()

    table = waystone.env(game, 3)
    table.reset()
    table.reset()
    play(table, steps)
    twin = copied(table)
    assert future(twin) == future(table)


@pytest.mark.parametrize("game", GAMES)
def test_all_frames_have_one_size(game):
    table, sizes = waystone.env(game, render_mode="rgb_array"), set()
    table.reset(seed=1)
    for number, _ in enumerate(table.agent_iter(41)):
        sizes |= {table.render().shape} if number % 20 == 0 else set()
        table.step(table.last()[0]["action_mask"].argmax())
    assert sizes == {(768, 1024, 3)}
