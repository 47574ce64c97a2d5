"""Small questions about formulas, training problems and their trees, for use in claims."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from relsub_verify import limits, settings
from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation.printing import show_rule
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.parsing.forest import Forest
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import WordLike, as_word
from relsub_verify.training.problem import Problem
from relsub_verify.training.reductions.formula import Formula
from relsub_verify.verdict import Verdict, as_verdict

_METHOD = "definition"


def grammar_of(problem: Problem) -> Grammar:
    """The grammar of a training problem."""
    return problem.grammar


def corpus_of(problem: Problem) -> Sample:
    """The corpus of a training problem."""
    return problem.corpus


def sentences(corpus: Sample) -> list[list[str]]:
    """The entries of a corpus in order, with repeats, each as a list of symbols."""
    return [list(word) for word in corpus.entries]


def satisfies(assignment: Sequence[int], phi: Formula) -> Verdict:
    """These literals do not contradict each other, and each clause holds one of them."""
    true = set(assignment)
    faults = [f"It has both {v} and {-v}." for v in assignment if v > 0 and -v in true]
    faults += [f"The assignment leaves {list(c)} false." for c in phi.clauses if true.isdisjoint(c)]
    reason = faults[0] if faults else "The assignment makes every clause true."
    return as_verdict(not faults, reason=reason, method=_METHOD)


def assignments_read(problem: Problem, value_one: bool = True) -> list[list[int]]:
    """For each parse of a reduction's sentence, the literals that its assignment rules make true.

    By default only parses of value 1 count: those in which no nonterminal uses two rules.
    """
    literals = problem.literal_of_rule
    if literals is None:
        raise InputError("Only a problem made by reduction(...) has assignment rules.")
    forest = parse(problem.grammar, problem.corpus.entries[0])
    if forest is None:
        return []
    if not value_one:
        limits.FAMILY_SIZE.enforce(int(min(forest.count(), 2**63)), "The list of parses")
    found = []
    for rules in _unsplit_rules(forest) if value_one else forest.derivations():
        settings.checkpoint()
        true = {literals[number] for number in rules if number in literals}
        found.append(sorted(true, key=lambda literal: (abs(literal), literal)))
        limits.FAMILY_SIZE.enforce(len(found), "The list of parses")
    return found


def _unsplit_rules(forest: Forest) -> Iterator[Sequence[int]]:
    """The rules of each tree in which every nonterminal keeps to one rule, by backtracking."""
    branches: list[tuple[tuple[int, ...], dict[int, int]]] = [((forest.root,), {})]
    while branches:
        settings.checkpoint()
        pending, rule_of = branches.pop()
        if not pending:
            yield list(rule_of.values())
            continue
        symbol = forest.symbols[pending[0]]
        for rule, children in reversed(forest.edges[pending[0]]):
            if rule < 0 or rule_of.get(symbol) == rule:
                branches.append((children + pending[1:], rule_of))
            elif symbol not in rule_of:
                branches.append((children + pending[1:], rule_of | {symbol: rule}))


def smallest_tree(grammar: Grammar, word: WordLike) -> int | float:
    """The fewest rule uses in a parse of the word, or infinity if it has none."""
    forest = parse(grammar, as_word(word, grammar.alphabet))
    return math.inf if forest is None else forest.fewest_rules()


def has_empty_rule(grammar: Grammar) -> Verdict:
    """Some rule rewrites a nonterminal to the empty word."""
    return as_verdict(any(not body for _, body in grammar.rules))


def same_rules(first: Grammar, second: Grammar) -> Verdict:
    """Two grammars have the same start and rules, by name; order and weights aside."""

    def named(grammar: Grammar) -> dict[object, int]:
        return {
            tuple((grammar.names[s],) if isinstance(s, int) else s for s in (head, *body)): number
            for number, (head, body) in enumerate(grammar.rules)
        }

    faults = [] if first.names[0] == second.names[0] else ["The start symbols differ."]
    for one, other, which in ((first, second, "first"), (second, first, "second")):
        known = named(other)
        lone = next((number for key, number in named(one).items() if key not in known), None)
        if lone is not None:
            faults.append(f"Only the {which} has the rule {show_rule(one, lone)}.")
    reason = faults[0] if faults else f"Both have the same {len(first.rules):,} rules."
    return as_verdict(not faults, reason=reason, method=_METHOD)


def hidden_markov(grammar: Grammar) -> Verdict:
    """Each nonterminal is a state: it emits one terminal of its own, then moves on or stops."""
    emitted: dict[int, str] = {}
    for number, (head, body) in enumerate(grammar.rules):
        match body:
            case (str(letter),) | (str(letter), int()):
                if emitted.setdefault(head, letter) == letter:
                    continue
        reason = f"The rule {show_rule(grammar, number)} is not a state's one terminal and move."
        return as_verdict(False, reason=reason, method=_METHOD)
    return as_verdict(
        True,
        reason="Each nonterminal emits one terminal of its own, then moves on or stops.",
        method=_METHOD,
    )
