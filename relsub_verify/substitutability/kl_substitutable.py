"""Yoshinaka's k,l-substitutability (2008) by its own definition, with no relation in it.

The contexts of a word depend only on its element of the syntactic monoid, so for a regular
language the quantifiers over words range over that monoid. This is slower than `substitutable`
with a window, and is here so that the two can be compared.
"""

from __future__ import annotations

from itertools import combinations, product

from relsub_verify import settings
from relsub_verify.algebra.monoid import Monoid, monoid_of
from relsub_verify.algebra.relations import window
from relsub_verify.algebra.syntactic import syntactic
from relsub_verify.inclusion.regular import proved_automaton
from relsub_verify.languages.language import Language, accepts
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.witness import Context, Counterexample, convention, refutation
from relsub_verify.verdict import Status, Undecided, Verdict

_METHOD = "definition, on the syntactic monoid"
_MOST_ELEMENTS = 200  # the table of contexts is cubic


def kl_substitutable(language: Language, k: int, l: int, empty: bool = False) -> Verdict:
    """For u of k symbols and v of l: whenever uxv and uyv share a context, they share all.

    Those two factors are non-empty, unless `empty` is set.
    """
    relation = window(k, l)
    if proved_automaton(language) is None:
        raise Undecided("This needs a regular language; use substitutable(L, window(k, l)).")
    monoid = monoid_of(syntactic(language), language.alphabet)
    if monoid.size > _MOST_ELEMENTS:
        raise Undecided(
            f"The syntactic monoid has over {_MOST_ELEMENTS} elements; "
            "use substitutable(L, window(k, l))."
        )
    elements = range(monoid.size)
    words = [monoid.word(p) for p in elements]
    times = [[monoid.image(word, p) for word in words] for p in elements]
    accepted = [accepts(language, word) for word in words]
    # Bit p * size + q says that the element fits between p and q.
    endings = [sum(accepted[times[e][q]] << q for q in elements) for e in elements]
    contexts = [sum(endings[times[p][e]] << p * monoid.size for p in elements) for e in elements]

    def context(bits: int) -> Context:
        p, q = divmod((bits & -bits).bit_length() - 1, monoid.size)
        return words[p], words[q]

    middles = dict(enumerate(words))
    if not (empty or k or l):  # the identity stays only if some non-empty word has it
        del middles[0]
        for p, (place, letter) in product(elements, enumerate(monoid.alphabet)):
            middles.setdefault(monoid.right[p][place], (*words[p], letter))

    for (p, u), (q, v) in product(_of_length(monoid, k).items(), _of_length(monoid, l).items()):
        settings.checkpoint()
        framed = {times[times[p][x]][q]: u + middles[x] + v for x in reversed(middles)}
        for e, f in combinations(sorted(framed), 2):
            if (shared := contexts[e] & contexts[f]) and contexts[e] != contexts[f]:
                x, y = (e, f) if contexts[e] != shared else (f, e)
                found = Counterexample(
                    framed[x], framed[y], context(shared), context(contexts[x] ^ shared)
                )
                return refutation(language, relation, found, empty, method=_METHOD)
    reason = f"Factors with the same first {k} and last {l} symbols share all contexts or none."
    return Verdict(Status.PROVED, reason=reason, method=_METHOD, convention=convention(empty))


def _of_length(monoid: Monoid, length: int) -> dict[int, Word]:
    """The images of the words of this length, each with one such word."""
    found: dict[int, Word] = {0: ()}
    for _ in range(length):
        longer: dict[int, Word] = {}
        for element, word in found.items():
            for letter, target in zip(monoid.alphabet, monoid.right[element], strict=True):
                longer.setdefault(target, (*word, letter))
        found = longer
    return found
