"""Reversal, images and quotients. A grammar gives a grammar, any other language an automaton."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from relsub_verify import settings
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.automata.nfa import Nfa
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import START, Grammar, GrammarBuilder, Rule, Symbol
from relsub_verify.languages.graph_search import reachable
from relsub_verify.languages.language import Language, automaton_of
from relsub_verify.languages.words import WordLike, as_new_words, by_letter
from relsub_verify.phrases import listed


def reverse(language: Language) -> Language:
    """The words of the language, each read backwards."""
    if isinstance(language, Grammar):
        return _reversed(language)
    automaton = _regular(language)
    nfa = _states_of(automaton, automaton.alphabet)
    for source, letter, target in _live_moves(automaton):
        nfa.move(target, letter, source)
    return nfa.determinised(automaton.accepting, [0])


def image(language: Language, pairs: Sequence[tuple[str, WordLike]]) -> Language:
    """The words of the language, with each letter replaced by the word that `pairs` gives it."""
    letters = [letter for letter, _ in pairs]
    words = as_new_words([word for _, word in pairs], language.alphabet)
    word_of = by_letter(zip(letters, words, strict=True))
    if missing := [letter for letter in language.alphabet if letter not in word_of]:
        raise InputError(
            f"`image` has no word for {listed(map(repr, missing))}. Add a pair such as "
            f'("{missing[0]}", "{missing[0]}") to keep a letter, or with "" to erase it.'
        )
    alphabet = {symbol for letter in language.alphabet for symbol in word_of[letter]}
    if isinstance(language, Grammar):
        builder = GrammarBuilder(START, language.names[START])
        for number, name in enumerate(language.names):
            builder.nonterminal(number, name)
        for head, body in language.rules:
            parts = (word_of[s] if isinstance(s, str) else [s] for s in body)
            builder.add(head, [symbol for part in parts for symbol in part])
        return builder.build(alphabet)
    automaton = _regular(language)
    nfa = _states_of(automaton, alphabet)
    for source, letter, target in _live_moves(automaton):
        *first, last = word_of[letter] or [""]
        for symbol in first:
            nfa.move(source, symbol, source := nfa.state())
        nfa.move(source, last, target)
    return nfa.determinised([0], automaton.accepting)


def left_quotient(prefixes: Language, language: Language) -> Language:
    """The words v for which uv is in the language for some u among the regular `prefixes`."""
    removed = _regular(prefixes)
    if isinstance(language, Grammar):
        return _reversed(_without_suffixes(_reversed(language), _regular(reverse(removed))))
    automaton = _regular(language)
    pairs, _ = _side_by_side(automaton, removed, [0])
    nfa = _states_of(automaton, automaton.alphabet)
    for move in _live_moves(automaton):
        nfa.move(*move)
    return nfa.determinised({p for p, q in pairs if q}, automaton.accepting)


def right_quotient(language: Language, suffixes: Language) -> Language:
    """The words u for which uv is in the language for some v among the regular `suffixes`."""
    removed = _regular(suffixes)
    if isinstance(language, Grammar):
        return _without_suffixes(language, removed)
    automaton = _regular(language)
    states = range(len(automaton.moves))
    pairs, sources = _side_by_side(automaton, removed, states)
    ends = (n for n, (p, q) in enumerate(pairs) if q and p in automaton.accepting)
    accepting = [number for number in reachable(ends, sources.__getitem__) if number in states]
    return minimise(automaton.alphabet, automaton.moves, accepting)


def _regular(language: Language) -> Automaton:
    if (automaton := automaton_of(language)) is None:
        raise InputError(
            "A quotient removes the words of a regular language, since it may otherwise not be "
            "context-free, and this one is not known to be regular. The order is "
            "left_quotient(R, L) and right_quotient(L, R)."
        )
    return automaton


def _states_of(automaton: Automaton, alphabet: Iterable[str]) -> Nfa:
    nfa = Nfa()
    nfa.letters.update(alphabet)
    for _ in automaton.moves:
        nfa.state()
    return nfa


def _live_moves(automaton: Automaton) -> Iterator[tuple[int, str, int]]:
    dead = automaton.dead_state
    for source, row in enumerate(automaton.moves):
        for letter, target in zip(automaton.alphabet, row, strict=True):
            if target != dead:
                yield source, letter, target


def _side_by_side(
    automaton: Automaton, other: Automaton, starts: Iterable[int]
) -> tuple[list[tuple[int, bool]], list[list[int]]]:
    """Runs both on the same words, the first from each of `starts`, which lead the result.

    For each pair of states met: the first's state and whether the other accepts; and its sources.
    """
    numbers, dead = other.letter_numbers, other.dead_state
    columns = [(n, numbers[a]) for n, a in enumerate(automaton.alphabet) if a in numbers]
    exits = [[(n, row[c]) for n, c in columns if row[c] != dead] for row in other.moves]
    pairs = [(state, 0) for state in starts]
    known = {pair: number for number, pair in enumerate(pairs)}
    sources: list[list[int]] = [[] for _ in pairs]
    for source, (p, q) in enumerate(pairs):
        for column, target in exits[q]:
            pair = automaton.moves[p][column], target
            if (number := known.setdefault(pair, len(pairs))) == len(pairs):
                pairs.append(pair)
                sources.append([])
            sources[number].append(source)
    return [(p, q in other.accepting) for p, q in pairs], sources


def _reversed(grammar: Grammar) -> Grammar:
    rules = tuple(Rule(head, body[::-1]) for head, body in grammar.rules)
    return replace(grammar, rules=rules, notes=())


def _without_suffixes(grammar: Grammar, automaton: Automaton) -> Grammar:
    """(A, q) derives the non-empty u such that A derives some uv and v leads to the state q."""
    ends: dict[tuple[int, int], set[int]] = {(START, 0): set()}  # where A's words lead from a state
    cuts: list[set[int]] = [set() for _ in grammar.names]  # the q of each (A, q)

    def through(symbols: Sequence[Symbol], state: int) -> set[int]:
        states = {state}
        for symbol in symbols:
            if not isinstance(symbol, str):
                states = {q for p in states for q in ends.setdefault((symbol, p), set())}
            elif (column := automaton.letter_numbers.get(symbol)) is None:
                return set()
            elif not (states := {automaton.moves[p][column] for p in states} - dead):
                break
        return states

    def cut_rules() -> Iterator[tuple[int, int, int, tuple[Symbol, ...]]]:
        """For A → αXβ: A, q, a state p from which β leads to q, and αX."""
        for head, body in reversed(grammar.rules):
            for place, symbol in enumerate(body, 1):
                for p in [0] if isinstance(symbol, str) else sorted(cuts[symbol]):
                    for q in sorted(through(body[place:], p)):
                        yield head, q, p, body[:place]

    dead, known = {automaton.dead_state}, 0
    while known != (known := len(ends) + sum(map(len, [*ends.values(), *cuts]))):
        settings.checkpoint()
        for head, state in reversed(list(ends)):
            for number in grammar.rules_of[head]:
                ends[head, state] |= through(grammar.rules[number].body, state)
        for head, q, _, _ in cut_rules():
            cuts[head].add(q)
    builder = GrammarBuilder(None, grammar.names[START])

    def nonterminal(head: int, *state: int) -> int:
        return builder.nonterminal(
            (head, *state), "_".join([grammar.names[head], *map(str, state)])
        )

    for q in sorted(automaton.accepting):
        builder.add(START, [nonterminal(START, q)])
    if ends[START, 0] & automaton.accepting:
        builder.add(START, [])
    for head, q, p, (*whole, last) in reversed(list(cut_rules())):
        body = [s if isinstance(s, str) else nonterminal(s) for s in whole]
        body.append(last if isinstance(last, str) else nonterminal(last, p))
        builder.add(nonterminal(head, q), body)
    for head, symbols in grammar.rules:
        builder.add(
            nonterminal(head), [s if isinstance(s, str) else nonterminal(s) for s in symbols]
        )
    return trimmed(builder.build(grammar.alphabet))
