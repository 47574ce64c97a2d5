"""Earley's parser as the textbooks give it, with no filter and no shortcut."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf, prod

from relsub_verify.replay.kernel.outcome import Meter

Word = tuple[str, ...]
Body = tuple[int | str, ...]
Rules = Sequence[tuple[int, Body]]  # nonterminals are numbers, 0 being the start
# (rule, dot, start, end) for part of a rule, or (nonterminal, start, end) for a whole one.
Node = tuple[int, ...]
Chart = dict[Node, list[tuple[Node, ...]]]


def chart_of(rules: Rules, word: Word, meter: Meter) -> Chart:
    """Every node that can be derived, with each way to put it together."""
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

    predict(0, 0)
    while pending:
        node = pending.pop()
        if len(node) == 3:
            finished[node[0], node[1]].append(node)
            for item in waiting[node[0], node[1]]:
                advance(item, node)
            continue
        rule, dot, start, end = node
        head, body = rules[rule]
        if dot == len(body):
            derive((head, start, end), node)
        elif isinstance(symbol := body[dot], int):
            predict(symbol, end).append(node)
            for whole in finished[symbol, end]:
                advance(node, whole)
        elif word[end : end + 1] == (symbol,):
            derive((rule, dot + 1, start, end + 1), node)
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
