"""What a job costs, and how batches scale with workers and with their size."""

import json
import tempfile
from pathlib import Path

from common import CASES, Run, command


def run(folder: Path, name: str, jobs: list[dict[str, object]], workers: int = 2) -> Run:
    (folder / f"{name}.jsonl").write_text("".join(json.dumps(job) + "\n" for job in jobs))
    return command(
        "batch", folder / f"{name}.jsonl", "--output", folder / f"{name}-results.jsonl", "--workers", workers
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, position = Path(name), str(CASES / "short/labyrinth-plan1-1.toml")
        command("solve", position)  # compiles
        separate = sum(command("solve", position).seconds for _ in range(20))
        command(
            "new", "labyrinth", "--count", 1000, "--after-moves", 16, "--seed", 1, "--output", folder / "dealt.jsonl"
        )
        dealt = [json.loads(line) for line in (folder / "dealt.jsonl").read_text().splitlines()]
        print(f"1,000 one-turn solves: {run(folder, 'solves', dealt).seconds:.1f} s; 20 commands: {separate:.1f} s")
        slow: list[dict[str, object]] = [{"command": "simulate keltis --games 1000000 --policies random"}] * 30
        command("simulate", "keltis")
        one, two = (run(folder, f"slow{workers}", slow, workers).seconds for workers in (1, 2))
        print(f"30 jobs of about a second: {one:.1f} s on one worker, {two:.1f} s on two: {one / two:.2f} times")
        for count in 10_000, 100_000:
            result = run(folder, f"many{count}", [{"position": position, "command": "score"}] * count)
            print(f"{count:,} score jobs: {result.seconds:.1f} s, {result.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
