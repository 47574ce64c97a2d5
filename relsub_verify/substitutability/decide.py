"""`substitutable`: a proof or a decision where one is found, and otherwise a bounded check."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from relsub_verify import settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.errors import LimitError
from relsub_verify.inclusion.regular import proved_automaton
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.coverage.sentences import RuleSentences
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language, automaton_of
from relsub_verify.languages.slices.bounded_verdicts import cut_short
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.substitutability.bounded.search import check_bounded
from relsub_verify.substitutability.by_rules import try_each_rule
from relsub_verify.substitutability.witness import window_sides
from relsub_verify.verdict import OutOfTime, Status, Verdict

# A search this deep costs about as much as that proof, so a much deeper one waits for the proof.
_BEFORE_REWRITING = 12
_BEFORE_DECIDING = 100
_FEW_WORDS = 1_000
_WIDE = 8  # under a window of this many symbols, a short counterexample is costly to seek


def substitutable(language: Language, relation: Relation, empty: bool = False) -> Verdict:
    """Related factors that share one context share all. `empty` admits the empty factor."""
    if settings.current().engine != "auto":
        return check_bounded(language, relation, empty)
    if (automaton := automaton_of(language)) is not None:
        return _regular(automaton, relation, empty)
    bound = settings.current().bound
    stages = [
        (min(bound, _BEFORE_REWRITING), _among_few_words),
        (min(bound, _BEFORE_REWRITING), _by_rewriting),
        (_BEFORE_DECIDING if bound > 2 * _BEFORE_DECIDING else bound, _by_deciding),
    ]
    if sum(window_sides(relation)) < _WIDE:
        stages.append((stages[-1][0], _by_pumping))
    else:
        stages.insert(0, (stages[0][0], _by_pumping))
    searched, sentences = None, RuleSentences(language.to_grammar())
    for depth, method in stages:
        if depth != searched:
            with settings.using(bound=(searched := depth)):
                bounded = check_bounded(language, relation, empty)
        if bounded.status is Status.REFUTED:
            return replace(bounded, bound=bound)
        try:
            settings.checkpoint()
            if (exact := method(language.to_grammar(), relation, empty)) is not None:
                return exact
        except OutOfTime as stop:
            if bounded.status is Status.UNKNOWN or (
                depth == bound and not sentences.longer_than(bound)
            ):
                return bounded
            return cut_short(stop, depth, method=bounded.method, convention=bounded.convention)
    if searched != bound:
        bounded = check_bounded(language, relation, empty)
    return try_each_rule(bounded, language, sentences, relation, empty)


def _among_few_words(grammar: Grammar, relation: Relation, empty: bool) -> Verdict | None:
    """A refutation somewhat past the bound. In a sparse language a prover costs far more."""
    slices = Diagram(grammar.alphabet).slices(grammar)
    lengths = takewhile(lambda n: slices.count_upto(n) <= _FEW_WORDS, range(_BEFORE_DECIDING + 1))
    if (depth := max(lengths)) <= settings.current().bound:
        return None
    with settings.using(bound=depth, on_bound=None):
        deeper = check_bounded(grammar, relation, empty)
    return replace(deeper, bound=None) if deeper.status is Status.REFUTED else None


def _by_rewriting(grammar: Grammar, relation: Relation, empty: bool) -> Verdict | None:
    from relsub_verify.substitutability.rewriting.prover import prove_by_rewriting

    return prove_by_rewriting(grammar, relation, empty)


def _by_pumping(grammar: Grammar, relation: Relation, empty: bool) -> Verdict | None:
    if max(window_sides(relation)) < 2:
        return None
    from relsub_verify.substitutability.pumping.wide_windows import refute_by_pumping

    return refute_by_pumping(grammar, relation, empty)


def _by_deciding(grammar: Grammar, relation: Relation, empty: bool) -> Verdict | None:
    """Unlike rewriting, this also refutes beyond the bound."""
    if (automaton := proved_automaton(grammar)) is not None:
        return _regular(automaton, relation, empty)
    from relsub_verify.substitutability.presburger.decide import decide_exactly

    return decide_exactly(grammar, relation, empty)


def _regular(automaton: Automaton, relation: Relation, empty: bool) -> Verdict:
    from relsub_verify.substitutability.regular.decide import decide_regular

    try:
        return decide_regular(automaton, relation, empty)
    except LimitError as refusal:
        obstacle = refusal.message  # the search's memory is freed on leaving this block
    bounded = check_bounded(automaton, relation, empty)
    if bounded.status is Status.REFUTED:
        return bounded
    return replace(bounded, reason=f"{obstacle} {bounded.reason}")
