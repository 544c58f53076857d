import random
from dataclasses import replace

import pytest

import waystone
from support import GAMES, case, random_game, small_keltis
from unpruned import keltis_value
from waystone.analysis.capabilities import load_simulation


def advice_of(position, threads=1, **options):
    return waystone.advise(position, samples=24, seed=3, limit=waystone.Limit(threads=threads), **options).to_json() | {
        "seconds": 0
    }


def reshuffled(position):
    """The same view, with the hidden cards dealt anew."""
    other = position.players[1 - position.mover]
    hidden = [*(card for card in other.hand if card not in other.seen), *position.pile]
    random.Random(1).shuffle(hidden)
    hand = tuple(card if card in other.seen else hidden.pop() for card in other.hand)
    players = tuple(replace(player, hand=hand if player is other else player.hand[::-1]) for player in position.players)
    return replace(position, players=players, pile=tuple(hidden))


@pytest.mark.parametrize(("game", "moves"), [("labyrinth", 10), ("labyrinth", 41), ("keltis", 20)])
def test_advice_depends_on_neither_hidden_cards_nor_threads_nor_folding(game, moves):
    position = random_game(game, 1).at(moves)
    advice = advice_of(position)
    assert reshuffled(position) != position
    assert advice == advice_of(reshuffled(position), threads=3) == advice_of(waystone.loads(position.to_toml()))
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


def test_review_finds_the_blunder_and_skips_unknown_hands():
    table = case("rules/keltis-fifth-figure").to_json() | {"draw_pile_size": 2}
    table["players"][0]["points"], table["players"][1]["points"] = 0, 8
    record = waystone.load_record(table | {"moves": ["discard red8 draw pile got pink0", "discard blue9 draw pile"]})
    review = waystone.review(record, samples=200, seed=1)
    (move,) = review.moves
    assert review.unjudged == (2,)
    assert move.mistake and move.loss > 0.9 and move.points_loss > 3
    assert str(move.best) in ("play yellow8", "play yellow9")


@pytest.mark.parametrize("game", GAMES)
def test_review_of_a_game(game, tmp_path):
    record = random_game(game, 3)
    record = waystone.Record(
        record.at(len(record.moves) - 60 if game == "keltis" else 36),
        record.moves[-60 if game == "keltis" else 36 :][:10],
    )
    review = waystone.review(record, samples=20, seed=1)
    assert [move.player for move in review.moves][:2] in ([1, 2], [2, 1])
    assert all(move.loss >= 0 and move.mistake <= (move.loss_interval[0] > 0) for move in review.moves)
    assert all(move.loss == 0 for move in review.moves if move.move == move.best)
    assert any(move.loss > 0 or move.points_loss > 0 for move in review.moves)  # the moves were made at random
    assert str(tmp_path / "chances.png") in waystone.write_report(review, tmp_path).files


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
