"""That no relation works, from four families of words."""

import ast
from collections.abc import Sequence
from copy import deepcopy

from relsub_verify.replay.certificates.word_families import CountedPattern
from relsub_verify.replay.kernel.arithmetic import Pattern, names_in, read, read_pattern
from relsub_verify.replay.kernel.outcome import NotReplayed, Recorded, require
from relsub_verify.replay.kernel.values import Language
from relsub_verify.replay.recompute.automata import automaton_of, grammar_of


def check_no_typing(
    recorded: Recorded,
    language: Language,
    factor: str | None = None,
    shared: Sequence[str] | None = None,
    separating: Sequence[str] | None = None,
) -> None:
    """A finite monoid relates the factor at some i and j, and the contexts then tell them apart."""
    witness = recorded.witness or {}
    if recorded.verdict == "refuted":
        if witness["relation"] != "syntactic":
            raise NotReplayed("Z3's proof that the relation makes the language substitutable")
        automaton_of(language, recorded.meter)  # a regular language has a finite syntactic monoid
        return

    def patterns(middle: str, both: Sequence[str], one: Sequence[str]) -> list[Pattern]:
        require(all(isinstance(c, list | tuple) and len(c) == 2 for c in (both, one)), "no context")
        return [read_pattern(text, language.alphabet) for text in (middle, *both, *one)]

    # The claim's own argument is the one to check. The witness must then be checked as well.
    arguments = [patterns(witness["factor"], witness["shared"], witness["separating"])]
    if factor is not None:
        require(witness["fits"] == "i", "a given argument separates at i")
        arguments.append(patterns(factor, shared or (), separating or ()))
    require(witness["fits"] in ("i", "j"), "the separating context takes neither factor")
    steps = (recorded.certificate or {})["steps"]
    for at_i, u, v, s, t in arguments:
        require(names_in(*(exponent for _, exponent in at_i)) == ["i"], "the factor is not in i")
        words = [
            (left + middle + right, takes_both or parameter == witness["fits"])
            for left, right, takes_both in ((u, v, True), (s, t, False))
            for parameter, middle in (("i", at_i), ("j", _in_j(at_i)))
        ]
        for (word, inside), evidence in zip(words, steps, strict=True):
            if evidence is not None:
                family = CountedPattern(word, read("1 <= i < j"), ["i", "j"], recorded.meter)
                family.check(grammar_of(language), evidence, inside)
    if None in steps:
        raise NotReplayed("Z3's proof of a step of the argument")


def _in_j(pattern: Pattern) -> Pattern:
    renamed = deepcopy(pattern)
    for node in (node for _, exponent in renamed if exponent for node in ast.walk(exponent)):
        if isinstance(node, ast.Name):
            node.id = "j"
    return renamed
