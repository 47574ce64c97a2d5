"""Statements in Lean, and the proofs of compound ones from those of their parts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from relsub_verify.lean.script import NotExported, Script


@dataclass(frozen=True)
class Statement:
    text: str
    truth: bool | None  # None if the record does not settle it
    prove: Callable[[], str]  # the statement if it is true, and its negation if it is false
    is_plain: bool = False  # about numbers or lists alone
    # A few instances can refute `all` over an open family, or prove `any`, but not the reverse.
    cannot_show: frozenset[bool] = frozenset()

    @property
    def verdict(self) -> str:
        """What `prove` proves."""
        return self.text if self.truth else f"¬ ({self.text})"

    def fact(self, script: Script) -> str:
        return script.known(self.verdict) or script.lemma(self.verdict, self.prove())


def _first(script: Script, parts: Sequence[Statement], truth: bool) -> tuple[int, str]:
    """One part with this truth value is enough, so take the first that can be exported."""
    refusals = []
    for place, part in enumerate(parts):
        try:
            if part.truth is truth:
                return place, part.fact(script)
        except NotExported as refusal:
            refusals.append(refusal)
    raise refusals[0]


def negation(script: Script, part: Statement) -> Statement:
    def prove() -> str:
        return f"not_not_intro {part.fact(script)}" if part.truth else part.fact(script)

    truth = None if part.truth is None else not part.truth
    cannot_show = frozenset(not value for value in part.cannot_show)
    return Statement(f"¬ ({part.text})", truth, prove, part.is_plain, cannot_show)


def junction(script: Script, parts: Sequence[Statement], both: bool) -> Statement:
    """`and` if `both`, else `or`."""
    if len(parts) == 1:
        return parts[0]
    truths = {part.truth for part in parts}
    truth = (not both) if (not both) in truths else both if truths == {both} else None

    def prove() -> str:
        script.spend(len(parts) ** 2)
        if truth == both:
            facts = [part.fact(script) for part in parts]
            nested = "And.intro {} <| " if both else "not_or_intro {} <| "
            return "".join(map(nested.format, facts[:-1])) + facts[-1]
        place, fact = _first(script, parts, not both)
        is_last = place == len(parts) - 1
        if both:
            return f"fun all => {fact} all{'.2' * place}{'' if is_last else '.1'}"
        return "Or.inr <| " * place + (fact if is_last else f"Or.inl {fact}")

    text = f" {'∧' if both else '∨'}\n    ".join(f"({part.text})" for part in parts) or str(both)
    cannot_show = frozenset(value for part in parts for value in part.cannot_show)
    return Statement(text, truth, prove, all(part.is_plain for part in parts), cannot_show)


def implication(script: Script, premise: Statement, conclusion: Statement) -> Statement:
    cases = junction(script, [negation(script, premise), conclusion], both=False)

    def prove() -> str:
        if cases.truth:
            return f"fun given => {cases.fact(script)}.resolve_left (not_not_intro given)"
        return f"fun follows => {conclusion.fact(script)} (follows {premise.fact(script)})"

    return replace(cases, text=f"({premise.text}) → ({conclusion.text})", prove=prove)


def equivalence(script: Script, left: Statement, right: Statement) -> Statement:
    def prove() -> str:
        first, second = left.fact(script), right.fact(script)
        if left.truth == right.truth:
            return f"iff_of_{str(left.truth).lower()} {first} {second}"
        if left.truth:
            return f"fun same => {second} (same.1 {first})"
        return f"fun same => {first} (same.2 {second})"

    truth = None if None in (left.truth, right.truth) else left.truth == right.truth
    plain = left.is_plain and right.is_plain
    cannot_show = frozenset((True, False) if left.cannot_show or right.cannot_show else ())
    return Statement(f"({left.text}) ↔ ({right.text})", truth, prove, plain, cannot_show)
