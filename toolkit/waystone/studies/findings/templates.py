"""An author's finding: a Jinja template, cut down so that it can do little work, and filled in within a sandbox.

It has no macros, imports or ways to build large values. Its loops are few, and its steps are counted.
"""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, meta, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.sandbox import SandboxedEnvironment

from waystone.support.messages.errors import InputError, quoted, suggestion

MAX_LENGTH, MAX_OUTPUT, MAX_STEPS, MAX_DEPTH = 4000, 8000, 1000, 40
FILTERS = ("round", "abs", "int", "length", "first", "last", "capitalize")
BY_THE_NUMBERS = "arithmetic"  # the kind of a problem that other numbers might not have
_ALLOWED = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.Assign, nodes.CondExpr, nodes.Name),
    *(nodes.Const, nodes.Call, nodes.Keyword, nodes.Getattr, nodes.Filter, nodes.Compare, nodes.Operand, nodes.And),
    *(nodes.Or, nodes.Not, nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.Neg),
)
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class Shown:
    """A base for what a template may look into. It sees only the attributes in `OFFERS`."""

    OFFERS: Collection[str] = ()


class Rounded(float):
    """A number that prints as its `text`, which has its unit."""

    text: str

    def __new__(cls, value: float, text: str) -> "Rounded":
        rounded = super().__new__(cls, value)
        rounded.text = text
        return rounded


class _CountingCompiler(CodeGenerator):
    """Jinja's sandbox has a hook for calls and one for operators, but none for comparisons."""

    def visit_Compare(self, node: nodes.Compare, frame: Frame) -> None:
        self.write(f"(environment.count({len(node.ops)}) or ")
        super().visit_Compare(node, frame)
        self.write(")")


def _whole(value: Any) -> Any:
    """Jinja's own `int` would turn a point into 0."""
    return int(value) if isinstance(value, int | float | str) else round(value, 0)


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(_ARITHMETIC)
    code_generator_class = _CountingCompiler

    def __init__(self) -> None:
        super().__init__(undefined=StrictUndefined, optimized=False, finalize=_printed)
        self.globals.clear()
        self.filters["int"] = _whole
        self.steps = 0

    def count(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise InputError(f"it makes more than {MAX_STEPS:,} calls, sums and comparisons. Simplify it.")

    def getattr(self, obj: Any, attribute: str) -> Any:
        offered: Collection[str] = ()
        if isinstance(obj, Shown):
            offered = obj.OFFERS
        elif hasattr(obj, "index0"):  # a loop
            offered = ("first", "last", "index")
        if attribute not in offered:
            raise InputError(
                f"{quoted(attribute)} is not known there. {suggestion(attribute, offered) if offered else ''}".strip()
            )
        return getattr(obj, attribute)

    def call(__self, __context: Any, __obj: Any, *args: Any, **kwargs: Any) -> Any:
        __self.count()
        return super().call(__context, __obj, *args, **kwargs)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        """Calculate in floats, which cannot grow without end as whole numbers and texts can."""
        self.count()
        if not all(isinstance(it, int | float | Shown) for it in (left, right)):
            raise InputError(f"{operator} is for numbers only.")
        return _ARITHMETIC[operator](*(it if isinstance(it, Shown) else float(it) for it in (left, right)))


def _printed(value: Any) -> Any:
    if callable(value):
        raise InputError("a function lacks its brackets, as in highest().")
    if isinstance(value, Rounded):
        return value.text
    return f"{value:z,.6g}" if isinstance(value, float) else value


def _walk(node: nodes.Node, depth: int = 0, is_in_loop: bool = False) -> Iterator[nodes.Node]:
    if depth > MAX_DEPTH or (is_in_loop and isinstance(node, nodes.For)):
        raise InputError(f"line {node.lineno}: it is nested too deeply. A loop may not hold another.")
    yield node
    for child in node.iter_child_nodes():
        yield from _walk(child, depth + 1, is_in_loop or isinstance(node, nodes.For))


@dataclass(frozen=True)
class Template:
    text: str
    source: str = ""
    place: str = ""

    def check(self, names: Collection[str] | None, check_keyword: Callable[[str, Any], None] | None = None) -> None:
        """Refuse unknown names and keywords, before any work.

        `check_keyword` gets each keyword of a call, with its value if that is written out.
        """
        if len(self.text) > MAX_LENGTH:
            raise InputError(f"it is longer than the limit of {MAX_LENGTH:,} characters.")
        try:
            tree = _Sandbox().parse(self.text)
        except TemplateSyntaxError as error:
            raise InputError(f"line {error.lineno}: {(error.message or '').rstrip('.')}.") from None
        except (RecursionError, ValueError):
            raise InputError("it is nested too deeply, or a number in it is too long.") from None
        for node in _walk(tree):
            is_odd = (
                getattr(node, "recursive", None) or getattr(node, "dyn_args", None) or getattr(node, "dyn_kwargs", None)
            )
            if not isinstance(node, _ALLOWED) or is_odd:
                raise InputError(
                    f"line {node.lineno}: a finding may have only text, calls, arithmetic, if, for and set."
                )
            if isinstance(node, nodes.Filter) and node.name not in FILTERS:
                raise InputError(
                    f"line {node.lineno}: {quoted(node.name)} is not a filter here. {suggestion(node.name, FILTERS)}"
                )
            if isinstance(node, nodes.Filter) and not all(_is_digit(it) for it in (*node.args, *node.kwargs)):
                raise InputError(f"line {node.lineno}: a filter takes only a number of digits, as in round(1).")
            if isinstance(node, nodes.Name) and node.name == "self":  # Jinja's name for the template
                raise InputError(f"line {node.lineno}: self is not known in a finding.")
            if isinstance(node, nodes.Keyword) and check_keyword:
                check_keyword(node.key, node.value.value if isinstance(node.value, nodes.Const) else None)
        for name in sorted(meta.find_undeclared_variables(tree) - set(names)) if names is not None else ():
            raise InputError(f"{quoted(name)} is not known in a finding. {suggestion(name, names or ())}")

    def filled(self, values: Mapping[str, Any]) -> str:
        """Blank lines part paragraphs. Other white space becomes one space, but at the end of a table's row."""
        parts, length = [], 0
        try:
            for part in _Sandbox().from_string(self.text).generate(values):
                parts.append(part)
                if (length := length + len(part)) > MAX_OUTPUT:
                    raise InputError(f"it gives more than {MAX_OUTPUT:,} characters. Shorten it.")
        except ArithmeticError as error:
            raise InputError.at(self.source, self.place, f"{error}.", kind=BY_THE_NUMBERS) from None
        except (TemplateError, TypeError, ValueError, AttributeError, SyntaxError) as error:
            raise InputError.at(self.source, self.place, f"{str(error).rstrip('.')}.") from None
        paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", "".join(parts)))
        return "\n\n".join(it.replace("| |", "|\n|") if it.startswith("|") else it for it in paragraphs if it)


def _is_digit(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Const) and node.value in range(10)
