"""The grounds of verdicts that the expression language reaches itself, such as comparisons."""

from __future__ import annotations

import ast
from dataclasses import fields, replace
from fractions import Fraction
from typing import Any

from relsub_verify.phrases import NEXT_PART
from relsub_verify.theory.expressions.trace import Call, Made, Support, shortened, shown
from relsub_verify.verdict import Finding, Grounds, Status, Verdict, as_verdict, most_trusting

_VALUE_WIDTH = 60
_MOST_VALUES = 4
# What is the case if the comparison is false, and if it is true.
_SIGNS: dict[type[ast.cmpop], tuple[str, str]] = {
    ast.Eq: ("≠", "="),
    ast.NotEq: ("=", "≠"),
    ast.Lt: ("≥", "<"),
    ast.LtE: (">", "≤"),
    ast.Gt: ("≤", ">"),
    ast.GtE: ("<", "≥"),
    ast.In: ("is not in", "is in"),
    ast.NotIn: ("is in", "is not in"),
}
_OUTCOMES = {
    Status.PROVED: "holds",
    Status.BOUNDED: "holds as far as it was checked",
    Status.UNKNOWN: "is undecided",
    Status.REFUTED: "is false",
}
# By whether the parts are joined with `and`, and the verdict, where no one part decides it.
_HEADS = {
    (True, Status.PROVED): "Each part holds:",
    (True, Status.BOUNDED): "Each part holds, but not all are proved:",
    (True, Status.UNKNOWN): "No part is false, but not all are decided:",
    (False, Status.REFUTED): "Each part is false:",
}


def as_part(verdict: Verdict, support: Support) -> Verdict:
    """With a reason that says which call it is about, for use within a larger statement."""
    call = next((call for call in reversed(support.calls) if call.result is verdict), None)
    if call is None:
        return verdict
    subjects = [argument.text for argument in call.args if isinstance(argument, Made)]
    if subjects and all(subject in verdict.reason for subject in subjects):
        return verdict
    return replace(verdict, reason=f"{call.text} {_OUTCOMES[verdict.status]}. {verdict.reason}")


def connected(verdict: Verdict, both: bool, parts: list[Verdict]) -> Verdict:
    """The verdict of `and` if `both`, else of `or`, with the reason for each part."""
    head = _HEADS.get((both, verdict.status), "No part is proved:")
    return _listing(verdict, head, parts) if len(parts) > 1 else verdict


def implied(verdict: Verdict, premise: Verdict, conclusion: Verdict) -> Verdict:
    if verdict.status is not Status.REFUTED:
        return verdict
    return _listing(verdict, "The premise holds, but not the conclusion:", [premise, conclusion])


def _listing(verdict: Verdict, head: str, parts: list[Verdict]) -> Verdict:
    reasons = [
        part.reason.replace(NEXT_PART, " ") or f"It {_OUTCOMES[part.status]}." for part in parts
    ]
    return replace(verdict, reason=NEXT_PART.join([head, *reasons]))


def compared(truth: bool, support: Support, left: Any, operation: ast.cmpop, right: Any) -> Verdict:
    """A comparison's verdict, with the grounds of the values that went into it."""
    measured = [c for c in support.calls if isinstance(c.value, int | Fraction | float | list)]
    reasons = [_measurement(call) for call in measured[-_MOST_VALUES:]]
    sign = _SIGNS[type(operation)][truth]
    if sign != "=" or not truth or not any(call.value == left for call in measured):
        outcome = "holds" if truth else "fails"
        fact = f"{_brief(left)} {sign} {_brief(right)}"
        if left == right:
            fact = f"both sides are {_brief(left)}"
        reasons.append(f"The comparison {outcome}, because {fact}.")
    return computed(truth, support, " ".join(reasons))


def _measurement(call: Call) -> str:
    is_of_a_long_list = call.name == "len" and len(call.text) > _VALUE_WIDTH
    return f"{'The length' if is_of_a_long_list else call.text} is {_brief(call.value)}."


def computed(truth: bool, support: Support, reason: str = "") -> Verdict:
    """A verdict that rests on the values of those calls."""
    findings = [call.result for call in support.calls if isinstance(call.result, Finding)]
    if not findings:
        return as_verdict(truth, reason=reason, method="exact computation")
    main = next((finding for finding in findings if finding.witness), findings[-1])
    grounds = {part.name: getattr(main, part.name) for part in fields(Grounds)}
    grounds["reason"] = reason
    grounds["details"] = (*filter(None, [main.reason]), *main.details)
    grounds["basis"] = most_trusting(finding.basis for finding in findings)
    return as_verdict(truth, **grounds)


def _brief(value: Any) -> str:
    return shortened(shown(value), _VALUE_WIDTH)
