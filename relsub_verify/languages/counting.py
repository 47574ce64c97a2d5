"""Counting and listing words, and telling whether a grammar gives each word one tree."""

from __future__ import annotations

from functools import cache
from itertools import islice

from relsub_verify import limits, settings
from relsub_verify.errors import InputError, InternalError
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.binary import BinaryGrammar
from relsub_verify.languages.grammars.dependencies import longest_length
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.grammars.linear import is_settled_by_its_ends
from relsub_verify.languages.grammars.lr1 import is_deterministic
from relsub_verify.languages.language import Language
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.slices.ambiguity import ambiguous_by_length
from relsub_verify.languages.slices.bounded_verdicts import as_cases, cut_short, out_of_reach
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.languages.words import Word, show
from relsub_verify.verdict import OutOfTime, Status, Verdict

_SHORT = 12  # up to this length, slices cost less than a proof that trees may be counted instead
_ENDING = 10  # letters
_MOST_NODES_PAST_THE_BOUND = 200_000


def count_words(language: Language, n: int) -> int:
    """The number of words with exactly n symbols."""
    _check_length(n)
    if not isinstance(language, Grammar) or (
        n > _SHORT and (is_settled_by_its_ends(language) or is_deterministic(language))
    ):
        return _count_trees(BinaryGrammar(language.to_grammar()), n)
    diagram = Diagram(language.alphabet)
    return diagram.count(diagram.slices(language).at(n))


def _count_trees(grammar: BinaryGrammar, n: int) -> int:
    """For an unambiguous grammar. This stays polynomial where slices do not, as for palindromes."""
    sizes: dict[int, list[int]] = {symbol: [] for symbol in grammar.places}
    for stage in range(n + 1):
        settings.checkpoint()
        for (symbol,), _, _, width in grammar.blocks:
            if (length := stage - width) == 0:
                sizes[symbol].append(int(grammar.nullable(symbol)))
            elif length == 1 and symbol in grammar.letters:
                sizes[symbol].append(1)
            elif length > 0:
                sizes[symbol].append(grammar.ways(symbol, length, sizes))
    return sizes[START][n]


def words_upto(language: Language, n: int) -> Sample:
    """The words with at most n symbols, shortest first."""
    _check_length(n)
    diagram = Diagram(language.alphabet)
    slices = diagram.slices(language)
    total = 0
    for length in range(n + 1):
        total += diagram.count(slices.at(length))
        limits.FAMILY_SIZE.enforce(total, f"The list of words up to length {n}")
    return Sample(tuple(_listed(diagram, [slices.at(length) for length in range(n + 1)])))


@collector_paused()
def _listed(diagram: Diagram, by_length: list[int]) -> list[Word]:
    """Short endings are spelt once for each node, and joined to all beginnings that lead there."""
    letters = [(letter,) for letter in diagram.alphabet]

    @cache
    def endings(node: int) -> list[Word]:
        found = [letters[a] + end for a, child in diagram.edges[node] for end in endings(child)]
        return [()] if diagram.accepts[node] else found

    words = []
    for length, whole in enumerate(by_length):
        settings.checkpoint()
        starts: list[tuple[Word, int]] = [((), whole)]
        for _ in range(length - _ENDING if whole else 0):
            starts = [(u + letters[a], child) for u, at in starts for a, child in diagram.edges[at]]
        words += [start + end for start, node in starts for end in endings(node)]
    return words


def _check_length(n: int) -> None:
    if n < 0:
        raise InputError(f"A length must be a natural number, not {n}.")
    limits.BOUND.enforce(n, "The length")


def unambiguous(grammar: Grammar) -> Verdict:
    """No word has two parse trees. A refutation gives a shortest word that has."""
    bound = settings.current().bound
    exact = settings.current().engine == "auto"
    if exact and is_deterministic(grammar):
        reason = "One symbol of lookahead settles every step of a parse, so no word has two trees."
        return Verdict(Status.PROVED, reason=reason, method="LR(1) test")
    longest = longest_length(grammar) if exact else None
    last = longest if longest is not None and longest <= limits.BOUND.most else bound
    slices = Diagram(grammar.alphabet).slices(grammar)
    completed = None
    try:
        for length, word in enumerate(islice(ambiguous_by_length(slices), last + 1)):
            if word is not None:
                return _two_trees(grammar, word)
            settings.completed_bound(completed := length)
            if length >= bound and len(slices.diagram.edges) > _MOST_NODES_PAST_THE_BOUND:
                break
    except OutOfTime as stop:
        return cut_short(stop, completed, method="slices")
    if longest is not None and completed == longest:
        reason = "The language is finite, and each of its words has one tree."
        return Verdict(Status.PROVED, reason=reason, method="slices")
    if (unknown := out_of_reach([grammar], bound, method="slices")) is not None:
        return unknown
    words = slices.count_upto(bound)
    reason = f"No word of at most {bound} symbols has two trees."
    return Verdict(
        Status.BOUNDED,
        not words,
        reason=reason,
        method="slices",
        bound=bound,
        cases=as_cases(words),
    )


def _two_trees(grammar: Grammar, word: Word) -> Verdict:
    from relsub_verify.languages.parsing.chart import parse
    from relsub_verify.languages.parsing.trees import bracketed, tree_figure

    forest = parse(grammar, word)
    trees = [] if forest is None else list(islice(forest.derivations(), 2))
    shown = show(word, grammar.alphabet)
    if len(set(trees)) < 2:
        raise InternalError(f"The parser does not find two trees for {shown}.")
    captions = ("One tree", "Another tree")
    return Verdict(
        Status.REFUTED,
        reason=f"The word {shown} has more than one tree.",
        method="slices",
        witness={"word": list(word), "trees": [list(tree) for tree in trees]},
        details=tuple(bracketed(grammar, tree) for tree in trees),
        figures=tuple(tree_figure(grammar, t, c) for t, c in zip(trees, captions, strict=True)),
    )
