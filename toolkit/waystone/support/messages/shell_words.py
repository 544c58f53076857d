"""A command line's words. It is only split, and never given to a shell."""

import shlex


def shell_words(text: str, *, escapes: bool) -> list[str]:
    """Raises ValueError for an open quote. Without `escapes`, a backslash is a letter, as in a Windows path."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", "\\" if escapes else ""
    return list(lexer)
