"""The finitely many kinds of words that each nonterminal derives."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import product

from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.replay.certificates.rewriting.system import Pair
from relsub_verify.replay.kernel.parser import Word

Kind = Callable[[Word], Hashable]  # a morphism onto a finite monoid
Examples = dict[int, dict[Hashable, Word]]  # a word of each kind for each useful nonterminal


def find_examples(
    examples: Examples, factors: Factors, kind: Kind, shorten: Callable[[Word], Word]
) -> Iterator[Pair]:
    """Fills `examples`, and yields each word that a rule makes of them beside the one that stands
    for it, if they differ. The two are of one kind and share a context.

    So by induction on its tree, a nonterminal's word is turned into the example of its kind by
    `shorten` and those pairs.
    """

    def file(words: Iterable[Word], by_kind: dict[Hashable, Word]) -> Iterator[Pair]:
        for word in words:
            factors.meter.spend(1 + len(word))
            if (earlier := by_kind.setdefault(kind(word), word)) != word:
                yield word, earlier

    examples.update({head: {} for head in factors.bodies})
    size = -1
    while size != (size := sum(map(len, examples.values()))):
        for head, bodies in factors.bodies.items():
            for body in bodies:
                words: dict[Hashable, Word] = {kind(()): ()}
                for symbol in body:
                    ends = [(symbol,)] if isinstance(symbol, str) else examples[symbol].values()
                    pairs, words = product(words.values(), ends), {}
                    yield from file((shorten(u + v) for u, v in pairs), words)
                yield from file(words.values(), examples[head])
