"""Makes a small learned grammar easier to read, and keeps its language.

The grammar is trim. Only a start that occurs in no body has empty rules or unit rules.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count, filterfalse, islice

from relsub_verify.languages.grammars.grammar import START, Grammar, Rule, Symbol
from relsub_verify.languages.parsing.chart import parse

_MOST_SYMBOLS = 3_000  # nobody reads a larger grammar, and each rule costs a parse
_LONGEST_BODY = 40

_Body = tuple[Symbol, ...]
_Bodies = dict[int, list[_Body]]


def named(rules: Iterable[Rule], size: int, alphabet: Sequence[str]) -> Grammar:
    """The grammar on nonterminals S, A, B, ..., with no name that is also a terminal."""
    letters = "SABCDEFGHIJKLMNOPQRTUVWXYZ" if size <= 26 else "S"
    taken = set(alphabet)
    free = filterfalse(taken.__contains__, chain(letters, map("N{}".format, count(1))))
    return Grammar(tuple(islice(free, size)), tuple(rules), tuple(alphabet))


def tidied(grammar: Grammar) -> Grammar:
    if len(grammar.rules) > _MOST_SYMBOLS:
        return grammar
    if sum(len(body) for _, body in grammar.rules) > _MOST_SYMBOLS:
        return grammar
    bodies: _Bodies = {head: [] for head in range(len(grammar.names))}
    for head, body in grammar.rules:
        bodies[head].append(body)
    bodies = _without_derivable(bodies)
    while _write_out(bodies):
        bodies = _without_derivable(bodies)
    return _in_reading_order(bodies, grammar.alphabet)


def _without_derivable(bodies: _Bodies) -> _Bodies:
    """Drop each rule whose body its head also derives in several steps.

    Such steps use only shorter bodies, or equally long ones with fewer terminals, so all of these
    rules can go at once.
    """
    if all(len(options) == 1 for options in bodies.values()):
        return bodies

    def mark(symbol: Symbol) -> str:
        return repr(symbol)

    # Each nonterminal also derives its own mark, and a word begins with the mark of its head.
    rules = []
    for head, options in bodies.items():
        rules += [Rule(START, (mark(head), head + 1)), Rule(head + 1, (mark(head),))]
        rules += [
            Rule(head + 1, tuple(s + 1 if isinstance(s, int) else mark(s) for s in body))
            for body in options
        ]
    forms = Grammar(("",) * (max(bodies) + 2), tuple(rules), ())

    def derivable(head: int, body: _Body) -> bool:
        if len(body) > _LONGEST_BODY or len(bodies[head]) == 1:
            return False
        forest = parse(forms, tuple(map(mark, (head, *body))))
        return forest is not None and any(len(options) > 1 for options in forest.edges)

    return {
        head: [body for body in options if not derivable(head, body)]
        for head, options in bodies.items()
    }


def _write_out(bodies: _Bodies) -> bool:
    """Do away with the nonterminals that need no name of their own. Were there any?"""
    before = len(bodies)
    first_with: dict[frozenset[_Body], int] = {}
    for head in list(bodies):
        twin = first_with.setdefault(frozenset(bodies[head]), head)
        if head != START and len(bodies[head]) == 1:
            _replace(bodies, head, bodies[head][0])
        elif twin != head and twin in bodies:
            _replace(bodies, head, (twin,))
    uses = Counter(symbol for options in bodies.values() for body in options for symbol in body)
    for body in list(bodies[START]):
        only = body[0] if len(body) == 1 else None
        if isinstance(only, int) and (uses[only] == 1 or len(bodies[START]) == 1):
            bodies[START] = [other for other in bodies[START] if other != body] + bodies[only]
            _replace(bodies, only, (START,))
    return len(bodies) < before


def _replace(bodies: _Bodies, old: int, new: _Body) -> None:
    del bodies[old]
    for head, options in bodies.items():
        rewritten = (
            tuple(chain(*(new if s == old else [s] for s in body))) if old in body else body
            for body in options
        )
        bodies[head] = list(dict.fromkeys(rewritten))


def _in_reading_order(bodies: _Bodies, alphabet: Sequence[str]) -> Grammar:
    """Longer bodies first, and nonterminals as they are first mentioned."""
    heads, rules = [START], []
    numbers = {START: START}
    for head in heads:  # grows as it is read
        for body in sorted(bodies[head], key=len, reverse=True):
            for symbol in body:
                if isinstance(symbol, int) and symbol not in numbers:
                    numbers[symbol] = len(heads)
                    heads.append(symbol)
            renumbered = tuple(numbers[s] if isinstance(s, int) else s for s in body)
            rules.append(Rule(numbers[head], renumbered))
    return named(rules, len(heads), alphabet)
