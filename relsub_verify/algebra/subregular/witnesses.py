"""Turns the breach of a law into families of words that a class cannot tell apart."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from relsub_verify.algebra.equations import Term, read_equation
from relsub_verify.algebra.subregular.automaton_laws import Breach, access, separator
from relsub_verify.algebra.syntactic import Syntactic
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.words import Word, show
from relsub_verify.verdict import Status, Verdict

_SAME_COUNTS = "have the same ends and the same number of each factor of fewer than {n} symbols"
_SAME_PIECES = "have the same subsequences of up to {n} symbols"
# Each law's words, and why the class treats them alike. u and v are the context.
_LAWS = {
    "suffix substitution": (
        "u e^ω t = s e^ω v = u e^ω v",
        "each factor of fewer than {n} symbols in the last is in one of the others",
    ),
    "deletion": ("u x v = u v", "the second is a subsequence of the first"),
    "period": ("u x^ω v = u x^ω x v", "only counting modulo a number tells them apart"),
    "alternation": ("u (x y)^ω v = u (x y)^ω x v", f"they {_SAME_PIECES}"),
    "alternation order": ("u (x y)^ω v = u (y x)^ω v", f"they {_SAME_PIECES}"),
    "repetition": (
        "u e^ω x e^ω v = u e^ω x e^ω x e^ω v",
        "they have the same ends and the same factors of fewer than {n} symbols",
    ),
    "order": ("u e^ω x e^ω y e^ω v = u e^ω y e^ω x e^ω v", f"they {_SAME_COUNTS}"),
    "exchange": (
        "u e^ω x f^ω z e^ω y f^ω v = u e^ω y f^ω z e^ω x f^ω v",
        f"they {_SAME_COUNTS}",
    ),
}


def refutation(automaton: Automaton, breach: Breach) -> Verdict:
    """Its witness has the words for the least power; its details give them for every power."""
    law, values = breach
    equation, why = _LAWS[law]
    sides, relation = read_equation(equation), Syntactic(automaton)
    n = next((name for name in "nkmijpqr" if name not in automaton.alphabet), "n")

    def spelt(term: Term, words: Mapping[str, Word]) -> tuple[Word, str]:
        whole: Word = ()
        pieces = []
        for factor in term:
            word = words[factor] if isinstance(factor, str) else spelt(factor.base, words)[0]
            text = show(word, automaton.alphabet)
            if not isinstance(factor, str) and factor.omega:
                times = _idempotent_exponent(relation, word)
                text = f"({text})" if len(word) > 1 else text
                word, text = word * times, f"{text}^{n if times == 1 else f'({times}{n})'}"
            whole += word
            pieces += [text] if word else []
        return whole, " ".join(pieces) or "λ"

    if "u" not in values:
        maps: list[Any] = [relation.image(spelt(s, values | {"u": (), "v": ()})[0]) for s in sides]
        state = next(q for q in range(len(automaton.moves)) if maps[0][q] != maps[1][q])
        v = separator(automaton, maps[0][state], maps[1][state])
        values = values | {"u": access(automaton, state), "v": v}
    patterns = dict(spelt(side, values) for side in sides)
    inside = [word for word in patterns if automaton.accepts(word)]
    (outside,) = (word for word in patterns if word not in inside)
    return Verdict(
        Status.REFUTED,
        witness={"inside": [*map(list, inside)], "outside": list(outside)},
        certificate={"law": law, "values": {key: list(word) for key, word in values.items()}},
        details=(
            *[f"For every {n} ≥ 1:"] * ("ω" in equation),
            *(f"in the language:     {patterns[word]}" for word in inside),
            f"not in the language: {patterns[outside]}",
            f"Yet {why.format(n=n)}.",
        ),
    )


def _idempotent_exponent(relation: Syntactic, word: Word) -> int:
    element: Any = relation.image(word)
    power, exponent = element, 1
    while relation.multiply(power, power) != power:
        power, exponent = relation.multiply(power, element), exponent + 1
    return exponent
