"""Evaluates an expression's tree, keeping the calls that its verdict rests on."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from relsub_verify import limits, settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.errors import InputError
from relsub_verify.languages.language import Language
from relsub_verify.replay.kernel.lower_bounds import lower_bound_in
from relsub_verify.theory.expressions import plain_values, wording
from relsub_verify.theory.expressions.argument_types import kind_of
from relsub_verify.theory.expressions.calling import invoke
from relsub_verify.theory.expressions.naming import with_names
from relsub_verify.theory.expressions.sweeps import Scope, Sweep
from relsub_verify.theory.expressions.syntax import (
    FUNCTIONS,
    defined_names_in,
    parse,
    quantifier_of,
)
from relsub_verify.theory.expressions.trace import (
    MOST_STEPS,
    Call,
    Made,
    Support,
    plain,
    shortened,
    shown,
)
from relsub_verify.theory.instances.families import Family
from relsub_verify.theory.vocabulary import CONSTANTS, OPERATORS
from relsub_verify.verdict import (
    Finding,
    Json,
    Status,
    Undecided,
    Verdict,
    as_verdict,
    conjunction,
    disjunction,
    iff,
    implies,
    tighter,
)

_OPERATORS: dict[tuple[str, Any], str] = {
    ("|", Language): "union",
    ("&", Language): "intersection",
    ("-", Language): "difference",
    ("&", Relation): "product",
}
_OPERANDS = (
    "`|`, `&` and `-` join two languages, `&` two relations, and concat words and languages."
)


@dataclass(frozen=True)
class Defined:
    """A defined name's value, or the Undecided that it ran into."""

    value: Any
    support: Support
    provisional: Finding[Any] | None


@dataclass(frozen=True)
class Function:
    """A definition with parameters."""

    parameters: tuple[str, ...]
    text: str
    origin: str  # its file and line


class Evaluator:
    def __init__(
        self, defined: Mapping[str, Defined], on_call: Callable[[str | None], None] | None = None
    ) -> None:
        self.support = Support()
        self.provisional: Finding[Any] | None = None  # a value used that holds only up to a bound
        self._defined = defined
        self._on_call = on_call or (lambda text: None)
        self._depth = 0
        self._memo: dict[Hashable, Call] = {}

    def value(self, node: ast.expr, scope: Scope) -> Any:
        if (quantifier := quantifier_of(node)) is not None:
            return Sweep(self, *quantifier).tally(scope).conclusion()
        match node:
            case ast.Constant(value=constant):
                return (
                    plain_values.simplest(constant) if isinstance(constant, Fraction) else constant
                )
            case ast.Name(id=name):
                return scope[name] if name in scope else self._global(name)
            case ast.List(elts=entries) | ast.Tuple(elts=entries):
                values = [self.value(entry, scope) for entry in entries]
                limits.WORD_LENGTH.enforce(plain_values.extent(values), "The list")
                return values if isinstance(node, ast.List) else tuple(values)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return ~self._part(operand, scope)
            case ast.UnaryOp(op=sign, operand=operand):
                operation = ast.Sub() if isinstance(sign, ast.USub) else ast.Add()
                return self._binary(operation, 0, self.value(operand, scope))
            case ast.BinOp(left=left, op=operator, right=right):
                return self._binary(operator, self.value(left, scope), self.value(right, scope))
            case ast.BoolOp(op=connective, values=parts):
                return self.connect(isinstance(connective, ast.And), parts, scope)
            case ast.Compare():
                if (settled := self._lower_bound(node, scope)) is not None:
                    return settled
                return self._comparison(node, scope)
            case ast.Call(func=ast.Name(id="iff" | "implies" as name), args=parts):
                if len(parts) != 2 or node.keywords:
                    raise InputError(f"{name}(p, q) takes two statements.")
                first = self._part(parts[0], scope)
                if name == "iff":
                    return iff(first, self._part(parts[1], scope))
                if first.status is Status.REFUTED:
                    return implies(first, True)
                second = self._part(parts[1], scope)
                return wording.implied(implies(first, second), first, second)
            case ast.Call(func=ast.Name(id=name), args=args):
                keywords = {str(key.arg): self.value(key.value, scope) for key in node.keywords}
                call = self._call if name in FUNCTIONS else self._expand
                return call(name, [self.value(arg, scope) for arg in args], keywords)
        raise InputError(f"`{ast.unparse(node)}` is not part of the theory language.")

    def statement(self, node: ast.expr, scope: Scope) -> Verdict:
        try:
            value = self.value(node, scope)
        except Undecided as undecided:
            return undecided.verdict
        if not isinstance(value, Verdict | bool):
            raise InputError(
                f"`{shortened(ast.unparse(node))}` is {kind_of(plain(value))}, "
                "where a statement that is true or false is needed."
            )
        return as_verdict(value)

    def _part(self, node: ast.expr, scope: Scope) -> Verdict:
        """A statement within a larger one."""
        with self.apart() as own:
            verdict = self.statement(node, scope)
        self.support.extend(own)
        return wording.as_part(verdict, own)

    def _global(self, name: str) -> Any:
        if name not in self._defined:
            return CONSTANTS[name]
        defined = self._defined[name]
        self.support.extend(defined.support)
        self.provisional = tighter(self.provisional, defined.provisional)
        if isinstance(defined.value, Undecided):
            raise defined.value
        return Made(defined.value.call, name) if isinstance(defined.value, Made) else defined.value

    @contextmanager
    def apart(self) -> Iterator[Support]:
        """Collects the support of one part by itself, so that it can be kept or dropped."""
        outer, self.support = self.support, Support()
        try:
            yield self.support
        finally:
            self.support = outer

    def _call(self, name: str, args: list[Any], keywords: dict[str, Any], text: str = "") -> Any:
        key = (name, _frozen(args), _frozen(sorted(keywords.items())))
        if key not in self._memo:
            text = shortened(text) or _call_text(name, args, keywords)
            self._on_call(text)
            proofs: dict[object, Json] = {}
            try:
                with settings.using(on_automaton=proofs.__setitem__):
                    result = invoke(name, plain(args), {k: plain(v) for k, v in keywords.items()})
            finally:
                self._on_call(None)
            if len(self._memo) >= MOST_STEPS:
                self._memo.clear()
            result = with_names(result, args)
            self._memo[key] = Call(name, tuple(args), keywords, text, result, proofs)
        return self.use(self._memo[key])

    def _expand(self, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        function: Function = self._defined[name].value
        text, names = _call_text(name, args, keywords), function.parameters
        self._depth += 1
        try:
            limits.DEFINITION_DEPTH.enforce(self._depth, "The expression")
            if len(args) > len(names) or keywords.keys() != set(names[len(args) :]):
                raise InputError(f"The call does not fit {name}({', '.join(names)}).")
            scope = dict(zip(names, args, strict=False)) | keywords
            value = self.value(parse(function.text), scope)
        except InputError as error:
            raise InputError(f"In {text}, defined at {function.origin}: {error}") from None
        except RecursionError:
            raise InputError(f"{text} is past the limit on nested operations.") from None
        finally:
            self._depth -= 1
        return Made(value.call, text) if isinstance(value, Made) else value

    def use(self, call: Call) -> Any:
        """The call's value, which the verdict now rests on."""
        self.support.add(call)
        if isinstance(call.result, Finding) and call.result.bound is not None:
            self.provisional = tighter(self.provisional, call.result)
        if isinstance(call.value, Fraction):
            return call.value.numerator if call.value.denominator == 1 else call.value
        is_object = isinstance(call.value, Family) or hasattr(call.value, "to_json")
        return Made(call, call.text) if is_object else call.value

    def _binary(self, operator: ast.operator, left: Any, right: Any) -> Any:
        sign = plain_values.SIGNS[type(operator)]
        if isinstance(left, Verdict) and isinstance(right, Verdict):
            raise InputError(f"Statements are joined with `and` and `or`, not with {sign}.")
        if not isinstance(left, Made) and not isinstance(right, Made):
            return plain_values.calculate(operator, left, right)
        for (known, kind), name in _OPERATORS.items():
            if sign == known and isinstance(plain(left), kind) and isinstance(plain(right), kind):
                sides = (_bracketed(side, name) for side in (left, right))
                return self._call(name, [left, right], {}, f" {sign} ".join(sides))
        kinds = f"{kind_of(plain(left))} and {kind_of(plain(right))}"
        raise InputError(f"{sign} does not apply to {kinds}. {_OPERANDS}")

    def connect(self, both: bool, nodes: list[ast.expr], scope: Scope) -> Verdict:
        """`and` if `both`, else `or`."""
        parts: list[Verdict] = []
        kept = Support()
        for node in nodes:
            with self.apart() as own:
                parts.append(wording.as_part(self.statement(node, scope), own))
            if parts[-1].status is (Status.REFUTED if both else Status.PROVED):
                self.support.extend(own)
                return parts[-1]
            kept.extend(own)
        self.support.extend(kept)
        return wording.connected(conjunction(parts) if both else disjunction(parts), both, parts)

    def _lower_bound(self, node: ast.Compare, scope: Scope) -> Verdict | None:
        """`size(least_typing(L)) >= n` needs only that no smaller monoid works."""
        if (found := lower_bound_in(node)) is None:
            return None
        call, number, excess, holds = found
        with self.apart() as own:
            if type(n := self.value(number, scope)) is not int:
                return None
            keywords = {str(key.arg): self.value(key.value, scope) for key in call.keywords}
            args = [self.value(call.args[0], scope), n + excess]
            verdict: Verdict = self._call("no_typing_below", args, keywords)
        if verdict.status is Status.UNKNOWN:
            return None
        self.support.extend(own)
        return verdict if holds else ~verdict

    def _comparison(self, node: ast.Compare, scope: Scope) -> Verdict:
        links: list[Verdict] = []
        with self.apart() as own:
            sides = [self.value(side, scope) for side in (node.left, *node.comparators)]
        self.support.extend(own)
        for operation, left, right in zip(node.ops, sides, sides[1:], strict=False):
            if isinstance(operation, ast.In | ast.NotIn) and isinstance(plain(right), Language):
                inside = self._call("member", [left, right], {}, f"{shown(left)} in {shown(right)}")
                if isinstance(operation, ast.NotIn):
                    inside = ~wording.as_part(inside, self.support)
                links.append(inside)
            else:
                truth = plain_values.compare(operation, plain(left), plain(right))
                links.append(wording.compared(truth, own, left, operation, right))
        return links[0] if len(links) == 1 else conjunction(links)


def _call_text(name: str, args: list[Any], keywords: dict[str, Any]) -> str:
    listed = [*map(shown, args), *(f"{key}={shown(value)}" for key, value in keywords.items())]
    return shortened(f"{name}({', '.join(listed)})")


def _frozen(value: Any) -> Hashable:
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    return type(value).__name__, value


def _bracketed(side: Made, operation: str) -> str:
    mixed = side.call.name in OPERATORS and side.text == side.call.text
    associative = side.call.name == operation != "difference"
    return f"({side.text})" if side.is_bare_rules or (mixed and not associative) else side.text


def value_of(text: str) -> Any:
    """The value of an expression that uses no defined name, found in this process."""
    root = parse(text)
    defined_names_in(root, {})
    return plain(Evaluator({}).value(root, {}))
