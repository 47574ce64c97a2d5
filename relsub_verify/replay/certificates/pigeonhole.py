"""Infinitely many words that a language tells apart, from families of words in 1 ≤ i < j.

A finite monoid relates the word at some i with that at some j, and an automaton takes them to one
state. So no relation works if contexts then set the two in conflict, and the language is not
regular if a suffix completes just one of them.
"""

import ast
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from relsub_verify.replay.certificates.word_families import CountedPattern
from relsub_verify.replay.kernel.arithmetic import Pattern, names_in, read, read_pattern
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Recorded, require
from relsub_verify.replay.kernel.values import Language
from relsub_verify.replay.recompute.automata import grammar_of


def require_no_typing(argument: Any, certificate: Any, language: Language, meter: Meter) -> None:
    steps = certificate["steps"]
    require(argument["fits"] in ("i", "j"), "the separating context takes neither factor")
    for role, takes, own in (
        ("shared", "ij", steps[:2]),
        ("separating", argument["fits"], steps[2:]),
    ):
        _require_taking(argument["factor"], argument[role], takes, own, language, meter)
    if None in steps:
        raise NotReplayed("Z3's proof of a step of the argument")


def require_not_regular(recorded: Recorded, language: Language) -> None:
    witness, steps = (
        recorded.fields({"prefix", "suffix", "fits"}),
        (recorded.certificate or {})["steps"],
    )
    require(
        witness["fits"] in ("i", "j") and None not in steps, "a step of the argument is missing"
    )
    context = ["", witness["suffix"]]
    _require_taking(witness["prefix"], context, witness["fits"], steps, language, recorded.meter)


def _require_taking(
    factor: str, context: Sequence[str], takes: str, steps: Any, language: Language, meter: Meter
) -> None:
    """The context takes the factor at the parameters in `takes`, and at no other."""
    require(isinstance(context, list | tuple) and len(context) == 2, "no context")
    at_i, left, right = (read_pattern(text, language.alphabet) for text in (factor, *context))
    require(names_in(*(exponent for _, exponent in at_i)) == ["i"], "the factor is not in i")
    for parameter, middle, evidence in zip("ij", (at_i, in_j(at_i)), steps, strict=True):
        if evidence is not None:
            family = CountedPattern(left + middle + right, read("1 <= i < j"), ["i", "j"], meter)
            family.check(grammar_of(language), evidence, parameter in takes)


def in_j(pattern: Pattern) -> Pattern:
    renamed = deepcopy(pattern)
    for node in (node for _, exponent in renamed if exponent for node in ast.walk(exponent)):
        if isinstance(node, ast.Name):
            node.id = "j"
    return renamed
