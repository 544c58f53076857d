"""Names, and a player's record over many games."""

import random
from dataclasses import replace
from statistics import fmean

import pytest

import waystone
from helpers import cli, cli_json, played_game
from waystone.reviews.careers.players import _ratio, _trend
from waystone.reviews.one_game import names_of


def never_takes(position, rng):
    return replace(waystone.choose(position, "expert"), take=())


def opens_with_a_five(position, rng):
    rows = position.players[position.mover].rows
    middling = [it for it in position.legal_moves() if it.played and not rows[it.card.colour] and it.big]
    return min(middling, key=lambda it: abs(it.card.value - 5), default=waystone.choose(position, "expert"))


def short_games(game, policy, count, moves=10):
    records = [played_game(game, seed, [policy, "expert"]) for seed in range(count)]
    return [waystone.Record(record.start, record.moves[:moves]) for record in records]


@pytest.mark.parametrize(
    ("game", "policy", "kind"),
    [("labyrinth", never_takes, "takes missed"), ("keltis", opens_with_a_five, "opening a row")],
)
def test_a_planted_habit_is_found(game, policy, kind):
    result = waystone.review_games(short_games(game, policy, 4), samples=40)
    own, expert = result.by_name[policy.__name__], result.by_name["expert"]
    losses = [move.loss for review in result.reviews for move in review.moves if move.player == 1]
    assert (own.games, own.moves, own.error_rate) == (4, 20, pytest.approx(fmean(losses)))
    assert (
        own.error_rate_interval[0] < own.error_rate < own.error_rate_interval[1] and own.error_rate > expert.error_rate
    )
    assert own.habits[0].kind == kind and own.habits[0].position.at().play(own.habits[0].best)


def test_a_folder_on_the_command_line(tmp_path):
    for number, record in enumerate(short_games("labyrinth", "random", 3), 9):
        waystone.save(record.with_notes(names=("Zo\u00eb <b>$x$", "")), tmp_path / f"game-{number}.toml")
    (tmp_path / "broken.toml").write_text("game = ")
    words = "review", tmp_path, tmp_path / "game-9.toml", "--samples", 30
    result = cli_json(*words, "--save", "--report", tmp_path / "report", "--puzzles", tmp_path / "again")
    assert [path[-7:] for path in result["records"]] == ["-9.toml", "10.toml", "11.toml"]
    assert list(result["by_name"]) == ["expert", "Zo\u00eb <b>$x$"] and "broken.toml" in result["skipped"][0]
    assert "<b>$x" not in (tmp_path / "report" / "index.html").read_text()
    assert cli_json("review", tmp_path, "--samples", 30)["by_name"] == result["by_name"]
    assert "Find a better one" in cli("play", tmp_path / "again", stdin="").stdout
    assert "costliest habits" in cli("review", tmp_path, "--samples", 30).stdout
    assert "broken.toml" in cli("review", tmp_path / "game-9.toml", tmp_path / "broken.toml", status=2).stderr


def test_a_folder_without_games_is_refused(tmp_path):
    assert "no record of a game" in cli("review", tmp_path, status=2).stderr


def test_two_games_are_not_mixed():
    records = [*short_games("labyrinth", "expert", 1, 2), *short_games("keltis", "expert", 1, 2)]
    assert set(waystone.review_games(records, samples=4).by_name) == {"expert (Labyrinth)", "expert (Keltis)"}


@pytest.mark.parametrize(
    ("info", "names"),
    [
        ({}, ["player 1", "Ida", "player 3"]),
        ({"policies": ["greedy", "random", "expert"]}, ["greedy", "Ida", "expert"]),
        ({"seat": 3, "against": "heuristic"}, ["heuristic", "Ida", "player 3"]),
        ({"seat": 1, "against": "random, greedy"}, ["player 1", "Ida", "greedy"]),
        ({"policies": 7, "seat": "x", "against": []}, ["player 1", "Ida", "player 3"]),
    ],
)
def test_a_player_goes_by_name_or_policy_or_seat(info, names):
    position = waystone.load({"game": "keltis", "info": info, "players": [{}, {"name": " Ida "}, {}]})
    assert names_of(position) == names == names_of(waystone.loads(position.to_toml()))


def test_play_keeps_a_name(tmp_path):
    cli("play", "keltis", "--name", "Ida", "--seat", 2, "--record", tmp_path / "game.toml", stdin="")
    assert names_of(waystone.load(tmp_path / "game.toml")) == ["expert", "Ida"]


def test_the_intervals_cover_the_truth():
    rng, rates, trends = random.Random(1), 0, 0
    for _ in range(1000):
        games = [(rng.gauss(1, 0.3), rng.randrange(10, 30)) for _ in range(8)]
        low, high = _ratio([rate * moves for rate, moves in games], [moves for _, moves in games]).interval
        rates += low < 1 < high
        low, high = _trend([rate + 0.1 * number for number, (rate, _) in enumerate(games)])[1]
        trends += low < 0.1 < high
    assert 920 < rates < 975 and 930 < trends < 970


def test_games_of_three_are_not_put_on_the_scale_of_two():
    record = played_game("labyrinth", 1, "greedy", players=3)
    careers = waystone.review_games([waystone.Record(record.start, record.moves[:3])], samples=4)
    assert (careers.scale, careers.by_name["greedy"].level) == ({}, "")
