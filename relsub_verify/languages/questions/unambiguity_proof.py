"""A proof that no word has two trees, by ruling out each pair of rules at which they might part.

`replay/certificates/unambiguity.py` has the argument and its two tests. What is searched for here
is how much the walk must remember, and weights for the letters where that is not enough.
"""

from __future__ import annotations

from contextlib import suppress

from relsub_verify import settings
from relsub_verify.effort import unless_too_hard
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.graph_search import reachable
from relsub_verify.replay.certificates.unambiguity import Trees
from relsub_verify.replay.kernel import values
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed
from relsub_verify.solver import smt
from relsub_verify.solver.queries import solve
from relsub_verify.verdict import Json, Status, Verdict

METHOD = "walk over two trees"

_EFFORT = 1_000_000
_QUERY_COST = 20_000
_Z3_EFFORT = 300_000
_DEEPER = (2, 3, 4, 6)
_MODULI = (0, 2, 3, 4, 5)


def prove_unambiguous(grammar: Grammar) -> Verdict | None:
    """None if some pair of rules could not be ruled out within the effort."""
    depths, scales = [], []
    with suppress(NotReplayed):
        trees = Trees(
            values.Grammar(grammar.alphabet, grammar.names, grammar.rules), Meter(_EFFORT)
        )
        if trees.has_cycle():
            return None
        for pair in trees.root_pairs():
            settings.checkpoint()
            if trees.walk_tells_apart(*pair, 1):
                continue
            if (scale := _scale(grammar, trees, pair)) is not None:
                scales.append(scale)
            elif depth := next((d for d in _DEEPER if trees.walk_tells_apart(*pair, d)), None):
                depths.append([*pair, depth])
            else:
                return None
        return Verdict(
            Status.PROVED,
            reason="No word has two trees: no two rules of a nonterminal give the same "
            "word, and no rule divides a word in two ways.",
            method=METHOD,
            certificate={"depths": depths, "scales": scales},
            details=tuple(_explained(grammar, scale) for scale in scales),
        )
    return None


def _scale(grammar: Grammar, trees: Trees, pair: tuple[int, int]) -> Json | None:
    """Weights under which the two rules have no word in common."""
    if pair[0] == pair[1]:
        return None
    letters = {letter: f"letter{n}" for n, letter in enumerate(grammar.alphabet)}
    bounds = [[f"bound{side}_{n}" for n in range(len(grammar.names))] for side in range(2)]

    def weight(rule: int, side: int) -> str:
        body = grammar.rules[rule].body
        return smt.total(letters[s] if isinstance(s, str) else bounds[side][s] for s in body)

    slacks = [
        (sign, f"(- {weight(rule, side)} {bounds[side][grammar.rules[rule].head]})")
        for side, sign in enumerate((">=", "<="))
        for rule in reachable(trees.under(pair[side]), trees.under)
    ]
    gap = f"(- {weight(pair[0], 0)} {weight(pair[1], 1)})"
    for m in _MODULI:
        trees.meter.spend(_QUERY_COST + 50 * len(slacks))
        facts = [f"(= (mod {x} {m}) 0)" if m else f"({sign} {x} 0)" for sign, x in slacks]
        facts.append(f"(> (mod {gap} {m}) 0)" if m else f"(> {gap} 0)")
        facts += [f"(<= 0 {name} {m - 1})" for name in letters.values() if m]
        script = smt.script([*letters.values(), *bounds[0], *bounds[1]], "Int", facts)
        model = None
        with unless_too_hard(), settings.using(on_query=None):  # no verdict rests on these queries
            model = solve(script, options={"rlimit": _Z3_EFFORT})
        if model is not None:
            return {
                "rules": list(pair),
                "modulus": m,
                "letters": {letter: model.integer(name) for letter, name in letters.items()},
                "bounds": [list(map(model.integer, names)) for names in bounds],
            }
    return None


def _explained(grammar: Grammar, scale: Json) -> str:
    first, second = (_shown(grammar, number) for number in scale["rules"])
    weights = ", ".join(f"{a} as {weight}" for a, weight in scale["letters"].items() if weight)
    differ = f"differs modulo {m} from" if (m := scale["modulus"]) else "is more than"
    return f"Counting {weights}, the sum for a word of {first} {differ} that for one of {second}."


def _shown(grammar: Grammar, rule: int) -> str:
    head, body = grammar.rules[rule]
    symbols = (symbol if isinstance(symbol, str) else grammar.names[symbol] for symbol in body)
    return f"{grammar.names[head]} → {' '.join(symbols) or 'λ'}"
