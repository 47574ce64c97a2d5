"""Looks for a proof of substitutability at every length, within a counted allowance.

The search only proposes certificates. The verdict is proved if the checker accepts one.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain

from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import trivial
from relsub_verify.effort import Effort, TooHard
from relsub_verify.errors import LimitError
from relsub_verify.languages.grammars.grammar import Grammar, Rule
from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.replay.certificates.rewriting.normal_forms import kinds
from relsub_verify.replay.certificates.rewriting.proof import model_of
from relsub_verify.replay.kernel import values
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Rejected
from relsub_verify.replay.recompute.relations import decode_input
from relsub_verify.substitutability.rewriting.argument import by_intersection, by_normal_forms
from relsub_verify.substitutability.rewriting.coarsening import ShortWords
from relsub_verify.substitutability.rewriting.completion import completed
from relsub_verify.substitutability.rewriting.cuts import working_cuts
from relsub_verify.substitutability.rewriting.larger import LetterCounts, congruences, merged
from relsub_verify.verdict import Json, Verdict

_LARGEST = 100_000  # symbols of the grammar, times its letters
_MOST_LETTERS = 16  # for an intersection, whose regular part is written out in full
# Units of work, of which about two million take a second.
_COMPLETING = 600_000
_CHECKING_RULES = 1_200_000
_CHECKING_INTERSECTIONS = 2_400_000


class Allowance(Meter):
    """The checker's meter as a prover needs it: it watches the deadline and ends in TooHard."""

    def __init__(self, units: int) -> None:
        self._effort = Effort(units)

    def spend(self, units: int = 1) -> None:
        self._effort.spend(units)


def prove_by_rewriting(grammar: Grammar, relation: Relation, empty: bool) -> Verdict | None:
    """Proved, or None if no proof is found."""
    if sum(1 + len(body) for _, body in grammar.rules) * len(grammar.alphabet) > _LARGEST:
        return None
    with _attempt():
        claim = _Claim(grammar, relation, empty)
        if not claim.short.allow(relation, empty):
            return None
        coarser = claim.short.coarsest(relation, empty)
        with _attempt():
            return claim.by_normal_forms(coarser, empty or claim.short.allow(coarser, True))
        if len(grammar.alphabet) <= _MOST_LETTERS:
            with _attempt():
                return claim.by_intersection(coarser)
        return claim.by_normal_forms(relation, empty)  # short words may have allowed too much
    return None


@contextmanager
def _attempt() -> Iterator[None]:
    with suppress(TooHard, Rejected, NotReplayed, LimitError):
        yield


class _Claim:
    def __init__(self, grammar: Grammar, relation: Relation, empty: bool) -> None:
        self.grammar, self.relation, self.empty = grammar, relation, empty
        self.plain, self.short = checkers_grammar(grammar), ShortWords(grammar)
        self.factors = Factors(self.plain, Allowance(_COMPLETING))
        self.checking_rules = Allowance(_CHECKING_RULES)

    def _checked(self, certificate: Json, meter: Meter) -> Json:
        """The certificate with its last part, once the checker has accepted all of it."""
        relation = decode_input(self.relation.to_json(), meter)
        model = model_of(certificate, self.plain, relation, self.empty, meter)
        return {**certificate, "cuts": working_cuts(model, self.short.counts)}

    def by_normal_forms(self, coarser: Relation, empty: bool) -> Verdict:
        kind = kinds(decode_input(coarser.to_json(), self.factors.meter), empty)
        system, examples = completed(self.factors, kind)
        certificate: Json = {
            "rules": [[list(left), list(right)] for left, right in system.rules.items()],
            "relation": coarser.to_json(),
            "empty": empty,
        }
        certificate = self._checked(certificate, self.checking_rules)
        return by_normal_forms(self.grammar, coarser, self.empty, certificate, examples)

    def by_intersection(self, coarser: Relation) -> Verdict:
        counts = LetterCounts(Factors(self.plain, meter := Allowance(_CHECKING_INTERSECTIONS)))
        for larger in self._larger(counts):
            for congruence in chain(congruences(counts, coarser), [self.relation]):
                with suppress(Rejected):
                    certificate = self._checked({**larger, "relation": congruence.to_json()}, meter)
                    return by_intersection(self.grammar, congruence, self.empty, certificate)
        raise TooHard

    def _larger(self, counts: LetterCounts) -> Iterator[Json]:
        yield from ({"weights": weights} for weights in counts.weights())
        larger = merged(Factors(self.plain, Allowance(_COMPLETING // 4)))
        if len(larger.names) < len(counts.factors.bodies):
            proof = _Claim(larger, trivial(), True).by_normal_forms(trivial(), True)
            yield {"larger": larger.to_json(), "proof": proof.certificate}


def checkers_grammar(grammar: Grammar) -> values.Grammar:
    """The same rules with the same numbers, as the checker keeps them."""
    return values.Grammar(grammar.alphabet, grammar.names, grammar.rules)


def products_grammar(grammar: values.Grammar) -> Grammar:
    return Grammar(grammar.names, tuple(Rule(*rule) for rule in grammar.rules), grammar.alphabet)
