"""What every game in the registry must do, whichever parts it has."""

import json

import pytest

import waystone
from helpers import best_plan, cli, cli_json, count_lines, minimax, random_game
from waystone.games.compiled.columns import MAX_SEATS
from waystone.games.compiled.compiled_game import CompiledGame
from waystone.games.options import own_options
from waystone.games.players.policies import offered
from waystone.games.registry import GAMES


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


def positions_of(record):
    position = record.start
    for move in record.moves:
        yield position, move
        position = position.play(move)


def late_position(game, seed):
    """Two players, and few enough moves for the plain rules to search."""
    record = random_game(game.name, seed)
    positions = [position for position, _ in positions_of(record)]
    return min(positions[:-2], key=lambda position: len(position.legal_moves()))


def test_the_registry_has_found_the_toy_game():
    assert list(GAMES) == ["labyrinth", "keltis", "ladder"]
    assert [isinstance(game, CompiledGame) for game in GAMES.values()] == [True, True, False]


def test_positions_and_moves_read_back(game):
    assert 2 <= game.max_players <= MAX_SEATS
    record = random_game(game.name, 1, game.max_players)
    assert waystone.load_record(record.to_json()) == record
    assert waystone.loads(record.to_toml(comments=True)) == record.at()
    for position, move in positions_of(record):
        assert position.game is game and isinstance(move, waystone.Move)
        assert game.parse_move(str(move)) == move
        assert waystone.loads(position.to_toml()) == position


def test_what_the_rules_promise_holds_through_a_game(game):
    record = random_game(game.name, 2)
    scores = record.start.score_range()
    assert scores == waystone.new(game.name, seed=99).score_range()
    for number, (position, move) in enumerate(positions_of(record)):
        after, longest = position.play(move), game.longest_game(position)
        assert all(score in scores and score in position.score_range() for score in after.scores())
        assert position.score_after(move) == after.scores()[position.mover]
        assert longest is None or len(record.moves) - number <= longest
        assert {move.effect for move in position.iter_candidates()} == {move.effect for move in position.legal_moves()}
        assert set(position.view().legal_moves()) == set(position.legal_moves()) >= set(game.greedy_moves(position))


@pytest.mark.parametrize("seed", range(3))
def test_searches_agree_with_the_plain_rules(game, seed):
    position = late_position(game, seed)
    assert waystone.perft(position, 2).nodes == count_lines(position, 2)
    solution = waystone.solve(position, turns=2, top=2)
    assert solution.value == solution.bound == solution.alternatives[0].value == best_plan(position, 2)
    result = waystone.endgame(position, plies=2, top=2)
    assert result.lower == result.upper == result.alternatives[0].value == minimax(position, 2)


def test_a_search_without_time_gives_true_bounds(game):
    position, none = waystone.new(game.name, seed=1), waystone.Limit(0)
    assert waystone.solve(position, turns=9, limit=none).bound >= waystone.solve(position, turns=2).value
    result = waystone.endgame(position, plies=2, limit=none)
    assert result.lower <= waystone.endgame(position, plies=2).value <= result.upper


def test_simulated_games_follow_the_rules_and_the_seed(game, tmp_path):
    def own(position, rng):
        return rng.choice(position.legal_moves())

    for policies in ["greedy", "random"], [own, *offered(game)[:2]]:
        options = {"seed": 1, "rotate_seats": True}
        folder = tmp_path / str(len(policies))
        result = waystone.simulate(game.name, 6, policies, records=folder, keep=["games", "moves"], **options)
        again = waystone.simulate(game.name, 6, policies, threads=1, **options)
        assert result.to_json() | {"seconds": 0} == again.to_json() | {"seconds": 0}
        records = [waystone.load_record(path) for path in sorted(folder.iterdir())]
        assert [list(record.at().scores()) for record in records] == result.per_game["score"].tolist()
        assert len(result.per_move["gain"]) == sum(len(record.moves) for record in records)
        for standing, name in zip(result.by_policy, result.policies, strict=True):
            seats = result.per_game["policy"] == name
            assert standing.win_rate == pytest.approx(result.per_game["win"][seats].mean())
            assert sum(standing.points.values()) == pytest.approx(result.per_game["score"][seats].mean())


def test_the_commands_run_as_a_batch(game, tmp_path):
    position = late_position(game, 0)
    commands = ["check", "moves", f"apply '{position.legal_moves()[0]}'", "solve --turns 1", "endgame --plies 1"]
    jobs = [{"position": position.to_json(), "command": command} for command in commands]
    jobs.append({"command": f"simulate {game.name} --games 3"})
    assert waystone.batch(jobs, tmp_path / "out.csv", workers=1).errors == ()


def test_each_compiled_policy_has_a_kernel_and_all_its_weights(game):
    if isinstance(game, CompiledGame):
        waystone.simulate(game.name, 1)
        simulator = game.simulation().games_from(waystone.new(game.name))
        assert list(game.policies) == list(simulator.loop.policies)
        for name, policy in game.policies.items():
            assert not policy.weights or set(dict(policy.weights)) == set(simulator.weights_of(name, 0).dtype.names)
    else:
        assert offered(game) == ("random", "greedy")


def test_another_games_option_is_refused_by_name(game):
    for other in GAMES.values():
        options = own_options(other, "setup_options")
        for name, option in ((name, options[name]) for name in options.keys() - own_options(game, "setup_options")):
            with pytest.raises(waystone.InputError, match=f"^{name}: this belongs to {other.title}"):
                waystone.new(game.name, **{name: "a.toml" if option.is_file else option.default + 1})


def test_a_house_rule_reaches_every_front_end_from_its_games_folder_alone(tmp_path):
    assert waystone.new("ladder", rules={"longest_step": 2}).longest_step == 2
    assert cli_json("new", "ladder", "--rule", "longest_step=2")["rules"] == {"longest_step": 2}
    assert "--rule: longest_step: 99 is out of" in cli("new", "ladder", "--rule", "longest_step=99", status=2).stderr
    waystone.batch({"command": "new ladder --rule longest_step=2"}, tmp_path / "out.jsonl", workers=1)
    assert json.loads((tmp_path / "out.jsonl").read_text())["result"]["rules"] == {"longest_step": 2}
    run = {"game": "ladder", "games": 30, "rules": [{"longest_step": 1}, {"longest_step": 9}]}
    study = {"seed": 1, "simulate": run, "figure": {"group_by": "rules"}}
    short, long = waystone.report(study, tmp_path / "report").tables[0].points
    assert (short.x, long.x) == ("longest_step=1", "longest_step=9") and short.high < long.low


def test_the_toy_games_whole_endgame_is_proven():
    position = next(waystone.deal("ladder", 1, after_moves=5, seed=1))
    result = waystone.endgame(position)
    assert (result.status, result.value) == ("optimal", minimax(position, 12))
    assert position.play_all(result.line).is_over


@pytest.mark.parametrize(
    ("call", "lacks"),
    [
        (waystone.advise, "compiled players"),
        (waystone.picture, "pictures"),
        (waystone.stats, "statistics"),
        (lambda position: waystone.solve(position, engine="cpsat"), "CP-SAT model"),
        (lambda position: waystone.puzzle("ladder"), "compiled players"),
    ],
)
def test_a_part_that_a_game_lacks_is_named(call, lacks):
    with pytest.raises(waystone.InputError, match=f"Ladder has no {lacks}"):
        call(waystone.new("ladder"))


def test_advice_needs_no_model_picture_or_statistics(monkeypatch):
    assert not {"model", "picture", "statistics", "browser"} & CompiledGame.__abstractmethods__
    position = waystone.new("keltis", seed=1)
    for part in "model", "picture", "statistics", "browser":
        monkeypatch.setattr(type(position.game), part, lambda game: None)
    assert waystone.advise(position, samples=8, seed=1).moves
    with pytest.raises(waystone.InputError, match="Keltis has no pictures"):
        waystone.picture(position)
