"""Solving a query after merging the literals that its two-literal clauses make equivalent.

Z3 would find them too, but late. Merged first, the query for a reduction's grammar has just the
variables and clauses of the formula behind it.
"""

from operator import neg

from relsub_verify.languages.graph_search import strong_components
from relsub_verify.solver.cnf import Cnf


def solve_merged(cnf: Cnf, effort: int) -> set[int] | None:
    name, variables = _names(cnf), range(1, cnf.variables + 1)
    if any(name[v] == name[-v] for v in variables):  # a contradiction, which merging would lose
        return cnf.solve(effort=effort)
    renamed = dict.fromkeys(frozenset(map(name.__getitem__, clause)) for clause in cnf.clauses)
    merged = Cnf(max(name))
    merged.clauses += [sorted(clause) for clause in renamed if clause.isdisjoint(map(neg, clause))]
    if (model := merged.solve(effort=effort)) is None:
        return None
    return {v for v in variables if (abs(name[v]) in model) == (name[v] > 0)}


def _names(cnf: Cnf) -> list[int]:
    """The new literal of each old one. Negative literals index the list from its end."""
    size = 2 * cnf.variables + 1
    implied: list[list[int]] = [[] for _ in range(size)]
    for clause in cnf.clauses:
        if len(clause) == 2:
            implied[-clause[0]].append(clause[1] % size)
            implied[-clause[1]].append(clause[0] % size)
    name, used = [0] * size, 0
    for component in sorted(strong_components(implied), key=min)[1:]:  # 0 is no literal
        if not name[component[0]]:
            used += 1
            for literal in component:
                name[-literal] = used
            for literal in component:
                name[literal] = -used  # Z3 tries false first, which now picks the first rule
    return name
