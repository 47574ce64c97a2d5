"""That the product's reduced hypothesis has the words of the learner's literal one.

Each inclusion holds by induction on derivations, once every rule of one grammar is derived in the
other. The literal grammar is taken by classes: nonterminals that unit rules join have equal words.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import product

from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.kernel.parser import Body, derives
from relsub_verify.replay.kernel.values import Grammar
from relsub_verify.replay.recompute.automata import reachable, useful_bodies
from relsub_verify.replay.recompute.grammars import least_words, trim

_Bodies = dict[int, list[Body]]


def have_same_words(literal: Grammar, reduced: Grammar, meter: Meter) -> bool:
    """False means only that it could not be shown."""
    classes, bodies = _by_classes(literal, meter), useful_bodies(reduced, meter)
    if not classes or not bodies:
        return not classes and not bodies
    starts = classes.pop(0)
    within, fits = _classes_around(classes, bodies, meter)
    tops = {top for body in starts for top in body}
    inside = all(fits(body) & tops if body else () in starts for body in bodies[0])
    return inside and _derives_all(reduced, classes, starts, within, meter)


def _by_classes(literal: Grammar, meter: Meter) -> _Bodies:
    """The start, 0, has unit and empty rules. Every other body is a letter or two classes."""
    joined = defaultdict(list)
    for head, body in literal.rules:
        if head and len(body) == 1 and isinstance(body[0], int):
            joined[head].append(body[0])
    class_of: dict[int | str, int] = {}
    for head in range(len(literal.names)):
        if head not in class_of:
            class_of |= dict.fromkeys(reachable([head], joined.__getitem__, meter), head)
    rules = [(class_of[head], [class_of.get(s, s) for s in body]) for head, body in literal.rules]
    merged = trim(0, (rule for rule in rules if rule[1] != [rule[0]]), literal.alphabet, meter)
    return useful_bodies(merged, meter)


def _classes_around(
    classes: _Bodies, bodies: _Bodies, meter: Meter
) -> tuple[dict[int, set[int]], Callable[[Body], set[int]]]:
    """For each reduced nonterminal, and for any body, classes that have all of its words."""
    heads = defaultdict(set)
    for head, own in classes.items():
        for body in own:
            heads[body].add(head)
    within: dict[int, set[int]] = {}

    def fits(form: Body) -> set[int]:
        """The algorithm of Cocke, Younger and Kasami."""
        spans = {
            (n, n + 1): within[s] if isinstance(s, int) else heads[s,] for n, s in enumerate(form)
        }
        for end in range(2, len(form) + 1):
            for start in reversed(range(end - 1)):
                spans[start, end] = set()
                for cut in range(start + 1, end):
                    meter.spend(1 + len(spans[start, cut]) * len(spans[cut, end]))
                    for pair in product(spans[start, cut], spans[cut, end]):
                        spans[start, end].update(heads.get(pair, ()))
        return spans.get((0, len(form)), set())

    within |= {head: fits(word) for head, word in least_words(bodies, meter).items()}
    before = None
    while before != (before := dict(within)):
        for head, own in bodies.items():
            within[head] = within[head].intersection(*map(fits, own))
    return within, fits


def _derives_all(
    reduced: Grammar,
    classes: _Bodies,
    starts: list[Body],
    within: dict[int, set[int]],
    meter: Meter,
) -> bool:
    """Give each class a form of the reduced grammar that derives the forms of all its rules.

    The candidates are a nonterminal that lies within the class, one of its rules, and the start.
    """
    yields = cache(lambda source, target: derives(reduced.rules, source, target, meter))
    least = least_words(classes, meter)
    order = sorted(classes, key=lambda head: len(least[head]))
    fewest_first = sorted(within, key=lambda head: len(within[head]))
    failures: Counter[int] = Counter()
    forms: dict[int, Body] = {}

    def form_of(body: Body) -> Body:
        return tuple(t for s in body for t in (forms[s] if isinstance(s, int) else (s,)))

    while True:
        forms.clear()
        for head in order:
            meter.spend(len(within) + len(classes[head]))
            known = (b for b in classes[head] if all(type(s) is str or s in forms for s in b))
            shortest = min(
                map(form_of, known), key=lambda f: (len(f), sum(type(s) is str for s in f))
            )
            candidates = [*((n,) for n in fewest_first if head in within[n]), shortest, (0,)]
            if failures[head] == len(candidates):
                return False
            forms[head] = candidates[failures[head]]
        failing = (h for h in order if not all(yields(forms[h], form_of(b)) for b in classes[h]))
        if (failed := next(failing, None)) is None:
            return all(yields((0,), form_of(body)) for body in starts)
        failures[failed] += 1
