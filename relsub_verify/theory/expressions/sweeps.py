"""Takes `all` or `any` through the instances of its `for` and `if` clauses."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, Protocol

from relsub_verify import settings
from relsub_verify.errors import InputError
from relsub_verify.languages.language import Language
from relsub_verify.languages.public import wrapped
from relsub_verify.languages.sample import Sample
from relsub_verify.theory.expressions.argument_types import kind_of
from relsub_verify.theory.expressions.quantifiers import Tally
from relsub_verify.theory.expressions.trace import Call, Made, Support, shortened, shown
from relsub_verify.theory.instances.families import Family
from relsub_verify.verdict import Status, Undecided, Verdict, implies, most_trusting

Scope = Mapping[str, Any]
Share = tuple[int, int]  # which part, of how many, of a quantifier's outermost instances
WHOLE: Share = (0, 1)


class Evaluating(Protocol):
    """What a sweep needs of the evaluator, which in turn starts sweeps."""

    support: Support

    def value(self, node: ast.expr, scope: Scope) -> Any: ...
    def statement(self, node: ast.expr, scope: Scope) -> Verdict: ...
    def connect(self, both: bool, nodes: list[ast.expr], scope: Scope) -> Verdict: ...
    def apart(self) -> AbstractContextManager[Support]: ...
    def use(self, call: Call) -> Any: ...


@dataclass(frozen=True)
class Sweep:
    evaluator: Evaluating
    universal: bool
    generator: ast.GeneratorExp

    def tally(self, scope: Scope, share: Share = WHOLE, depth: int = 0) -> Tally:
        """Over the `for` clauses from number `depth` on."""
        evaluator, universal = self.evaluator, self.universal
        if depth == len(self.generator.generators):
            return Tally(universal, evaluator.statement(self.generator.elt, scope), instances=1)
        clause = self.generator.generators[depth]
        try:
            source = evaluator.value(clause.iter, scope)
        except Undecided as undecided:
            return Tally(universal, undecided.verdict)
        family = source.call.value if isinstance(source, Made) else source
        if isinstance(family, Sample):
            source = family = family.entries
        if not isinstance(family, Family | list | tuple | range):
            advice = " Use words_upto(L, n)." if isinstance(family, Language) else ""
            raise InputError(
                f"`for` needs a list or a family of instances, not {kind_of(family)}.{advice}"
            )
        size = family.size if isinstance(family, Family) else len(family)
        tally = Tally(universal, open_ended=isinstance(family, Family) and family.open_ended)
        kept = Support()
        for number in range(size * share[0] // share[1], size * (share[0] + 1) // share[1]):
            if (left := settings.seconds_left()) is not None and left <= 0:
                reason = "The time ran out before the last instance; raise `timeout`."
                tally.add(Tally(universal, Verdict(Status.UNKNOWN, reason=reason)))
                break
            with evaluator.apart() as own:
                instance = (
                    self._item(source, number) if isinstance(source, Made) else source[number]
                )
                if instance is None and isinstance(source, Made):
                    continue
                variables = _bind(clause.target, instance)
                inner = self._filtered({**scope, **variables}, depth)
            if inner.verdict is not None and (
                tally.verdict is None or inner.verdict.status is not tally.verdict.status
            ):
                names = {name: shown(value) for name, value in variables.items()}
                inner.verdict = replace(
                    inner.verdict, instance=names | (inner.verdict.instance or {})
                )
            tally.add(inner)
            if tally.settled:
                kept = own
                break
            kept.extend(own)
        evaluator.support.extend(kept)
        return tally

    def _filtered(self, scope: Scope, depth: int) -> Tally:
        conditions = self.generator.generators[depth].ifs
        condition = self.evaluator.connect(True, conditions, scope) if conditions else None
        if condition is not None and condition.status is Status.REFUTED:
            return Tally(self.universal)
        inner = self.tally(scope, depth=depth + 1)
        if condition is not None and (verdict := inner.verdict) is not None:
            # An undecided filter may or may not admit the instance, so it joins the statement.
            joined = implies(condition, verdict) if self.universal else verdict & condition
            basis = most_trusting([condition.basis, joined.basis])
            inner.verdict = replace(joined, basis=basis, vacuous=verdict.vacuous)
        return inner

    def _item(self, source: Made, number: int) -> Any:
        family: Family[object] = source.call.value
        instance = family.member(number)
        if instance is None or isinstance(instance, int):
            return instance
        label = (
            family.label(number)
            if family.label
            else "; ".join(repr(wrapped(instance)).splitlines())
        )
        call = Call("item", (source, number), {}, shortened(label, 400), instance)
        return self.evaluator.use(call)


def _bind(target: ast.expr, instance: Any) -> dict[str, Any]:
    if isinstance(target, ast.Name):
        return {target.id: instance}
    names = [name.id for name in ast.walk(target) if isinstance(name, ast.Name)]
    if not isinstance(instance, list | tuple) or len(instance) != len(names):
        raise InputError(f"`for {', '.join(names)}` does not fit the instance {shown(instance)}.")
    return dict(zip(names, instance, strict=True))
