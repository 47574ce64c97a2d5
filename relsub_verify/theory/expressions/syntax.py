"""Reads an expression into a syntax tree and refuses all but the theory language. Nothing runs."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from relsub_verify import limits
from relsub_verify.errors import InputError, NotAnExpression, suggestion
from relsub_verify.phrases import clipped
from relsub_verify.theory.vocabulary import BUILT_IN, CONSTANTS, MODULE_OF, QUANTIFIERS

FUNCTIONS = frozenset([*MODULE_OF, *BUILT_IN, *QUANTIFIERS])
Signatures = Mapping[str, tuple[str, ...] | None]  # each definition's parameters; None for a value

_ALLOWED = (
    *(ast.Constant, ast.Name, ast.List, ast.Tuple, ast.Call, ast.keyword, ast.Load, ast.Store),
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub, ast.UAdd, ast.BinOp),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.BitOr, ast.BitAnd),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    *(ast.GeneratorExp, ast.comprehension),
)
_ADVICE: dict[type[ast.AST], str] = {
    ast.BitXor: " Write a power as **.",
    ast.Invert: " Write a negation as `not`.",
    ast.ListComp: " Write all(... for ...) without square brackets.",
    ast.Set: " Write a finite language as words(...).",
    ast.Dict: ' Write a list of pairs, such as [("a", 1)].',
    ast.Lambda: ' Write a definition with parameters, such as "F(n)" = "n + 1".',
    ast.Is: " Compare with ==.",
}


@lru_cache(maxsize=4096)
def parse(text: str) -> ast.expr:
    """The tree of `text`, with each decimal literal as the exact fraction that it spells."""
    if not text.strip():
        raise InputError("The expression is empty.")
    source = f"({text}\n)"  # the brackets let an expression run over several lines
    try:
        with warnings.catch_warnings(action="ignore"):
            root = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError) as error:
        complaint = getattr(error, "msg", str(error)).split(" (detected at")[0].rstrip(".?")
        if "too many nested" in complaint:
            limits.NESTING.enforce(len(text), "The expression")
        raise NotAnExpression(f"Cannot read the expression {_brief(text)}: {complaint}.") from None
    except (RecursionError, MemoryError):
        limits.EXPRESSION_DEPTH.enforce(len(text), "The expression")
        raise
    pending: list[tuple[ast.AST, ast.AST, int]] = [(root, root, 1)]
    while pending:
        node, parent, depth = pending.pop()
        limits.EXPRESSION_DEPTH.enforce(depth, "The expression")
        _check_node(node, parent, source)
        below = depth + (len(node.generators) if isinstance(node, ast.GeneratorExp) else 1)
        pending += [(child, node, below) for child in ast.iter_child_nodes(node)]
    return root


def _brief(text: str) -> str:
    flat = " ".join(text.split())
    return f"`{clipped(flat, 80, '...')}`"


def _check_node(node: ast.AST, parent: ast.AST, source: str) -> None:
    def refuse(complaint: str) -> InputError:
        piece = ast.get_source_segment(source, node if isinstance(node, ast.expr) else parent)
        return InputError(f"{_brief(piece or source)} {complaint}")

    match node:
        case ast.Constant(value=float()):
            decimal = Decimal(ast.get_source_segment(source, node) or "")
            limits.NUMBER_DIGITS.enforce(abs(decimal.adjusted()), "A number")
            node.value = Fraction(decimal)  # type: ignore[assignment]
        case ast.Constant(value=str() as text) if any("\ud800" <= c <= "\udfff" for c in text):
            raise InputError("A string holds a lone surrogate, which is not a character.")
        case ast.Constant(value=bytes() | complex()) | ast.keyword(arg=None):
            raise refuse("is not part of the theory language.")
        case ast.Constant() if node.value is ...:
            raise refuse("is not part of the theory language.")
        case ast.Call(func=ast.Name(id=name)) if name in QUANTIFIERS:
            if [type(argument) for argument in node.args] != [ast.GeneratorExp] or node.keywords:
                raise refuse(f"must have the form {name}(statement for x in instances).")
        case ast.Call(func=function) if not isinstance(function, ast.Name):
            raise refuse("is not part of the theory language: only its own names can be called.")
        case ast.GeneratorExp() if quantifier_of(parent) is None:
            raise refuse("can stand only inside all(...) or any(...).")
        case ast.comprehension(target=target):
            names = target.elts if isinstance(target, ast.Tuple) else [target]
            if node.is_async or not all(isinstance(name, ast.Name) for name in names):
                raise refuse("must have a name, or names with commas, after `for`.")
        case _ if not isinstance(node, _ALLOWED):
            raise refuse(f"is not part of the theory language.{_ADVICE.get(type(node), '')}")


def quantifier_of(node: ast.AST) -> tuple[bool, ast.GeneratorExp] | None:
    """For all(...) and any(...): whether it is `all`, and its generator."""
    match node:
        case ast.Call(func=ast.Name(id="all" | "any" as name), args=[ast.GeneratorExp() as body]):
            return name == "all", body
    return None


def calls_in(root: ast.expr) -> Iterator[tuple[str, ast.Call]]:
    for node in ast.walk(root):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield node.func.id, node


def defined_names_in(root: ast.expr, defined: Signatures, own: Iterable[str] = ()) -> list[str]:
    """The defined names that an expression with `own` parameters uses. Any other is an error."""
    used: dict[str, None] = {}

    def is_function(name: str) -> bool:
        return name in FUNCTIONS or defined.get(name) is not None

    def visit(node: ast.AST, variables: frozenset[str]) -> None:
        match node:
            case ast.GeneratorExp():
                for clause in node.generators:
                    visit(clause.iter, variables)
                    variables |= {n.id for n in ast.walk(clause.target) if isinstance(n, ast.Name)}
                    for condition in clause.ifs:
                        visit(condition, variables)
                visit(node.elt, variables)
            case ast.Call(func=ast.Name(id=name)):
                if name not in FUNCTIONS and (name in variables or defined.get(name, ()) is None):
                    raise InputError(f"{name} is a value, so it cannot be called.")
                if not is_function(name):
                    hint = suggestion(name, filter(is_function, [*FUNCTIONS, *defined]))
                    raise InputError(f"Unknown function {name!r}.{hint}")
                if name not in FUNCTIONS:
                    used[name] = None
                for argument in (*node.args, *node.keywords):
                    visit(argument, variables)
            case ast.Name(id=name) if name not in variables:
                if defined.get(name, ()) is None:
                    used[name] = None
                elif is_function(name):
                    raise InputError(f"{name} is a function: call it, as in {name}(...).")
                elif name not in CONSTANTS:
                    known = [*defined, *variables, *FUNCTIONS, *CONSTANTS, "True", "False"]
                    hint = suggestion(name, known) or " Words and symbols go in quotes."
                    raise NotAnExpression(f"Unknown name {name!r}.{hint}")
            case _:
                for child in ast.iter_child_nodes(node):
                    visit(child, variables)

    visit(root, frozenset(own))
    return list(used)
