"""How many trees a word has."""

from __future__ import annotations

import math

from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.parsing.trees import tree_figure
from relsub_verify.languages.words import WordLike, as_word
from relsub_verify.verdict import Finding

_MOST_RULES_DRAWN = 100


def parses(grammar: Grammar, word: WordLike) -> Finding[int | float]:
    """The number of parse trees of a word, or `infinity` if a cycle of rules can repeat."""
    forest = parse(grammar, as_word(word, grammar.alphabet))
    if forest is None:
        return Finding(0, method="chart parser", reason="The grammar does not derive the word.")
    count = forest.count()
    too_large = forest.has_empty_span and forest.fewest_rules() > _MOST_RULES_DRAWN
    tree = () if too_large else next(forest.derivations())
    drawn = 0 < len(tree) <= _MOST_RULES_DRAWN
    return Finding(
        count,
        method="chart parser",
        reason="A nonterminal in one of the trees derives itself." if count == math.inf else "",
        figures=(tree_figure(grammar, tree, "A parse tree"),) if drawn else (),
    )
