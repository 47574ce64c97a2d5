"""Finds the automaton of a grammar whose rules show that its language is regular.

Regularity is undecidable, so this looks at each class of mutually recursive nonterminals for one
of three sufficient reasons:

- Its recursion is all on the left or all on the right (Chomsky 1959: no self-embedding).
- It is one nonterminal, found only at the ends of its own rules. A → AαA | Aβ | γA | δ
  derives γ*δβ*(αγ*δβ*)*.
- It derives words over one letter (Parikh 1966).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from relsub_verify.effort import Effort, TooHard
from relsub_verify.errors import LimitError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.minimise import over
from relsub_verify.languages.automata.nfa import Nfa
from relsub_verify.languages.grammars.dependencies import (
    AFTER_FIRST,
    BEFORE_LAST,
    MIDDLE,
    Recursion,
)
from relsub_verify.languages.grammars.grammar import START, Grammar

_Part = int | str | Automaton
_Bodies = dict[int, list[tuple[_Part, ...]]]

# Steps that an attempt may take: a fixed allowance, and more for a grammar with many rules.
_STEPS, _STEPS_PER_RULE = 1_000_000, 40


def automaton_by_rules(grammar: Grammar, steps: int = _STEPS) -> Automaton | None:
    """The minimal automaton, or None if none of the reasons applies or the work is too much."""
    recursion = Recursion(grammar)
    loops: dict[int, Collection[int]] = {}
    unary = set()
    for members in recursion.classes:
        if not recursion.found_in(members, BEFORE_LAST):
            continue
        one_at_the_ends = len(members) == 1 and not recursion.found_in(members, MIDDLE)
        if one_at_the_ends or not recursion.found_in(members, AFTER_FIRST):
            loops.update(dict.fromkeys(members, members))
        elif len(recursion.letters[members[0]]) == 1:
            unary.add(members[0])
        else:
            return None
    steps += _STEPS_PER_RULE * len(grammar.rules)
    bodies: _Bodies = {head: [*own] for head, own in recursion.bodies.items()}
    compiler = _Compiler(bodies, loops, Effort(steps))
    # Writing out a nonterminal at each of its uses can take exponential space; its automaton less.
    uses = Counter(s for own in bodies.values() for body in own for s in body[:-1])
    try:
        for members in recursion.classes:
            if members[0] in unary:
                compiler.solve_unary(members)
            elif len(members) == 1 and uses[members[0]] > 1:
                compiler.known[members[0]] = compiler.automaton(members[0])
        return over(compiler.automaton(START), grammar.alphabet)
    except (LimitError, TooHard):
        return None


class _Compiler:
    def __init__(self, bodies: _Bodies, loops: dict[int, Collection[int]], effort: Effort) -> None:
        self.bodies = bodies
        self.loops = loops  # the class of each nonterminal that recurs on the left
        self.effort = effort
        self.known: dict[_Part, Automaton] = {}

    def automaton(self, root: int) -> Automaton:
        if root in self.known:
            return self.known[root]
        nfa = Nfa(self.effort)
        entries: dict[tuple[_Part, int], int] = {}
        pending: list[tuple[int, _Part, int]] = []

        def before(body: Sequence[_Part], target: int) -> int:
            """A state that leads to `target` by the words of `body`. Sharing these states is what
            closes recursion on the right into a loop."""
            self.effort.spend(10 * len(body) + 10)
            for part in reversed(body):
                if (part, target) not in entries:
                    entries[part, target] = nfa.state()
                    pending.append((entries[part, target], part, target))
                target = entries[part, target]
            return target

        end = nfa.state()
        start = before([root], end)
        while pending:
            source, part, target = pending.pop()
            part = self.known.get(part, part)
            if isinstance(part, str):
                nfa.move(source, part, target)
            elif isinstance(part, Automaton):
                nfa.embed(source, part, target)
            elif part not in self.loops:
                for body in self.bodies[part]:
                    nfa.move(source, "", before(body, target))
            else:
                after: dict[_Part, int] = {member: nfa.state() for member in self.loops[part]}
                nfa.move(after[part], "", target)
                for head in self.loops[part]:
                    for body in self.bodies[head]:
                        origin, goal = source, after[head]
                        if body and body[0] in after:
                            origin, body = after[body[0]], body[1:]
                        if body and body[-1] in after:
                            goal, body = source, body[:-1]
                        nfa.move(origin, "", before(body, goal))
        return nfa.determinised([start], [end])

    def solve_unary(self, members: Sequence[int]) -> None:
        """Newton's method (Hopkins and Kozen 1999). Over one letter order is free: move one
        member to the end of each body and replace the others by the words found so far. Every
        round finds only derivable words, and one that finds nothing new has found them all."""
        original = {head: self.bodies[head] for head in members}
        found: dict[_Part, Automaton] = dict.fromkeys(members, Automaton((), ((),), frozenset()))
        while True:
            for head, bodies in original.items():
                self.bodies[head] = []
                for body in bodies:
                    self.effort.spend(len(body) ** 2)
                    fixed = tuple(found.get(part, part) for part in body)
                    self.bodies[head].append(fixed)
                    self.bodies[head] += [
                        (*fixed[:place], *fixed[place + 1 :], part)
                        for place, part in enumerate(body)
                        if part in found
                    ]
            previous, found = found, {head: self.automaton(head) for head in members}
            if all(found[head].to_json() == previous[head].to_json() for head in members):
                self.known.update(found)
                return
