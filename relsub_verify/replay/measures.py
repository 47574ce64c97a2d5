"""Checks for the small questions whose answer is read straight off a definition."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from relsub_verify.replay.outcome import Meter, Outdated, Recorded, require
from relsub_verify.replay.regular import (
    automaton_of,
    grammar_of,
    productive_bodies,
    reachable,
    require_same,
)
from relsub_verify.replay.regular_substitutability import RegularLanguage
from relsub_verify.replay.relations import window
from relsub_verify.replay.substitutability import check_substitutable
from relsub_verify.replay.values import Formula, Language, Problem, Sample, recorded_word


def _answer(recorded: Recorded, truth: bool) -> None:
    require(recorded.verdict == ("proved" if truth else "refuted"), "the answer is the other one")


def _value(recorded: Recorded, value: object) -> None:
    require(recorded.value == value, "the value is wrong")


def _growth(language: Language, meter: Meter) -> set[tuple[bool, bool]]:
    """For each derivation of uAv from a useful A: whether u, and whether v, can hold a letter."""
    bodies = productive_bodies(grammar_of(language), meter)

    def symbols_in(symbol: int | str) -> list[int | str]:
        return [] if isinstance(symbol, str) else [s for body in bodies[symbol] for s in body]

    start: list[int | str] = [0] if 0 in bodies else []
    useful = reachable(start, symbols_in, meter)
    lettered = {
        symbol
        for symbol in useful
        if any(isinstance(below, str) for below in reachable([symbol], symbols_in, meter))
    }

    def descend(node: tuple[int, bool, bool]) -> list[tuple[int, bool, bool]]:
        head, left, right = node
        meter.spend(sum(len(body) ** 2 for body in bodies[head]))
        return [
            (
                symbol,
                left or bool(lettered & {*body[:at]}),
                right or bool(lettered & {*body[at + 1 :]}),
            )
            for body in bodies[head]
            for at, symbol in enumerate(body)
            if isinstance(symbol, int)
        ]

    return {
        (left, right)
        for head in useful
        if isinstance(head, int)
        for below, left, right in reachable([(head, False, False)], descend, meter)
        if below == head
    }


def check_finite(recorded: Recorded, language: Language) -> None:
    _answer(recorded, not any(map(any, _growth(language, recorded.meter))))


def check_self_embedding(recorded: Recorded, grammar: Language) -> None:
    _answer(recorded, (True, True) in _growth(grammar, recorded.meter))


def check_has_first_word(recorded: Recorded, language: Language) -> None:
    """The first word, if there is one, takes the least letter that keeps the word viable."""
    automaton, meter = automaton_of(language, recorded.meter), recorded.meter

    def is_live(state: int) -> bool:
        return bool(automaton.accepting & {*reachable([state], automaton.moves.__getitem__, meter)})

    state, word, visited = 0, [], set()
    while is_live(state) and state not in automaton.accepting and state not in visited:
        visited.add(state)
        moves = zip(automaton.alphabet, automaton.moves[state], strict=True)
        letter, state = min(move for move in moves if is_live(move[1]))
        word.append(letter)
    _answer(recorded, state in automaton.accepting)
    witness = recorded.witness or {"word": []}
    shown = recorded_word(
        witness["word"] if "word" in witness else witness["stem"] + witness["loop"]
    )
    # An automaton that is not minimal may take further turns of the loop before a state repeats.
    expected = word if state in automaton.accepting else word[: len(shown)]
    require(list(shown) == expected, "the witness is not the least path")


def check_kl_substitutable(
    recorded: Recorded, language: Language, k: int, l: int, empty: bool = False
) -> None:
    relation = window(recorded.meter, k, l)
    as_recorded = empty or recorded.convention == "factors may be empty"  # once the default
    check_substitutable(recorded, language, relation, as_recorded)
    in_doubt = as_recorded != empty and (recorded.verdict, k, l) == ("refuted", 0, 0)
    if in_doubt and RegularLanguage(language, recorded.meter).works(relation, empty):
        raise Outdated("it was refuted by an empty factor, which now needs empty=True")


def check_satisfies(recorded: Recorded, assignment: Sequence[int], phi: Formula) -> None:
    consistent = not any(literal > 0 and -literal in assignment for literal in assignment)
    _answer(recorded, consistent and all({*assignment} & {*clause} for clause in phi.clauses))


def check_has_empty_rule(recorded: Recorded, grammar: Language) -> None:
    _answer(recorded, any(not body for _, body in grammar_of(grammar).rules))


def check_rule_count(recorded: Recorded, grammar: Language) -> None:
    _value(recorded, len(grammar_of(grammar).rules))


def check_sample_size(recorded: Recorded, sample: Sample) -> None:
    _value(recorded, len({*sample.entries}))


def check_total_length(recorded: Recorded, sample: Sample) -> None:
    _value(recorded, sum(map(len, {*sample.entries})))


def check_sentences(recorded: Recorded, corpus: Sample) -> None:
    _value(recorded, [list(word) for word in corpus.entries])


def check_grammar_of(recorded: Recorded, problem: Problem) -> None:
    require_same(recorded.value, problem.grammar)


def check_corpus_of(recorded: Recorded, problem: Problem) -> None:
    require_same(recorded.value, problem.corpus)


CHECKS: dict[str, Callable[..., None]] = {
    "finite": check_finite,
    "self_embedding": check_self_embedding,
    "has_first_word": check_has_first_word,
    "kl_substitutable": check_kl_substitutable,
    "satisfies": check_satisfies,
    "has_empty_rule": check_has_empty_rule,
    "rule_count": check_rule_count,
    "sample_size": check_sample_size,
    "total_length": check_total_length,
    "sentences": check_sentences,
    "grammar_of": check_grammar_of,
    "corpus_of": check_corpus_of,
}
