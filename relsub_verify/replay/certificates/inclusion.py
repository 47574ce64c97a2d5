"""That one grammar's words are another's, by induction on their length.

The two grammars and any auxiliary nonterminals are numbered in a row, as one grammar. A lemma says
that each word of a form is a word of a nonterminal, where every symbol stands for its non-empty
words. It has a case for each alternative of one symbol of the form. A case is reduced to the
nonterminal step by step: by a rule, by an earlier lemma, or by any lemma on a proper factor, whose
word is shorter. So all lemmas hold, by induction on the length and then on the lemma's number.

A certificate may go `via` a regular grammar. Its automaton must accept the inner grammar's words,
and the lemmas are then about it. It may be about the grammars with their rules `halved`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import prod
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, Rejected, require
from relsub_verify.replay.kernel.values import Automaton, Grammar, decode
from relsub_verify.replay.recompute.automata import automaton_of, minimal

Symbol = int | str
Form = tuple[Symbol, ...]
Rules = Sequence[tuple[int, Form]]


def check_inclusion(
    certificate: dict[str, Any], inner: Grammar, outer: Grammar, meter: Meter
) -> None:
    if "via" in certificate:
        check_within_automaton(inner, _automaton_via(certificate, meter), meter)
        inner = _via(certificate)
    (start, rules), (size, outer_rules) = (
        halved(len(g.names), g.rules) if certificate.get("halved") else (len(g.names), [*g.rules])
        for g in (inner, outer)
    )
    for head, body in outer_rules:
        rules.append((head + start, tuple(s if isinstance(s, str) else s + start for s in body)))
    for head, (_, bodies) in enumerate(certificate["auxiliary"], start + size):
        rules += [(head, tuple(body)) for body in bodies]
    nullable, bodies_of = _nullable(rules, meter), alternatives(rules, meter)
    lemmas = certificate["lemmas"]
    numbers = {(tuple(lemma["form"]), lemma["within"]): n for n, lemma in enumerate(lemmas)}

    def reduce(form: Form, steps: list[Any], goal: Symbol, earlier: int) -> None:
        for first, last, symbol in steps:
            meter.spend(len(form))
            require(0 <= first < last <= len(form), "a step lies outside its form")
            factor = form[first:last]
            if factor not in bodies_of[symbol]:
                require((factor, symbol) in numbers, "a step is neither a rule nor a lemma")
                require(factor != form or numbers[factor, symbol] < earlier, "it is circular")
            form = (*form[:first], symbol, *form[last:])
        require(form == (goal,), "a case does not reach its goal")

    for number, lemma in enumerate(lemmas):
        form, place = tuple(lemma["form"]), lemma["split"]
        require(0 <= place < len(form), "a lemma splits no symbol of its form")
        heads = {form[place], *lemma["through"]}
        require(all(isinstance(head, int) for head in heads), "a letter has no cases")
        cases = {tuple(body): steps for body, steps in lemma["cases"]}
        for body in {b for head in heads for b in bodies_of[head]} - {(h,) for h in heads}:
            require(body in cases, "a lemma lacks a case")
            reduce(form[:place] + body + form[place + 1 :], cases[body], lemma["within"], number)
    require(0 not in nullable or start in nullable, "the empty word is missing")
    if bodies_of[0]:
        reduce((0,), certificate["conclusion"], start, len(lemmas))


def halved(size: int, rules: Rules) -> tuple[int, list[tuple[int, Form]]]:
    """Bodies of at most two symbols, by a new nonterminal for each tail. There were `size`
    nonterminals; this gives their new number, and the rules with those of the tails last."""
    tails: dict[Form, int] = {}
    short = []
    for head, body in rules:
        pair = body[-2:]
        for symbol in reversed(body[:-2]):
            pair = symbol, tails.setdefault(pair, size + len(tails))
        short.append((head, pair))
    return size + len(tails), short + [(tail, pair) for pair, tail in tails.items()]


def unmasked(certificate: dict[str, Any], grammar: Grammar, meter: Meter) -> Grammar:
    """A grammar that lies within itself via a regular one has the language of that one."""
    require(_via(certificate).alphabet == grammar.alphabet, "the automaton has other letters")
    check_inclusion(certificate, grammar, grammar, meter)
    automaton = _automaton_via(certificate, meter)
    return Grammar(grammar.alphabet, grammar.names, grammar.rules, grammar.weights, automaton)


def _via(certificate: dict[str, Any]) -> Grammar:
    via = decode(certificate["via"])
    if not isinstance(via, Grammar):
        raise Rejected("it does not go via a grammar")
    return via


def _automaton_via(certificate: dict[str, Any], meter: Meter) -> Automaton:
    return minimal(automaton_of(_via(certificate), meter), meter)


def _heads(rules: Rules, fits: Callable[[Form, set[Symbol]], bool], meter: Meter) -> set[Symbol]:
    """The least set that has the head of each rule whose body fits it."""
    users = defaultdict(list)
    for rule in rules:
        for symbol in set(rule[1]):
            users[symbol].append(rule)
    found: set[Symbol] = set()
    pending = list(rules)
    while pending:
        head, body = pending.pop()
        meter.spend(len(body) + 1)
        if head not in found and fits(body, found):
            found.add(head)
            pending += users[head]
    return found


def _nullable(rules: Rules, meter: Meter) -> set[Symbol]:
    return _heads(rules, lambda body, found: found.issuperset(body), meter)


def alternatives(rules: Rules, meter: Meter) -> dict[Symbol, set[Form]]:
    """Each body less any of its nullable symbols, if all that is left has non-empty words."""

    def among(symbols: Iterable[Symbol], found: set[Symbol]) -> list[bool]:
        return [isinstance(symbol, str) or symbol in found for symbol in symbols]

    nullable = _nullable(rules, meter)
    productive = _heads(rules, lambda body, found: all(among(body, found)), meter)
    rules = [(head, body) for head, body in rules if all(among(body, productive))]
    live = _heads(rules, lambda body, found: any(among(body, found)), meter)
    bodies_of: dict[Symbol, set[Form]] = defaultdict(set)
    for head, body in rules:
        kept = [symbol for symbol, alive in zip(body, among(body, live), strict=True) if alive]
        choices: list[list[Form]] = [[(s,), ()] if s in nullable else [(s,)] for s in kept]
        meter.spend(prod(map(len, choices)) * len(choices))
        bodies_of[head].update(filter(None, (sum(parts, ()) for parts in product(*choices))))
    return bodies_of


def check_within_automaton(grammar: Grammar, automaton: Automaton, meter: Meter) -> None:
    """The least solution for the states to which each nonterminal's words lead from a state."""
    bodies = defaultdict(list)
    for head, body in grammar.rules:
        bodies[head].append(body)
    ends: dict[tuple[int, int | None], set[int | None]] = {(0, 0): set()}

    def after(symbol: Symbol, state: int | None) -> Iterable[int | None]:
        meter.spend(len(automaton.moves))
        if isinstance(symbol, str):
            return [automaton.step(state, symbol)]
        return ends.setdefault((symbol, state), set())

    size = 0
    while size != (size := len(ends) + sum(map(len, ends.values()))):
        for head, origin in reversed(list(ends)):
            for body in bodies[head]:
                states = {origin}
                for symbol in body:
                    states = {end for state in states for end in after(symbol, state)}
                ends[head, origin] |= states
    require(ends[0, 0] <= automaton.accepting, "the automaton rejects a word of the grammar")
