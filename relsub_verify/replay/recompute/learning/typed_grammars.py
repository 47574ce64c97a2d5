"""Chomsky normal form, the typed grammar and its characteristic sample."""

from collections import defaultdict
from functools import cache, reduce
from itertools import product
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, Recorded, require
from relsub_verify.replay.kernel.parser import Word, derives
from relsub_verify.replay.kernel.values import Grammar, Language, Relation, Sample
from relsub_verify.replay.recompute.automata import (
    grammar_of,
    reachable,
    require_same,
    useful_bodies,
)
from relsub_verify.replay.recompute.grammars import (
    NamedRule,
    least_words,
    require_renaming,
    shortlex,
    spelt,
    trim,
)

_NEW_START, _EMPTY = None, ()


def chomsky_form(grammar: Grammar, meter: Meter) -> Grammar:
    """Cut bodies into pairs from the right, then drop empty and unit rules and merge unit cycles.

    A letter a gets the nonterminal (a,), and the tail of a long body is named by its own pair.
    """
    pairs: dict[Any, set[tuple[Any, Any]]] = defaultdict(set)
    for head, bodies in useful_bodies(grammar, meter).items():
        for body in bodies:
            meter.spend(len(body) ** 2)
            row: list[Any] = [(symbol,) if isinstance(symbol, str) else symbol for symbol in body]
            while len(row) > 2:
                row[-2:] = [tail := (row[-2], row[-1])]
                pairs[tail].add(tail)
            row += [_EMPTY, _EMPTY]
            pairs[head].add((row[0], row[1]))
    nullable: set[Any] = {_EMPTY}
    while more := {h for h in pairs.keys() - nullable if any(map(nullable.issuperset, pairs[h]))}:
        meter.spend(len(pairs))
        nullable |= more

    def units(head: Any) -> list[Any]:
        sides = (side for pair in pairs[head] for side in (pair, pair[::-1]))
        return [alone for alone, other in sides if other in nullable and alone != _EMPTY]

    @cache
    def below(head: Any) -> list[Any]:
        return reachable([head], units, meter)

    @cache
    def cycle(head: Any) -> frozenset[Any]:
        return frozenset(other for other in below(head) if head in below(other))

    def children(head: Any) -> list[Any]:
        return [s for unit in below(head) for pair in pairs[unit] for s in pair if s != _EMPTY]

    start = _NEW_START if 0 in nullable else cycle(0)
    rules: list[NamedRule] = [(start, ())] if 0 in nullable else []
    for name, head in [(start, 0), *((cycle(h), h) for h in reachable([0], children, meter))]:
        for unit in below(head):
            rules += [(name, unit)] if isinstance(unit, tuple) and len(unit) == 1 else []
            rules += [(name, [*map(cycle, pair)]) for pair in pairs[unit] if _EMPTY not in pair]
    return trim(start, rules, grammar.alphabet, meter)


def typed(grammar: Grammar, r: Relation, start_rules: bool, meter: Meter) -> Grammar:
    """The nonterminal (A, p) derives the words of A whose class is p."""
    normal = chomsky_form(grammar, meter)
    word_of: dict[Any, Word] = {}
    classes: dict[int, dict[Any, None]] = defaultdict(dict)
    rules: dict[NamedRule, None] = {}
    count = -1
    while count != (count := len(rules)):
        for head, body in reversed(normal.rules):
            options = ([s] if isinstance(s, str) else [(s, p) for p in classes[s]] for s in body)
            for parts in product(*options) if body else ():
                meter.spend()
                words = [(part,) if isinstance(part, str) else word_of[part[1]] for part in parts]
                meter.spend(sum(map(len, words)))
                image = r.image(word := reduce(tuple.__add__, words))
                word_of.setdefault(image, word)
                classes[head][image] = rules[(head, image), parts] = None
    starts: list[NamedRule] = [(_NEW_START, [(0, p)]) for p in classes[0]]
    starts += [(_NEW_START, ())] if (0, ()) in normal.rules else []
    return trim(_NEW_START, [*(starts if start_rules else []), *rules], grammar.alphabet, meter)


def check_chomsky_form(recorded: Recorded, grammar: Language) -> None:
    built = chomsky_form(grammar_of(grammar), recorded.meter)
    require_renaming(recorded.value, built, recorded.meter)


def check_typed(
    recorded: Recorded, grammar: Language, r: Relation, start_rules: bool = True
) -> None:
    built = typed(grammar_of(grammar), r, start_rules, recorded.meter)
    require_renaming(recorded.value, built, recorded.meter)


def check_characteristic(
    recorded: Recorded, grammar: Language, r: Relation, per: str = "rule"
) -> None:
    """The least word of each typed rule, or nonterminal, in the least context of its head."""
    require(per in ("rule", "nonterminal"), "no such kind of sample")
    meter = recorded.meter
    bodies = useful_bodies(typed(grammar_of(grammar), r, True, meter), meter)
    least = least_words(bodies, meter)
    contexts: dict[int, tuple[Word, Word]] = {0: ((), ())}
    rules, before = [(head, body) for head in bodies for body in bodies[head]], None
    while before != (before := dict(contexts)):
        for head, body in rules:
            meter.spend()
            left, right = contexts[head]
            for at, child in enumerate(body):
                if isinstance(child, int):
                    u, v = (spelt(side, least, meter) for side in (body[:at], body[at + 1 :]))
                    meter.spend(len(left + right) // 8)
                    options = [around := (left + u, v + right), contexts.get(child, around)]
                    contexts[child] = min(options, key=lambda c: (len(c[0] + c[1]), len(c[0]), c))
    words = {
        contexts[head][0] + spelt(body, least, meter) + contexts[head][1]
        for head in bodies
        for body in (bodies[head] if per == "rule" else [(head,)])
    }
    require_same(recorded.value, Sample(tuple(sorted(words, key=shortlex))))


def check_well_typed(recorded: Recorded, grammar: Language, r: Relation) -> None:
    """By induction it is enough that each rule's least word is related to its head's."""
    grammar, meter = grammar_of(grammar), recorded.meter
    bodies = useful_bodies(grammar, meter)
    inner = {s for own in bodies.values() for body in own for s in body if isinstance(s, int)}
    if recorded.verdict == "proved":
        least = least_words(bodies, meter)
        images = ({r.image(spelt(body, least, meter)) for body in bodies[h]} for h in inner)
        require(all(len(own) == 1 for own in images), "a nonterminal has unrelated words")
        return
    head = grammar.names.index((recorded.witness or {})["nonterminal"])
    words = recorded.word("x"), recorded.word("y")
    require(head in inner, "the nonterminal is in no useful body")
    require(all(derives(grammar.rules, (head,), w, meter) for w in words), "a word is not derived")
    require(r.image(words[0]) != r.image(words[1]), "the words are related")
