"""Parameters that several commands have."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from waystone.support.declaring.command import Flag, Parts, Supplied
from waystone.support.files.output import check_file, check_folder, picture_format
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import OnProgress
from waystone.support.limits.limit import MAX_SAMPLES, MAX_SEED, MAX_THREADS, Limit, parse_memory


def _bytes_in(size: Any) -> Any:
    return parse_memory(size) if isinstance(size, str) else size


def _writable_picture(path: FilePath | None) -> FilePath | None:
    if path is not None:
        picture_format(path)
        check_file(path)
    return path


def _writable_folder(path: FilePath | None) -> FilePath | None:
    if path is not None:
        check_folder(path)
    return path


def _writable_report(path: FilePath | None) -> FilePath | None:
    if _writable_folder(path) and path:
        check_file(Path(path, "index.html"))
    return path


def _known_style(name: str) -> str:
    from waystone.support.files.formats.spreadsheets import csv_style_named

    csv_style_named(name)
    return name


def about(description: str) -> Any:
    """A shared annotation's description in a command's own words: `Annotated[Seed, about("...")]`."""
    return Field(description=description)


def counting(what: str) -> tuple[Any, ...]:
    """The notes for a `progress` that counts something: `Annotated[OnCount, *counting("games")]`."""
    return Supplied(what), about(f"Is called with the {what} that are done, and their whole number.")


def limit_parts(
    seconds: str, threads: str | None = "How many threads. Default: all cores.", *, memory: bool = True
) -> tuple[Any, ...]:
    """The notes for a `limit`, given the help of the flags that make it up."""
    hints: dict[str, Any] = {"seconds": Annotated[float | None, about(seconds), Flag("SECONDS", spelling="time_limit")]}
    if threads:
        hints["threads"] = Annotated[Threads, about(threads)]
    if memory:
        hints["memory"] = Annotated[Memory, about("For the search's tables, as in 512MB. Default: 1GB.")]
    return Parts(lambda **parts: Limit(**{name: _bytes_in(it) for name, it in parts.items()}), hints), about(
        "A `Limit`."
    )


OUTPUT_FILE, OUTPUT_FOLDER = Flag("FILE", role="output"), Flag("DIR", role="output")
Seed = Annotated[int | None, Field(ge=0, le=MAX_SEED, description="Makes every random choice repeatable.")]
Threads = Annotated[int | None, Field(ge=1, le=MAX_THREADS, description="How many threads. Default: all cores.")]
Samples = Annotated[int | None, Field(ge=1, le=MAX_SAMPLES)]
Memory = Annotated[int, BeforeValidator(_bytes_in), Flag("SIZE", in_one_word=True)]
SearchLimit = Annotated[Limit | None, *limit_parts("When to give the best answer so far. Default: 30.")]
SearchProgress = Annotated[OnProgress, Supplied(), about("Is called with the depth, value and bound so far.")]
Scheduler = Annotated[str | None, about("Run on this Dask cluster."), Flag("ADDRESS", role="output")]
AllowCode = Annotated[bool, about("Start the py: and run: policies that the file names. Only if you trust it.")]
CsvStyleName = Annotated[
    str,
    AfterValidator(_known_style),
    about("Of CSV files: plain, excel, excel-de or excel-nl. The last two have semicolons."),
    Flag("STYLE"),
]
PictureFile = Annotated[
    FilePath | None, AfterValidator(_writable_picture), about("Draw it as PNG, SVG or PDF."), OUTPUT_FILE
]
OutputFolder = Annotated[FilePath | None, AfterValidator(_writable_folder), OUTPUT_FOLDER]
WRITABLE_REPORT = AfterValidator(_writable_report)
ReportFolder = Annotated[FilePath | None, WRITABLE_REPORT, about("Write a report there."), OUTPUT_FOLDER]
