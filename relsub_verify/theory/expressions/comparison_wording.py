"""The grounds of verdicts that the expression language reaches itself, such as comparisons."""

from __future__ import annotations

from dataclasses import fields
from fractions import Fraction
from typing import Any

from relsub_verify.theory.expressions.trace import Support, shortened, shown
from relsub_verify.verdict import Finding, Grounds, Verdict, as_verdict, most_trusting

_VALUE_WIDTH = 60


def sentences(reasons: list[str]) -> str:
    """The first few different reasons."""
    distinct = list(dict.fromkeys(filter(None, reasons)))
    more = [f"So on for {len(distinct) - 3} more parts."] if len(distinct) > 4 else distinct[3:]
    return " ".join([*distinct[:3], *more])


def compared(truth: bool, support: Support, left: Any, right: Any) -> Verdict:
    """A comparison's verdict, with the grounds of the values that went into it."""
    measured = [c for c in support.calls if isinstance(c.value, int | Fraction | float | list)]
    reasons = [f"{call.text} is {_brief(call.value)}." for call in measured]
    if not any(call.value == side for call in measured for side in (left, right)):
        sides = f"both {_brief(left)}" if left == right else f"{_brief(left)} and {_brief(right)}"
        reasons.append(f"The sides are {sides}.")
    return computed(truth, support, sentences(reasons))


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
