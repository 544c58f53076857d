"""The distribution of scores and the course of games, against the plain rules and numpy."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

import waystone
from helpers import GAMES, cli
from waystone.support.statistics.histograms import percentile, percentile_interval, spread, spread_interval

STORY = "lead_changes", "comeback", "tie", "winning_score", "margin"


def story_of(record):
    players, scores = len(record.start.players), [record.start.scores()]
    position = record.start
    for number, move in enumerate(record.moves, 1):
        position = position.play(move)
        if number % players == 0:
            scores.append(position.scores())
    leaders = [own.index(max(own)) for own in scores[1:] if own.count(max(own)) == 1]
    second, best = sorted(final := position.scores())[-2:]
    halfway = scores[(len(scores) - 1) // 2]
    comeback = best > second and halfway[final.index(best)] < max(halfway)
    return len(list(itertools.groupby(leaders))[1:]), comeback, best == second, best, best - second


@pytest.mark.parametrize("game", [*GAMES, "ladder"])
@pytest.mark.parametrize(("policy", "players", "moves"), [("random", 2, 0), ("greedy", 3, 0), ("random", 3, 4)])
def test_the_course_is_that_of_the_records(game, policy, players, moves, tmp_path):
    players = min(players, waystone.new(game).game.max_players)
    start = waystone.new(game, players, after_moves=moves, seed=1).view() if moves else None
    options = {"players": players, "seed": 2, "start": start if game != "ladder" else None}
    recorded = waystone.simulate(game, 20, policy, records=tmp_path, **options)
    stories = [story_of(waystone.load_record(path)) for path in sorted(tmp_path.iterdir())]
    for result in recorded, waystone.simulate(game, 20, policy, **options):  # the second may take a faster way
        assert list(zip(*(result.per_game[name].tolist() for name in STORY), strict=True)) == stories
        figures = (
            result.lead_changes,
            result.comeback_rate,
            result.tie_rate,
            result.winning_score,
            result.winning_margin,
        )
        assert figures == pytest.approx(np.mean(stories, axis=0))
    assert any(story[0] for story in stories)


def test_medians_and_percentiles_are_those_of_the_games():
    result = waystone.simulate("keltis", 300, ["greedy", "heuristic", "random"], rotate_seats=True, seed=1)
    frame = result.to_frame("games")
    groups = [frame[frame.policy == name] for name in result.policies] + [own for _, own in frame.groupby("seat")]
    for standing, rows in zip(result.by_policy + result.by_seat, groups, strict=True):
        shares = {key: np.percentile(rows.score, int(key), method="inverted_cdf") for key in standing.percentiles}
        assert standing.percentiles == shares and list(shares) == ["5", "10", "25", "75", "90", "95"]
        assert standing.median == np.percentile(rows.score, 50, method="inverted_cdf")
        assert standing.spread == pytest.approx(np.std(rows.score))


@pytest.mark.parametrize("size", [8, 40, 400])
def test_their_intervals_hold_the_truth(size):
    rng, truth = random.Random(size), {value: min(value, 30) * (60 - value) for value in range(1, 60)}
    misses = Counter()
    for _ in range(400):
        counts = Counter(rng.choices(list(truth), list(truth.values()), k=size))
        for share in 0.1, 0.5:
            low, high = percentile_interval(counts, share, size, (0, 60), 0.05)
            misses[share] += not low <= percentile(truth, share) <= high
        low, high = spread_interval(counts, size, (0, 60), 0.05)
        misses["spread"] += not low <= spread(truth) <= high
    assert 0 < max(misses.values()) <= 28


def test_paired_intervals_count_deals():
    """With one policy that leaves nothing to chance, a deal's two games are the same game."""
    paired, single = (waystone.simulate("keltis", 200 * n, "expert", paired=n == 2, seed=1) for n in (2, 1))
    assert paired.lead_changes_interval == pytest.approx(single.lead_changes_interval)
    assert paired.comeback_rate_interval == pytest.approx(single.comeback_rate_interval, abs=0.002)


def test_self_play_shows_the_seats_once(tmp_path):
    text = cli("simulate", "keltis", "--games", 50, "--players", 3, "--report", tmp_path).stdout
    page = (tmp_path / "README.md").read_text()
    assert "heuristic 1" not in text + page + waystone.simulate("keltis", 5)._repr_html_() and "seat 3" in text
    assert page.index("(scores.png)") < page.index("\n## ")
    assert not list(tmp_path.glob("wins*.png")) and "Seat 1 wins" in page


def test_two_functions_of_one_name_are_no_self_play():
    policies = [lambda position, rng: position.legal_moves()[0], lambda position, rng: position.legal_moves()[-1]]
    assert not waystone.simulate("keltis", 1, policies).self_play
