"""Seeded random families. Each member has a generator of its own, so any can be drawn alone."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from random import Random

from relsub_verify import limits, settings
from relsub_verify.algebra.relation import Relation, product
from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.grammar import Grammar, Symbol
from relsub_verify.languages.language import Language
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word, WordLike, as_alphabet
from relsub_verify.theory.instances.families import Family, T, at_least, numbered_nonterminals
from relsub_verify.training.reductions.formula import Formula


def _seeded(count: int, seed: int | None, draw: Callable[[Random], T]) -> Family[T]:
    at_least(0, count=count)
    chosen = settings.current().seed if seed is None else seed
    return Family(count, lambda number: draw(Random(f"{chosen}/{number}")))


def _letters(alphabet: WordLike) -> tuple[str, ...]:
    letters = as_alphabet(alphabet)
    at_least(1, letters=len(letters))
    return letters


def random_formulas(
    count: int, variables: int = 4, clauses: int = 10, seed: int | None = None
) -> Family[Formula]:
    """Formulas whose clauses each have three different variables with random signs."""
    at_least(3, variables=variables)
    at_least(1, clauses=clauses)
    limits.FORMULA_VARIABLES.enforce(variables, "The formula")

    def draw(random: Random) -> Formula:
        triples = (sorted(random.sample(range(1, variables + 1), 3)) for _ in range(clauses))
        signed = (tuple(random.choice((1, -1)) * v for v in triple) for triple in triples)
        return Formula(tuple(signed), variables)

    return _seeded(count, seed, draw)


def random_grammars(
    count: int,
    alphabet: WordLike = "ab",
    nonterminals: int = 3,
    rules: int = 6,
    seed: int | None = None,
) -> Family[Grammar]:
    """Grammars of at most that size, with no useless symbol and at least one word."""
    from relsub_verify.languages.grammars.dependencies import trimmed

    letters = _letters(alphabet)
    at_least(1, nonterminals=nonterminals, rules=rules)
    limits.GRAMMAR_RULES.enforce(max(rules, nonterminals), "The grammar")

    def draw(random: Random) -> Grammar:
        heads = min(nonterminals, rules)
        builder = numbered_nonterminals(heads)

        def symbol() -> Symbol:
            return random.choice(letters) if random.random() < 0.5 else random.randrange(heads)

        for head in range(heads):
            builder.add(head, random.choices(letters, k=random.choice((0, 1, 1, 1, 2))))
        for extra in range(rules - heads):
            body = [symbol() for _ in range(random.choice((1, 2, 2, 3, 3)))]
            builder.add(random.randrange(heads) if extra else 0, body)
        return trimmed(builder.build(letters))

    return _seeded(count, seed, draw)


def random_samples(
    count: int,
    alphabet: WordLike = "ab",
    size: int = 4,
    length: int = 5,
    seed: int | None = None,
    language: Language | None = None,
) -> Family[Sample]:
    """Lists of `size` words of at most `length` symbols: non-empty ones, or words of `language`."""
    letters = _letters(alphabet)
    at_least(1, size=size, length=length)
    limits.WORD_LENGTH.enforce(size * length, "The sample")
    stock: tuple[Word, ...] = ()
    if language is not None:
        from relsub_verify.languages.counting import words_upto

        stock = words_upto(language, length).entries
        if not stock:
            raise InputError(f"The language has no word of at most {length} symbols to sample.")

    def word(random: Random) -> Word:
        if stock:
            return random.choice(stock)
        return tuple(random.choices(letters, k=random.randint(1, length)))

    return _seeded(count, seed, lambda random: Sample(tuple(word(random) for _ in range(size))))


def random_relations(
    count: int, alphabet: WordLike = "ab", seed: int | None = None
) -> Family[Relation]:
    """Small windows and counters, and products of two of them."""
    from relsub_verify.algebra import relations

    letters = _letters(alphabet)

    def simple(random: Random) -> Relation:
        return random.choice(
            [
                relations.window(random.randint(0, 2), random.randint(0, 2)),
                relations.window(random.randint(0, 1), random.randint(0, 1)),
                relations.count(random.choice(letters), random.randint(0, 2)),
                relations.modulo(random.choice(letters), random.randint(2, 3)),
                relations.length(random.randint(2, 3)),
            ]
        )

    def draw(random: Random) -> Relation:
        return reduce(product, [simple(random) for _ in range(random.randint(1, 2))])

    return _seeded(count, seed, draw)
