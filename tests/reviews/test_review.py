from dataclasses import replace

import pytest

import waystone
from helpers import AWKWARD, GAMES, case, cli, played_game, random_game
from waystone.advice.sampler import Sampler
from waystone.advice.successive_halving import FIRST_SAMPLES
from waystone.reviews.game_summary import turning_points
from waystone.reviews.grades import CHANCE_GRADES, grade_for
from waystone.reviews.result import Judgement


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
@pytest.mark.slow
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


def test_grades_follow_the_thresholds():
    losses = 0.001, 0.019, 0.02, 0.05, 0.099, 0.1
    assert [grade_for(loss, CHANCE_GRADES) for loss in losses] == [
        "good",
        "good",
        "inaccuracy",
        "mistake",
        "mistake",
        "blunder",
    ]


def with_a_blunder(game, seed):
    """A few moves of a level game, the last of which gives up a take, or throws away the best card."""
    record = played_game(game, seed)
    for number in range(12, 36):
        position, move = record.at(number), record.moves[number]
        if not 0.25 < waystone.rank(position)[0].win < 0.75:
            continue
        if game == "labyrinth" and move.take:
            return waystone.Record(record.at(number - 3), (*record.moves[number - 3 : number], replace(move, take=())))
        if game == "keltis" and position.score_after(move) - position.scores()[position.mover] >= 6:
            planted = position.game.parse_move(f"discard {move.card} draw pile")
            return waystone.Record(record.at(number - 3), (*record.moves[number - 3 : number], planted))
    return None


@pytest.mark.parametrize("game", GAMES)
def test_planted_blunders_come_first_with_reasons(game):
    records = list(filter(None, (with_a_blunder(game, seed) for seed in range(6))))
    assert len(records) >= 3
    grades = []
    for record in records:
        review = waystone.review(record, samples=60, seed=1)
        worst = review.errors()[0]
        assert (worst.number, worst.samples) == (4, 60)
        assert worst.reasons != worst.best_reasons and worst.best != worst.move
        player = next(player for player in review.players if player.player == worst.player)
        assert player.skill <= -worst.loss and player.grades[worst.grade] >= 1
        grades.append(worst.grade)
    assert grades.count("blunder") >= len(grades) / 2


@pytest.mark.parametrize("game", GAMES)
def test_the_advisors_own_moves_raise_few_alarms(game):
    record = played_game(game, 1, "advisor,advisor", samples=60)
    review = waystone.review(waystone.Record(record.at(6), record.moves[6:36]), samples=60, seed=1)
    assert len(review.mistakes()) <= 1 and len(review.errors()) <= 5


def test_best_is_never_measured_as_worse():
    record = waystone.load_record(AWKWARD / "review-best-is-worse.toml")
    review = waystone.review(waystone.Record(record.at(20), record.moves[20:34]), samples=60, seed=1)
    assert {move.best == replace(move.move, got=None) for move in review.moves} == {True, False}
    for move in review.moves:
        is_played = move.best == replace(move.move, got=None)
        assert is_played == (move.grade == "best") == (move.loss == move.points_loss == 0)


def test_the_last_move_has_a_result_and_no_interval():
    record = waystone.load_record(AWKWARD / "review-last-move-interval.toml")
    last = waystone.review(waystone.Record(record.at(len(record.moves) - 2), record.moves[-2:]), samples=20).moves[-1]
    assert last.win_interval == (last.win, last.win) and last.win in (0, 0.5, 1)
    assert last.loss_interval == (last.loss, last.loss) and last.luck == 0


def test_a_decided_game_is_graded_on_points():
    table = case("rules/labyrinth-two-helmets").to_json()
    table["players"] = [table["players"][0] | {"won": 20}, {"won": 0}]
    position = waystone.load(table | {"draw_pile_size": 8})
    take = max(position.legal_moves(), key=lambda move: len(move.take))
    (move,) = waystone.review(waystone.Record(position, (replace(take, take=()),)), samples=60, seed=1).moves
    assert move.loss < 0.02 and move.points_loss > 1 and move.mistake
    assert "points in a decided game" in move.cost()


def test_luck_is_what_the_card_brought_and_is_unknown_without_it():
    table = {"game": "keltis", "draw_pile_size": 30, "tiles": {"red": {"4": "stone", "5": "stone"}}}
    hand = ["blue5", "green5", "green6"]
    table["players"] = [
        {"hand": hand, "rows": {"red": [0, 1, 2], "blue": [1, 9]}, "big": "red", "stones": 1},
        {"points": 6},
    ]

    def luck(got):
        record = waystone.load_record(table | {"moves": [f"discard blue5 draw pile {got}"]})
        return waystone.review(record, samples=200, seed=1).moves[0].luck

    assert luck("got red2") > 0.03 and luck("got blue3") < 0 and luck("") is None


def test_luck_gets_only_its_first_samples_once_the_time_is_up(monkeypatch):
    looked_ahead, redrawn = Sampler.looked_ahead, []

    def counting(sampler, candidates, first, count, *, redraws=False):
        redrawn.append(count * redraws)
        return looked_ahead(sampler, candidates, first, count, redraws=redraws)

    monkeypatch.setattr(Sampler, "looked_ahead", counting)
    record = played_game("labyrinth", 2)
    review = waystone.review(waystone.Record(record.start, record.moves[:1]), limit=waystone.Limit(0))
    assert review.moves[0].luck is not None
    assert sum(redrawn) == FIRST_SAMPLES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_luck_evens_out_over_the_cards_that_could_have_come(game):
    record = played_game(game, 2)
    number = next(number for number in range(20, 40) if record.moves[number].draws_face_down)
    position, move = record.at(number), record.moves[number]
    lucks = [
        waystone.review(waystone.Record(position.view(), (replace(move, got=card),)), samples=60, seed=1).moves[0].luck
        for card in position.pile
    ]
    assert abs(sum(lucks)) / len(lucks) < 0.015 < (max(lucks) - min(lucks)) / 3


@pytest.mark.parametrize(
    ("luck", "own_loss", "their_loss", "after", "cause"),
    [
        (0.2, 0, 0, 0.75, "draw"),
        (0.02, 0.2, 0, 0.3, "error"),
        (-0.02, 0, 0.2, 0.72, "opponent's error"),
        (-0.05, 0.03, 0, 0.2, "opponents' cards"),
    ],
)
def test_a_turning_point_is_put_down_to_its_largest_part(luck, own_loss, their_loss, after, cause):
    start = waystone.new("keltis", seed=1)

    def judged(number, win, loss, luck=0.0):
        move, grade = start.legal_moves()[0], grade_for(loss, CHANCE_GRADES)
        figures = loss, (loss, loss), 0, (0, 0), False, win, (win, win), 100
        return Judgement(number, 2 - number % 2, move, move, *figures, start, grade, luck)

    (point,) = turning_points(
        [judged(1, 0.5, 0, luck), judged(2, 0.5, their_loss), judged(3, after, own_loss)], played_game("keltis", 1)
    )
    assert (point.number, point.player, point.cause) == (3, 1, cause)


def test_the_text_leads_with_the_worst_error(tmp_path):
    record = played_game("labyrinth", 2, "expert,random")
    review = waystone.review(waystone.Record(record.start, record.moves[:14]), samples=40, seed=1)
    assert review.players[1].skill < review.players[0].skill and review.players[0].luck is not None
    waystone.save(record, tmp_path / "game.toml")
    text = cli("review", tmp_path / "game.toml", "--at-move", 14, "--samples", 40, "--seed", 1).stdout
    assert text.split("\n\n")[1].startswith(
        f"Move {review.errors()[0].number}, by player 2 (random). {review.errors()[0].grade.title()}"
    )


def test_a_win_on_the_spot_is_always_best():
    record = waystone.load_record(AWKWARD / "wins-on-the-spot.toml")
    start = record.at(52)
    passed_up, _, won = waystone.review(waystone.Record(start, record.moves[52:]), samples=500, seed=1).moves
    assert start.is_won_by(passed_up.best) and passed_up.best != passed_up.move
    assert (won.grade, won.best, won.loss, won.win) == ("best", won.move, 0, 1)
    for position in start, record.at(54):
        advice = waystone.advise(position, samples=100, seed=1)
        wins = [position.is_won_by(candidate.move) for candidate in advice.moves]
        assert wins[0] and wins == sorted(wins, reverse=True) and advice.too_close == sum(wins)
        assert advice.moves[0].reasons[0].startswith("It ends the game and wins it, at ")
        assert "wins the game on the spot" in str(advice)
        assert position.is_won_by(waystone.choose(position, "advisor"))
