"""Derivations as trees to look at."""

from collections.abc import Iterator

from relsub_verify.figures import ParseTree
from relsub_verify.languages.grammars.grammar import Derivation, Grammar, Symbol


def _preorder(grammar: Grammar, derivation: Derivation) -> Iterator[tuple[str, int, int]]:
    """Each node's label, number of children and depth. An empty body is one leaf with no label."""
    numbers = iter(derivation)
    pending: list[tuple[Symbol, int]] = [(grammar.rules[derivation[0]].head, 0)]
    while pending:
        symbol, depth = pending.pop()
        if isinstance(symbol, str):
            yield symbol, 0, depth
        else:
            body = grammar.rules[next(numbers)].body or ("",)
            yield grammar.names[symbol], len(body), depth
            pending += [(child, depth + 1) for child in reversed(body)]


def tree_figure(grammar: Grammar, derivation: Derivation, caption: str) -> ParseTree:
    nodes = _preorder(grammar, derivation)
    return ParseTree(caption, [(label or "λ", size) for label, size, _ in nodes])


def bracketed(grammar: Grammar, derivation: Derivation) -> str:
    """Such as (S a (S c) b). A terminal is quoted if it is λ or holds a bracket or a space."""
    pieces, open_brackets = [], 0
    for label, size, depth in _preorder(grammar, derivation):
        plain = size or not (label == "λ" or any(sign in label for sign in "() "))
        pieces += [")" * (open_brackets - depth), " (" if size else " "]
        pieces.append((label or "λ") if plain else repr(label))
        open_brackets = depth + bool(size)
    return "".join(pieces)[1:] + ")" * open_brackets
