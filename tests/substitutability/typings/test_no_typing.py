import pytest

from relsub_verify import grammar, regex
from relsub_verify.errors import InputError
from relsub_verify.substitutability.typings.no_typing import no_typing

PREFIX_CODE = grammar("S -> a S S | b")
SHARED, SEPARATING = ("a^j", "b^(j+1)"), ("a^i", "b^(i+1)")


def test_the_papers_argument_is_found_unaided():
    verdict = no_typing(PREFIX_CODE)
    assert verdict.witness == no_typing(PREFIX_CODE, "b^i a^i", SHARED, SEPARATING).witness
    assert "  (4) a^i [b^j a^j] b^(i+1) is not in the language." in verdict.details


@pytest.mark.parametrize(
    "text",
    [
        "S -> S S | a S b | a b",
        "S -> a S S S | b",
        "S -> a S b | a S | λ",
        "S -> a S a | b S b | λ",
        "S -> A | B; A -> a A b | a b; B -> a B b b | a b b",
        "S -> A T | T B; T -> a T b | λ; A -> a A | a; B -> b B | b",
        "E -> E + T | T; T -> T * F | F; F -> ( E ) | x",
        "S -> if c then S | if c then S else S | x",
    ],
)
def test_other_arguments_are_found(text):
    assert no_typing(grammar(text)).status == "proved"


def test_an_argument_is_found_where_the_parikh_image_is_too_large():
    assert no_typing(PREFIX_CODE - regex("a{12}b{13}")).status == "proved"


@pytest.mark.parametrize(
    ("language", "relation"),
    [
        (regex("(ab | b)* a"), "syntactic"),
        (grammar("S -> a S b | c"), "trivial()"),
        (grammar("S -> a S b | a b"), 'count("a", 0) & count("b", 0)'),
    ],
)
def test_a_relation_that_works_refutes_it(language, relation):
    verdict = no_typing(language)
    assert verdict.status == "refuted"
    assert sorted(verdict.witness["relation"].split(" & ")) == relation.split(" & ")


@pytest.mark.parametrize("text", ["S -> a S a | b S b | c", "S -> a S b | b S a | S S | λ"])
def test_substitutable_languages_need_no_typing(text):
    assert no_typing(grammar(text)).witness == {"relation": "trivial()"}


@pytest.mark.parametrize(
    ("language", "factor", "shared", "separating", "step"),
    [
        (PREFIX_CODE, "b^i a^i", ("", ""), SEPARATING, 1),
        (PREFIX_CODE, "b^i a^i", SEPARATING, SEPARATING, 2),
        (PREFIX_CODE, "b^i a^i", SHARED, ("a^i", "b^i"), 3),
        (PREFIX_CODE, "a^i b^i", SHARED, SEPARATING, 4),
        (PREFIX_CODE - regex("a{5} b{5} a{5} b{6}"), "b^i a^i", SHARED, SEPARATING, 2),
    ],
)
def test_a_failing_argument_names_its_step(language, factor, shared, separating, step):
    verdict = no_typing(language, factor, shared, separating)
    assert verdict.status == "unknown"
    assert verdict.reason.startswith(f"Step {step} of the argument fails")


def test_the_argument_keeps_clear_of_an_empty_factor():
    verdict = no_typing(PREFIX_CODE, "b^(i-1) a^(i-1)", SHARED, ("a^(i-1)", "b^i"))
    assert verdict.details[0].endswith("for some 2 ≤ i < j.")


def test_malformed_arguments_are_refused():
    with pytest.raises(InputError, match="together"):
        no_typing(PREFIX_CODE, "a^i")
    with pytest.raises(InputError, match="uses j"):
        no_typing(PREFIX_CODE, "a^j", SHARED, SEPARATING)
