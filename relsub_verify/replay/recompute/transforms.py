"""Reversal, images, quotients and balanced words, each compared in full with its recorded value."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from math import gcd
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, Recorded, require
from relsub_verify.replay.kernel.parser import Body
from relsub_verify.replay.kernel.values import Grammar, Language, by_letter, read_word
from relsub_verify.replay.recompute.automata import automaton_of, grammar_of, minimal, require_same
from relsub_verify.replay.recompute.grammars import NamedRule, require_renaming, trim


def _require_built(recorded: Recorded, language: Language, built: Grammar, trimmed: bool) -> None:
    """A grammar gives a grammar, and any other language its minimal automaton."""
    meter = recorded.meter
    if not isinstance(language, Grammar):
        require_same(recorded.value, minimal(automaton_of(built, meter), meter))
    elif trimmed:
        require_renaming(recorded.value, built, meter)
    else:
        require_same(recorded.value, built)


def _reversed(language: Language) -> Grammar:
    grammar = grammar_of(language)
    return replace(grammar, rules=tuple((head, body[::-1]) for head, body in grammar.rules))


def check_reverse(recorded: Recorded, language: Language) -> None:
    _require_built(recorded, language, _reversed(language), trimmed=False)


def check_image(recorded: Recorded, language: Language, pairs: Sequence[Any]) -> None:
    word_of = by_letter((letter, read_word(word, language.alphabet)) for letter, word in pairs)
    grammar = grammar_of(language)
    rules = dict.fromkeys(
        (head, tuple(t for s in body for t in (word_of[s] if isinstance(s, str) else [s])))
        for head, body in grammar.rules
    )
    letters = tuple(sorted({symbol for letter in language.alphabet for symbol in word_of[letter]}))
    _require_built(recorded, language, Grammar(letters, grammar.names, tuple(rules)), trimmed=False)


def check_right_quotient(recorded: Recorded, language: Language, suffixes: Language) -> None:
    built = _without_suffixes(grammar_of(language), suffixes, recorded.meter)
    _require_built(recorded, language, built, trimmed=True)


def check_left_quotient(recorded: Recorded, prefixes: Language, language: Language) -> None:
    built = _without_suffixes(_reversed(language), _reversed(prefixes), recorded.meter)
    _require_built(recorded, language, _reversed(built), trimmed=True)


def _without_suffixes(grammar: Grammar, suffixes: Language, meter: Meter) -> Grammar:
    """(A, q) derives the non-empty u such that A derives some uv and v leads to the state q."""
    automaton = minimal(automaton_of(suffixes, meter), meter)
    states = range(len(automaton.moves))
    meter.spend(len(grammar.names) * len(states))
    ends: dict[tuple[int, int], set[Any]] = {}

    def through(body: Body, state: int) -> set[Any]:
        now: set[Any] = {state}
        for symbol in body:
            meter.spend(len(now) + 1)
            if isinstance(symbol, str):
                now = {automaton.step(p, symbol) for p in now} - {None}
            else:
                now = {q for p in now for q in ends.get((symbol, p), ())}
        return now

    total = -1
    while total != (total := sum(map(len, ends.values()))):
        for head, body in reversed(grammar.rules):
            for state in states:
                ends.setdefault((head, state), set()).update(through(body, state))
    rules: list[NamedRule] = [(None, [(0, q)]) for q in automaton.accepting]
    rules += [(None, [])] * bool(through((0,), 0) & automaton.accepting)
    for head, body in grammar.rules:
        rules.append((head, body))
        for place, symbol in enumerate(body):
            for p in [0] if isinstance(symbol, str) else states:
                last: Hashable = symbol if isinstance(symbol, str) else (symbol, p)
                rules += [((head, q), [*body[:place], last]) for q in through(body[place + 1 :], p)]
    return trim(None, rules, grammar.alphabet, meter)


def check_balanced(recorded: Recorded, pairs: Sequence[Any]) -> None:
    weights = by_letter(pairs)
    require(all(type(weight) is int for weight in weights.values()), "a weight is not whole")
    unit = gcd(*weights.values()) or 1
    rules: list[NamedRule] = [(0, []), *((0, [a, w // unit]) for a, w in weights.items())]
    for sign in 1, -1:
        rules += _passages({a: sign * w // unit for a, w in weights.items()}, sign, recorded.meter)
    built = trim(0, rules, tuple(sorted(weights)), recorded.meter)
    require_renaming(recorded.value, built, recorded.meter)


def _passages(weights: dict[str, int], sign: int, meter: Meter) -> Iterator[NamedRule]:
    """A number derives the words that bring that sum back to 0.

    (sign, h, d) derives those that take the sum from h to -d, and below 0 no sooner.
    """
    rise, drop = max([0, *weights.values()]), -min([0, *weights.values()])
    meter.spend(drop * (len(weights) + rise * (drop + 1)))
    for d in range(1, drop + 1):
        yield from (((sign, 0, d), [a]) for a, w in weights.items() if w == -d)
        yield from (((sign, 0, d), [a, (sign, w, d)]) for a, w in weights.items() if w >= 0)
        for h in range(1, rise + 1):
            yield sign * h, [(sign, 0, d), sign * (h - d)]
            yield (sign, h, d), [(sign, 0, h + d)]
            for step in range(1, min(h, drop) + 1):
                yield (sign, h, d), [(sign, 0, step), (sign, h - step, d)]
