"""A counterexample to substitutability, sought among sentences through each rule.

Two related sentences are related factors in one context: what is left of them without their common
ends. Each factor is then put for the other where that occurs in some sentence, and the result is
parsed. What is found need not be the shortest.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice, pairwise

from relsub_verify import settings
from relsub_verify.algebra.listing import Element
from relsub_verify.algebra.relation import Relation
from relsub_verify.effort import unless_too_hard
from relsub_verify.languages.coverage.kinds import Kinds
from relsub_verify.languages.coverage.sentences import METHOD, RuleSentences, rules_tried
from relsub_verify.languages.coverage.variants import allowance, variants
from relsub_verify.languages.language import Language, accepts
from relsub_verify.languages.slices.bounded_verdicts import cut_short
from relsub_verify.languages.words import Word, shortlex
from relsub_verify.substitutability.witness import Context, Counterexample, refutation
from relsub_verify.verdict import OutOfTime, Status, Verdict

_MAYBE_SHORTER = "There may be a shorter counterexample, beyond the bound."
_VARIANTS_PER_RULE = 8
_MOST_VARIANTS = 1_500
_OCCURRENCES = 200  # of a factor, that are looked at
_CONTEXTS = 8  # of those, that are tried


def try_each_rule(
    bounded: Verdict, language: Language, sentences: RuleSentences, relation: Relation, empty: bool
) -> Verdict:
    """What becomes of the verdict of an exhaustive search up to the bound in force."""
    bound = settings.current().bound
    if bounded.status is Status.REFUTED:
        return bounded
    try:
        is_enough = sentences.fit_twice(bound)
        found = None if is_enough else _counterexample(language, sentences, relation, empty)
    except OutOfTime as stop:
        if bounded.status is Status.UNKNOWN:
            return bounded
        return cut_short(stop, bound, method=bounded.method, convention=bounded.convention)
    if found is not None:
        details = () if found.longest <= bound + 1 else (_MAYBE_SHORTER,)
        grounds = {"method": METHOD, "bound": bound, "details": details}
        return refutation(language, relation, found, empty, **grounds)
    if bounded.status is Status.UNKNOWN:
        return bounded
    return replace(bounded, reason=bounded.reason + rules_tried(sentences))


def _counterexample(
    language: Language, sentences: RuleSentences, relation: Relation, empty: bool
) -> Counterexample | None:
    through_rules = set(map(sentences.through, sentences.grammar.rules))
    return _among(through_rules, language, relation, empty) or _among(
        _with_variants(through_rules, sentences), language, relation, empty
    )


def _among(
    words: set[Word], language: Language, relation: Relation, empty: bool
) -> Counterexample | None:
    sample = sorted(words, key=shortlex)
    contexts_of = cache(_Concordance(sample).contexts)
    accepted, compared = set(sample), set()
    for first, second in _related_pairs(sample, relation):
        for one, other, shared in _cores(first, second, relation, empty):
            if (one, other) in compared:
                continue
            for x, y in (one, other), (other, one):
                compared.add((x, y))
                for left, right in contexts_of(x):
                    if (word := left + y + right) not in accepted and not accepts(language, word):
                        return Counterexample(x, y, shared, (left, right))
                    accepted.add(word)
    return None


def _with_variants(words: set[Word], sentences: RuleSentences) -> set[Word]:
    grammar, effort = sentences.grammar, allowance(sentences)
    found = set(words)
    enough = len(found) + min(_VARIANTS_PER_RULE * len(grammar.rules), _MOST_VARIANTS)
    with unless_too_hard():
        for head, word in variants(sentences, Kinds(grammar, effort), effort):
            found.add(sentences.in_context(head, word))
            if len(found) >= enough:
                break
    return found


def _related_pairs(sample: list[Word], relation: Relation) -> list[tuple[Word, Word]]:
    """Each sentence with the shortest related one, and those that begin or end most like it."""
    classes: dict[Element, list[Word]] = defaultdict(list)
    for sentence in sample:
        classes[relation.image(sentence)].append(sentence)
    pairs: list[tuple[Word, Word]] = []
    for related in classes.values():
        pairs += [(related[0], sentence) for sentence in related[1:]]
        pairs += pairwise(sorted(related))
        pairs += pairwise(sorted(related, key=lambda sentence: sentence[::-1]))
    return sorted(pairs, key=lambda pair: max(map(len, pair)))


def _cores(
    first: Word, second: Word, relation: Relation, empty: bool
) -> Iterator[tuple[Word, Word, Context]]:
    """The least related factors that hold the difference, cut first from either end."""
    room = min(len(first), len(second)) - (not empty)

    def cut(word: Word, front: int, back: int) -> tuple[Word, Context]:
        return word[front : len(word) - back], (word[:front], word[len(word) - back :])

    def spoils(front: int, back: int) -> bool:
        (x, around_x), (y, around_y) = cut(first, front, back), cut(second, front, back)
        return around_x != around_y or relation.image(x) != relation.image(y)

    def most(spoilt: Callable[[int], bool], limit: int) -> int:
        # The relation is a congruence, so whatever spoils a cut spoils every deeper one.
        return bisect_left(range(1, limit + 1), True, key=spoilt)

    settings.checkpoint()
    if room >= 0:
        front, back = most(lambda n: spoils(n, 0), room), most(lambda n: spoils(0, n), room)
        from_the_front = front, most(lambda n: spoils(front, n), room - front)
        from_the_back = most(lambda n: spoils(n, back), room - back), back
        for ends in from_the_front, from_the_back:
            (x, shared), (y, _) = cut(first, *ends), cut(second, *ends)
            yield x, y, shared


class _Concordance:
    """Where factors occur in the sample. Sentences are held as strings, which search quickly."""

    def __init__(self, sample: list[Word]) -> None:
        self._codes = {a: chr(n) for n, a in enumerate(sorted(set(chain(*sample))))}
        self._texts = [(self._text(sentence), sentence) for sentence in sample]

    def _text(self, word: Word) -> str:
        return "".join(map(self._codes.__getitem__, word))

    def _occurrences(self, factor: Word) -> Iterator[tuple[Word, int]]:
        sought = self._text(factor)
        for text, sentence in self._texts:
            start = text.find(sought)
            while start >= 0:
                yield sentence, start
                start = text.find(sought, start + 1)

    def contexts(self, factor: Word) -> list[Context]:
        """A few short ones, with as many different neighbouring letters as there are."""
        met: Counter[Context] = Counter()
        ranked = []
        for sentence, start in islice(self._occurrences(factor), _OCCURRENCES):
            left, right = sentence[:start], sentence[start + len(factor) :]
            met[left[-1:], right[:1]] += 1
            ranked.append((met[left[-1:], right[:1]], len(sentence), left, right))
        return [(left, right) for _, _, left, right in sorted(ranked)[:_CONTEXTS]]
