"""Figures of monoids and automata. An element is named by its least word."""

from __future__ import annotations

from relsub_verify import limits
from relsub_verify.algebra.monoid import Monoid
from relsub_verify.figures import EggBox, Graph, MultiplicationTable
from relsub_verify.languages.automata.automaton import Automaton


def multiplication_table(monoid: Monoid) -> MultiplicationTable:
    limits.TABLE_ROWS.enforce(monoid.size, "The monoid's table")
    elements = range(monoid.size)
    words = [monoid.word(element) for element in elements]
    return MultiplicationTable(
        "Multiplication table: row times column",
        [monoid.name(element) for element in elements],
        [[monoid.image(word, row) for word in words] for row in elements],
    )


def egg_box(monoid: Monoid) -> EggBox:
    from relsub_verify.algebra.green import green_classes

    green = green_classes(monoid)
    row_of = {element: members[0] for members in green.r for element in members}
    column_of = {element: members[0] for members in green.l for element in members}
    boxes = []
    for members in green.d:
        cells: dict[int, dict[int, list[str]]] = {}
        for element in members:
            row = cells.setdefault(row_of[element], {})
            row.setdefault(column_of[element], []).append(monoid.name(element))
        boxes.append([[row[column] for column in sorted(row)] for row in cells.values()])
    idempotents = [monoid.name(e) for e in range(monoid.size) if monoid.multiply(e, e) == e]
    return EggBox("Green's classes", boxes, idempotents)


def automaton_graph(automaton: Automaton) -> Graph:
    """The dead state is left out, unless it is the start."""
    dead = automaton.dead_state
    states = [state for state in range(len(automaton.moves)) if state != dead or state == 0]
    node = {state: number for number, state in enumerate(states)}
    labels: dict[tuple[int, int], list[str]] = {}
    for state in states:
        for letter, target in zip(automaton.alphabet, automaton.moves[state], strict=True):
            if target in node:
                labels.setdefault((node[state], node[target]), []).append(letter)
    return Graph(
        "Minimal automaton" + ("" if dead in (None, 0) else ", without its dead state"),
        [str(state) for state in states],
        [(source, target, ", ".join(letters)) for (source, target), letters in labels.items()],
        start=0,
        marked=sorted(node[state] for state in automaton.accepting),
    )
