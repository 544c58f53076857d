import json
import math
import shlex
import statistics
from dataclasses import replace

import pytest

import waystone
from helpers import AWKWARD, GAMES, case, cli, cli_json, folded, played_game, random_game, reshuffled, small_keltis
from unpruned import keltis_value
from waystone.advice.ranking import best_move, load_for_ranking
from waystone.advice.situation import Situation
from waystone.advice.successive_halving import start_halving
from waystone.games.compiled.loading import load_simulation
from waystone.support.limits.clock import Clock


def advice_of(position, threads=1, **options):
    return waystone.advise(position, samples=24, seed=3, limit=waystone.Limit(threads=threads), **options).to_json() | {
        "seconds": 0
    }


@pytest.mark.parametrize(("game", "moves"), [("labyrinth", 10), ("labyrinth", 41), ("keltis", 20)])
def test_advice_depends_on_neither_hidden_cards_nor_threads(game, moves):
    position = folded(random_game(game, 1).at(moves))
    advice = advice_of(position)
    assert reshuffled(position) != position
    assert advice == advice_of(reshuffled(position), threads=3)
    assert advice != advice_of(position, open=True)
    ranks = [(-move["win"], -move["lead"]) for move in advice["moves"]]
    assert ranks == sorted(ranks)
    assert sorted(move["move"] for move in advice["moves"]) == sorted(map(str, position.legal_moves()))
    for move in advice["moves"]:
        assert 0 <= move["win_interval"][0] <= move["win"] <= move["win_interval"][1] <= 1
        assert move["lead_interval"][0] <= move["lead"] <= move["lead_interval"][1]


@pytest.mark.parametrize(
    "name",
    [
        "deep/labyrinth-endgame4-1",
        "deep/labyrinth-endgame6-1",
        "deep/labyrinth-endgame6-3",
        "deep/labyrinth-endgame7-4",
    ],
)
def test_open_advice_picks_a_move_of_the_best_endgame_value(name):
    position = case(name)
    advice, value = waystone.advise(position, open=True, samples=10), waystone.endgame(position).value
    assert (advice.method, advice.moves[0].lead) == ("endgame", value)
    assert -waystone.endgame(position.play(advice.moves[0].move)).value == value


@pytest.mark.parametrize("seed", range(4))
def test_open_advice_at_the_last_keltis_card(seed):
    position = small_keltis(seed, 2, 2, 1)
    advice = waystone.advise(position, open=True, samples=10)
    assert (advice.method, advice.moves[0].lead) == ("endgame", keltis_value(position, 6))
    for candidate in advice.moves:
        after = position.play(candidate.move)
        value = after.lead(0) if after.is_over else -keltis_value(after, 6)
        assert candidate.lead_interval[0] <= value <= candidate.lead_interval[1]


def test_hidden_endgames_are_searched_on_samples():
    assert advice_of(random_game("labyrinth", 2).at(43))["method"] == "sampled endgames"


@pytest.mark.parametrize(("game", "players"), [("labyrinth", 6), ("keltis", 4)])
def test_all_player_counts_and_a_time_limit(game, players):
    advice = waystone.advise(waystone.new(game, players, seed=1), opponents="random", limit=waystone.Limit(0.3))
    assert advice.opponents == "random"
    assert advice.moves[0].win > 1 / players
    assert advice.figure().axes


def test_samples_keep_seen_and_gone_cards():
    position = random_game("labyrinth", 1).at(30).view()
    games = load_simulation(position.game).games_from(position).seat([None, None], 1)
    for index in range(20):
        names = [name for card in games.begin(index).known_cards() for name in card.treasures]
        assert len(names) == 100
        assert max(map(names.count, names)) == 4
    position = random_game("keltis", 1).at(30).view()
    dealt = load_simulation(position.game).games_from(position).seat([None, None], 1).begin(0)
    assert position.players[1].seen
    assert set(position.players[1].seen) <= set(dealt.players[1].hand)
    assert max(dealt.known_cards().values()) == 2


def test_no_deck_fits():
    table = {"game": "labyrinth", "maze": "EW:a " * 5, "players": [{"hand": ["NS:b"]}, {}]}
    with pytest.raises(waystone.InputError, match="no deck fits"):
        waystone.advise(waystone.load(table))


@pytest.mark.parametrize("game", GAMES)
def test_a_record_adds_what_its_moves_tell_and_nothing_hidden(game):
    record = played_game(game, 1)
    position, seat = record.at(14), record.at(14).mover
    told = [
        replace(move, got=record.at(number).pile[0]) if number % 2 == seat and move.draws_face_down else move
        for number, move in enumerate(record.moves[:14])
    ]
    own_record = waystone.Record(record.start.view(), tuple(told))
    assert advice_of(own_record.at()) == advice_of(position) != advice_of(folded(position))
    changed = replace(position, turn=1 - seat)  # no longer where the record leads
    assert advice_of(changed) == advice_of(folded(changed))


@pytest.mark.parametrize("game", GAMES)
def test_shown_moves_really_differ_and_a_named_one_is_sampled_like_the_best(game):
    position = played_game(game, 2).at(12)
    everything = waystone.advise(position, samples=40, seed=1)
    worst = everything.moves[-1].move
    assert len({shown.move.choice for shown in everything.shown()}) == len(everything.shown()) == 5
    advice = waystone.advise(position, top=2, moves=str(worst), samples=40, seed=1)
    assert [candidate.move for candidate in advice.moves][2:] == [worst]
    assert advice.moves[0].samples == advice.moves[2].samples == 40
    assert all(candidate.reasons for candidate in (*advice.moves, *everything.shown()))
    assert "evaluator's own error" in advice.intervals_cover


def test_move_and_top_on_the_command_line_and_in_a_job(tmp_path):
    path = AWKWARD / "table-after-39.toml"
    words = [
        "--samples",
        "8",
        "--seed",
        "1",
        "--top",
        "1",
        "--move",
        "discard red7 draw pile",
        "--move",
        "discard blue5 draw pile",
    ]
    answer = cli_json("advise", path, *words)
    assert {move["move"] for move in answer["moves"][1:]} == {words[-1], words[-3]}
    waystone.batch(
        {"position": str(path), "command": shlex.join(["advise", *words])}, tmp_path / "out.jsonl", workers=1
    )
    assert json.loads((tmp_path / "out.jsonl").read_text())["result"]["moves"] == answer["moves"]
    assert max(map(len, cli("advise", path, *words).stdout.partition("Assumes")[0].splitlines())) <= 80
    assert "--move: " in (error := cli("advise", path, "--move", "play red7 drw pile", status=2).stderr)
    assert "play red7 draw pile" in error


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_move_dropped_early_never_outranks_the_finalists(seed):
    moves = waystone.advise(waystone.load(AWKWARD / "forgot-got.toml"), samples=500, seed=seed).moves
    assert moves[0].samples == 500 and moves[-1].samples < 125
    last_finalist = [move.samples for move in moves].index(500, 1)
    assert all(move.samples >= 125 for move in moves[:last_finalist])


@pytest.mark.parametrize(
    ("name", "at_move", "is_clear"),
    [
        ("clearly-best-at-0", None, False),
        ("table-after-39", None, False),
        ("forbidden-take", 3, True),
        ("wins-on-the-spot", 17, True),
    ],
)
def test_clearly_the_best_needs_a_gap_that_matters_on_every_seed(name, at_move, is_clear):
    position = waystone.load(AWKWARD / f"{name}.toml", at_move=at_move)
    answers = [waystone.advise(position, samples=200, seed=seed) for seed in range(5)]
    assert [advice.too_close == 1 for advice in answers] == [is_clear] * 5
    if is_clear:
        assert min(advice.moves[0].win - advice.moves[1].win for advice in answers) > 0.01
        assert len({advice.moves[0].move for advice in answers}) == 1


def test_a_win_at_once_is_clearly_the_best_and_has_no_interval():
    advice = waystone.advise(waystone.load(AWKWARD / "lab.toml"), samples=100, seed=1)
    assert (advice.too_close, advice.moves[0].win_interval, advice.moves[0].lead_interval) == (1, (1, 1), (1, 1))


@pytest.mark.parametrize(("game", "moves"), [("labyrinth", 20), ("keltis", 30)])
@pytest.mark.slow
def test_intervals_cover_the_value_of_many_samples(game, moves):
    position = played_game(game, 4).at(moves)
    truth = waystone.advise(position, top=1, samples=600, seed=99).moves[0]
    answers = [waystone.advise(position, top=1, moves=[truth.move], samples=24, seed=seed) for seed in range(30)]
    named = [next(candidate for candidate in advice.moves if candidate.move == truth.move) for advice in answers]
    assert sum(low <= truth.win <= high for low, high in (move.win_interval for move in named)) >= 25
    spread = statistics.stdev(move.win for move in named)
    assert statistics.mean(move.win_interval[1] - move.win_interval[0] for move in named) < 6 * spread


@pytest.mark.parametrize(
    ("pile", "points", "idle_moves", "draws_face_down"), [(2, 40, 9, False), (2, 40, 10, True), (1, 0, 10, False)]
)
def test_after_rounds_of_waiting_the_advisor_presses_on_unless_that_loses(pile, points, idle_moves, draws_face_down):
    table = {"game": "keltis", "draw_pile_size": pile, "discards": {"red": [3], "blue": [4]}}
    mine = {"hand": ["green5"], "rows": {"red": [0, 1, 2], "green": [9, 1]}, "points": points}
    position = waystone.load(table | {"players": [mine, {"hand": ["?"]}]})
    expert, waiting = position.game.policies["expert"], position.game.parse_move("discard green5 draw red")
    load_for_ranking([position])
    situation = Situation(position, [(position, waiting)] * idle_moves, expert, expert)
    assert best_move(situation, 16, 1, Clock(waystone.Limit(), 999)).move.draws_face_down == draws_face_down


def test_the_race_saves_its_samples_where_little_is_at_stake():
    record, spent, regrets = played_game("labyrinth", 3), [], []
    expert = record.start.game.policies["expert"]
    for position in (record.at(number).view() for number in range(4, 40, 3)):
        clock = Clock(waystone.Limit(threads=1), math.inf)
        race = start_halving(Situation(position, (), expert, expert), list(position.iter_candidates()), 1, clock)
        race.run(256, clock, None, hurry=True)
        spent.append(sum(tally.count for tally in race.sampled.values()))
        listed = race.shortlist()
        wins = race.sampler.looked_ahead(listed, 256, 300)[..., 0].mean(axis=0)
        regrets.append(wins.max() - wins[listed.index(race.finalists[0])])
    assert 5 * min(spent) < max(spent) < 12 * 256 / 2
    assert statistics.mean(regrets) < 0.003


def test_the_advisor_is_a_policy():
    result = waystone.simulate("keltis", 2, "advisor,random", samples=8, seed=1, keep=["moves"])
    assert result.win_rate[0] == 1
    assert (result.per_move["forecast"][result.per_move["seat"] == 1] >= 0).all()


@pytest.mark.parametrize("game", ["labyrinth", "keltis"])
def test_pictures_say_when_hidden_cards_come_from_the_stand_in(game):
    start = case({"labyrinth": "short/labyrinth-plan3-2", "keltis": "short/keltis-plan8-1"}[game])
    review = waystone.review(waystone.Record(start, (start.legal_moves()[0],)), samples=2, seed=1)
    title = waystone.advise(start, samples=2, seed=1).figure().get_suptitle()
    assert review.exhibits()[0].stand_in == ("stand-in" in title) == (game == "labyrinth")
