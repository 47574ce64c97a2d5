"""Automata for grammars whose rules show that they are regular, and grammars for automata."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import astuple
from itertools import count
from typing import TypeVar

from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, require
from relsub_verify.replay.kernel.parser import Body
from relsub_verify.replay.kernel.values import Automaton, Grammar, Language, Sample

T = TypeVar("T", bound=Hashable)


def reachable(starts: Iterable[T], after: Callable[[T], Iterable[T]], meter: Meter) -> list[T]:
    """Breadth first, the starts leading."""
    order = list(dict.fromkeys(starts))
    seen = set(order)
    for node in order:
        for target in after(node):
            meter.spend()
            if target not in seen:
                seen.add(target)
                order.append(target)
    return order


def grammar_of(language: Language) -> Grammar:
    if isinstance(language, Grammar):
        return language
    if isinstance(language, Sample):
        rules = tuple((0, word) for word in dict.fromkeys(language.entries))
        return Grammar(language.alphabet, ("S",), rules)
    # Numbered as the product numbers them, since certificates name rules by number.
    dead = {
        state
        for state, row in enumerate(language.moves)
        if state not in language.accepting and set(row) <= {state}
    }
    numbers = {0: 0}
    steps: list[tuple[int, Body]] = []
    for state, row in enumerate(language.moves):
        if state not in dead:
            head = numbers.setdefault(state, len(numbers))
            for letter, target in zip(language.alphabet, row, strict=True):
                if target not in dead:
                    steps.append((head, (letter, numbers.setdefault(target, len(numbers)))))
            if state in language.accepting:
                steps.append((head, ()))
    return Grammar(language.alphabet, tuple(f"Q{state}" for state in numbers), tuple(steps))


def require_same(recorded: object, built: Language) -> None:
    """Equal words are not enough: later calls may count states, rules, trees or letters."""
    require(_form(recorded) == _form(built), "its value is not what the call makes")


def look(grammar: Grammar) -> list[list[int | str]]:
    """The rules in order, with nonterminals numbered by first mention."""
    numbers = {0: 0}
    return [
        [s if isinstance(s, str) else numbers.setdefault(s, len(numbers)) for s in (head, *body)]
        for head, body in grammar.rules
    ]


def _form(value: object) -> object:
    """All of a value, except the names and numbers of its nonterminals."""
    if not isinstance(value, Grammar):
        return type(value), astuple(value) if isinstance(value, Automaton | Sample) else None
    return value.alphabet, look(value), value.weights


def minimal(automaton: Automaton, meter: Meter) -> Automaton:
    """Moore's refinement of the reachable states."""
    states = reachable([0], automaton.moves.__getitem__, meter)
    block = {state: int(state in automaton.accepting) for state in states}
    while True:
        meter.spend(len(states) * (len(automaton.alphabet) + 1))
        numbers: dict[tuple[int, ...], int] = {}
        signatures = {q: (block[q], *(block[t] for t in automaton.moves[q])) for q in states}
        finer = {state: numbers.setdefault(signatures[state], len(numbers)) for state in states}
        if len(numbers) == len(set(block.values())):
            break
        block = finer
    rows = {finer[q]: tuple(finer[target] for target in automaton.moves[q]) for q in states}
    accepting = frozenset(finer[state] for state in states if state in automaton.accepting)
    return Automaton(automaton.alphabet, tuple(rows.values()), accepting)


def productive_bodies(grammar: Grammar, meter: Meter) -> dict[int, list[Body]]:
    """For each nonterminal that derives a word, the bodies that do."""
    found: dict[int, list[Body]] = {}
    waiting = list(reversed(grammar.rules))
    while True:
        later = []
        for head, body in waiting:
            meter.spend(len(body) + 1)
            if all(isinstance(symbol, str) or symbol in found for symbol in body):
                found.setdefault(head, []).append(body)
            else:
                later.append((head, body))
        if len(later) == len(waiting):
            return found
        waiting = later


def useful_bodies(grammar: Grammar, meter: Meter) -> dict[int, list[Body]]:
    bodies = productive_bodies(grammar, meter)

    def used_by(head: int) -> list[int]:
        return [symbol for body in bodies[head] for symbol in body if isinstance(symbol, int)]

    return {head: bodies[head] for head in reachable({0} & bodies.keys(), used_by, meter)}


def automaton_of(language: Language, meter: Meter) -> Automaton:
    if isinstance(language, Automaton):
        return language
    if isinstance(language, Grammar) and language.automaton is not None:
        return language.automaton
    arcs = _arcs(grammar_of(language), meter)

    def closure(states: Iterable[int]) -> frozenset[int]:
        return frozenset(reachable(states, lambda state: arcs[state, None], meter))

    rows: dict[frozenset[int], list[frozenset[int]]] = {}

    def row(subset: frozenset[int]) -> list[frozenset[int]]:
        meter.spend((len(subset) + 1) * len(language.alphabet))
        rows[subset] = [closure(t for q in subset for t in arcs[q, a]) for a in language.alphabet]
        return rows[subset]

    numbers = {subset: n for n, subset in enumerate(reachable([closure([0])], row, meter))}
    moves = tuple(tuple(numbers[target] for target in rows[subset]) for subset in numbers)
    accepting = frozenset(number for subset, number in numbers.items() if 1 in subset)
    return Automaton(language.alphabet, moves, accepting)


def _arcs(grammar: Grammar, meter: Meter) -> dict[tuple[int, str | None], list[int]]:
    """A nondeterministic automaton from state 0 to state 1; None labels an empty move.

    Each set of mutually recursive nonterminals must be right-linear or left-linear in itself, or
    be one nonterminal that stands only at the ends of its rules, or have words over one letter.
    """
    bodies = useful = useful_bodies(grammar, meter)

    def used_by(head: int) -> list[int]:
        return [symbol for body in useful[head] for symbol in body if isinstance(symbol, int)]

    beneath = {head: set(reachable([head], used_by, meter)) for head in useful}
    lettered = {h for h in useful if any(type(s) is str for b in bodies[h] for s in b)}
    silent = {head for head in useful if not beneath[head] & lettered}  # their one word is empty
    bodies = {h: [tuple(s for s in b if s not in silent) for b in bodies[h]] for h in useful}
    arcs: dict[tuple[int, str | None], list[int]] = defaultdict(list)
    fresh = count(2)
    pending: list[tuple[int, Sequence[int | str], int]] = [(0, (0,), 1)] if useful else []
    while pending:
        meter.spend(4)
        source, body, target = pending.pop()
        if len(body) > 1:
            states = [source, *(next(fresh) for _ in body[1:]), target]
            pending += [(states[n], (symbol,), states[n + 1]) for n, symbol in enumerate(body)]
        elif body and isinstance(entry := body[0], int):
            meter.spend(len(beneath[entry]))
            state = {head: next(fresh) for head in beneath[entry] if entry in beneath[head]}
            rules = [(head, right) for head in state for right in bodies[head]]
            if not any(symbol in state for _, right in rules for symbol in right[:-1]):
                pending.append((source, (), state[entry]))
                for head, right in rules:
                    tail = state.get(right[-1]) if right else None  # type: ignore[arg-type]
                    pending.append((state[head], right[:-1] if tail else right, tail or target))
            elif not any(symbol in state for _, right in rules for symbol in right[1:]):
                pending.append((state[entry], (), target))
                for head, right in rules:
                    lead = state.get(right[0]) if right else None  # type: ignore[arg-type]
                    pending.append((lead or source, right[1:] if lead else right, state[head]))
            elif len(state) == 1 and not any(entry in right[1:-1] for _, right in rules):
                before, after = next(fresh), state[entry]
                pending += [(source, (), before), (after, (), target)]
                for _, right in rules:
                    leads = right[:1] == (entry,)
                    ends = right[leads:][-1:] == (entry,)
                    middle = right[leads : len(right) - ends]
                    pending.append((after if leads else before, middle, before if ends else after))
            elif len({s for h in beneath[entry] for b in bodies[h] for s in b} - {*useful}) == 1:
                return _arcs(_in_layers(grammar, [*state], meter), meter)
            else:
                raise NotReplayed("the checker has no automaton for a self-embedding grammar")
        else:
            arcs[source, str(body[0]) if body else None].append(target)
    return arcs


def _in_layers(grammar: Grammar, members: list[int], meter: Meter) -> Grammar:
    """These n nonterminals in n + 1 right-linear layers, if the order of symbols does not matter.

    One member in a body stays in its layer, and the others go one lower. That loses no count of
    letters (Esparza, Ganty, Kiefer and Luttenberger 2011).
    """
    size, top = len(grammar.names), len(members)
    meter.spend(top * sum(1 + len(body) ** 2 for _, body in grammar.rules))
    layers = [{h: size + n * top + place for place, h in enumerate(members)} for n in range(top)]
    layers.append({head: head for head in members})
    rules = [rule for rule in grammar.rules if rule[0] not in layers[0]]
    for head, body in (rule for rule in grammar.rules if rule[0] in layers[0]):
        own = [s for s in body if isinstance(s, int) and s in layers[0]]
        rest = [s for s in body if s not in own]
        for n, layer in enumerate(layers):
            rules += [(layer[head], tuple(rest))] * (not own)
            for place, last in enumerate(own if n or len(own) == 1 else []):
                lower = sorted(layers[n - 1][s] for s in own[:place] + own[place + 1 :])
                rules.append((layer[head], (*rest, *lower, layer[last])))
    return Grammar(grammar.alphabet, grammar.names + ("",) * top**2, tuple(dict.fromkeys(rules)))
