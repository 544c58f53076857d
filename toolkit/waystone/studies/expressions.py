"""A study's `measure` and `where`: arithmetic and comparisons on columns. They are parsed, never run as code."""

import ast
import functools
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from waystone.support.messages.errors import InputError, quoted, suggestion
from waystone.support.messages.words import fold_word, listing

Kinds = Mapping[str, tuple[str, ...] | None]  # by column: its words, or None if it holds numbers
MAX_LENGTH, MAX_DEPTH = 500, 120
LARGEST_NUMBER, LARGEST_RESULT = 1e15, 1e75  # a spread takes the fourth power of a result
OTHER_NAMES = {"from": "start"}  # Python keeps that word for itself
_EQUALITIES: dict[type, Callable[..., Any]] = {ast.Eq: operator.eq, ast.NotEq: operator.ne}
_ORDERS: dict[type, Callable[..., Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
}
_DIVISIONS = (operator.truediv, operator.mod)
_TYPOGRAPHY = {"–": "-", "—": "-", "−": "-", "×": "*", "·": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!=", "=": "=="}
_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_HELP = 'Compare columns with values, as in: seat == 1 and policy in ["greedy", "random"].'


class Expression(NamedTuple):
    of: Callable[[Any], Any]  # from a data frame to a column
    is_test: bool = False  # whether that holds truth values
    column: str = ""  # if it is no more than a column
    is_computed: bool = False  # whether it has arithmetic, which gives no value where it divides by zero
    uses: frozenset[str] = frozenset()  # of a whole one: its columns


def column_named(name: str, kinds: Kinds) -> str:
    if " ".join(name.split()) in kinds:  # a group that is an expression keeps its letter case
        return " ".join(name.split())
    folded = OTHER_NAMES.get(fold_word(name), fold_word(name))
    if folded not in kinds:
        raise InputError(f"{quoted(name)} is not a column here. {suggestion(name, kinds)}")
    return folded


def _column(name: str) -> Expression:
    return Expression(lambda rows: rows[name], column=name, uses=frozenset([name]))


def _literal(node: ast.expr) -> Any:
    try:
        return node.id if isinstance(node, ast.Name) else ast.literal_eval(node)
    except (ValueError, TypeError):
        raise InputError(f"{quoted(ast.unparse(node))} is not a value. {_HELP}") from None


def _arithmetic(combine: Callable[..., Any], first: Expression, second: Expression) -> Expression:
    """Calculate in floats, since whole numbers would wrap round in silence."""

    def of(rows: Any) -> Any:
        right = second.of(rows).astype(float)
        result = combine(first.of(rows).astype(float), right.mask(right == 0) if combine in _DIVISIONS else right)
        if (result.abs() > LARGEST_RESULT).any():
            raise InputError(f"its arithmetic gives a number above {LARGEST_RESULT:g}. Scale it down.")
        return result

    return Expression(of, is_computed=True)


def _test(compare: Callable[..., Any], *operands: Expression) -> Expression:
    """Where an operand has been computed and has no value, neither has the test (three-valued logic)."""

    def of(rows: Any) -> Any:
        values = [operand.of(rows) for operand in operands]
        holds = compare(*values).astype("boolean")
        for operand, own in zip(operands, values, strict=True):
            holds = holds.mask(own.isna()) if operand.is_computed else holds
        return holds

    return Expression(of, is_test=True)


def _as_numbers(truths: Any) -> Any:
    return truths.astype(float if truths.hasnans else int)


class _Parser:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds, self.used = kinds, set[str]()

    def column(self, name: str) -> str:
        self.used.add(column_named(name, self.kinds))
        return column_named(name, self.kinds)

    def is_column(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and fold_word(node.id) in self.kinds

    def holds_words(self, node: ast.expr) -> bool:
        return self.is_column(node) and self.kinds[fold_word(ast.unparse(node))] is not None

    def value_for(self, node: ast.expr, subject: ast.expr) -> Any:
        """A number, or one of the subject's words, quoted or not."""
        value, name = _literal(node), ast.unparse(subject)
        if not self.holds_words(subject):
            if not isinstance(value, int | float) or abs(value) > LARGEST_NUMBER:
                raise InputError(f"{name} holds numbers, and {quoted(value)} is not one.")
            return value
        words = self.kinds[fold_word(name)] or ()
        spelling = {fold_word(word): word for word in words}
        if fold_word(str(value)) not in spelling:
            raise InputError(f"{name} is never {quoted(value)}. {suggestion(str(value), words)}")
        return spelling[fold_word(str(value))]

    def comparison(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Expression:
        if self.holds_words(right) and not self.holds_words(left):
            left, right = right, left
        has_words = self.holds_words(left)
        subject = _column(self.column(ast.unparse(left))) if has_words else self.number(left)
        if isinstance(sign, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Tuple):
            values = [self.value_for(item, left) for item in right.elts]
            return _test(lambda own: own.isin(values) ^ isinstance(sign, ast.NotIn), subject)
        compare = (_EQUALITIES if has_words else _EQUALITIES | _ORDERS).get(type(sign))
        if compare is None or (has_words and self.holds_words(right)):
            raise InputError(f"{ast.unparse(left)} cannot be compared in that way. {_HELP}")
        if has_words or isinstance(right, ast.Constant):
            value = self.value_for(right, left)
            return _test(lambda own: compare(own, value), subject)
        return _test(compare, subject, self.number(right))

    def test(self, node: ast.expr) -> Expression:
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            inner = self.test(node.operand)
            return Expression(lambda rows: ~inner.of(rows), is_test=True)
        if isinstance(node, ast.BoolOp):
            parts = list(map(self.test, node.values))
        elif isinstance(node, ast.Compare):
            parts = list(map(self.comparison, [node.left, *node.comparators], node.ops, node.comparators))
        else:
            raise InputError(f"{quoted(ast.unparse(node))} is not a comparison. {_HELP}")
        join = operator.or_ if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or) else operator.and_
        return Expression(lambda rows: functools.reduce(join, (part.of(rows) for part in parts)), is_test=True)

    def number(self, node: ast.expr) -> Expression:
        """A comparison counts as 1 where it holds, and else as 0."""
        match node:
            case ast.Name(name) if self.holds_words(node):
                raise InputError(f"{name} holds words, not numbers.")
            case ast.Name(name):
                return _column(self.column(name))
            case ast.Constant(int() | float() as value) if abs(value) <= LARGEST_NUMBER:
                return Expression(lambda rows: rows.iloc[:, :0].assign(constant=float(value))["constant"])
            case ast.UnaryOp(ast.USub(), operand):
                inner = self.number(operand)
                return Expression(lambda rows: -inner.of(rows), is_computed=inner.is_computed)
            case ast.Call(ast.Name("abs"), [operand], []):
                inner = self.number(operand)
                return Expression(lambda rows: inner.of(rows).abs(), is_computed=inner.is_computed)
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                return _arithmetic(_ARITHMETIC[type(sign)], self.number(left), self.number(right))
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                test = self.test(node)
                return Expression(lambda rows: _as_numbers(test.of(rows)), is_test=True, is_computed=True)
        raise InputError(f"{quoted(ast.unparse(node))} is not understood. Use columns, numbers, + - * / % and abs().")


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level := [child for node in level for child in ast.iter_child_nodes(node)]:
        depth += 1
    return depth


def _tree(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise InputError(f"it is longer than the limit of {MAX_LENGTH} characters.")

    def mend(found: re.Match[str]) -> str:
        word = found[0].lower()
        return found[0] if found[1] else _TYPOGRAPHY.get(word) or OTHER_NAMES.get(word, word)

    pattern = r"""("[^"]*"|'[^']*')|(?<![=<>!])=(?!=)|[–—−×·÷≥≤≠]|\b(?:and|or|not|in|from|abs)\b"""
    text = " ".join(text.split())
    text = text if re.search("[\"']", text) else text.translate(_QUOTES)
    try:
        tree = ast.parse(re.sub(pattern, mend, text, flags=re.I), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"{quoted(text)} cannot be read. {_HELP}") from None
    if _depth(tree) > MAX_DEPTH:
        raise InputError(f"it is nested more than {MAX_DEPTH} deep. Simplify it.")
    return tree


def parse_condition(text: str, kinds: Kinds) -> Expression:
    parser = _Parser(kinds)
    return parser.test(_tree(text))._replace(uses=frozenset(parser.used))


def parse_measure(text: str, kinds: Kinds) -> Expression:
    """Only a bare column may hold words."""
    if re.fullmatch(r"[\w\s]+", text) and (len(text.split()) == 1 or fold_word(text) in kinds):
        return _column(column_named(text, kinds))
    parser = _Parser(kinds)
    return parser.number(_tree(text))._replace(uses=frozenset(parser.used))


_SIGNS_IN_WORDS: dict[type, str] = {ast.Eq: "is", ast.NotEq: "is not", ast.In: "is", ast.NotIn: "is not"}
_SIGNS_IN_WORDS |= {ast.Lt: "is under", ast.LtE: "is at most", ast.Gt: "is over", ast.GtE: "is at least"}
_SIGNS_IN_WORDS |= {ast.Add: "plus", ast.Sub: "less", ast.Mult: "times", ast.Div: "divided by", ast.Mod: "modulo"}


def _in_words(node: ast.expr, nouns: Mapping[str, str], is_nested: bool = False) -> str:
    def told(part: ast.expr, is_nested: bool = False) -> str:
        return _in_words(part, nouns, is_nested)

    match node:
        case ast.BoolOp(sign, parts):
            words = listing((told(part, True) for part in parts), "or" if isinstance(sign, ast.Or) else "and")
        case ast.BinOp(left, sign, right):
            words = f"{told(left, True)} {_SIGNS_IN_WORDS[type(sign)]} {told(right, True)}"
        case ast.UnaryOp(ast.Not(), operand):
            return f"it is not so that {told(operand, True)}"
        case ast.UnaryOp(ast.USub(), operand) if not isinstance(operand, ast.Constant):
            return f"minus {told(operand, True)}"
        case ast.Call(_, [operand]):
            return f"the size of {told(operand, True)}"
        case ast.Compare(left, signs, rights):
            steps = zip([left, *rights], signs, rights, strict=False)
            return listing(f"{told(a)} {_SIGNS_IN_WORDS[type(sign)]} {told(b)}" for a, sign, b in steps)
        case ast.List(items) | ast.Tuple(items):
            return listing([*map(told, items)] or ["anything"], "or")
        case ast.Name(name) if fold_word(name) in nouns:
            return f"the {nouns[fold_word(name)]}"
        case ast.Constant(str() as word) | ast.Name(word):
            return f"“{word}”"
        case _:
            return ast.unparse(node)
    return f"({words})" if is_nested else words


def in_words(text: str, nouns: Mapping[str, str]) -> str:
    """Word a condition or a measure that has been accepted, given what the columns are called."""
    return _in_words(_tree(text), nouns)
