"""`contains_all` and `contains_none`: a family of words against a language, at every value."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

from relsub_verify import limits, settings
from relsub_verify.arithmetic.counterexamples import points_in_order
from relsub_verify.arithmetic.semilinear.case_splitting import solve
from relsub_verify.arithmetic.semilinear.constraints import Junction, constraint, satisfied
from relsub_verify.arithmetic.semilinear.linear_sets import Vector, plus
from relsub_verify.arithmetic.terms import read_where, variables
from relsub_verify.arithmetic.word_families.membership import (
    Outcome,
    WordFamily,
    decide_family,
    first_derived,
)
from relsub_verify.arithmetic.word_families.needed_sets import decide_by_parsing
from relsub_verify.arithmetic.word_families.patterns import (
    exponents,
    filled_in,
    length_at,
    over,
    parameters,
    read_pattern,
    show_pattern,
    word_at,
)
from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.errors import InputError, InternalError
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language, accepts
from relsub_verify.phrases import restricted_to, show_values
from relsub_verify.verdict import Basis, Json, Status, Verdict

METHOD = "Parikh image"

_EFFORT = 3_000_000
_GUIDED_EFFORT = 9_000_000
_FLOW_EFFORT = 2_000_000
_LONGEST_PARSED = 1_000
_POINTS_TRIED = 150


def contains_all(language: Language, pattern: str, where: str = "") -> Verdict:
    """Every word of the pattern is in the language, at all natural values that satisfy `where`."""
    return _read_and_check(language, pattern, where, inside=True)


def contains_none(language: Language, pattern: str, where: str = "") -> Verdict:
    """No word of the pattern is in the language, at any natural values that satisfy `where`."""
    return _read_and_check(language, pattern, where, inside=False)


def _read_and_check(language: Language, pattern: str, where: str, inside: bool) -> Verdict:
    written, condition = read_pattern(pattern, language.alphabet), read_where(where)
    names = sorted({*parameters(written), *variables(condition)})
    family = WordFamily(over(written, names), constraint(condition, names), len(names))
    if (first := solve([family.where], family.width).solution) is None:
        reason = f"There are no values{restricted_to(where)}, and so no instance to check."
        return Verdict(Status.UNKNOWN, reason=reason, method=METHOD)
    verdict = check_family(language, family, names, inside, first, where)
    foreign = sorted({x for word, _ in written for x in word}.difference(language.alphabet))
    notes = [f"The language's alphabet has no symbol {symbol}." for symbol in foreign]
    instance = {"instance": dict(zip(names, first, strict=True))}
    return replace(
        verdict,
        details=(*verdict.details, *notes),
        certificate=verdict.certificate and verdict.certificate | instance,
    )


def check_family(
    language: Language,
    family: WordFamily,
    names: Sequence[str],
    inside: bool,
    first: Vector,
    where: str = "",
) -> Verdict:
    """`first` is the least point that satisfies the family's condition, which reads `where`."""
    _refuse_negative_exponents(family, names, language.alphabet)
    if (outcome := _exactly(language.to_grammar(), family, inside)) is None:
        return _by_sampling(language, family, names, inside, first)
    failure, certificate = outcome
    if failure is not None:
        return _refuted(language, family, names, inside, failure)
    shown = show_pattern(family.pattern, names, language.alphabet) + restricted_to(where)
    return Verdict(
        Status.PROVED,
        reason=f"{'Every' if inside else 'No'} word of the family {shown} is in the language.",
        method=METHOD,
        basis=Basis.SOLVER if certificate is None else Basis.EXHAUSTIVE,
        certificate=certificate,
    )


def _exactly(grammar: Grammar, family: WordFamily, inside: bool) -> Outcome | None:
    """A small Parikh image is quickest, and a large one still copes with very long words."""
    if inside:
        with unless_too_hard():
            return decide_family(grammar, family, inside, Effort(_EFFORT // 20))
        with unless_too_hard():
            return decide_by_parsing(grammar, family, Effort(_GUIDED_EFFORT))
    with unless_too_hard():
        return decide_family(grammar, family, inside, Effort(_EFFORT))
    if not inside:
        with unless_too_hard():
            return Outcome(first_derived(grammar, family, Effort(_FLOW_EFFORT)), None)
    return None


def _refuse_negative_exponents(
    family: WordFamily, names: Sequence[str], alphabet: Collection[str]
) -> None:
    negative = Junction("or", tuple(form.below_zero() for form in exponents(family.pattern)))
    both = Junction("and", (family.where, negative))
    if (point := solve([both], family.width).solution) is not None:
        at = f" at {show_values(dict(zip(names, point, strict=True)))}" if names else ""
        raise InputError(
            f"The pattern {show_pattern(family.pattern, names, alphabet)} has a negative "
            f"exponent{at}."
        )


def _refuted(
    language: Language, family: WordFamily, names: Sequence[str], inside: bool, point: Vector
) -> Verdict:
    values = dict(zip(names, point, strict=True))
    witness: Json = {"values": values}
    length = length_at(family.pattern, point)
    if length <= limits.BOUND.most:
        witness["word"] = list(word_at(family.pattern, point))
    if length <= _LONGEST_PARSED and accepts(language, tuple(witness["word"])) == inside:
        raise InternalError(f"The failing values {values} of a word family failed their replay.")
    word = show_pattern(filled_in(family.pattern, point), [], language.alphabet)
    return Verdict(
        Status.REFUTED,
        reason=f"{f'At {show_values(values)}, the' if values else 'The'} word {word} "
        f"is {'not in' if inside else 'in'} the language.",
        method=METHOD,
        witness=witness,
    )


def _by_sampling(
    language: Language, family: WordFamily, names: Sequence[str], inside: bool, first: Vector
) -> Verdict:
    """With no exact method in reach, try the first few words."""
    tried, symbols_left = 0, 2 * _LONGEST_PARSED
    for offset in islice(points_in_order(family.width), _POINTS_TRIED):
        settings.checkpoint()
        point = plus(first, offset)
        length = length_at(family.pattern, point)
        if satisfied(family.where, point) and length <= min(symbols_left, _LONGEST_PARSED):
            symbols_left -= length
            if accepts(language, word_at(family.pattern, point)) != inside:
                return replace(_refuted(language, family, names, inside, point), method="parsing")
            tried += 1
    too_large = "The grammar and pattern are too large for an exact decision"
    if not tried:
        return Verdict(Status.UNKNOWN, reason=f"{too_large}.", method="parsing")
    reason = f"{too_large}; it holds at the {tried} values that were tried."
    return Verdict(Status.BOUNDED, reason=reason, method="parsing", cases=tried)
