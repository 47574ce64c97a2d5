"""Membership, and the numbers of states, words and trees."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, Recorded, require
from relsub_verify.replay.kernel.parser import Word, count_trees
from relsub_verify.replay.kernel.values import Automaton, Grammar, Language, Sample, read_word
from relsub_verify.replay.recompute.automata import (
    automaton_of,
    grammar_of,
    minimal,
    productive_bodies,
    require_same,
)


def check_member(recorded: Recorded, word: Any, language: Language) -> None:
    symbols = read_word(word, language.alphabet)
    require(recorded.witness is None or recorded.word() == symbols, "it is about another word")
    recorded.require_answer(language.accepts(symbols, recorded.meter))


def check_states(recorded: Recorded, language: Language) -> None:
    recorded.require_value(
        len(minimal(automaton_of(language, recorded.meter), recorded.meter).moves)
    )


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
        total = len(_words_by_length(grammar_of(language), n, recorded.meter)[n])
    recorded.require_value(total)


def check_words_upto(recorded: Recorded, language: Language, n: int) -> None:
    found = _words_by_length(grammar_of(language), n, recorded.meter)
    require_same(recorded.value, Sample(tuple(word for own in found for word in sorted(own))))


def _words_by_length(grammar: Grammar, length: int, meter: Meter) -> list[set[Word]]:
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
    return found.get(0, [set()] * (length + 1))


def check_parses(recorded: Recorded, grammar: Language, word: Any) -> None:
    trees = count_trees(
        grammar_of(grammar).rules, read_word(word, grammar.alphabet), recorded.meter
    )
    recorded.require_value(trees)
