from itertools import combinations, product

import pytest

import relsub_verify as rv
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.grammars.dependencies import trimmed


@pytest.mark.parametrize(("states", "alphabet"), [(4, "a"), (3, "ab"), (2, "abc")])
def test_automata_gives_each_small_language_once(states, alphabet):
    def identity(automaton):
        return automaton.moves, automaton.accepting

    rows = list(product(range(states), repeat=len(alphabet)))
    subsets = [frozenset(s) for n in range(states + 1) for s in combinations(range(states), n)]
    every = {
        identity(minimise(tuple(alphabet), moves, accepting))
        for moves in product(rows, repeat=states)
        for accepting in subsets
    }
    listed = [identity(automaton) for automaton in rv.automata(states, alphabet)]
    assert (len(listed), set(listed)) == (len(every), every)


def test_formulas_gives_each_set_of_clauses_once():
    assert len({frozenset(formula.clauses) for formula in rv.formulas(3)}) == 255
    assert list(rv.formulas(2)) == []


def test_grammars_gives_each_trim_grammar_once():
    listed = [frozenset(grammar.rules) for grammar in rv.grammars(1, "a", 2)]
    # Of seven bodies, three can end a derivation, and a grammar needs one of those.
    assert len(set(listed)) == len(listed) == 3 + 3 + 3 * 4


@pytest.mark.parametrize("name", ["formulas", "grammars", "samples", "relations"])
def test_random_families_follow_their_seed(name):
    def drawn(**seed):
        return [repr(instance) for instance in getattr(rv, f"random_{name}")(20, **seed)]

    assert drawn() == drawn(seed=0) != drawn(seed=1)
    assert len(set(drawn())) > 10


def test_random_instances_have_the_promised_shape():
    assert all(g.rules and len(trimmed(g).rules) == len(g.rules) for g in rv.random_grammars(50))
    language = rv.regex("(ab)+")
    assert all(rv.subset(sample, language) for sample in rv.random_samples(9, language=language))
