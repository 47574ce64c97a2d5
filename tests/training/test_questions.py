"""Questions about training problems, against their plain definitions."""

import math
from fractions import Fraction
from itertools import islice, product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from relsub_verify.errors import InputError
from relsub_verify.languages.language import accepts
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.sample import Sample, words
from relsub_verify.training import questions
from relsub_verify.training.em.methods import viterbi_em
from relsub_verify.training.em.stationary import fixed_point, local_maximum, tied
from relsub_verify.training.likelihood.exact import likelihood
from relsub_verify.training.problem import Problem
from relsub_verify.training.reductions.constructions import reduction
from relsub_verify.training.reductions.formula import formula
from relsub_verify.training.weights import relative_frequencies, reweighted
from tests.hits import hit, least_hits
from tests.plain import all_words, grammars

literals = st.sampled_from([1, -1, 2, -2, 3, -3])


@given(st.lists(st.lists(literals, min_size=1, max_size=3), min_size=1, max_size=3))
def test_parses_of_value_one_give_exactly_the_satisfying_assignments(clauses):
    phi, variables = formula(clauses), sorted({abs(v) for clause in clauses for v in clause})
    everything = [list(signs) for signs in product(*((v, -v) for v in variables))]
    models = [a for a in everything if all(set(a) & set(clause) for clause in clauses)]
    assert [a for a in everything if questions.satisfies(a, phi)] == models
    read = questions.assignments_read(reduction(phi))
    assert sorted(read) == sorted(models)


def test_a_contradiction_satisfies_nothing():
    assert not questions.satisfies([1, -1], formula([[1], [-1]]))
    assert questions.assignments_read(reduction(formula([[1], [-1]])), False) == [[-1, 1]]
    with pytest.raises(InputError, match="reduction"):
        questions.assignments_read(Problem(grammar("S -> a"), words("a")))


@least_hits(derived=10)
@given(grammars(), st.sampled_from(all_words("ab", 3)))
def test_the_smallest_tree_is_the_shortest_derivation(g, word):
    size, forms = questions.smallest_tree(g, word), {(0,)}
    for steps in range(7):
        assert (word in forms) == (size == steps)
        if size == steps:
            hit("derived")
            return
        places = {f: [k for k, s in enumerate(f) if isinstance(s, int)] for f in forms}
        forms = {
            (*form[: at[0]], *g.rules[number].body, *form[at[0] + 1 :])
            for form, at in places.items()
            if at and len(form) - len(at) <= len(word)
            for number in g.rules_of[form[at[0]]]
        }


@given(grammars(rules=8), st.data())
def test_local_maxima_and_ties_agree_with_the_definitions(g, data):
    language = [word for word in all_words("ab", 3) if accepts(g, word)]
    assume(language)
    corpus = Sample(tuple(data.draw(st.lists(st.sampled_from(language), min_size=1, max_size=2))))
    forests = [parse(g, word) for word in corpus.entries]
    assume(all(forest.count() <= 12 for forest in forests))
    g = viterbi_em(Problem(g, corpus), iterations=data.draw(st.integers(0, 2))).value
    trees = [list(islice(forest.derivations(), 12)) for forest in forests]
    weights = [[math.prod(g.weights[k] for k in tree) for tree in own] for own in trees]
    assert bool(tied(Problem(g, corpus))) == any(own.count(max(own)) > 1 for own in weights)

    def nudged(choice):
        goal = relative_frequencies(g, [sum(choice, ()).count(k) for k in range(len(g.rules))])
        moved = [w + (to - w) * Fraction(1, 10**9) for w, to in zip(g.weights, goal, strict=True)]
        return likelihood(reweighted(g, moved), corpus).value

    here = likelihood(g, corpus).value
    assert bool(local_maximum(Problem(g, corpus))) == (max(map(nudged, product(*trees))) <= here)


def test_a_fixed_point_need_not_be_a_local_maximum():
    rules = grammar("S -> A A; A -> B | C; B -> a; C -> a")
    assert fixed_point(Problem(rules, words("aa")))
    assert not local_maximum(Problem(rules, words("aa")))
    assert not fixed_point(Problem(grammar("S -> a | b"), words("a")))
    with pytest.raises(InputError, match="no parse"):
        fixed_point(Problem(rules, words("a")))


def test_shapes_of_grammars():
    assert questions.same_rules(grammar("S -> A | b; A -> a"), grammar("S -> b | A; A -> a"))
    assert not questions.same_rules(grammar("S -> A; A -> a"), grammar("S -> 'A'; A -> a"))
    assert not questions.same_rules(grammar("S -> A; A -> a"), grammar("A -> a; S -> A", "A"))
    assert questions.hidden_markov(grammar("S -> a S | a T; T -> b"))
    assert not questions.hidden_markov(grammar("S -> a S | b"))
    assert not questions.hidden_markov(grammar("S -> S a | a"))
    assert questions.has_empty_rule(grammar("S -> a S | λ"))
    assert not questions.has_empty_rule(grammar("S -> a"))
