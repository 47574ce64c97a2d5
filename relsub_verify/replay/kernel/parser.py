"""Earley's parser as the textbooks give it, with no filter and no shortcut."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf, prod
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter

Word = tuple[str, ...]
Body = tuple[int | str, ...]
Rules = Sequence[tuple[int, Body]]  # nonterminals are numbers, 0 being the start
# (rule, dot, start, end) for part of a rule, or (nonterminal, start, end) for a whole one.
Node = tuple[int, ...]
Chart = dict[Node, list[tuple[Node, ...]]]


def chart_of(rules: Rules, form: Body, meter: Meter, start: int = 0) -> Chart:
    def step(place: int, symbol: int | str) -> int | None:
        return place + 1 if place < len(form) and form[place] == symbol else None

    return chart_along(rules, step, meter, start)


def derives(rules: Rules, source: Body, target: Body, meter: Meter) -> bool:
    meter.spend(len(rules) // 8)
    return (-1, 0, len(target)) in chart_of([*rules, (-1, source)], target, meter, -1)


def chart_along(
    rules: Rules, step: Callable[[int, Any], int | None], meter: Meter, start: int = 0
) -> Chart:
    """Every node that can be derived, with each way to put it together.

    Places are the states of an automaton that begins in 0, such as the positions in a word.
    """
    rules_of = defaultdict(list)
    for number, (head, _) in enumerate(rules):
        rules_of[head].append(number)
    chart: Chart = {}
    pending: list[Node] = []
    waiting: dict[tuple[int, int], list[Node]] = {}
    finished: dict[tuple[int, int], list[Node]] = defaultdict(list)

    def derive(node: Node, *parts: Node) -> None:
        meter.spend(4)
        if node not in chart:
            chart[node] = []
            pending.append(node)
        chart[node].append(parts)

    def predict(nonterminal: int, place: int) -> list[Node]:
        if (nonterminal, place) not in waiting:
            waiting[nonterminal, place] = []
            for rule in rules_of[nonterminal]:
                derive((rule, 0, place, place))
        return waiting[nonterminal, place]

    def advance(item: Node, whole: Node) -> None:
        derive((item[0], item[1] + 1, item[2], whole[2]), item, whole)

    predict(start, 0)
    while pending:
        node = pending.pop()
        if len(node) == 3:
            finished[node[0], node[1]].append(node)
            for item in waiting[node[0], node[1]]:
                advance(item, node)
            continue
        rule, dot, origin, end = node
        head, body = rules[rule]
        if dot == len(body):
            derive((head, origin, end), node)
            continue
        if isinstance(symbol := body[dot], int):
            predict(symbol, end).append(node)
            for whole in finished[symbol, end]:
                advance(node, whole)
        if (after := step(end, symbol)) is not None:
            derive((rule, dot + 1, origin, after), node)
    return chart


def bottom_up(chart: Chart, root: Node) -> tuple[list[Node], bool]:
    """The nodes under `root`, each after its parts except on a cycle, and whether there is one."""
    listed: dict[Node, None] = {}
    entered: set[Node] = set()
    cyclic = False
    stack: list[tuple[Node, bool]] = [(root, False)] if root in chart else []
    while stack:
        node, parts_listed = stack.pop()
        if parts_listed:
            listed[node] = None
        elif node not in entered:
            entered.add(node)
            stack += [(node, True), *((part, False) for parts in chart[node] for part in parts)]
        elif node not in listed:  # met again beneath itself
            cyclic = True
    return list(listed), cyclic


def count_trees(rules: Rules, word: Word, meter: Meter) -> int | float:
    chart, root = chart_of(rules, word, meter), (0, 0, len(word))
    order, cyclic = bottom_up(chart, root)
    if cyclic:
        return inf
    counts: dict[Node, int] = {}
    for node in order:
        counts[node] = sum(prod(counts[part] for part in parts) for parts in chart[node])
    return counts.get(root, 0)
