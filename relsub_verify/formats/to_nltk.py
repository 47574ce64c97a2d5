"""Grammars and trees as NLTK's objects. No text lies between, so no symbol needs escaping."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.public import unwrapped
from relsub_verify.training.likelihood.floating import Parse
from relsub_verify.training.treebanks.treebank import Treebank
from relsub_verify.training.treebanks.trees import fold, tree_of


def to_nltk(value: object) -> Any:
    """A grammar as a CFG or PCFG, a parse as a Tree, and a treebank or parses as a list of them."""
    try:
        nltk = import_module("nltk")
    except ImportError:
        raise InputError("This needs NLTK: pip install nltk.") from None
    value = unwrapped(value)
    if isinstance(value, Parse):
        return fold(tree_of(value.grammar, value.rules), str, nltk.Tree)
    if isinstance(value, list):  # of parses, with None for a sentence that has none
        return [None if entry is None else to_nltk(entry) for entry in value]
    if isinstance(value, Treebank):
        return [fold(tree, str, nltk.Tree) for tree in value.trees]
    if not isinstance(value, Grammar):
        raise InputError("Only a grammar, a parse or a treebank has a counterpart in NLTK.")
    names = [nltk.Nonterminal(name) for name in value.names]
    rules = [(names[h], [s if isinstance(s, str) else names[s] for s in b]) for h, b in value.rules]
    try:
        if value.weights is None:
            return nltk.CFG(names[START], [nltk.Production(*rule) for rule in rules])
        weighted = zip(rules, map(float, value.weights), strict=True)
        return nltk.PCFG(
            names[START], [nltk.ProbabilisticProduction(*r, prob=p) for r, p in weighted]
        )
    except ValueError as refusal:
        raise InputError(f"NLTK refuses this grammar: {refusal}") from None
