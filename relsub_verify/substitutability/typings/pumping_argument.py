"""The pigeonhole argument that no finite monoid makes a language substitutable.

Any such monoid relates f(i) and f(j) for some 2 ≤ i < j. If one context always takes both and
another always takes just one, those two are a counterexample. Neither is empty, since they differ
and their length is linear in the parameter.
"""

from __future__ import annotations

from typing import NamedTuple

from relsub_verify.arithmetic.semilinear.constraints import Affine, constraint
from relsub_verify.arithmetic.terms import read_where
from relsub_verify.arithmetic.word_families.decide import check_family
from relsub_verify.arithmetic.word_families.membership import WordFamily
from relsub_verify.arithmetic.word_families.patterns import Block, Pattern, length_at, show_pattern
from relsub_verify.languages.language import Language
from relsub_verify.substitutability.witness import convention
from relsub_verify.verdict import Status, Verdict, most_trusting

PARAMETERS = ("i", "j")
METHOD = "pigeonhole"

_WHERE = constraint(read_where("1 <= i < j"), PARAMETERS)

Context = tuple[Pattern, Pattern]


class Argument(NamedTuple):
    factor: Pattern  # in i alone
    shared: Context
    separating: Context
    fits: str = "i"  # the one of f(i) and f(j) that `separating` takes


def at(pattern: Pattern, parameter: str) -> Pattern:
    """A pattern in i alone, with `parameter` in place of i."""
    if parameter == "i":
        return pattern
    return tuple(Block(word, e and Affine(e.constant, e.weights[::-1])) for word, e in pattern)


def placed(factor: Pattern, parameter: str, context: Context) -> WordFamily:
    return WordFamily(context[0] + at(factor, parameter) + context[1], _WHERE, len(PARAMETERS))


def check_argument(language: Language, argument: Argument) -> Verdict:
    """Proved, or unknown with the step that fails."""

    def shown(pattern: Pattern) -> str:
        return show_pattern(pattern, PARAMETERS, language.alphabet)

    factor = argument.factor
    steps = [("shared", argument.shared, parameter, True) for parameter in PARAMETERS]
    steps += [("separating", argument.separating, p, p == argument.fits) for p in PARAMETERS]
    verdicts, lines = [], []
    for number, (role, context, parameter, inside) in enumerate(steps, 1):
        family = placed(factor, parameter, context)
        verdict = check_family(language, family, PARAMETERS, inside, first=(1, 2))
        left, right = (shown(side) if side else "" for side in context)
        word = f"{left} [{shown(at(factor, parameter))}] {right}".strip()
        statement = f"{word} is {'in' if inside else 'not in'} the language"
        if verdict.status is not Status.PROVED:
            return Verdict(
                Status.UNKNOWN,
                reason=f"Step {number} of the argument "
                f"{'fails' if verdict.status is Status.REFUTED else 'is undecided'}: the {role} "
                f"context must {'take' if inside else 'refuse'} the factor at {parameter}, so that "
                f"{statement}. {verdict.reason}",
                method=METHOD,
            )
        verdicts.append(verdict)
        lines.append(f"  ({number}) {statement}{'.' if number == len(steps) else ';'}")
    first = 1 if length_at(factor, (1, 2)) else 2  # so that x is not empty
    return Verdict(
        Status.PROVED,
        reason="No relation with a finite monoid makes the language substitutable.",
        method=METHOD,
        basis=most_trusting(verdict.basis for verdict in verdicts),
        convention=convention(empty=False),
        witness={
            "factor": shown(factor),
            "shared": list(map(shown, argument.shared)),
            "separating": list(map(shown, argument.separating)),
            "fits": argument.fits,
        },
        certificate={"steps": [verdict.certificate for verdict in verdicts]},
        details=(
            f"A relation has finitely many classes, so it relates x = {shown(factor)} and "
            f"y = {shown(at(factor, 'j'))} for some {first} ≤ i < j.",
            "For all such i and j:",
            *lines,
            "So x and y share the context of (1) and (2), but not that of (3) and (4).",
        ),
    )
