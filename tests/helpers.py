"""Paths, the command line, random positions, and searches by the plain rules with nothing pruned."""

import contextlib
import contextvars
import hashlib
import io
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest

import waystone
from waystone.cli.running import run
from waystone.games.keltis import cards as keltis
from waystone.games.keltis import rules as keltis_rules
from waystone.games.labyrinth import rules as labyrinth_rules
from waystone.games.labyrinth.cards import Card, Cell
from waystone.games.labyrinth.maze import frontier, is_joined, matches
from waystone.games.labyrinth.notation import parse_card
from waystone.solving.loading import load_search
from waystone.support.limits.clock import Clock

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "fixtures"
CASES = FIXTURES / "cases"
AWKWARD = FIXTURES / "awkward"
STORED = FIXTURES / "stored"
RELEASES = ["a26fd06", "31cf39d", "5e2de02"]
EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text().splitlines()]
GAMES = ["labyrinth", "keltis"]
WAYSTONE = [sys.executable, "-m", "waystone"]
TEXT = {"encoding": "utf-8", "errors": "surrogateescape"}


def case(name):
    return waystone.load(CASES / f"{name}.toml")


def _checked(done, status):
    assert done.returncode in (status if isinstance(status, tuple) else [status]), done.stderr
    assert "Traceback" not in done.stderr
    return done


def cli_process(*words, status=0, stdin=None, cwd=None, **environment):
    """Run the command line as a process, for tests of its start-up, its environment or its children."""
    streams = {"capture_output": True, "input": stdin, **TEXT}
    return _checked(
        subprocess.run([*WAYSTONE, *map(str, words)], cwd=cwd, env=os.environ | environment, **streams), status
    )


def cli(*words, status=0, stdin=None, cwd=None):
    """Run the command line in this process, which spares its start-up."""
    streams = {name: io.TextIOWrapper(io.BytesIO(), **TEXT) for name in ("stdout", "stderr")}
    streams["stdin"] = io.TextIOWrapper(io.BytesIO((stdin or "").encode(**TEXT)), **TEXT)
    with mock.patch.multiple(sys, **streams), contextlib.chdir(cwd or "."), pytest.raises(SystemExit) as end:
        contextvars.Context().run(run, list(map(str, words)))
    printed = (streams[name].detach().getvalue().decode(**TEXT) for name in ("stdout", "stderr"))
    return _checked(subprocess.CompletedProcess(words, end.value.code or 0, *printed), status)


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def wait_for(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise TimeoutError


def cli_json(*words, **options):
    return json.loads(cli(*words, "--json", **options).stdout)


def random_game(game, seed, players=2, **variant):
    """A record of uniformly random legal moves, draws from discard piles and declined bonuses among them."""
    rng, moves = random.Random(seed), []
    start = position = waystone.new(game, players, seed=seed, **variant)
    while not position.is_over and len(moves) < 150:
        moves.append(rng.choice(position.legal_moves()))
        position = position.play(moves[-1])
    return waystone.Record(start, tuple(moves))


def played_game(game, seed, policies="expert", **options):
    """The record of one simulated game."""
    with tempfile.TemporaryDirectory() as folder:
        waystone.simulate(game, 1, policies, seed=seed, records=folder, **options)
        return waystone.load_record(Path(folder, "game-1.toml"))


def reshuffled(position):
    """The same view, with the hidden cards dealt anew and the mover's hand in another order."""
    others = [player for seat, player in enumerate(position.players) if seat != position.mover]
    hidden = [*position.pile]
    for player in others:
        hidden += (Counter(player.hand) - Counter(player.seen)).elements()
    random.Random(1).shuffle(hidden)
    players = tuple(
        replace(player, hand=(*player.seen, *(hidden.pop() for _ in player.hand[len(player.seen) :])))
        if seat != position.mover
        else replace(player, hand=player.hand[::-1])
        for seat, player in enumerate(position.players)
    )
    return replace(position, players=players, pile=tuple(hidden))


def folded(position):
    """Without the moves that led to it."""
    return waystone.loads(position.to_toml())


def small_labyrinth(
    seed, players=1, cards=3, shapes=("N", "N", "N", "NE", "NS", "NES", "NE/SW", "NS/EW", "N/S", "N/E")
):
    """Few treasures, many dead ends and some two-corridor cards: mazes close, and most cards have twins."""
    rng = random.Random(seed)
    names = list("abcdef" * 6)
    rng.shuffle(names)

    def card():
        ways = parse_card(rng.choice(shapes)).corridors
        return Card.of((way.sides, {names.pop() for _ in range(3 - len(ways))}) for way in ways).turned(
            rng.randrange(4)
        )

    maze = {Cell(1, 1): card()}
    for _ in range(rng.randrange(1, 6)):
        cell = rng.choice(frontier(maze) if frontier(maze) and rng.random() < 0.7 else sorted(maze)[-1:])
        maze[cell.beside(1) if cell in maze else cell] = card()
    dealt = [card() for _ in range(cards)]
    seats = tuple(
        labyrinth_rules.Player(tuple(dealt[seat : 2 * players : players]), won=rng.randrange(3))
        for seat in range(players)
    )
    return labyrinth_rules.Position(players=seats, pile=tuple(dealt[2 * players :]), laid=tuple(sorted(maze.items())))


def small_keltis(seed, players=1, hand=2, pile=4, unknown=False):
    """Short hands on a crowded board, often with the fifth figure about to arrive."""
    rng = random.Random(seed)
    while True:
        deck, enters, seats = rng.sample(keltis.DECK, 110), rng.random() < 0.25, []
        for _ in range(players):
            steps = [rng.choice([0, 0, 1, 2, 4, 5, 6, 6, 6, 7, 9]) for _ in range(5)]
            rows = tuple(
                tuple(sorted(rng.sample(range(11), min(step, rng.choice([1, 1, 2]))), reverse=rng.random() < 0.5))
                for step in steps
            )
            out = [colour for colour in keltis.COLOURS if steps[colour]]
            big = rng.choice(out) if out and (len(out) == 5 or rng.random() < 0.5) else None
            held = tuple(deck.pop() for _ in range(hand))
            seats.append(keltis_rules.Player(held, (), rows, tuple(steps), big, rng.randrange(5), rng.randrange(4)))
        kinds = [0, 0, 0, 0, 1, 3, keltis.STONE, keltis.CLOVER, keltis.CLOVER]
        tiles = tuple(
            tuple(
                tile if step and (tile != keltis.STONE or all(s.figures[c] < step for s in seats)) else 0
                for step, tile in enumerate(rng.choices(kinds, k=10))
            )
            for c in range(5)
        )
        discards = tuple(tuple(rng.sample(range(11), rng.choice([0, 0, 0, 1, 2]))) for _ in range(5))
        cards = tuple(None if unknown and rng.random() < 0.25 else deck.pop() for _ in range(pile))
        position = keltis_rules.Position(
            players=tuple(seats), pile=cards, tiles=tiles, discards=discards, bonus_enters=enters
        )
        if not position.is_over and max(position.known_cards().values()) <= 2:
            return position


def legal_takes(maze, laid):
    """By the plain rule, one subset at a time."""
    matching = sorted(matches(maze, laid))
    subsets = (take for size in range(len(matching) + 1) for take in itertools.combinations(matching, size))
    return [take for take in subsets if is_joined(maze.keys() - set(take))]


def all_plans(position, turns, pile_only=False):
    """Every position that a plan can end in."""
    reached = layer = {position}
    for _ in range(turns):
        moves = ((at, move) for at in layer if at.mover == position.mover for move in at.legal_moves())
        layer = {at.play(move, solo=True) for at, move in moves if not pile_only or move.draws_face_down}
        if pile_only and position.game.name == "keltis":  # the discards can no longer matter
            layer = {replace(at, discards=position.discards) for at in layer}
        reached = reached | layer
    return reached


def best_plan(position, turns, pile_only=False):
    return max(at.scores()[position.mover] for at in all_plans(position, turns, pile_only))


def minimax(position, plies, me=None, known=None):
    me, known = position.mover if me is None else me, {} if known is None else known
    if plies == 0 or position.is_over:
        return position.lead(me)
    if (position, plies) not in known:
        values = [minimax(position.play(move), plies - 1, me, known) for move in position.legal_moves()]
        known[position, plies] = max(values) if position.mover == me else min(values)
    return known[position, plies]


def searcher_of(position, limit, threads=1):
    return load_search(position.game, "endgame").searcher(position, Clock(limit, 1), threads)


def prunings_in(struct, path=""):
    """The counts of a search's pruning rules, wherever in its struct they are kept."""
    counts = Counter()
    for name in struct.dtype.names or ():
        if name == "pruned":
            counts.update({path + rule: int(struct[name][rule].sum()) for rule in struct[name].dtype.names})
        else:
            counts.update(prunings_in(struct[name], f"{path}{name}."))
    return counts


def count_lines(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(count_lines(position.play(move), depth - 1) for move in moves)
