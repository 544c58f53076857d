"""How near the chances that `advise` shows are to a long run's, where one reply can end a Keltis game.

sharp_advice.py [POSITIONS]
"""

import itertools
import sys
import tempfile
from collections.abc import Iterator

import waystone
from waystone.games.base.game import game_of
from waystone.games.compiled.compiled_game import compiled

SEED, LONG_RUN, NEAR = 3112, 8000, 0.03


def sharp_positions() -> Iterator[waystone.Position]:
    """One from each game of two experts, in which some moves allow a reply that ends it, and others do not."""
    for seed in itertools.count(SEED):
        with tempfile.TemporaryDirectory() as folder:
            waystone.simulate("keltis", 1, "expert", seed=seed, records=folder)
            record = waystone.load_record(f"{folder}/game-1.toml")
        for position in map(record.at, range(len(record.moves) - 6, len(record.moves))):
            seen, explanations = position.view(), compiled(game_of(position), "advice").explanations()
            replies = [explanations.reply(seen, move) for move in seen.iter_candidates()]
            if len({bool(it and it.is_decisive and it.chance < 1) for it in replies}) == 2:
                yield position
                break


def main(count: int = 20) -> None:
    errors = []
    for position in itertools.islice(sharp_positions(), count):
        shown = waystone.advise(position, seed=SEED).shown()
        long = waystone.advise(position, top=1, moves=[it.move for it in shown], samples=LONG_RUN, seed=SEED + 1)
        truth = {it.move: it.win for it in long.moves}
        errors += [abs(it.win - truth[it.move]) for it in shown]
    near = sum(error <= NEAR for error in errors)
    print(f"{near} of {len(errors)} within {NEAR:.0%}; the worst is {max(errors):.1%} off")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
