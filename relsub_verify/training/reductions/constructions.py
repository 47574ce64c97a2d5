"""Four reductions from satisfiability to training. `docs/hardness.md` describes each grammar.

In each, the objective can reach 1 exactly when the formula is satisfiable (Cohen and Smith 2010).
The objective is the conditional one for the kind "conditional", else the Viterbi or marginal one.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, count, islice, product
from math import comb

from relsub_verify import limits, settings
from relsub_verify.errors import InputError
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import GrammarBuilder
from relsub_verify.languages.sample import Sample
from relsub_verify.training.problem import Problem, require_choice
from relsub_verify.training.reductions.formula import Formula

Clause = tuple[int, ...]


class _Rules:
    """Rules by name. Nonterminals are numbered in order of first mention."""

    _TERMINALS = frozenset("01t#voc")

    def __init__(self) -> None:
        self.builder = GrammarBuilder("S")
        self.literal_of_rule: dict[int, int] = {}
        self._added = 0
        self._number = cache(self.builder.nonterminal)

    def add(self, head: str, *body: str, makes_true: int | None = None) -> None:
        if not self._added % 256:
            settings.checkpoint()
        number = self._number
        self.builder.add(number(head), [s if s in self._TERMINALS else number(s) for s in body])
        if makes_true is not None:
            self.literal_of_rule[self._added] = makes_true
        self._added += 1


@collector_paused()
def reduction(phi: Formula, kind: str = "viterbi", copies: int = 1) -> Problem:
    """A training problem that reaches 1 exactly when `phi` is satisfiable.

    The kinds are "viterbi", "conditional", "hmm" and "universal". With several `copies` of the
    sentence, the optimum is raised to that power.
    """
    require_choice("kind of reduction", kind, KINDS)
    if copies < 1:
        raise InputError(f"A reduction needs at least one copy of its sentence, not {copies}.")
    limits.EXPONENT.enforce(copies, "The number of copies")
    rules = _Rules()
    sentence = _CONSTRUCTIONS[kind](rules, phi)
    limits.WORD_LENGTH.enforce(len(sentence), "The sentence of the reduction")
    literals = {
        number: literal
        for number, literal in rules.literal_of_rule.items()
        if abs(literal) <= phi.variables
    }
    return Problem(rules.builder.build(), Sample((tuple(sentence),) * copies), literals)


def _slides(rules: _Rules, phi: Formula) -> str:
    clauses = _prepared(phi, split=True)
    rules.add("S", *([f"S{len(clauses)}"] if clauses else []))
    for j, clause in enumerate(clauses, 1):
        rules.add(f"S{j}", *([f"S{j - 1}"] if j > 1 else []), f"C{j}")
        _add_satisfaction_rules(rules, f"C{j}", clause)
    _add_assignment_rules(rules, _variables(phi, clauses))
    return "10" * sum(map(len, clauses))


def _universal(rules: _Rules, phi: Formula) -> str:
    clauses = _prepared(phi, split=True)
    variables = max(_variables(phi, clauses), 3)
    size = 6 * variables + 72 * comb(variables, 3) + 1
    limits.GRAMMAR_RULES.enforce(size, f"The universal grammar for {variables:,} variables")
    present = {full for clause in clauses for full in _on_three_variables(clause)}
    possible = [
        clause
        for triple in combinations(range(1, variables + 1), 3)
        for clause in product(*((v, -v) for v in triple))
    ]
    rules.add("S", *(f"K{j}" for j in range(1, len(possible) + 1)))
    for j, clause in enumerate(possible, 1):
        rules.add(f"K{j}", "0")
        rules.add(f"K{j}", "1", f"C{j}")
        _add_satisfaction_rules(rules, f"C{j}", clause)
    _add_assignment_rules(rules, variables)
    return "".join("1101010" if clause in present else "0" for clause in possible)


def _conditional(rules: _Rules, phi: Formula) -> str:
    clauses = _prepared(phi, split=False)
    rules.add("S", *(symbol for j in range(1, len(clauses) + 1) for symbol in (f"C{j}", "#")))
    for j, clause in enumerate(clauses, 1):
        for literal in dict.fromkeys(clause):
            rules.add(f"C{j}", f"X{abs(literal)}", *("t" if literal < 0 else ""))
    for v in range(1, _variables(phi, clauses) + 1):
        rules.add(f"X{v}", "D", "D", makes_true=v)
        rules.add(f"X{v}", "D", "D", "t", makes_true=-v)
    rules.add("D", "t")
    rules.add("D", "t", "t")
    return "tttt#" * len(clauses)


def _hmm(rules: _Rules, phi: Formula) -> str:
    clauses = _prepared(phi, split=False)
    occurrences = Counter(literal for clause in clauses for literal in clause)
    depths = {v: max(occurrences[v], occurrences[-v]) for v in sorted(set(map(abs, occurrences)))}
    hubs = ["S", *(f"H{i}" for i in range(1, len(depths) + 1))]
    for (v, depth), hub, next_hub in zip(depths.items(), hubs, hubs[1:], strict=False):
        for literal in (v, -v):
            chain = _literal_name(literal)
            rules.add(hub, "v", f"O{chain}_1", makes_true=-literal)
            for i in range(1, depth):
                rules.add(f"O{chain}_{i}", "o", f"P{chain}_{i}")
                rules.add(f"P{chain}_{i}", "v", f"O{chain}_{i + 1}")
            rules.add(f"O{chain}_{depth}", "o", next_hub)
    rules.add(hubs[-1], "v", "K1")
    seen: Counter[int] = Counter()
    for j, clause in enumerate(clauses, 1):
        for literal in clause:
            seen[literal] += 1
            state = f"O{_literal_name(literal)}_{seen[literal]}"
            rules.add(f"K{j}", "c", state)
            rules.add(state, "o", f"K{j + 1}")
    rules.add(f"K{len(clauses) + 1}", "c")
    return "vo" * sum(depths.values()) + "v" + "co" * len(clauses) + "c"


_CONSTRUCTIONS: dict[str, Callable[[_Rules, Formula], str]] = {
    "viterbi": _slides,
    "conditional": _conditional,
    "hmm": _hmm,
    "universal": _universal,
}
KINDS = tuple(_CONSTRUCTIONS)


def _add_satisfaction_rules(rules: _Rules, head: str, clause: Clause) -> None:
    falsifying = tuple(f"U{abs(literal)}_{int(literal < 0)}" for literal in clause)
    for body in product(*((f"U{abs(literal)}_1", f"U{abs(literal)}_0") for literal in clause)):
        if body != falsifying:
            rules.add(head, *body)


def _add_assignment_rules(rules: _Rules, variables: int) -> None:
    limits.GRAMMAR_RULES.enforce(6 * variables, "The grammar of the reduction")
    for v in range(1, variables + 1):
        plain, negated = f"V{_literal_name(v)}", f"V{_literal_name(-v)}"
        rules.add(f"U{v}_1", plain, negated)
        rules.add(f"U{v}_0", negated, plain)
        rules.add(plain, "0", makes_true=-v)
        rules.add(plain, "1", makes_true=v)
        rules.add(negated, "0")
        rules.add(negated, "1")


def _literal_name(literal: int) -> str:
    return str(literal) if literal > 0 else f"not{-literal}"


def _variables(phi: Formula, clauses: list[Clause]) -> int:
    return max([phi.variables, *(abs(literal) for clause in clauses for literal in clause)])


def _prepared(phi: Formula, split: bool) -> list[Clause]:
    """No empty clause and, with `split`, none over three literals; as few false ones as before."""
    fresh = count(phi.variables + 1)
    clauses: list[Clause] = []
    for clause in phi.clauses:
        if not clause:
            link = next(fresh)
            clauses += [(link,), (-link,)]
        elif split and len(clause) > 3:
            first, *rest = dict.fromkeys(clause)
            for literal in rest[:-2]:
                link = next(fresh)
                clauses.append((first, literal, link))
                first = -link
            clauses.append((first, *rest[-2:]))
        else:
            clauses.append(clause)
    return clauses


def _on_three_variables(clause: Clause) -> Iterator[Clause]:
    """Clauses on three distinct variables, in order, that together say the same."""
    literals = set(clause)
    variables = set(map(abs, literals))
    if len(variables) == len(literals):  # a tautology needs none
        spare = islice((v for v in count(1) if v not in variables), 3 - len(variables))
        for padding in product(*((v, -v) for v in spare)):
            yield tuple(sorted([*literals, *padding], key=abs))
