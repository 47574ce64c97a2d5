"""`congruent`: whether two words have the same contexts in a language.

They have exactly if putting either in the place of the other never leaves the language, which is an
inclusion of grammars. In a substitutable language, one shared context is enough.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from relsub_verify import settings
from relsub_verify.algebra.relations import trivial, window
from relsub_verify.algebra.syntactic import Syntactic
from relsub_verify.comparison.decide import subset
from relsub_verify.effort import TooHard
from relsub_verify.errors import InternalError
from relsub_verify.languages.language import Language, accepts, automaton_of
from relsub_verify.languages.questions.lexicographic import shortest_word
from relsub_verify.languages.words import Word, WordLike, as_words, show
from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.replay.certificates.rewriting.replacing import replaced
from relsub_verify.substitutability.rewriting.prover import (
    Allowance,
    checkers_grammar,
    products_grammar,
    prove_by_rewriting,
)
from relsub_verify.substitutability.witness import Context
from relsub_verify.verdict import Status, Undecided, Verdict

_WORK = 20_000_000
_NOTATION = (
    "On the left are the words with one factor exchanged, and on the right the language. "
    "A[…x↦y…] is the words of A with an x replaced by y, and with other letters only at the dots."
)
_GAP = ""  # no language has this letter


def congruent(language: Language, x: WordLike, y: WordLike) -> Verdict:
    """The words x and y have the same contexts in the language."""
    first, second = as_words([x, y], language.alphabet)
    try:
        return _Pair(language, first, second).verdict()
    except TooHard:
        raise Undecided("The words are too long to find their contexts in this grammar.") from None


class _Pair:
    def __init__(self, language: Language, x: Word, y: Word) -> None:
        self.language, self.x, self.y = language, x, y
        self.letters = language.alphabet + x + y
        self.claim = f"{show(x, self.letters)} and {show(y, self.letters)} have the same contexts"

    def verdict(self) -> Verdict:
        x, y, exact = self.x, self.y, settings.current().engine == "auto"
        if x == y:
            return self._proved(": they are the same word.", "definition")
        automaton = automaton_of(self.language) if exact else None
        if automaton is not None and (classes := Syntactic(automaton)).image(x) == classes.image(y):
            return self._proved(": they act alike on the minimal automaton.", "syntactic monoid")
        factors = Factors(checkers_grammar(self.language.to_grammar()), Allowance(_WORK))
        contexts = [c for word in (x, y) if (c := _shortest_context(factors, word)) is not None]
        if not contexts:
            return self._proved(
                ": neither occurs in any word.", "factors", certificate={"absent": True}
            )
        if (found := self._separated(contexts, "shortest contexts")) is not None:
            return found
        proof = self._by_substitutability(contexts[0]) if exact and automaton is None else None
        return self._by_inclusion(factors) if proof is None else proof

    def _by_substitutability(self, shared: Context) -> Verdict | None:
        for relation in trivial(), window(1, 1):
            if relation.image(self.x) != relation.image(self.y):
                continue
            proof = prove_by_rewriting(self.language.to_grammar(), relation, () in (self.x, self.y))
            if proof is not None:
                certificate = {
                    "shared": [list(side) for side in shared],
                    "relation": relation.to_json(),
                    "substitutable": proof.certificate,
                }
                why = (
                    f": both fit {self._show(shared)}, and the language is substitutable under "
                    f"{relation}, which relates them."
                )
                return self._proved(
                    why, proof.method, certificate=certificate, details=proof.details
                )
        return None

    def _by_inclusion(self, factors: Factors) -> Verdict:
        x, y = self.x, self.y
        found = subset(products_grammar(replaced(factors, [(x, y), (y, x)])), self.language)
        if found.status is Status.REFUTED:
            word = tuple((found.witness or {})["word"])
            contexts = [
                (word[:start], word[start + len(new) :])
                for start in range(len(word) + 1)
                for new in (x, y)
                if word[start : start + len(new)] == new
            ]
            if (refutation := self._separated(contexts, found.method)) is None:
                raise InternalError("A word that should separate two factors does not.")
            return refutation
        if found.status is Status.PROVED:
            return replace(
                found,
                reason=f"{self.claim}: putting either in the place of the other never leaves the "
                "language.",
                certificate={"subset": found.certificate},
                details=found.details and (_NOTATION, *found.details),
            )
        if found.status is Status.BOUNDED:
            return replace(
                found, reason=f"{self.claim}, in words up to length {found.bound}.", details=()
            )
        return found

    def _separated(self, contexts: list[Context], method: str) -> Verdict | None:
        """Refuted, if exactly one of the two words fits one of these contexts."""
        for left, right in contexts:
            fitting = [w for w in (self.x, self.y) if accepts(self.language, left + w + right)]
            if len(fitting) == 1:
                x, y = (self.x, self.y) if fitting == [self.x] else (self.y, self.x)
                return Verdict(
                    Status.REFUTED,
                    reason=f"{show(x, self.letters)} fits {self._show((left, right))} and "
                    f"{show(y, self.letters)} does not.",
                    method=method,
                    witness={"x": list(x), "y": list(y), "separating": [list(left), list(right)]},
                )
        return None

    def _proved(self, why: str, method: str, **grounds: Any) -> Verdict:
        return Verdict(Status.PROVED, reason=self.claim + why, method=method, **grounds)

    def _show(self, context: Context) -> str:
        return f"the context ({', '.join(show(side, self.letters) for side in context)})"


def _shortest_context(factors: Factors, factor: Word) -> Context | None:
    word = shortest_word(products_grammar(replaced(factors, [(factor, (_GAP,))])))
    return None if word is None else (word[: word.index(_GAP)], word[word.index(_GAP) + 1 :])
