"""Minimal automata. By Myhill and Nerode there is one for each language and alphabet."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from relsub_verify import limits, settings
from relsub_verify.effort import Effort, StatedEffort
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.words import Word

State = TypeVar("State", bound=Hashable)


def automaton_effort() -> Effort:
    return StatedEffort(limits.AUTOMATON_WORK, "The automaton")


def explore(
    start: State, successors: Callable[[State], Iterable[State]], effort: Effort | None = None
) -> tuple[list[State], list[tuple[int, ...]]]:
    """The states that `start` leads to, breadth first, and their moves by number."""
    effort = effort or automaton_effort()
    states, numbers = [start], {start: 0}
    moves: list[tuple[int, ...]] = []
    due = 0
    for state in states:
        row = []
        for target in successors(state):
            number = numbers.get(target)
            if number is None:
                number = numbers[target] = len(states)
                states.append(target)
            row.append(number)
        moves.append(tuple(row))
        due += len(row)
        if due > 4096 or len(moves) == len(states):
            limits.AUTOMATON_STATES.enforce(len(states), "The automaton")
            effort.spend(due)
            due = 0
    return states, moves


def minimise(
    alphabet: Sequence[str],
    moves: Sequence[Sequence[int]],
    accepting: Iterable[int],
    start: int = 0,
) -> Automaton:
    """The minimal form of a complete deterministic automaton over a sorted alphabet."""
    limits.AUTOMATON_STATES.enforce(len(moves), "The automaton")
    final = frozenset(accepting)
    columns = list(dict.fromkeys(zip(*moves, strict=True)))  # letters that act alike count once
    classes = _equivalence([int(state in final) for state in range(len(moves))], columns)
    member = dict(zip(classes, range(len(moves)), strict=True))
    class_of = classes.__getitem__
    order, rows = explore(classes[start], lambda block: map(class_of, moves[member[block]]))
    kept = frozenset(number for number, block in enumerate(order) if member[block] in final)
    return Automaton(tuple(alphabet), tuple(rows), kept)


def _equivalence(classes: list[int], columns: Sequence[Sequence[int]]) -> list[int]:
    """The coarsest refinement of `classes` that the moves respect.

    Moore's rounds are the fastest way while they multiply the classes. Once they slow down,
    as they do on a long chain, Hopcroft's method finishes in time n log n.
    """
    count, slow_rounds = len(set(classes)), 0
    while count < len(classes):
        settings.checkpoint()
        successors = [map(classes.__getitem__, column) for column in columns]
        numbers: dict[tuple[int, ...], int] = {}
        signatures = zip(classes, *successors, strict=True)
        classes = list(map(numbers.setdefault, signatures, range(len(classes))))
        if len(numbers) == count:
            break
        slow_rounds += len(numbers) < 1.5 * count
        count = len(numbers)
        if slow_rounds > 5:
            return _hopcroft(classes, columns)
    return classes


def _hopcroft(initial: Sequence[int], columns: Sequence[Sequence[int]]) -> list[int]:
    numbers = {block: number for number, block in enumerate(dict.fromkeys(initial))}
    classes = [numbers[block] for block in initial]
    blocks: list[set[int]] = [set() for _ in numbers]
    for state, block in enumerate(classes):
        blocks[block].add(state)
    inverses: list[dict[int, list[int]]] = [{} for _ in columns]
    for column, inverse in zip(columns, inverses, strict=True):
        for state, target in enumerate(column):
            inverse.setdefault(target, []).append(state)
    pending = sorted(range(len(blocks)), key=lambda block: -len(blocks[block]))[1:]
    while pending:
        splitter = list(blocks[pending.pop()])
        for inverse in inverses:
            hit: dict[int, list[int]] = {}
            for target in splitter:
                for state in inverse.get(target, ()):
                    hit.setdefault(classes[state], []).append(state)
            for block, states in hit.items():
                if len(states) == len(blocks[block]):
                    continue
                smaller = set(states)
                blocks[block] -= smaller
                if len(smaller) > len(blocks[block]):
                    smaller, blocks[block] = blocks[block], smaller
                for state in smaller:
                    classes[state] = len(blocks)
                pending.append(len(blocks))
                blocks.append(smaller)
    return classes


def automaton_of_words(words: Iterable[Word], alphabet: Sequence[str]) -> Automaton:
    """The minimal automaton of a finite set: its prefix tree with equal subtrees merged."""
    column = {letter: number for number, letter in enumerate(alphabet)}
    tree: list[dict[int, int]] = [{}]
    ends = set()
    for word in words:
        node = 0
        for letter in word:
            node = tree[node].setdefault(column[letter], len(tree))
            if node == len(tree):
                tree.append({})
        ends.add(node)
    # A state is whether it accepts, and its live moves. State 0 is dead.
    numbers: dict[tuple[bool, tuple[tuple[int, int], ...]], int] = {(False, ()): 0}
    merged = [0] * len(tree)
    for node in reversed(range(len(tree))):
        live = tuple(sorted((letter, merged[child]) for letter, child in tree[node].items()))
        merged[node] = numbers.setdefault((node in ends, live), len(numbers))
    states = list(numbers)
    limits.AUTOMATON_WORK.enforce(len(states) * len(alphabet), "The automaton of these words")

    def successors(state: int) -> list[int]:
        row = [0] * len(alphabet)
        for letter, target in states[state][1]:
            row[letter] = target
        return row

    order, moves = explore(merged[0], successors)
    accepting = frozenset(number for number, state in enumerate(order) if states[state][0])
    return Automaton(tuple(alphabet), tuple(moves), accepting)


def over(automaton: Automaton, alphabet: Collection[str]) -> Automaton:
    """The same language over its own letters and those of `alphabet`."""
    letters = tuple(sorted({*automaton.alphabet, *alphabet}))
    if letters == automaton.alphabet:
        return automaton
    dead = len(automaton.moves) if automaton.dead_state is None else automaton.dead_state
    columns = [automaton.letter_numbers.get(letter) for letter in letters]

    def successors(state: int) -> list[int]:
        return [dead if c is None or state == dead else automaton.moves[state][c] for c in columns]

    order, moves = explore(0, successors)
    accepting = frozenset(n for n, state in enumerate(order) if state in automaton.accepting)
    return replace(automaton, alphabet=letters, moves=tuple(moves), accepting=accepting)
