"""How long each command compiles on a first run, and that a second run does not."""

import tempfile

from common import CASES, ROOT, command

LABYRINTH, KELTIS = CASES / "deep/labyrinth-endgame4-1.toml", CASES / "deep/keltis-horizon3-1.toml"


def main() -> None:
    with tempfile.TemporaryDirectory() as out:
        runs: list[list[object]] = [["demo", "--output", out]]
        for game, position in ("labyrinth", LABYRINTH), ("keltis", KELTIS):
            runs += [["solve", position], ["endgame", position, "--plies", 2], ["advise", position, "--samples", 20]]
            runs += [["simulate", game], ["puzzle", game, "--turns", 1, "--count", 1, "--seed", 1, "--output", out]]
        runs += [["report", ROOT / "analyses/studies/first-player.toml", "--output", out]]
        for words in runs:
            with tempfile.TemporaryDirectory() as cache:
                first, second = (command(*words, WAYSTONE_CACHE=cache) for _ in range(2))
            if "Compiling" not in first.errors or "Compiling" in second.errors:
                raise SystemExit(f"{words}: only the first run should compile")
            name = str(words[1]).rpartition("/")[2]
            print(
                f"{words[0]} {name}: {first.seconds - second.seconds:.1f} s compiling, {second.seconds:.1f} s after",
                flush=True,
            )
    print(f"check: {command('check', KELTIS).seconds:.2f} s")


if __name__ == "__main__":
    main()
