"""The words of a prompt and of a move, as they are typed in the player's language. English is always understood."""

from waystone.support.messages.language import NP_, pgettext
from waystone.support.messages.words import fold_word

# A translation may list several, with spaces between. The help shows the first.
_WORDS = (
    NP_("typed", "hint"),
    NP_("typed", "why"),
    NP_("typed", "threats"),
    NP_("typed", "moves"),
    NP_("typed", "show"),
    NP_("typed", "undo"),
    NP_("typed", "review"),
    NP_("typed", "help"),
    NP_("typed", "quit"),
    NP_("typed", "got"),
    NP_("typed", "solution"),
    NP_("typed", "next"),
    NP_("typed", "go"),
    NP_("typed", "rules"),
    NP_("typed", "yes"),
    NP_("typed", "no"),
    NP_("typed", "play"),
    NP_("typed", "discard"),
    NP_("typed", "big"),
    NP_("typed", "draw"),
    NP_("typed", "pile"),
    NP_("typed", "take"),
    NP_("typed", "at"),
    NP_("typed", "all"),
    NP_("typed", "none"),
    NP_("typed", "MOVE"),
    NP_("typed", "CARD"),
)


def _own_words() -> dict[str, list[str]]:
    return {word: pgettext(context, word).split() for context, word in _WORDS}


def in_english(line: str) -> str:
    meant = {own: word for word, all_own in _own_words().items() for own in all_own if own != word}
    return " ".join(meant.get(fold_word(word), word) for word in line.split(" "))


def as_typed(line: str) -> str:
    own = _own_words()
    return " ".join(own.get(word, [word])[0] for word in line.split(" "))
