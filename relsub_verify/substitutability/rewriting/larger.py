"""Guesses at a larger language that needs no typing, and at a regular one that cuts it down."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import gcd

from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Count, Modulo
from relsub_verify.algebra.syntactic import Syntactic
from relsub_verify.languages.automata.minimise import explore, minimise
from relsub_verify.languages.grammars.grammar import Grammar, GrammarBuilder
from relsub_verify.languages.words import Word
from relsub_verify.replay.certificates.rewriting.classes import Examples, find_examples
from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.substitutability.rewriting.coarsening import intersection
from relsub_verify.substitutability.rewriting.completion import completed

Weights = dict[str, int]

_LOCAL_WIDTHS = (2, 3)


class LetterCounts:
    """What all words of a grammar have in common in their numbers of letters."""

    def __init__(self, factors: Factors) -> None:
        self.factors, examples = factors, Examples()
        pairs = list(find_examples(examples, factors, lambda _: None, lambda word: word))
        self.word = examples[0][None]
        self.changes = [
            {a: x.count(a) - y.count(a) for a in factors.grammar.alphabet} for x, y in pairs
        ]

    def weights(self) -> list[Weights]:
        """A basis of the weights under which all words weigh the same, if they have both signs."""
        letters = self.factors.grammar.alphabet
        basis = [{letter: int(letter == unit) for letter in letters} for unit in letters]
        for change in self.changes:
            self.factors.meter.spend(len(letters) * len(basis))
            values = [sum(weights[a] * change[a] for a in letters) for weights in basis]
            if pivot := next(filter(None, values), 0):
                first = basis.pop(place := values.index(pivot))
                del values[place]
                basis = [
                    _lowest({a: pivot * weights[a] - value * first[a] for a in letters})
                    for weights, value in zip(basis, values, strict=True)
                ]
        return [weights for weights in basis if min(weights.values()) < 0]

    def congruence(self) -> Relation:
        """It counts the letters whose number is fixed, or fixed to a modulus."""
        letters, counts = self.factors.grammar.alphabet, Counter(self.word)
        periods = {a: gcd(*(change[a] for change in self.changes)) for a in letters}
        return intersection(
            [Modulo(a, m) if m else Count(a, counts[a]) for a, m in periods.items() if m != 1]
        )


def _lowest(weights: Weights) -> Weights:
    """In lowest terms, and with the first weight positive."""
    divisor = gcd(*weights.values()) * (1 if next(filter(None, weights.values())) > 0 else -1)
    return {letter: weight // divisor for letter, weight in weights.items()}


def congruences(counts: LetterCounts, relation: Relation) -> Iterator[Relation]:
    """Simplest first: the relation, the counts, the short factors that occur, and all three."""
    yield relation
    yield (counted := counts.congruence())
    for width in _LOCAL_WIDTHS:
        yield (local := _local(counts.factors, width))
        yield intersection([local, relation])
        yield intersection([local, relation, counted])


def _local(factors: Factors, width: int) -> Relation:
    """The syntactic congruence of the words whose factors of this length all occur."""
    letters = factors.grammar.alphabet

    def successors(end: Word | None) -> list[Word | None]:
        factors.meter.spend(len(letters))
        words = [None if end is None else (*end, letter) for letter in letters]
        return [word[1 - width :] if word and word in factors else None for word in words]

    start: Word | None = ()
    ends, moves = explore(start, successors)
    return Syntactic(minimise(letters, moves, [n for n, end in enumerate(ends) if end is not None]))


def merged(factors: Factors) -> Grammar:
    """The grammar with those nonterminals made one that substitution with no typing would join."""
    _, examples = completed(factors, lambda _: None, strict=False)
    forms = {head: words[None] for head, words in examples.items()}
    names = factors.grammar.names
    builder = GrammarBuilder(forms[0], names[0])
    for head, bodies in factors.bodies.items():
        for body in bodies:
            symbols = [
                s if isinstance(s, str) else builder.nonterminal(forms[s], names[s]) for s in body
            ]
            builder.add(builder.nonterminal(forms[head], names[head]), symbols)
    return builder.build(factors.grammar.alphabet)
