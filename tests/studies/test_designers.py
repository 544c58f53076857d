"""What a game's designer needs: fairer seats, trained experts, more columns, and their own deck or board."""

import json

import pandas as pd
import pytest

import waystone
from helpers import AWKWARD, GAMES, cli, cli_json, played_game
from waystone.games.keltis.board import Board, read_board
from waystone.games.labyrinth.deck import read_deck, stand_in_deck
from waystone.positions.replay import as_seen_by, replayed
from waystone.studies import retraining

HEAD_START = {"head_start": [0, 7, 50]}


@pytest.mark.parametrize("game", GAMES)
def test_a_head_start_is_an_item_of_its_own_everywhere(game, tmp_path):
    plain, ahead = (waystone.new(game, 3, seed=1, rules=rules) for rules in ({}, HEAD_START))
    move = plain.legal_moves()[0]
    plain, ahead = plain.play(move), waystone.loads(ahead.play(move).to_toml())
    assert ahead.players == plain.players and waystone.score(ahead).items[1]["head start"] == 7
    for options in {"engine": "both"}, {"where": "score >= -99"}:
        assert waystone.solve(ahead, turns=2, **options).value == waystone.solve(plain, turns=2).value + 7
    means = (waystone.solve(it.view(), turns=2, average=True).expected for it in (ahead, plain))
    assert next(means) == pytest.approx(next(means) + 7)
    assert waystone.endgame(ahead, plies=1).value == max(ahead.play(it).lead(1) for it in ahead.legal_moves())
    items = waystone.advise(ahead, explain=True, samples=4, top=2).moves[0].outlook.items
    assert [own["head_start"] for own in items] == [0, 7, 50]
    without, with_it = (waystone.simulate(game, 50, "random", players=3, seed=1, rules=it) for it in ({}, HEAD_START))
    assert (with_it.per_game["score"] - without.per_game["score"] == [0, 7, 50]).all()
    assert with_it.by_seat[1].points == without.by_seat[1].points | {"head_start": 7}


@pytest.mark.parametrize("game", GAMES)
def test_a_head_start_needs_a_number_for_each_seat(game):
    assert "3 numbers, for 2 players" in cli("new", game, "--rule", "head_start=0,1,2", status=2).stderr
    with pytest.raises(waystone.InputError, match=r"rules\.head_start: it has 3 numbers"):
        waystone.load(waystone.new(game).to_json() | {"rules": HEAD_START})


def test_labyrinth_cards_can_be_set_aside():
    assert waystone.simulate("labyrinth", 20, players=3, rules={"set_aside": 1}).lengths == {45: 20}
    table = waystone.new("labyrinth", rules={"set_aside": 42}).to_json()
    assert table.pop("draw_pile_size") == 0 == len(waystone.load(table).pile)
    with pytest.raises(waystone.InputError, match="Use 0 to 42"):
        waystone.new("labyrinth", rules={"set_aside": 43})


@pytest.mark.parametrize("game", GAMES)
def test_the_new_columns_tell_the_games_as_they_were(game, tmp_path):
    options = {"players": 3, "seed": 1, "keep": ["games", "moves"]}
    result = waystone.simulate(game, 3, records=tmp_path, **options)
    games, moves = result.to_frame("games"), result.to_frame("moves")
    assert games.equals(waystone.simulate(game, 3, **options).to_frame("games")) and len(games) == 9
    for number, path in enumerate(sorted(tmp_path.iterdir()), 1):
        record, own = waystone.load_record(path), moves[moves.game == number]
        past, hand, seat = replayed(record)[0], record.start.players[1].hand, games.iloc[3 * number - 2]
        assert list(own.lead_before) == [at.lead(at.mover) for at, _ in past]
        if game == "labyrinth":
            assert list(zip(own.card, own.row, own.column, strict=True)) == [(str(it.card), *it.cell) for _, it in past]
            assert list(own["shape"] == "straight") == [str(it.card.shape) == "NS" for _, it in past]
            names = hand[0].treasures | hand[1].treasures
            assert seat.hand_twins == sum(bool(card.treasures & names) for card in record.start.maze.values())
        else:
            colours = [card.colour for card in hand]
            assert (seat.hand_longest, seat.hand_colours) == (max(map(colours.count, colours)), len(set(colours)))
            assert seat.hand_ends == sum(card.value in (0, 1, 9, 10) for card in hand)
    with pytest.raises(waystone.InputError, match="keep"):
        waystone.simulate(game, 1).to_frame("moves")


@pytest.mark.slow
def test_an_expert_is_trained_once_for_each_case(tmp_path, monkeypatch):
    monkeypatch.setattr(retraining, "cache_folder", lambda: tmp_path)
    run = {"game": "keltis", "games": 40, "policies": "expert", "rules": [{}, {"hand_size": 3}]}
    study = {"seed": 1, "figure": {"group_by": "rules", "chart": "none"}}
    untrained = waystone.report(study | {"simulate": run}, tmp_path / "untrained")
    first = waystone.report(study | {"simulate": run | {"train": 400}}, tmp_path / "out")
    monkeypatch.setattr(retraining, "train_on", None)
    assert waystone.report(study | {"simulate": run | {"train": 400}}, tmp_path / "out").tables == first.tables
    assert first.tables != untrained.tables and len(list((tmp_path / "experts").iterdir())) == 2
    assert "not trained" not in (tmp_path / "out" / "README.md").read_text()


def test_the_method_names_the_players_the_rules_and_the_filters(tmp_path):
    waystone.report(AWKWARD / "designers-study.toml", tmp_path)
    findings, _, method = (tmp_path / "README.md").read_text().partition("## Method")
    assert "heuristic against greedy" in method and "Keltis, “pile 63”: set\\_aside=31" in method
    assert "in which the policy is “greedy”" in method and "==" not in findings + method


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_a_batch_has_its_headline_figures_as_columns_and_the_users_own_win(suffix, tmp_path):
    record = played_game("keltis", 1, "random")
    position = waystone.Record(record.start, record.moves[:4]).to_json()
    jobs = [{"position": position, "command": f"{it} --samples 30", "lead": "mine"} for it in ("advise", "review")]
    path = tmp_path / f"out.{suffix}"
    waystone.batch(jobs, path, seed=1, workers=1)
    advice, review = (pd.read_csv(path) if suffix == "csv" else pd.read_json(path, lines=True)).to_dict("records")
    moves = [json.loads(row["moves"]) if suffix == "csv" else row["result"]["moves"] for row in (advice, review)]
    assert (advice["move"], advice["win"], advice["lead"]) == (
        moves[0][0]["move"],
        pytest.approx(moves[0][0]["win"]),
        "mine",
    )
    assert review["blunders"] == sum(move["grade"] == "blunder" for move in moves[1])
    before = path.read_bytes()
    assert waystone.batch(jobs, path, seed=1, workers=1).skipped == 2 and path.read_bytes() == before


def test_one_followed_game_shows_the_whole_deck(tmp_path):
    seen = as_seen_by(played_game("labyrinth", 1), 0)
    waystone.save(waystone.Record(seen.start, seen.moves[:10]), tmp_path / "part.toml")
    part = cli_json("deck", tmp_path / "part.toml", "--output", tmp_path / "deck.toml")
    assert (part["found"], part["missing"]) == (16, 34) and "Still missing: 34 cards" in part["findings"][1]
    assert waystone.write_equipment([seen, tmp_path / "part.toml"], tmp_path / "mine.toml").complete
    assert list(read_deck(tmp_path / "mine.toml").cards) == sorted(card.face for card in stand_in_deck().cards)
    cli("deck", tmp_path / "part.toml", "--output", tmp_path / "part.toml", status=2)


def test_a_report_is_remade_for_a_board_that_a_game_has_shown(tmp_path):
    fields = dict.fromkeys(["red", "yellow", "pink", "green", "blue"], (1, 2, 3, 4))
    waystone.save(waystone.new("keltis", board={"fields": fields}), tmp_path / "game.toml")
    cli("deck", tmp_path / "game.toml", "--output", tmp_path / "mine.toml")
    assert read_board(tmp_path / "mine.toml") == Board(fields=((1, 2, 3, 4, 9),) * 5)
    (tmp_path / "study.toml").write_text('[[simulate]]\ngame = "keltis"\ngames = 40\n[[figure]]\ngroup_by = "board"')
    cli("report", tmp_path / "study.toml", "--board", tmp_path / "mine.toml", "--output", tmp_path / "out")
    text = (tmp_path / "out" / "README.md").read_text()
    assert "for the mine board" in text and "stand-in" not in text
    late = waystone.Record(played_game("keltis", 1).at(40))
    assert waystone.write_equipment(late, tmp_path / "late.toml").missing and read_board(tmp_path / "late.toml")
