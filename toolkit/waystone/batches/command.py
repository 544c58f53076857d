"""The `batch` command."""

from pathlib import Path
from typing import Annotated

from waystone.batches import run
from waystone.commands.declaring import Parameter, command
from waystone.commands.shared import AllowCode, CsvStyleName, Scheduler, Seed
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import parse_memory


@command(counts="jobs")
def batch(
    jobs: Annotated[
        list[str],
        Parameter(
            "A JSON Lines or CSV file; with --command, files or folders.", "JOBS...", positional=True, role="input"
        ),
    ],
    output: Annotated[Path, Parameter("A .jsonl or .csv file. Run again to finish it.", "RESULTS", role="output")],
    command: Annotated[list[str] | None, Parameter("Run this on every position. Repeatable.", role="job")] = None,
    workers: Annotated[int | None, Parameter("Processes on this machine. Default: one a core.")] = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    memory: Annotated[str, Parameter("For search tables, shared out among the workers.", "SIZE")] = "1GB",
    timeout: Annotated[float, Parameter("End a job that takes longer.", "SECONDS")] = run.DEFAULT_TIMEOUT,
    allow_code: AllowCode = False,
    csv_style: CsvStyleName = "plain",
    progress: OnCount = None,
) -> run.Batch:
    """Run many commands, and finish an interrupted run.

    Example: waystone batch positions/ --command "solve --turns 2" --output results.csv
    """
    return run.batch(
        jobs,
        output,
        command=command,
        workers=workers,
        scheduler=scheduler,
        seed=seed,
        memory=parse_memory(memory),
        timeout=timeout,
        allow_code=allow_code,
        csv_style=csv_style,
        progress=progress,
    )
