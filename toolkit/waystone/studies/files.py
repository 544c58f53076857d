"""Study files: what to run, what to vary and what to show. All of it is checked before any work starts."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from waystone.games.base.options import Options
from waystone.games.compiled.policies import PolicyFunction
from waystone.games.players.outside import refuse_code
from waystone.positions import loading
from waystone.studies.datasets import Dataset, datasets_of, stored_rows
from waystone.studies.figures import FIGURE_KEYS, read_figure, read_template
from waystone.studies.plan import Source, Study
from waystone.studies.runs import COUNT_KEYS, RUN_KEYS, named_policies, policies_named_in, read_count, read_run
from waystone.support.files.fields import Fields, as_text, key_among, open_fields, whole_number
from waystone.support.files.formats.documents import read_document
from waystone.support.files.output import FORMATS
from waystone.support.files.reading import source_name
from waystone.support.limits.limit import MAX_SEED
from waystone.support.messages.errors import InputError, one_of
from waystone.support.messages.words import fold_word

MAX_RUNS, MAX_FIGURES, MAX_METHOD_LINES = 20, 60, 100
KEYS = ("title", "summary", "about", "method", "seed", "formats", "info", "simulate", "batch", "stats", "figure")


def _read_batch(table: Fields, folder: Path) -> list[Dataset]:
    """In Python, `results` may also be the rows themselves, or a data frame."""
    results = table.values.get("results")
    if isinstance(results, str | os.PathLike):
        path = folder / os.fspath(results).strip().replace("\\", "/")
        return datasets_of(table.get("name", as_text, path.stem), [*stored_rows(path)])
    rows = results.to_dict("records") if results is not None and hasattr(results, "to_dict") else results
    if not isinstance(rows, list | tuple) or not all(isinstance(row, Mapping) for row in rows):
        raise InputError('it names no file of results. Add one: results = "results.csv".')
    return datasets_of(table.get("name", as_text, "batch"), list(rows))


def _add(sources: list[Source], new: Sequence[Source]) -> None:
    if any(fold_word(source.name) == fold_word(new[0].name) for source in sources):
        raise InputError(f"two runs are called {new[0].name!r}. Give each a name of its own.")
    sources += new


def read_study(
    source: loading.Source,
    policies: Mapping[str, PolicyFunction] | None = None,
    files: Options | None = None,
    allow_code: bool = False,
    open: bool = False,
) -> Study:
    """Read a study from a file's path, or from the table that such a file holds.

    `files` of equipment replace the stand-ins.
    """
    own = named_policies(policies or {})
    if isinstance(source, Mapping):
        data, name, folder = source, "the study", Path()
    else:
        data, name, folder = read_document(source), source_name(source), Path(source).parent
    top = open_fields(data, KEYS, name)
    problems, sources, counts, questions = top.problems, list[Source](), [], []
    runs = top.tables("simulate", key_among(RUN_KEYS), MAX_RUNS)
    batches = top.tables("batch", key_among(["name", "results"]), MAX_RUNS)
    statistics = top.tables("stats", key_among(COUNT_KEYS), MAX_RUNS)
    if not allow_code and not isinstance(source, Mapping):
        for table in (*runs, *statistics):
            refuse_code(policies_named_in(table), f"{name}, {table.place}")
    for table in runs:
        with problems.at(table.place):
            _add(sources, [read_run(table, folder, own, files or {}, open)])
    for table in batches:
        with problems.at(table.place):
            _add(sources, _read_batch(table, folder))
    for table in statistics:
        with problems.at(table.place):
            counts.append(read_count(table, folder, own, files or {}, open))
    for table in top.tables("figure", key_among(FIGURE_KEYS), MAX_FIGURES):
        if len({source.name for source in sources}) == len(runs) + len(batches):  # else its columns are not known
            with problems.at(table.place):
                questions += read_figure(table, sources)
    if not counts and not questions and not problems.found:
        problems.add("", "the study shows nothing. Add a [[figure]] or a [[stats]] table.")
    formats = tuple(top.items("formats", lambda word: one_of("formats", word, FORMATS), len(FORMATS))) or ("png",)
    names = [question.look.name for question in questions if question.look.name]
    for twice in {name for name in names if names.count(name) > 1}:
        problems.add("figure", f"two figures have the name {twice}. Give each its own.")
    summary = read_template(
        top, "summary", None if counts or problems.found else names
    )  # counted tables name themselves
    study = Study(
        summary=summary,
        source=name,
        title=top.get("title", as_text, Path(name).stem),
        about=top.get("about", as_text, ""),
        method=tuple(top.items("method", as_text, MAX_METHOD_LINES, separators="\n")),
        seed=top.get("seed", lambda value: whole_number(value, 0, MAX_SEED), None),
        formats=formats,
        sources=tuple(source for source in sources if any(question.uses(source) for question in questions)),
        counts=tuple(counts),
        questions=tuple(questions),
    )
    problems.raise_any()
    return study
