"""Operations on languages. A result's alphabet is the union of its operands' alphabets."""

from collections.abc import Callable, Collection

from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.grammar_product import restricted
from relsub_verify.languages.automata.minimise import automaton_of_words, explore, minimise, over
from relsub_verify.languages.automata.nfa import Nfa
from relsub_verify.languages.grammars.grammar import START, Grammar, GrammarBuilder
from relsub_verify.languages.language import Language, accepts, automaton_of
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import WordLike, as_new_words


def union(left: Language, right: Language) -> Language:
    """The words in either language."""
    if regular := _automata(left, right):
        return _product(regular[0], regular[1], lambda first, second: first or second)
    return _joined([left, right], [[1], [2]])


def concat(
    left: Language | WordLike, right: Language | WordLike | None = None, *more: Language | WordLike
) -> Language:
    """A word of each in a row, for any number of languages and words."""
    parts = [part for part in (left, right, *more) if part is not None]
    alphabet = {letter for part in parts if isinstance(part, Language) for letter in part.alphabet}
    words = iter(as_new_words([part for part in parts if not isinstance(part, Language)], alphabet))
    languages = [part if isinstance(part, Language) else Sample((next(words),)) for part in parts]
    if regular := _automata(*languages):
        nfa = Nfa()
        start = end = nfa.state()
        for automaton in regular:
            nfa.embed(end, automaton, end := nfa.state())
        return nfa.determinised([start], [end])
    return _joined(languages, [list(range(1, len(languages) + 1))])


def star(language: Language) -> Language:
    """Any number of words of the language in a row, the empty word included."""
    if regular := _automata(language):
        nfa = Nfa()
        hub = nfa.state()
        nfa.embed(hub, regular[0], hub)
        return nfa.determinised([hub], [hub])
    return _joined([language], [[], [1, START]])


def intersection(left: Language, right: Language) -> Language:
    """The words in both languages, of which one must be regular."""
    for sample, other in (left, right), (right, left):
        if isinstance(sample, Sample):
            return _filtered(sample, other, inside=True)
    first, second = automaton_of(left), automaton_of(right)
    if first is not None and second is not None:
        return _product(first, second, lambda first, second: first and second)
    if second is not None:
        return restricted(left.to_grammar(), second)
    if first is not None:
        return restricted(right.to_grammar(), first)
    raise InputError(
        "`&` needs a regular language on one side, since two context-free languages may meet in "
        "one that is not context-free. Neither side is known to be regular."
    )


def difference(left: Language, right: Language) -> Language:
    """The words of the first language that the second lacks."""
    if isinstance(left, Sample):
        return _filtered(left, right, inside=False)
    removed = automaton_of(right)
    if removed is None and automaton_of(left) is not None:
        removed = automaton_of(intersection(left, right))  # known if `left` is finite
    if removed is None:
        raise InputError(
            "`-` needs a regular language on its right or a finite one on its left, since the "
            "difference may otherwise not be context-free. To compare the two, use subset(L, M)."
        )
    return intersection(left, _complement(removed, left.alphabet))


def _filtered(sample: Sample, other: Language, inside: bool) -> Automaton:
    kept = [word for word in sample.distinct if accepts(other, word) == inside]
    return automaton_of_words(kept, sorted({*sample.alphabet, *other.alphabet}))


def _complement(automaton: Automaton, alphabet: Collection[str]) -> Automaton:
    wider = over(automaton, alphabet)
    return Automaton(
        wider.alphabet, wider.moves, frozenset(range(len(wider.moves))) - wider.accepting
    )


def _automata(*languages: Language) -> list[Automaton]:
    """The operands' automata; none if one is a grammar, whose parse trees are worth keeping."""
    if any(isinstance(language, Grammar) for language in languages):
        return []
    return [a for language in languages if (a := automaton_of(language)) is not None]


def _product(left: Automaton, right: Automaton, keep: Callable[[bool, bool], bool]) -> Automaton:
    left, right = over(left, right.alphabet), over(right, left.alphabet)
    pairs, moves = explore(
        (0, 0), lambda pair: zip(left.moves[pair[0]], right.moves[pair[1]], strict=True)
    )
    accepting = [
        n for n, (p, q) in enumerate(pairs) if keep(p in left.accepting, q in right.accepting)
    ]
    return minimise(left.alphabet, moves, accepting)


def _joined(languages: list[Language], bodies: list[list[int]]) -> Grammar:
    """A new start with these bodies, in which 1, 2, ... are the starts of the languages."""
    grammars = [language.to_grammar() for language in languages]
    builder = GrammarBuilder("S")
    for side, grammar in enumerate(grammars):
        builder.nonterminal((side, START), grammar.names[START])
    for body in bodies:
        builder.add(START, body)
    for side, grammar in enumerate(grammars):
        numbers = [builder.nonterminal((side, n), name) for n, name in enumerate(grammar.names)]
        for head, symbols in grammar.rules:
            builder.add(numbers[head], [s if isinstance(s, str) else numbers[s] for s in symbols])
    return builder.build(letter for grammar in grammars for letter in grammar.alphabet)
