"""Whether any word of a family is derived, as one query whose size is that of the product.

Numbers of uses of the rules belong to a derivation exactly when each node is rewritten as often
as it is produced, and each node in use is reached from the root.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from relsub_verify.arithmetic.semilinear.constraints import Affine, Constraint, to_smt
from relsub_verify.arithmetic.semilinear.integer_queries import least_model
from relsub_verify.arithmetic.semilinear.linear_sets import Vector
from relsub_verify.arithmetic.semilinear.product import Move, Product
from relsub_verify.effort import Effort
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.solver import smt


def derived_at(
    grammar: Product, exponents: Sequence[Affine], where: Constraint, width: int, effort: Effort
) -> Vector | None:
    """Values that satisfy `where` and at which the counts `exponents` are derived."""
    edges = _inlined(grammar, effort)
    children = [
        [part for edge in edges.get(node, ()) for part in edge if isinstance(part, int)]
        for node in range(len(grammar.nodes))
    ]
    group_of = {node: n for n, group in enumerate(strong_components(children)) for node in group}
    parameters = [f"p{place}" for place in range(width)]
    uses = {node: [f"use{node}_{n}" for n in range(len(edges[node]))] for node in edges}
    starts = {root: f"start{root}" for root in grammar.roots}
    producers: dict[int, list[str]] = {n: [starts[n]] if n in starts else [] for n in edges}
    reached = {node: [f"(> {use} 0)" for use in producers[node]] for node in edges}
    counted: dict[int | None, list[str]] = defaultdict(list)
    recursive = set()
    for node in edges:
        for use, edge in zip(uses[node], edges[node], strict=True):
            effort.spend(100)
            for part in edge:
                if isinstance(part, Move):
                    counted[part.counter].append(use)
                    continue
                producers[part].append(use)
                if group_of[part] == group_of[node]:
                    recursive.add(part)
                    reached[part].append(f"(and (> {use} 0) (> depth{part} depth{node}))")
                else:
                    reached[part].append(f"(> {use} 0)")

    names = [*parameters, *starts.values(), *chain(*uses.values())]
    assertions = [f"(>= {name} 0)" for name in names]
    assertions += [to_smt(where, parameters), f"(= 1 {smt.total(starts.values())})"]
    for counter, form in enumerate(exponents):
        assertions.append(f"(= {smt.combination(*form, parameters)} {smt.total(counted[counter])})")
    for node in edges:
        rewritten = smt.total(uses[node])
        assertions.append(f"(= {rewritten} {smt.total(producers[node])})")
        if node in recursive:
            names.append(f"depth{node}")
            assertions.append(smt.any_of([f"(= {rewritten} 0)", *reached[node]]))
    model = least_model(smt.script(names, "Int", assertions), parameters)
    return None if model is None else tuple(map(model.integer, parameters))


def _inlined(grammar: Product, effort: Effort) -> dict[int, list[list[int | Move]]]:
    """The edges of the roots and of the useful nodes that have a choice; the rest written out."""
    edges: dict[int, list[list[int | Move]]] = {}
    waiting = list(grammar.roots)
    while waiting:
        if (node := waiting.pop()) not in edges:
            edges[node] = []
            for edge in grammar.edges[node]:
                parts: list[int | Move] = []
                pending = list(edge)
                while pending:
                    effort.spend()
                    if isinstance(part := pending.pop(), int) and len(grammar.edges[part]) == 1:
                        pending += grammar.edges[part][0]
                    elif part is not None:
                        parts.append(part)
                edges[node].append(parts)
                waiting += [part for part in parts if isinstance(part, int)]
    return edges
