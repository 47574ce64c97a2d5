"""The four reductions, written again from their descriptions. Rules keep order and names."""

from dataclasses import dataclass
from itertools import combinations, product
from math import comb

from relsub_verify.replay.kernel.outcome import Meter, require
from relsub_verify.replay.kernel.values import Formula, Grammar, Problem, Sample

Name = tuple[object, ...]  # of a nonterminal; terminals are strings
Rules = list[tuple[Name, list[Name | str], int]]  # each with the literal that it makes true, or 0
Clauses = list[tuple[int, ...]]

_START: Name = ("S",)


@dataclass(frozen=True, eq=False)
class Reduction(Problem):
    literals: tuple[int, ...]  # by rule


def reduction(meter: Meter, phi: Formula, kind: str = "viterbi", copies: int = 1) -> Reduction:
    require(copies >= 1, "there is no sentence")
    meter.spend(copies + 10 * (phi.variables + sum(len(clause) + 1 for clause in phi.clauses)))
    clauses, variables = _prepared(phi, split=kind in ("viterbi", "universal"))
    if kind == "universal":
        variables = max(variables, 3)
        meter.spend(72 * comb(variables, 3) + 24 * variables * len(clauses))
    build = {"viterbi": _slides, "universal": _universal, "conditional": _conditional, "hmm": _hmm}
    rules, sentence = build[kind](clauses, variables)
    numbers = {name: n for n, name in enumerate(dict.fromkeys([_START, *(r[0] for r in rules)]))}
    numbered = tuple(
        (numbers[head], tuple(s if isinstance(s, str) else numbers[s] for s in body))
        for head, body, _ in rules
    )
    alphabet = sorted({s for _, body in numbered for s in body if isinstance(s, str)})
    grammar = Grammar(tuple(alphabet), tuple(map(_spelt, numbers)), numbered)
    literals = tuple(literal if abs(literal) <= phi.variables else 0 for _, _, literal in rules)
    return Reduction(grammar, Sample((tuple(sentence),) * copies), literals)


def _spelt(name: Name) -> str:
    """("U", 2, 0) is U2_0, and ("V", -1) is Vnot1."""
    return f"{name[0]}{'_'.join(map(str, name[1:]))}".replace("-", "not")


def _prepared(phi: Formula, split: bool) -> tuple[Clauses, int]:
    clauses: Clauses = []
    last = phi.variables
    for clause in phi.clauses:
        if split and len(clause) > 3:
            clause = tuple(dict.fromkeys(clause))
            while len(clause) > 3:
                last += 1
                clauses.append((*clause[:2], last))
                clause = (-last, *clause[2:])
        last += not clause
        clauses += [clause] if clause else [(last,), (-last,)]
    return clauses, last


def _satisfying(j: int, clause: tuple[int, ...]) -> Rules:
    falsifying = tuple(int(literal < 0) for literal in clause)
    return [
        (("C", j), [("U", abs(x), value) for x, value in zip(clause, values, strict=True)], 0)
        for values in product((1, 0), repeat=len(clause))
        if values != falsifying
    ]


def _assigning(variables: int) -> Rules:
    rules: Rules = []
    for v in range(1, variables + 1):
        rules += [(("U", v, 1), [("V", v), ("V", -v)], 0), (("U", v, 0), [("V", -v), ("V", v)], 0)]
        rules += [(("V", v), ["0"], -v), (("V", v), ["1"], v)]
        rules += [(("V", -v), ["0"], 0), (("V", -v), ["1"], 0)]
    return rules


def _slides(clauses: Clauses, variables: int) -> tuple[Rules, str]:
    rules: Rules = [(_START, [("S", len(clauses))] if clauses else [], 0)]
    for j, clause in enumerate(clauses, 1):
        rules.append((("S", j), [("S", j - 1), ("C", j)] if j > 1 else [("C", j)], 0))
        rules += _satisfying(j, clause)
    return rules + _assigning(variables), "".join("10" * len(clause) for clause in clauses)


def _universal(clauses: Clauses, variables: int) -> tuple[Rules, str]:
    every = [
        (a * x, b * y, c * z)
        for x, y, z in combinations(range(1, variables + 1), 3)
        for a, b, c in product((1, -1), repeat=3)
    ]
    # A clause is present in every signed form on its own variables and the lowest others.
    present: set[frozenset[int]] = set()
    for clause in map(frozenset, clauses):
        spare = [v for v in (1, 2, 3) if v not in clause and -v not in clause][: 3 - len(clause)]
        present.update(map(clause.union, product(*([v, -v] for v in spare))))
    rules: Rules = [(_START, [("K", j + 1) for j in range(len(every))], 0)]
    for j, triple in enumerate(every, 1):
        rules += [(("K", j), ["0"], 0), (("K", j), ["1", ("C", j)], 0), *_satisfying(j, triple)]
    sentence = "".join("1101010" if frozenset(triple) in present else "0" for triple in every)
    return rules + _assigning(variables), sentence


def _conditional(clauses: Clauses, variables: int) -> tuple[Rules, str]:
    d: Name = ("D",)
    rules: Rules = [(_START, [], 0)]
    for j, clause in enumerate(clauses, 1):
        rules[0][1].extend([("C", j), "#"])
        for x in dict.fromkeys(clause):
            rules.append((("C", j), [("X", x)] if x > 0 else [("X", -x), "t"], 0))
    for v in range(1, variables + 1):
        rules += [(("X", v), [d, d], v), (("X", v), [d, d, "t"], -v)]
    return [*rules, (d, ["t"], 0), (d, ["t", "t"], 0)], "tttt#" * len(clauses)


def _hmm(clauses: Clauses, variables: int) -> tuple[Rules, str]:
    states: dict[int, list[Name]] = {x: [] for x in range(-variables, variables + 1)}
    checking: Rules = []
    for j, clause in enumerate(clauses, 1):
        for x in clause:
            states[x].append(state := ("O", x, len(states[x]) + 1))
            checking += [(("K", j), ["c", state], 0), (state, ["o", ("K", j + 1)], 0)]
    rules: Rules = []
    hub, hubs, sentence = _START, 1, ""
    for v in range(1, variables + 1):
        if depth := max(len(states[v]), len(states[-v])):
            for x in v, -v:
                entry = hub
                for i in range(1, depth + 1):
                    rules.append((entry, ["v", ("O", x, i)], 0 if i > 1 else -x))
                    entry = ("P", x, i) if i < depth else ("H", hubs)
                    rules.append((("O", x, i), ["o", entry], 0))
            hub, hubs, sentence = ("H", hubs), hubs + 1, sentence + "vo" * depth
    rules += [(hub, ["v", ("K", 1)], 0), *checking, (("K", len(clauses) + 1), ["c"], 0)]
    return rules, sentence + "v" + "co" * len(clauses) + "c"
