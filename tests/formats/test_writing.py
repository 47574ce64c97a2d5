from dataclasses import replace

import nltk
import pydot
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify.cli.main import relsub
from relsub_verify.errors import InputError
from relsub_verify.formats.files import as_text, file, read, write
from relsub_verify.languages.language import accepts
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.languages.sample import Sample, words
from relsub_verify.training.reductions.formula import formula
from tests.hits import hit, least_hits
from tests.odd import alphabets, automata, odd_grammars, rules_with_weights, symbols


def read_back(value, extension):
    """The value after writing and reading, or None if the format refused one of its symbols."""
    try:
        text = as_text(value, extension)
    except InputError as error:
        assert "no way to write" in error.message or "would not read back" in error.message
        assert (
            not all(symbol.isascii() and symbol.isalnum() for symbol in value.alphabet)
            or "eps" in value.alphabet
        )
        return None
    return read(text, extension=extension)


@least_hits(written=20)
@settings(max_examples=100)
@given(odd_grammars())
def test_grammars_read_back(original):
    assert rules_with_weights(read_back(original, ".grammar")) == rules_with_weights(original)
    if again := read_back(original, ".cfg"):
        hit("written")
        assert rules_with_weights(again) == rules_with_weights(original)


@least_hits(written=20)
@given(odd_grammars())
def test_nltk_reads_our_rules(original):
    if read_back(original, ".cfg") and max(original.weights or [0]) <= 1:
        hit("written")
        _, theirs = nltk.grammar.read_grammar(
            as_text(original, "nltk"), nltk.grammar.standard_nonterm_parser, bool(original.weights)
        )
        assert [[s if isinstance(s, str) else 0 for s in rule.rhs()] for rule in theirs] == [
            [s if isinstance(s, str) else 0 for s in rule.body] for rule in original.rules
        ]


def test_nltk_reads_names_with_raised_and_lowered_digits():
    named = replace(grammar("S -> a A; A -> b"), names=("S²", "S₁"))
    assert (
        len({rule.lhs() for rule in nltk.CFG.fromstring(as_text(named, "nltk")).productions()}) == 2
    )


def test_nltk_reads_rounded_weights_and_an_edit_outranks_the_exact_one():
    text = as_text(grammar("S -> a S [1/3] | λ [2/3]"), "nltk")
    assert nltk.PCFG.fromstring(text).productions()[0].prob() == pytest.approx(1 / 3)
    assert read(text.replace("[0.3", "[0.25] # was "), "nltk").weights[0] == 0.25
    assert nltk.CFG.fromstring(as_text(words(), "nltk")).start().symbol() == "S"


@least_hits(written=50)
@settings(max_examples=150)
@given(automata(alphabets=alphabets | st.just([]), size=4))
def test_automata_read_back(original):
    assert read_back(original, ".dot").to_json() == original.to_json()
    if again := read_back(original, ".att"):
        hit("written")
        assert again.to_json() == original.to_json()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_pydot_reads_our_graph():
    (graph,) = pydot.graph_from_dot_data(as_text(regex("""a ('"' | '\\' | ',')*"""), "dot"))
    assert [(e.get_source(), e.get_destination()) for e in graph.get_edges()] == [
        ("__start0", "q0"),
        ("q0", "q2"),
        ("q2", "q2"),
    ]


@least_hits(written=50)
@settings(max_examples=150)
@given(
    st.lists(
        st.lists(symbols | st.sampled_from("012"), max_size=3).map(tuple), min_size=1, max_size=4
    )
)
def test_corpora_read_back(entries):
    if again := read_back(Sample(tuple(entries)), ".txt"):
        hit("written")
        assert list(again.entries) == entries


@given(st.lists(st.lists(st.sampled_from([1, -1, 2, -2, 5]), max_size=3), max_size=4))
def test_formulas_read_back(clauses):
    assert read_back(formula(clauses), ".cnf") == formula(clauses)


@pytest.mark.parametrize(
    ("value", "name", "cause"),
    [
        (grammar("S -> a S b | λ"), "x.dot", "none is known"),
        (grammar("S -> a [1]"), "x.att", "lose this grammar's weights"),
        (regex("a*"), "x.txt", "list of words"),
        (regex("a*"), "x.cnf", "formula"),
        (regex("a*"), "x.jff", "cannot be written"),
        (regex("a*"), "x", "extension"),
        (3, "x.cfg", "Only a language"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(value, name, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        write(value, tmp_path / name)
    assert not any(tmp_path.iterdir())


def test_convert(tmp_path):
    first, second = str(tmp_path / "a.dot"), str(tmp_path / "b.out")

    def convert(*arguments):
        return CliRunner().invoke(relsub, ["convert", *arguments]).exit_code

    assert convert('regex("a b*")', first) == convert(first, second, "--to", "att") == 0
    assert convert("S -> c", first) == 2
    assert file(first).to_json() == file(second).to_json() == regex("ab*").to_json()
    assert convert("S -> c", first, "--force") == 0
    assert accepts(file(first), ("c",))
