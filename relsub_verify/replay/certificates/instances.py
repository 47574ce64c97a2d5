"""Inequalities and word families, with the values of their variables as the witness."""

import ast
from functools import partial
from itertools import islice, product
from typing import Any

from relsub_verify.replay.certificates.linear_sets import integers
from relsub_verify.replay.certificates.word_families import CountedPattern
from relsub_verify.replay.kernel.arithmetic import evaluate, names_in, read, read_pattern
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Recorded, require
from relsub_verify.replay.kernel.values import Language
from relsub_verify.replay.recompute.automata import grammar_of
from relsub_verify.replay.recompute.inequalities import require_evident

_LONGEST_RECORDED_WORD = 10_000
_ALGEBRA_UNITS = 100_000


def check_inequality(recorded: Recorded, text: str, where: str = "") -> None:
    claim, condition = read(text), read(where)
    names = names_in(claim, condition)
    if recorded.verdict == "refuted":
        values = instance_of((recorded.witness or {})["values"], names, condition, recorded.meter)
        require(not evaluate(claim, values, recorded.meter), "the claim holds at those values")
        return
    for point in islice(product(range(3), repeat=len(names)), 27):
        values = dict(zip(names, point, strict=True))
        if evaluate(condition, values, recorded.meter):
            require(evaluate(claim, values, recorded.meter), f"the claim fails at {values}")
        else:
            require(names, "`where` is false")
    try:
        if names:
            require_evident(claim, condition, Meter(_ALGEBRA_UNITS, recorded.meter))
    except NotReplayed:
        raise NotReplayed("Z3's proof that the inequality has no counterexample") from None


def _check_family(
    inside: bool, recorded: Recorded, language: Language, pattern: str, where: str = ""
) -> None:
    blocks, condition = read_pattern(pattern, language.alphabet), read(where)
    names = names_in(condition, *(exponent for _, exponent in blocks))
    if recorded.verdict == "proved":
        if recorded.certificate is None:
            raise NotReplayed("Z3's proof that no values of the parameters fail")
        instance_of(recorded.certificate["instance"], names, condition, recorded.meter)
        family = CountedPattern(blocks, condition, names, recorded.meter)
        family.check(grammar_of(language), recorded.certificate, inside)
        return
    values = instance_of((recorded.witness or {})["values"], names, condition, recorded.meter)
    turns = [(word, evaluate(e, values, recorded.meter) if e else 1) for word, e in blocks]
    require(all(n >= 0 and n.denominator == 1 for _, n in turns), "an exponent is not natural")
    if sum(len(word) * n for word, n in turns) > _LONGEST_RECORDED_WORD:
        raise NotReplayed("a word too long to parse")
    whole = tuple(letter for word, n in turns for letter in word * int(n))
    require(recorded.word() == whole, "not the pattern's word")
    require(language.accepts(whole, recorded.meter) != inside, "the word is no counterexample")


def instance_of(given: Any, names: list[str], where: ast.expr, meter: Meter) -> dict[str, int]:
    values = dict(given)
    require(sorted(values) == names, "the values are not of the claim's variables")
    require(all(value >= 0 for value in integers(values.values())), "a value is negative")
    require(evaluate(where, values, meter), "the values do not satisfy `where`")
    return values


check_contains_all = partial(_check_family, True)
check_contains_none = partial(_check_family, False)
