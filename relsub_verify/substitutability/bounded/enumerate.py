"""Bounded substitutability as it is defined: list the words and compare their factors' contexts."""

from collections import defaultdict

from relsub_verify import settings
from relsub_verify.algebra.listing import Element
from relsub_verify.algebra.relation import Relation
from relsub_verify.languages.slices.by_length import Slices
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.witness import Context, Counterexample


def search(slices: Slices, relation: Relation, empty: bool, bound: int) -> Counterexample | None:
    """Some counterexample whose four words have at most `bound` symbols each."""
    contexts: dict[Word, dict[Context, None]] = defaultdict(dict)  # ordered sets, shortest first
    for length in range(bound + 1):
        for word in slices.diagram.words(slices.at(length)):
            settings.checkpoint()
            for start in range(length + 1):
                for end in range(start + (not empty), length + 1):
                    contexts[word[start:end]][word[:start], word[end:]] = None

    # Related factors in one context agree with each other if each agrees with the shortest.
    shortest: dict[Element, dict[Context, Word]] = defaultdict(dict)
    for factor in sorted(contexts, key=len):
        settings.checkpoint()
        fitting = shortest[relation.image(factor)]
        partners = {fitting.setdefault(context, factor): context for context in contexts[factor]}
        partners.pop(factor, None)
        for partner, shared in partners.items():
            for x, y in (factor, partner), (partner, factor):
                for left, right in contexts[x]:
                    if len(left) + len(factor) + len(right) > bound:
                        break
                    if (left, right) not in contexts[y]:
                        return Counterexample(x, y, shared, (left, right))
    return None
