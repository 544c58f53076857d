"""A study's [[figure]] tables: what to measure, how to group it, and what to say of it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, get_args

from waystone.games.compiled.columns import Column
from waystone.studies.expressions import Expression, Kinds, column_named, in_words, parse_condition, parse_measure
from waystone.studies.plan import NO_OR_YES, SHARES, Look, Question, Show, Source, noun_of, rows_name
from waystone.support.charts.figures import Value
from waystone.support.files.fields import Fields, as_switch, as_text, key_among
from waystone.support.messages.errors import InputError, one_of, quoted, suggestion
from waystone.support.messages.words import capitalised, fold_word, listing

if TYPE_CHECKING:
    from waystone.studies.findings.templates import Template

MAX_SOURCES = 40
FIGURE_KEYS = (
    *("data", "table", "measure", "show", "quantile", "group_by", "pool", "baseline", "bin", "where", "reference"),
    *("title", "text", "label", "x_label", "x_phrase", "chart", "percent", "answer", "headline", "name", "finding"),
)
WORDS_OF_ANY_FINDING = ("claim", "near")
FUNCTIONS = ("at", "highest", "lowest", "cases", "above", "below", "crossing", "rises", "falls", "error")
VERDICTS = ("above", "below", "unclear")


def _number(value: Any) -> float:
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        number = float("nan")
    if not abs(number) < 1e9:
        raise InputError(f"{str(value)[:40]!r} is not a number.")
    return number


def _common_kinds(sources: Sequence[Source], table: str) -> Kinds:
    first, *others = every = [source.kinds(table) for source in sources]
    return {
        name: words and tuple(dict.fromkeys(word for own in every for word in own[name] or ()))
        for name, words in first.items()
        if all(name in own and bool(own[name]) == bool(words) for own in others)
    }


def _read_groups(table: Fields, kinds: Kinds) -> dict[str, Expression]:
    """Each is a column or an expression, under its name or its text."""

    def read(value: Any) -> tuple[str, Expression]:
        expression = parse_measure(as_text(value), kinds)
        return expression.column or " ".join(as_text(value).split()), expression

    has_a_list = re.search(r"\bin\s*[\[(]", str(table.values.get("group_by")), re.IGNORECASE)  # its commas part nothing
    groups = table.items("group_by", read, 3, ";\n" if has_a_list else ",;\n")
    if len(dict(groups)) < len(groups):
        table.complain("group_by", "a column is used twice. Keep one.")
    return dict(groups)


def _described(text: str, group: Expression, nouns: Mapping[str, str], rows: str) -> Column:
    words = in_words(text, nouns)
    if group.is_test:
        return Column("", NO_OR_YES, f"whether {words}", words=(f"the other {rows}", f"the {rows} in which {words}"))
    return Column("", noun=words.removeprefix("the "), phrase=f"the {rows} in which {words} is {{}}")


def _as_chart(word: Any) -> str:
    """A heat map goes by several spellings."""
    if re.fullmatch(r"heat[ _-]?(map)?|grid", fold_word(str(word))):
        return "grid"
    return one_of("chart", word, ("bars", "dots", "lines", "histograms", "heatmap", "scatter", "none"))


def _read_show(table: Fields, measure: Expression, kinds: Kinds) -> tuple[Show, float]:
    implied: Show = "quantile" if "quantile" in table else "difference" if "baseline" in table else "mean"
    show = table.get("show", lambda word: one_of("show", word, get_args(Show)), implied)
    if show != "distribution" and kinds.get(measure.column):
        table.complain("measure", f'{measure.column} holds words, which have no {show}. Add show = "distribution".')
    if implied not in ("mean", show):
        table.complain("show", f"with `{'baseline' if implied == 'difference' else implied}` it must be {implied}.")
    quantile = table.get("quantile", _number, 0.5)
    if not 0 < quantile < 1 or (show == "quantile" and "quantile" not in table):
        table.complain("quantile", "give a share between 0 and 1, as in quantile = 0.9.")
    return show, quantile


def _read_baseline(table: Fields, group_by: Sequence[str], kinds: Kinds) -> tuple[str, Value | None]:
    """A column's name, or a table with that column's value. By default it is the first column's first value."""
    if not group_by:
        raise InputError("a difference needs cases to compare. Add `group_by`.")
    grouped, given = {name: kinds[name] for name in group_by}, table.values.get("baseline", group_by[0])
    with table.problems.at(table.path("baseline")):
        if not isinstance(given, Mapping):
            return column_named(as_text(given), grouped), None
        if len(given) != 1:
            raise InputError('name one column of `group_by` and its value, as in { policy = "greedy" }.')
        ((name, value),) = given.items()
        words = {fold_word(word): word for word in grouped[column_named(name, grouped)] or ()}
        return column_named(name, grouped), words[one_of("", value, words)] if words else _number(value)
    return group_by[0], None


def _read_bins(table: Fields, kinds: Kinds) -> dict[str, float]:
    numbers: Kinds = {name: None for name, words in kinds.items() if not words} | {"measure": None}
    widths = table.table("bin", lambda name: column_named(name, numbers))
    bins = {name: widths.get(name, _number, 1.0) for name in widths.values}
    if any(width < 1e-6 for width in bins.values()):
        table.complain("bin", "a width must be above zero.")
    return bins


def _read_look(table: Fields, usual_stem: str) -> Look:
    answers = table.table("answer", key_among(VERDICTS))
    if "answer" in table and len(answers.values) < len(VERDICTS):
        table.complain("answer", "the data decide among three openings. Give `above`, `below` and `unclear`.")
    return Look(
        title=table.get("title", as_text, ""),
        stem=table.get("title", as_text, usual_stem),
        opening=table.get("title", as_text, ""),
        text=table.get("text", as_text, ""),
        label=table.get("label", as_text, ""),
        x_label=table.get("x_label", as_text, ""),
        chart=table.get("chart", _as_chart, None),
        answers={verdict: answers.get(verdict, as_text, "") for verdict in answers.values},
        is_headline=table.get("headline", as_switch, True),
        name=table.get("name", _as_name, ""),
    )


def _as_name(value: Any) -> str:
    if not as_text(value).isidentifier() or value in WORDS_OF_ANY_FINDING:
        raise InputError(f"{quoted(value)} will not do for the summary. Use one word of letters, digits and _.")
    return value


def read_template(
    table: Fields, key: str, names: Collection[str] | None, kinds: Kinds | None = None
) -> "Template | None":
    """With the `kinds` of a figure's groups, its calls may name only those, and only their words."""
    if key not in table:
        return None
    from waystone.studies.findings.templates import Template

    def check_keyword(name: str, value: Any) -> None:
        assert kinds is not None
        if name not in kinds:
            raise InputError(
                f"the figure is not grouped by {quoted(name)}. {suggestion(name, kinds) if kinds else ''}".strip()
            )
        if (words := kinds[name]) and value is not None:
            one_of(name, value, list(map(fold_word, words)))

    template = Template(table.get(key, as_text, ""), table.problems.source, table.path(key))
    with table.problems.at(table.path(key)):
        template.check(
            names if names is None else [*names, *WORDS_OF_ANY_FINDING], None if kinds is None else check_keyword
        )
    return template


def _check_together(table: Fields, question: Question) -> None:
    chart, is_distribution = question.look.chart, question.show == "distribution"
    if is_distribution and question.measure.column in question.group_by:
        table.complain("group_by", "a column is used twice. Keep one.")
    if chart == "grid" and len(question.group_by) + is_distribution < 2:
        table.complain("chart", "a heat map needs two columns in `group_by`: one to run across, and one down.")
    if chart == "histograms" and (not is_distribution or question.has_words):
        table.complain("chart", 'histograms need a `measure` of numbers, and show = "distribution".')
    if chart == "scatter" and not question.swept:
        if not question.group_by or question.kinds[question.group_by[0]] or question.show != "mean":
            cause = "a scatter plot shows the `measure` over the first `group_by`, which must hold numbers"
            table.complain("chart", f"{cause}, or be a batch's command or run. It takes no `show`.")
        for key in {"finding", "answer", "name", "bin"} & table.values.keys():
            table.complain(key, "a scatter plot has no groups for this. Put your own words in `text`.")
    has_effect = isinstance(question.reference, float) or question.group_by
    if question.look.answers and (question.show in ("distribution", "median", "quantile") or not has_effect):
        table.complain("answer", "it needs a mean or a spread, and a `reference` or groups to compare.")


def _for_game(look: Look, game: str) -> Look:
    opening = f"{game}: {look.opening}" if look.opening else game
    return replace(look, title=f"{game}: {look.title}", stem=f"{game}: {look.stem}", opening=opening)


def _usual_title(question: Question) -> str:
    groups = listing(map(question.noun, question.group_by)) if question.group_by else ""
    return capitalised(question.subject.removeprefix("the ") + (f", by {groups}" if groups else ""))


def _for_each_game(question: Question) -> list[Question]:
    """One game's points are not another's cards. Only shares, run by run, can stand side by side."""
    titles = dict.fromkeys(source.game_title for source in question.sources)
    if len(titles) == 1 or (question.is_share and "run" in question.group_by):
        return [question]
    return [
        replace(
            question,
            look=_for_game(question.look, title or "No game"),
            sources=tuple(source for source in question.sources if source.game_title == title),
        )
        for title in titles
    ]


def read_figure(table: Fields, sources: Sequence[Source]) -> list[Question]:
    if not sources:
        raise InputError("there is nothing to show. Add a [[simulate]] or a [[batch]] table.")
    names = [fold_word(source.name) for source in sources]
    wanted = table.items("data", lambda name: one_of("data", name, names), MAX_SOURCES, "\n") or names
    chosen = tuple(source for name in dict.fromkeys(wanted) for source in sources if fold_word(source.name) == name)
    kind = table.get("table", lambda word: one_of("table", word, ("games", "moves")), "games")
    kinds, measure_text = _common_kinds(chosen, kind), " ".join(table.get("measure", as_text, "score").split())
    measure = Expression(len)
    with table.problems.at(table.path("measure")):
        measure = parse_measure(measure_text, kinds)
    show, quantile = _read_show(table, measure, kinds)
    groups, where_text = _read_groups(table, kinds), table.get("where", as_text, "")
    where = table.get("where", lambda text: parse_condition(text, kinds), None) if where_text else None
    group_by, computed = tuple(groups), {text: group for text, group in groups.items() if not group.column}
    descriptions = {name: column for source in chosen for name, column in source.descriptions(kind).items()}
    nouns, rows = {name: noun_of(name, descriptions) for name in kinds}, rows_name(chosen, kind)
    descriptions |= {text: _described(text, group, nouns, rows) for text, group in computed.items()}
    kinds = {**kinds, **{text: descriptions[text].labels or None for text in computed}}
    for name in group_by[:1] if "x_phrase" in table else ():
        descriptions[name] = replace(
            descriptions.get(name, Column("")), phrase=table.get("x_phrase", as_text, ""), words=()
        )
    look = _read_look(table, f"{measure_text} by {' and '.join(group_by)}" if group_by else measure_text)
    if look.chart == "scatter" and show == "mean" and group_by and kinds[group_by[0]]:
        show = "difference"  # of the first command from each other, with a dot for each position
    pooled = {*group_by, *table.items("pool", lambda name: column_named(as_text(name), kinds), len(kinds))}
    is_share = measure.is_test or measure.column in SHARES
    question = Question(
        look=look,
        sources=chosen,
        table=kind,
        measure=measure,
        measure_text=measure_text,
        show=show,
        quantile=quantile,
        group_by=group_by,
        computed=computed,
        kept_apart=tuple(name for name in chosen[0].kept_apart if name in kinds and name not in pooled),
        baseline=_read_baseline(table, group_by, kinds) if show == "difference" else None,
        bins=_read_bins(table, kinds),
        where=where,
        where_text=where_text,
        reference=table.get("reference", lambda v: "diagonal" if fold_word(str(v)) == "diagonal" else _number(v), None),
        is_percent=table.get("percent", as_switch, is_share),
        kinds=kinds,
        descriptions=descriptions,
    )
    _check_together(table, question)
    grouped = {name: kinds.get(name) for name in (*group_by, *question.kept_apart)}
    finding = read_template(table, "finding", FUNCTIONS, grouped)
    title = look.title or ("" if table.problems.found else _usual_title(question))
    questions = _for_each_game(replace(question, look=replace(look, title=title, finding=finding)))
    if question.look.name and questions[1:]:
        table.complain("name", "this figure becomes one for each game. Give it the `data` of one.")
    if finding and question.look.answers:
        table.complain("answer", "a `finding` says it all. Keep one of them.")
    return questions
