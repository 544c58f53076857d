"""A command's declaration as Typer reads it. The command line and batch jobs are both parsed here."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from waystone.commands import COMMANDS, command_named
from waystone.support.declaring.checking import words_of
from waystone.support.declaring.command import Command, Option, Values, description_in
from waystone.support.messages.errors import InputError, quoted, suggestion
from waystone.support.messages.language import ENGLISH, VARIABLE, language, languages
from waystone.support.messages.words import shell_words

SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 110, "token_normalize_func": str.lower}
IDLE = ("seed", "at_move")  # any command of a job takes these, so that a script can add them to all of its jobs
TRAILING = "trailing_words"
LANGUAGE_HELP = f"The language of what a player reads. Default: ${VARIABLE}, or else English."


def new_app(**options: Any) -> typer.Typer:
    return typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None, context_settings=SETTINGS, **options)


def _parameter(name: str, kind: Any, declared: Any, *, is_required: bool = False) -> inspect.Parameter:
    """Whatever is not given is None, so that the function's own default holds."""
    default, hint = (inspect.Parameter.empty, kind) if is_required else (None, kind | None)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[hint, declared]
    )


def _switch(name: str, flag: str, help: str) -> inspect.Parameter:
    hint = Annotated[bool, typer.Option(flag, help=help)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=False, annotation=hint)


def help_of(option: Option) -> str:
    if isinstance(option.default, bool) or not isinstance(option.default, str | int | float) or option.default == "":
        return description_in(option.hint)
    return (
        description_in(option.hint)
        if option.form.in_one_word
        else f"{description_in(option.hint)} Default: {option.default}."
    )


def metavar_of(option: Option) -> str:
    return (
        option.form.metavar or "|".join(words_of(option.hint)) or {int: "N", float: "NUMBER"}.get(option.kind, "TEXT")
    )


def _parameters(option: Option) -> list[inspect.Parameter]:
    shown: dict[str, Any] = {"help": help_of(option), "metavar": metavar_of(option), "show_default": False}
    if option.form.completions:
        shown["autocompletion"] = lambda: list(option.form.completions)
    if option.form.trailing:
        words = typer.Argument(help=f"Goes with {option.flag}.", metavar=shown["metavar"], show_default=False)
        return [_switch(option.name, option.flag, shown["help"]), _parameter(TRAILING, list[str], words)]
    if option.kind is bool:
        return [_switch(option.name, option.flag, shown["help"])]
    if option.form.positional:
        kind = list[str] if option.is_repeatable else str
        return [_parameter(option.name, kind, typer.Argument(**shown), is_required=option.is_required)]
    every_time = list[option.kind]  # type: ignore[name-defined]
    return [_parameter(option.name, every_time, typer.Option(option.flag, **shown), is_required=option.is_required)]


def _values(command: Command, parsed: Values) -> dict[str, Any]:
    """The values of the options that were given."""
    values = {}
    for name, option in command.options.items():
        given = parsed.get(name)
        if option.form.trailing:
            if parsed[TRAILING] and not given:
                first = quoted(parsed[TRAILING][0])
                raise InputError(f"{first} is not understood. To give moves of your own, add {option.flag}.")
            if given:
                values[name] = parsed[TRAILING] or []
        elif given not in (None, False, [], ()):
            takes_one = not (option.form.positional or option.is_repeatable or option.kind is bool)
            values[name] = option.only_value(given) if takes_one else given
    return values


def for_typer(
    name: str, answer: Callable[[Values, bool], Any], options: list[Option], *, is_job: bool = False
) -> Callable[..., Any]:
    """The function from which Typer reads a command. It calls `answer` with the values, and whether JSON is wanted."""
    command = command_named(name)

    def call(as_json: bool, lang: str | None = None, **parsed: Any) -> Any:
        with language(lang if COMMANDS[name].is_for_players else ENGLISH):
            return answer(_values(command, parsed), as_json)

    parameters = [parameter for option in options for parameter in _parameters(option)]
    parameters.append(_switch("as_json", "--json", "Print one JSON document and nothing else."))
    if not is_job:
        shown = typer.Option(
            "--lang", metavar="|".join(languages()), help=LANGUAGE_HELP, hidden=not COMMANDS[name].is_for_players
        )
        parameters.append(_parameter("lang", str, shown))
    for idle in (idle for idle in IDLE if command.results is not None and idle not in command.options):
        parameters.append(_parameter(idle, int, typer.Option(f"--{idle.replace('_', '-')}", hidden=True)))
    _, *details = inspect.cleandoc(command.function.__doc__ or "").partition(">>>")[0].strip().split("\n\n")
    call.__doc__ = "\n\n".join([COMMANDS[name].help, *details, f"Example: {command.example}"])
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return call


@functools.cache
def _job_parser(name: str) -> Any:
    """A job's position has a field of its own, so no word is required, and that one is not taken."""
    options = []
    for option in command_named(name).options.values():
        if not option.form.positional:
            options.append(option)
        elif option.form.role != "position" or option.form.may_be_a_game:
            options.append(Option(option.name, option.hint, None))
    app = new_app(add_completion=False)
    app.command(name, add_help_option=False, context_settings=SETTINGS)(
        for_typer(name, lambda values, _: values, options, is_job=True)
    )
    return typer.main.get_command(app)


def _words_of(line: str) -> list[str]:
    try:
        words = shell_words(line, escapes=False)
    except ValueError:
        raise InputError(f"a quote in {quoted(line)} is not closed.", field="command") from None
    return words[1:] if words and words[0].lower() == "waystone" else words


def _parsed(name: str, words: list[str]) -> dict[str, Any]:
    try:
        with _job_parser(name).make_context(name, words, allow_extra_args=True) as context:
            if context.args:
                cause = f"{quoted(context.args[0])} is not understood. The position has a field of its own."
                raise InputError(cause, field="command")
            return _job_parser(name).invoke(context)
    except Exception as error:
        if not hasattr(error, "format_message"):  # as Typer's errors of usage do, whichever click it is built on
            raise
        raise InputError(f"{error.format_message().rstrip('.')}.", field="command") from None


def parse_job(line: str) -> tuple[str, dict[str, Any]]:
    """A job's command and the values of its options, which are checked. A job may not write a file."""
    typed, *words = _words_of(line) or [""]
    if (name := typed.lower()) not in COMMANDS or command_named(name).results is None:
        allowed = [name for name in COMMANDS if command_named(name).results is not None]
        raise InputError(f"{quoted(typed)} is not allowed in a job. {suggestion(typed, allowed)}", field="command")
    command, flags = command_named(name), {word.partition("=")[0].lower() for word in words}
    for option in (option for option in command.with_role("output") if option.flag in flags):
        raise InputError(f"{option.flag} writes a file or leaves the machine, which a job may not do.", field="command")
    values = _parsed(name, words)
    with command.own_spelling():
        command.check(values)
    return name, values
