"""A grammar's dependency graph as a figure."""

from relsub_verify.figures import Graph
from relsub_verify.languages.grammars.dependencies import dependency_graph
from relsub_verify.languages.grammars.grammar import START, Grammar

_MOST_NONTERMINALS = 12


def dependency_figure(grammar: Grammar) -> Graph | None:
    """None if it would show too little or too much."""
    if not 1 < len(grammar.names) <= _MOST_NONTERMINALS:
        return None
    number = grammar.names.index
    edges = sorted((number(a), number(b), "") for a, b in dependency_graph(grammar).edges)
    return Graph("Which nonterminal uses which", list(grammar.names), edges, start=START)
