"""Reasons and threats: on positions small enough to count by hand, and each kind of fact against the plain rules."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import waystone
from helpers import AWKWARD, played_game, random_game
from waystone.games.base.position import updated, with_item
from waystone.games.keltis.cards import DECK, STONE
from waystone.games.labyrinth.maze import is_joined, matches
from waystone.positions.replay import replayed

KELTIS = {
    "game": "keltis",
    "draw_pile_size": 30,
    "tiles": {"green": {"3": "stone"}, "red": {"3": "+2"}},
    "discards": {"green": [5], "blue": [9]},
    "players": [
        {"hand": ["red3", "red6", "red9", "green6"], "rows": {"red": [1, 2], "blue": [10]}},
        {"hand": ["?", "?"], "rows": {"green": [2, 4]}},
    ],
}
LABYRINTH = {
    "game": "labyrinth",
    "maze": "EW:bat+key EW:gem+map NSW:owl+ring",
    "draw_pile_size": 10,
    "players": [{"hand": ["EW:owl+troll", "NS:bat+moth"]}, {}],
}


def reasons(table, move):
    position = waystone.load(table)
    return list(map(str, position.game.explanations().move_facts(position, position.game.parse_move(move))))


def threats(table):
    position = waystone.load(table)
    return list(map(str, position.game.explanations().threats(position)))


def test_a_keltis_play_names_its_gain_and_the_cards_that_fit_or_are_lost():
    assert reasons(KELTIS, "play red6 draw blue") == [
        "It scores +3 now, with a tile of +2.",
        "It picks up the blue9, which fits after your 10.",
        "It shuts your red3 and 6 unseen cards out of the row.",
        "Your red9 can follow it.",
    ]


def test_a_keltis_discard_names_who_can_use_it():
    assert reasons(KELTIS, "discard green6 draw pile")[1:] == [
        "Player 2 can use the green6 after their 4.",
        "It covers the green5, which player 2 could use.",
    ]


def test_keltis_threats():
    chance = waystone.load(KELTIS).game.explanations().threats(waystone.load(KELTIS))[0].chance
    assert chance == pytest.approx(1 - (88 * 87) / (99 * 98), abs=0.05)  # 11 of the 99 unseen cards fit
    assert threats(KELTIS) == [
        f"With any green card from 4 up ({chance:.0%}), player 2 takes the wishing stone on green step 3.",
        "Player 2 may pick up the green5, which follows their 4.",
    ]
    rows = dict.fromkeys(["red", "yellow", "pink", "green", "blue"], (0, 10))
    rival = {"hand": ["?"], "rows": rows, "figures": dict.fromkeys(rows, 7) | {"pink": 6}, "big": "red"}
    assert not threats({"game": "keltis", "draw_pile_size": 9, "players": [{"hand": ["pink10"]}, rival]})


def test_a_labyrinth_move_names_what_it_leaves_open_and_with_what_chance():
    misses = (80 * 79 * 78 * 77) / (90 * 89 * 88 * 87)  # 10 of the 90 unseen treasures match
    assert reasons(LABYRINTH, "EW:owl+troll at 1,0 take 1,3") == [
        "It takes the owl.",
        "It leaves 4 treasures open, and player 2 holds a match with a chance of "
        f"{1 - (79 * 78 * 77 * 76) / (90 * 89 * 88 * 87):.0%}.",
    ]
    assert threats(LABYRINTH) == [
        f"As the maze lies, 4 treasures are open, and player 2 holds a match with a chance of {1 - misses:.0%}."
    ]


def test_a_forbidden_take_is_told_from_a_declined_one():
    position = waystone.load_record(AWKWARD / "forbidden-take.toml").at(2)
    *_, asked = waystone.advise(position, moves="lizard 2,3", top=1, samples=2).moves
    assert asked.reasons[0] == "The lizard at 2,2 cannot be taken: the maze would fall apart."
    assert "could be taken, but is left there by choice" in str(
        waystone.solve(waystone.load(AWKWARD / "clever-refusal.toml"))
    )


@pytest.mark.parametrize(("card", "is_open"), [("pink0", False), ("pink1", True), ("pink9", True), ("pink10", False)])
def test_a_row_that_starts_at_an_end_has_only_one_way(card, is_open):
    table = KELTIS | {"players": [{"hand": [card]}, {}]}
    assert ("either way" in " ".join(reasons(table, f"play {card} draw pile"))) == is_open


def with_hand(position, seat, *cards):
    """That seat is to move, and holds just these."""
    player = updated(position.players[seat], hand=cards, seen=())
    return updated(position, players=with_item(position.players, seat, player), turn=seat)


def plays(position, seat, card):
    """Whatever may have ended the game meanwhile."""
    return position.fits(position.players[seat].rows[card.colour], card.value)


def keltis_holds(kind, fact, before, move, after):
    me, unseen = before.mover, [*(Counter(DECK) - before.known_cards()).elements()]
    hand, row = (
        [card for card in after.players[me].hand if card],
        [it for it in unseen if it.colour == move.card.colour],
    )
    rivals = [seat for seat in range(len(before.players)) if seat != me]

    def follows(seat, card, at=before):
        return bool(at.players[seat].rows[card.colour]) and plays(at, seat, card)

    match kind:
        case "scores":
            entered = not before.players[me].figures[move.card.colour]
            tiles = after.score_items(me)["tiles"] - before.score_items(me)["tiles"]
            gain = after.scores()[me] - before.scores()[me]
            return (fact.points, fact.opens is not None, fact.tile_points) == (gain, entered, tiles)
        case "takes_stone":
            return before.tiles[fact.colour][fact.step] == STONE != after.tiles[fact.colour][fact.step]
        case "nears_stone":
            moves = [it for it in with_hand(after, me, fact.card).legal_moves() if it.played]
            later = with_hand(after, me, fact.card).play(moves[0])
            return fact.card in hand and later.players[me].stones > after.players[me].stones
        case "shuts_out":
            lost = [[it for it in cards if plays(before, me, it) > plays(after, me, it)] for cards in (hand, row)]
            return set(fact.held) <= set(lost[0]) and fact.unseen == len(lost[1])
        case "can_follow":
            own = {card for card in hand if card.colour == move.card.colour and plays(after, me, card)}
            values = [value for value in range(11) if after.fits(after.players[me].rows[move.card.colour], value)]
            either = values and min(values) < move.card.value < max(values)
            count = sum(plays(after, me, card) for card in row)
            return (set(fact.held), fact.unseen, fact.either_way) == (own, count, bool(either))
        case "discards":
            return fact.is_dead != any(it.played for it in with_hand(before, me, fact.card).legal_moves())
        case "offers" if fact.player:
            return follows(fact.player - 1, fact.card)
        case "offers":
            users = [seat for seat in rivals if plays(before, seat, fact.card)]
            return not any(follows(seat, fact.card) for seat in users) and fact.could_open == bool(users)
        case "covers":
            return after.discards[fact.card.colour][-2] == fact.card.value and follows(fact.player - 1, fact.card)
        case "picks_up":
            return fact.card in after.players[me].seen and fact.fits == plays(after, me, fact.card)
        case "answer":
            theirs = replace(before, turn=fact.player - 1)
            end = theirs.holding(fact.cards[0]).play(fact.move)
            if fact.scores:
                return end.is_over and fact.scores == (end.scores()[theirs.mover], end.scores()[me])
            return end.players[theirs.mover].stones > theirs.players[theirs.mover].stones
        case "tempting_discard":
            return before.discards[fact.card.colour][-1] == fact.card.value and follows(fact.player - 1, fact.card)
    return kind == "pile_runs_out" and fact.cards == len(before.pile) <= len(before.players)


def can_be_taken_by(position, seat, treasure):
    """The cells of which a crossing with that treasure could take just one."""
    crossing = position.game.parse_card(f"NESW:{treasure}")
    return {it.take[0] for it in with_hand(position, seat, crossing).iter_moves() if len(it.take) == 1}


def labyrinth_holds(kind, fact, before, move, after):
    maze, me = {**before.maze, move.cell: move.card}, before.mover
    match kind:
        case "takes":
            shared = [maze[cell].treasures & move.card.treasures for cell in fact.cells]
            gain = after.scores()[me] - before.scores()[me]
            return len(fact.cells) == gain and all(map(frozenset.__contains__, shared, fact.treasures))
        case "leaves_match":
            takes = [set(it.take) for it in before.legal_moves() if (it.card, it.cell) == (move.card, move.cell)]
            alone, beside = (any({fact.cell, *rest} <= take for take in takes) for rest in ((), move.take))
            splits = not is_joined(maze.keys() - {fact.cell, *move.take})
            causes = {"choice": beside, "split": splits and not alone, "either": splits and alone and not beside}
            is_left = fact.cell in matches(maze, move.cell) and fact.cell in after.maze
            return is_left and causes.get(fact.cause, not beside and not splits)
        case "exposes":
            at = before if fact.is_threat else after
            cells = [can_be_taken_by(at, fact.player - 1, name) for name in fact.treasures[:2]]
            return all(own and own <= set(fact.cells) for own in cells) and 0 <= fact.chance <= 1
        case "open_twice":
            return set(fact.cells) == can_be_taken_by(before, fact.player - 1, fact.treasure)
        case "keeps":
            most = max(len(it.take) for it in with_hand(after, me, fact.card).iter_moves())
            return fact.card in after.players[me].hand and fact.could_take == most
    return kind == "moves_left" and fact.moves == len(before.players[me].hand) + bool(before.pile)


@pytest.mark.parametrize(
    ("game", "holds", "games", "kinds", "rules"),
    [("keltis", keltis_holds, 24, 13, {"bonus_enters": True}), ("labyrinth", labyrinth_holds, 24, 7, {"max_take": 1})],
)
@pytest.mark.slow
def test_no_fact_is_false(game, holds, games, kinds, rules):
    counts = Counter()
    for seed in range(games):
        variant = {"rules": rules} if seed % 4 == 3 else {}
        players = 2 + seed % 3
        record = (
            random_game(game, seed, players)
            if seed % 5 == 0
            else played_game(game, seed, ["greedy"] * players, **variant)
        )
        for whole, played in replayed(record)[0]:
            before, explanations = whole.view(), whole.game.explanations()
            after, _ = before.play(played), counts.update(["positions"])
            for fact in *explanations.move_facts(before, played), *explanations.threats(before):
                kind = fact.to_json()["kind"]
                counts[kind] += 1
                if kind == "ends_game":
                    assert after.is_over and fact.score == after.scores()[before.mover]
                    assert (fact.lead >= 0) == (before.to_move in waystone.score(after).winners)
                else:
                    assert holds(kind, fact, before, played, after), (seed, fact)
    assert counts.pop("positions") > 1000 and len(counts) == kinds


@pytest.mark.parametrize("game", ["keltis", "labyrinth"])
def test_the_chance_of_holding_a_card_is_how_often_it_is_held(game):
    rng, stated, held = random.Random(1), [], []
    for seed in range(250):
        whole = next(waystone.deal(game, 1, after_moves=rng.randrange(8, 30), policy="expert", seed=seed))
        for fact in whole.game.explanations().threats(whole.view()):
            if 0 < getattr(fact, "chance", 0) < 1:
                hand = whole.players[fact.player - 1].hand
                if game == "keltis":
                    held.append(any(card in fact.cards for card in hand))
                else:
                    names = getattr(fact, "treasures", None) or [fact.treasure]
                    held.append(any(card.treasures.intersection(names) for card in hand))
                stated.append(fact.chance)
    spread = sum(chance * (1 - chance) for chance in stated) ** 0.5
    assert len(held) > 100 and abs(sum(held) - sum(stated)) < 3 * spread
