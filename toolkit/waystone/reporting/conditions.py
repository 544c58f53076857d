"""A study's `where`: comparisons of columns, joined by and, or and not. It is parsed, never run as code."""

import ast
import functools
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from waystone.errors import InputError, quoted, suggestion
from waystone.io.text import fold_word

Kinds = Mapping[str, tuple[str, ...] | None]  # by column: its words, or None if it holds numbers
Test = Callable[[Any], Any]  # from a data frame to a column of truth values
MAX_LENGTH = 500
_EQUALITIES: dict[type, Callable[..., Any]] = {ast.Eq: operator.eq, ast.NotEq: operator.ne}
_ORDERS: dict[type, Callable[..., Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_HELP = 'Compare columns with values, as in: seat == 1 and policy in ["greedy", "random"].'


def column_named(name: str, kinds: Kinds) -> str:
    if fold_word(name) not in kinds:
        raise InputError(f"{quoted(name)} is not a column here. {suggestion(name, kinds)}")
    return fold_word(name)


def _value(node: ast.expr, column: str, kinds: Kinds) -> Any:
    """A number, or one of the column's words, quoted or not."""
    try:
        value = node.id if isinstance(node, ast.Name) else ast.literal_eval(node)
    except (ValueError, TypeError):
        raise InputError(f"{quoted(ast.unparse(node))} is not a value. {_HELP}") from None
    words = kinds[column]
    if words is None:
        if not isinstance(value, int | float) or abs(value) > 1e15:
            raise InputError(f"{column} holds numbers, and {quoted(value)} is not one.")
        return value
    spelling = {fold_word(word): word for word in words}
    if fold_word(str(value)) not in spelling:
        raise InputError(f"{column} is never {quoted(value)}. {suggestion(str(value), words)}")
    return spelling[fold_word(str(value))]


def _comparison(left: ast.expr, sign: ast.cmpop, right: ast.expr, kinds: Kinds) -> Test:
    sides = [
        fold_word(side.id) if isinstance(side, ast.Name) and fold_word(side.id) in kinds else None
        for side in (left, right)
    ]
    column = sides[0] or sides[1] or column_named(ast.unparse(left), kinds)
    if isinstance(sign, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Tuple):
        values = [_value(item, column, kinds) for item in right.elts]
        return lambda rows: rows[column].isin(values) ^ isinstance(sign, ast.NotIn)
    compare = (_EQUALITIES | (_ORDERS if kinds[column] is None else {})).get(type(sign))
    if compare is None or (sides[0] and sides[1] and (kinds[sides[0]] or kinds[sides[1]])):
        raise InputError(f"{column} cannot be compared in that way. {_HELP}")
    fixed = [None if name else _value(side, column, kinds) for name, side in zip(sides, (left, right), strict=True)]
    return lambda rows: compare(*(rows[name] if name else value for name, value in zip(sides, fixed, strict=True)))


def _test(node: ast.expr, kinds: Kinds) -> Test:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        inner = _test(node.operand, kinds)
        return lambda rows: ~inner(rows)
    join = operator.and_
    if isinstance(node, ast.BoolOp):
        parts, join = (
            [_test(part, kinds) for part in node.values],
            join if isinstance(node.op, ast.And) else operator.or_,
        )
    elif isinstance(node, ast.Compare):
        steps = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
        parts = [_comparison(*step, kinds) for step in steps]
    else:
        raise InputError(f"{quoted(ast.unparse(node))} is not a comparison. {_HELP}")
    return lambda rows: functools.reduce(join, (part(rows) for part in parts))


def parse_condition(text: str, kinds: Kinds) -> Test:
    if len(text) > MAX_LENGTH:
        raise InputError(f"it is longer than the limit of {MAX_LENGTH} characters.")

    def mend(found: re.Match[str]) -> str:
        return found[0] if found[1] else "==" if found[0] == "=" else found[0].lower()

    mended = re.sub(
        r"""("[^"]*"|'[^']*')|(?<![=<>!])=(?!=)|\b(?:and|or|not|in)\b""", mend, " ".join(text.split()), flags=re.I
    )
    try:
        tree = ast.parse(mended, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"{quoted(text)} cannot be read. {_HELP}") from None
    return _test(tree.body, kinds)
