"""`unambiguous`: whether a grammar gives each word one tree."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from relsub_verify import limits, settings
from relsub_verify.errors import InternalError
from relsub_verify.languages.coverage.ambiguity import ambiguous_past, shortest_ambiguous
from relsub_verify.languages.coverage.sentences import METHOD, RuleSentences, rules_tried
from relsub_verify.languages.grammars.dependencies import longest_length
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.grammars.lr1 import is_deterministic
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.parsing.trees import bracketed, tree_figure
from relsub_verify.languages.questions.unambiguity_proof import prove_unambiguous
from relsub_verify.languages.slices.ambiguity import ambiguous_by_length
from relsub_verify.languages.slices.bounded_verdicts import as_cases, cut_short, out_of_reach
from relsub_verify.languages.slices.by_length import Diagram, Slices
from relsub_verify.languages.words import Word, show
from relsub_verify.verdict import OutOfTime, Status, Verdict

_SHORT = 12  # most ambiguity shows by this length, and at less cost than a proof that fails
_MOST_NODES_PAST_THE_BOUND = 200_000


def unambiguous(grammar: Grammar) -> Verdict:
    """No word has two parse trees. A witness within the bound is a shortest one."""
    bound = settings.current().bound
    exact = settings.current().engine == "auto"
    if exact and is_deterministic(grammar):
        reason = "One symbol of lookahead settles every step of a parse, so no word has two trees."
        return Verdict(Status.PROVED, reason=reason, method="LR(1) test")
    longest = longest_length(grammar) if exact else None
    last = longest if longest is not None and longest <= limits.BOUND.most else bound
    proof_after = min(last, _SHORT) if exact else None
    slices = Diagram(grammar.alphabet).slices(grammar)
    tried = [RuleSentences(grammar)] if exact else []
    completed = None
    try:
        for length, word in enumerate(islice(ambiguous_by_length(slices), last + 1)):
            if word is not None:
                return _two_trees(grammar, word)
            settings.completed_bound(completed := length)
            if length == proof_after and (proof := prove_unambiguous(grammar)) is not None:
                return proof
            if length >= bound and len(slices.diagram.edges) > _MOST_NODES_PAST_THE_BOUND:
                break
        if exact and completed != longest and (word := ambiguous_past(tried[0], bound)) is not None:
            return _past_the_bound(grammar, slices, word)
    except OutOfTime as stop:
        # Once every rule was met, what was cut short is a proof or a search of longer words.
        if completed != bound or any(sentences.longer_than(bound) for sentences in tried):
            return cut_short(stop, completed, method="slices")
    if longest is not None and completed == longest:
        reason = "The language is finite, and each of its words has one tree."
        return Verdict(Status.PROVED, reason=reason, method="slices")
    if (unknown := out_of_reach([grammar], bound, method="slices")) is not None:
        return unknown
    words = slices.count_upto(bound)
    reason = f"No word of at most {bound} symbols has two trees.{rules_tried(*tried)}"
    return Verdict(
        Status.BOUNDED,
        not words,
        reason=reason,
        method="slices",
        bound=bound,
        cases=as_cases(words),
    )


def _past_the_bound(grammar: Grammar, slices: Slices, word: Word) -> Verdict:
    if (shortest := shortest_ambiguous(slices)) is not None:
        return _two_trees(grammar, shortest)
    verdict = _two_trees(grammar, word)
    caveat = "A shorter word may have two trees too, beyond the bound."
    return replace(verdict, method=METHOD, details=(*verdict.details, caveat))


def _two_trees(grammar: Grammar, word: Word) -> Verdict:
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
