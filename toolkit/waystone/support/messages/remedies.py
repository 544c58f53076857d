"""What the prompt and the page advise for a problem. Their users are playing, and have no file to edit."""

from collections.abc import Iterable, Mapping

from waystone.support.messages.errors import InputError, Problem
from waystone.support.messages.language import N_, _
from waystone.support.messages.notes import Note
from waystone.support.messages.words import capitalised

Remedies = Mapping[str, str]  # by kind of problem. Its values are filled in between the braces.

IN_THE_FILE = "in the file"  # the kind of a problem whose remedy speaks of a file's keys or signs

IN_A_FILE: Remedies = {}  # a problem's own remedy is for that
AT_THE_PROMPT: Remedies = {
    "unknown hand": N_("Type player {player}'s move once you have seen it."),
    "unnamed draw": N_("Type `got CARD` to name it."),
}
ON_THE_PAGE: Remedies = {
    "unknown hand": N_("Make player {player}'s move on the board, or enter that hand under Set up."),
    "unnamed draw": N_("Unknown cards are sampled, so the figures are less sure."),
    "hidden cards": N_("Enter them under Set up, or ask for advice, which samples hidden cards."),
    "withheld cards": "",
    IN_THE_FILE: "",
    "no opponent": N_("Ask for the best plan instead."),
    "no moves": N_("Play some moves first."),
    "empty": N_("Choose another file, or paste a position."),
}


def reworded(text: str, remedies: Remedies) -> str:
    """A note or a problem, with the front end's own remedy if it has one."""
    if isinstance(text, Problem) and text.kind in remedies:
        remedy = remedies[text.kind] and _(remedies[text.kind], **text.values)
        return f"{capitalised(text.cause)} {remedy}".rstrip()
    if isinstance(text, Note) and text.kind == "pile size" and remedies is ON_THE_PAGE:
        return _("The pile is taken to hold the rest of the cards: {size}.", **text.values)
    return text


def all_reworded(notes: Iterable[str], remedies: Remedies) -> tuple[str, ...]:
    return tuple(reworded(note, remedies) for note in notes)


def message_of(error: Exception, remedies: Remedies) -> str:
    return "\n".join(all_reworded(error.problems, remedies)) if isinstance(error, InputError) else str(error)
