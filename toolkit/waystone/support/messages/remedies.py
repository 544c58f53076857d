"""What the prompt and the page advise for a problem. Their users are playing, and have no file to edit."""

from collections.abc import Iterable, Mapping

from waystone.support.messages.errors import InputError, Problem

Remedies = Mapping[str, str]  # by kind of problem. Its values are filled in between the braces.

IN_A_FILE: Remedies = {}  # a problem's own remedy is for that
AT_THE_PROMPT: Remedies = {
    "unknown hand": "Type player {player}'s move once you have seen it.",
    "unnamed draw": "Type `got CARD` to name it.",
}
ON_THE_PAGE: Remedies = {
    "unknown hand": "Make player {player}'s move on the board, or enter that hand under Set up.",
    "unnamed draw": "Unknown cards are sampled, so the figures are less sure.",
    "hidden cards": "Enter them under Set up, or ask for advice, which samples hidden cards.",
    "withheld cards": "",
    "no opponent": "Ask for the best plan instead.",
    "no moves": "Play some moves first.",
    "empty": "Choose another file, or paste a position.",
}


def reworded(text: str, remedies: Remedies) -> str:
    """A note or a problem, with the front end's own remedy if it has one."""
    if isinstance(text, Problem) and text.kind in remedies:
        cause = text.cause[:1].upper() + text.cause[1:]
        return f"{cause} {remedies[text.kind].format_map(text.values)}".rstrip()
    return text


def all_reworded(notes: Iterable[str], remedies: Remedies) -> tuple[str, ...]:
    return tuple(reworded(note, remedies) for note in notes)


def message_of(error: Exception, remedies: Remedies) -> str:
    return "\n".join(all_reworded(error.problems, remedies)) if isinstance(error, InputError) else str(error)
