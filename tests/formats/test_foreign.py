from fractions import Fraction

import nltk
import pytest
from automata.fa.dfa import DFA
from automata.fa.nfa import NFA
from pyformlang.cfg import CFG
from pyformlang.finite_automaton import DeterministicFiniteAutomaton
from pyformlang.fst import FST
from pyformlang.pda import PDA
from pyformlang.regular_expression import Regex

from relsub_verify.errors import InputError
from relsub_verify.formats.files import file
from relsub_verify.formats.foreign import from_foreign
from relsub_verify.languages.language import automaton_of
from relsub_verify.languages.notation.regex import regex


@pytest.mark.parametrize(
    "value",
    [
        nltk.CFG.fromstring("S -> a 'b'\na -> 'a' a | "),
        CFG.from_text("S -> A b\nA -> a A | epsilon"),
        Regex("a* b"),
        Regex("a* b").to_epsilon_nfa(),
        Regex("a* b").to_epsilon_nfa().minimize(),
        NFA.from_regex("a*b"),
        DFA.from_nfa(NFA.from_regex("a*b")),
    ],
    ids=lambda value: type(value).__name__,
)
def test_other_libraries_objects(value):
    assert automaton_of(from_foreign(value)).to_json() == regex("a*b").to_json()


def test_pyformlangs_drawing(tmp_path):
    Regex("a* b").to_epsilon_nfa().write_as_dot(path := str(tmp_path / "drawn.dot"))
    assert file(path).to_json() == regex("a*b").to_json()


def test_probabilities_are_read_as_they_were_typed():
    weighted = from_foreign(nltk.PCFG.fromstring("S -> 'a' [0.1] | 'b' [0.9]"))
    assert weighted.weights == (Fraction(1, 10), Fraction(9, 10))


def test_letters_stay_distinct():
    automaton = DeterministicFiniteAutomaton()
    automaton.add_transitions([(0, 1, 0), (0, "1", 1)])
    with pytest.raises(InputError, match="spelled alike"):
        from_foreign(automaton)


@pytest.mark.parametrize(
    ("value", "name"),
    [
        (nltk.grammar.FeatureGrammar.fromstring("S[N=1] -> 'a'"), "feature grammar"),
        (PDA(), "pushdown automaton"),
        (FST(), "transducer"),
    ],
)
def test_other_machines_are_refused_by_name(value, name):
    with pytest.raises(InputError, match=name):
        from_foreign(value)


def test_anything_else_is_left_alone():
    assert from_foreign("S -> a") is None
