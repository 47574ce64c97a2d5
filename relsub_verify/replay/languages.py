"""Checks for membership, counting, comparison and the operations on languages."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from relsub_verify.replay.earley import count_trees
from relsub_verify.replay.outcome import Meter, NotReplayed, Recorded, require
from relsub_verify.replay.regular import (
    automaton_of,
    grammar_of,
    minimal,
    productive_bodies,
    reachable,
    require_same,
)
from relsub_verify.replay.values import (
    Automaton,
    Grammar,
    Language,
    Sample,
    Word,
    read_word,
    recorded_word,
    split_words,
)


def _word_of(recorded: Recorded) -> Word:
    return recorded_word((recorded.witness or {})["word"])


def _combined(
    rule: Callable[[bool, bool], bool], left: Language, right: Language, meter: Meter
) -> Automaton:
    """The words for which `rule` holds of being in the left language and in the right."""
    first, second = automaton_of(left, meter), automaton_of(right, meter)
    letters = tuple(sorted({*first.alphabet, *second.alphabet}))

    def after(pair: tuple[Any, Any]) -> list[tuple[Any, Any]]:
        return [(first.step(pair[0], a), second.step(pair[1], a)) for a in letters]

    numbers = {pair: n for n, pair in enumerate(reachable([(0, 0)], after, meter))}
    moves = tuple(tuple(numbers[target] for target in after(pair)) for pair in numbers)
    kept = (n for (p, q), n in numbers.items() if rule(p in first.accepting, q in second.accepting))
    return Automaton(letters, moves, frozenset(kept))


def check_member(recorded: Recorded, word: Any, language: Language) -> None:
    symbols = read_word(word, language.alphabet)
    require(recorded.witness is None or _word_of(recorded) == symbols, "it is about another word")
    inside = language.accepts(symbols, recorded.meter)
    require(inside == (recorded.verdict == "proved"), "parsing the word gives the other answer")


def _check_comparison(
    breaks: set[tuple[bool, bool]], recorded: Recorded, left: Language, right: Language
) -> None:
    meter = recorded.meter
    if recorded.verdict == "refuted":
        sides = left.accepts(_word_of(recorded), meter), right.accepts(_word_of(recorded), meter)
        require(sides in breaks, "the word does not tell the languages apart")
        side = "left" if sides[0] else "right"
        require((recorded.witness or {}).get("in", side) == side, "the word is on the other side")
    elif isinstance(left, Sample) and len(breaks) == 1:
        require(all(right.accepts(word, meter) for word in left.entries), "a word is missing")
    else:
        apart = _combined(lambda *sides: sides in breaks, left, right, meter)
        require(not apart.accepting, "some word tells them apart")


def _check_operation(
    rule: Callable[[bool, bool], bool], recorded: Recorded, left: Language, right: Language
) -> None:
    built = _combined(rule, left, right, recorded.meter)
    require_same(recorded.value, minimal(built, recorded.meter))


def _check_construction(
    bodies: list[tuple[int, ...]], recorded: Recorded, *operands: Language
) -> None:
    """`bodies` are the start's rules, with 0 for itself and 1, 2, ... for the operands."""
    starts, names, rules = [0], ["S"], []
    for grammar in map(grammar_of, operands):
        starts.append(shift := len(names))
        names += grammar.names
        rules += [
            (head + shift, tuple(s + shift if isinstance(s, int) else s for s in body))
            for head, body in grammar.rules
        ]
    rules[:0] = [(0, tuple(starts[place] for place in body)) for body in bodies]
    letters = tuple(sorted({letter for operand in operands for letter in operand.alphabet}))
    built: Language = Grammar(letters, tuple(names), tuple(rules))
    if not any(isinstance(operand, Grammar) for operand in operands):
        built = minimal(automaton_of(built, recorded.meter), recorded.meter)
    require_same(recorded.value, built)


def check_union(recorded: Recorded, left: Language, right: Language) -> None:
    if isinstance(left, Grammar) or isinstance(right, Grammar):
        _check_construction([(1,), (2,)], recorded, left, right)
    else:
        _check_operation(lambda first, second: first or second, recorded, left, right)


def check_concat(recorded: Recorded, left: Language, right: Language) -> None:
    _check_construction([(1, 2)], recorded, left, right)


def check_star(recorded: Recorded, language: Language) -> None:
    _check_construction([(), (1, 0)], recorded, language)


def check_states(recorded: Recorded, language: Language) -> None:
    states = len(minimal(automaton_of(language, recorded.meter), recorded.meter).moves)
    require(recorded.value == states, f"there are {states} states")


def check_count_words(recorded: Recorded, language: Language, n: int) -> None:
    if isinstance(language, Automaton):
        ways = Counter({0: 1})
        for _ in range(n):
            recorded.meter.spend(len(ways) * len(language.alphabet) + 1)
            earlier, ways = ways, Counter()
            for state, number in earlier.items():
                for target in language.moves[state]:
                    ways[target] += number
        total = sum(ways[state] for state in language.accepting)
    else:
        total = len(_words_of_length(grammar_of(language), n, recorded.meter))
    require(recorded.value == total, "the count is wrong")


def _words_of_length(grammar: Grammar, length: int, meter: Meter) -> set[Word]:
    """The least solution of the rules, one length at a time."""
    bodies = productive_bodies(grammar, meter)
    found: dict[int, list[set[Word]]] = {head: [] for head in bodies}

    def spelt_by(body: Sequence[int | str], size: int) -> set[Word]:
        words: set[Word] = {()}
        for place, symbol in enumerate(body, 1):
            meter.spend(len(words) + size)
            sizes = [set(), {(symbol,)}] if isinstance(symbol, str) else found[symbol]
            longer: set[Word] = set()
            for word in words:
                room = size - len(word)
                for ends in sizes[room if place == len(body) else 0 : room + 1]:
                    meter.spend(len(ends) + 1)
                    longer.update(word + end for end in ends)
            words = longer
        return {word for word in words if len(word) == size}

    for size in range(length + 1):
        meter.spend(len(found) + 1)
        for sizes in found.values():
            sizes.append(set())
        total = -1
        while total != (total := sum(len(sizes[size]) for sizes in found.values())):
            for head in bodies:
                for body in bodies[head]:
                    found[head][size] |= spelt_by(body, size)
    return found[0][length] if 0 in found else set()


def check_parses(recorded: Recorded, grammar: Language, word: Any) -> None:
    trees = count_trees(grammar_of(grammar), read_word(word, grammar.alphabet), recorded.meter)
    require(recorded.value == trees, "the number of trees is wrong")


def check_unambiguous(recorded: Recorded, grammar: Language) -> None:
    if recorded.verdict == "proved":
        if isinstance(grammar, Grammar):
            raise NotReplayed("an exhaustive search shows that no word has two trees")
        return  # a deterministic automaton or a set of words has one way to each word
    first, second = (recorded.witness or {})["trees"]
    words = {grammar_of(grammar).leaves(tree) for tree in (first, second)}
    require(first != second and words == {_word_of(recorded)}, "those are not two of its trees")


BUILDERS: dict[str, Callable[..., object]] = {
    "words": lambda meter, *entries: Sample(tuple(split_words(entries))),
}
CHECKS: dict[str, Callable[..., None]] = {
    "member": check_member,
    "equal": partial(_check_comparison, {(True, False), (False, True)}),
    "subset": partial(_check_comparison, {(True, False)}),
    "union": check_union,
    "intersection": partial(_check_operation, lambda left, right: left and right),
    "difference": partial(_check_operation, lambda left, right: left and not right),
    "concat": check_concat,
    "star": check_star,
    "states": check_states,
    "count_words": check_count_words,
    "parses": check_parses,
    "unambiguous": check_unambiguous,
}
