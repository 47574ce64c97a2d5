"""A bound on whole sentences must not hide a rule."""

from dataclasses import replace

import pytest

from relsub_verify import settings
from relsub_verify.comparison.decide import equal, subset
from relsub_verify.formats.files import file
from relsub_verify.languages.coverage.strays import RuleTrial
from relsub_verify.languages.notation.grammar_text import grammar
from tests.running import replayed

LONG = " ".join("p" * 14)
NESTED = f"S -> ( S ) | x | {LONG} T; T -> [ T ] | y"
UNPROVED = "S -> b S a A | S a | λ; A -> S b a | A A S | S S S", "S -> S a | b S a S | λ"


def without(whole, rule):
    return replace(whole, rules=tuple(other for other in whole.rules if other != rule))


def test_a_rule_past_the_bound_is_tried_unless_an_engine_is_named():
    claim = f'equal(grammar("{NESTED} | z"), grammar("{NESTED}"))'
    result = replayed(claim)
    assert (result.verdict, result.witness["word"]) == ("refuted", [*"p" * 14, "z"])
    with settings.using(engine="slices"):
        verdict = equal(grammar(f"{NESTED} | z"), grammar(NESTED))
    assert verdict.status == "bounded" and "rule" not in verdict.reason


def test_a_rule_whose_shortest_sentence_another_rule_covers():
    common = f"S -> ( S ) | x | {LONG} T; A -> a A b | c; B -> d B e | f; T -> c B | A f"
    verdict = subset(grammar(f"{common} | A B"), grammar(common))
    assert verdict.witness["word"] == [*"p" * 14, *"acbdfe"] and not verdict.details


def test_a_bounded_verdict_says_what_was_tried():
    doubling = "; ".join(f"D{n} -> D{n + 1} D{n + 1}" for n in range(40))
    left, right = (f"Z -> S | D0; {text}; {doubling}; D40 -> c" for text in UNPROVED)
    verdict = equal(*map(grammar, UNPROVED))
    assert verdict.status == "bounded"
    assert "length 12. The search was exhaustive that far, and each useful rule" in verdict.reason
    assert "except for 42 rules" in subset(grammar(left), grammar(right)).reason


# These leave the language as it is. A class name and an interface name have the same rules.
SAME_NAMES = {"class_name", "interface_name"}
JAVA_UNCHANGED = {
    "import_statement": SAME_NAMES,
    "type_specifier": SAME_NAMES,
    "expression": SAME_NAMES | {"string_expression"},
    # Each of these binary operators is listed under two kinds of expression.
    "string_expression": {"+", "+=", "expression string_expression expression"},
    "numeric_expression": {"+", "+=", "%", "%="},
    "logical_expression": {"%", "%="},
    # A dot or a comma between two expressions makes an expression.
    "float_literal": {"decimal_digits"},
    "arglist": {"arglist , expression"},
}


def spelt(whole, symbols):
    """With the parts of an extended rule named after that rule."""
    names = (s if isinstance(s, str) else whole.names[s].rstrip("_0123456789") for s in symbols)
    return " ".join(names)


@pytest.mark.parametrize("name", ["PascalGrammar1", "AntlrPascalGrammar", "SimpleJavaGrammar"])
def test_no_alternative_of_a_real_grammar_can_go_unnoticed(shared, name):
    whole = file(str(shared / "data" / "epfl" / f"{name}.gram"))
    unchanged = JAVA_UNCHANGED if "Java" in name else {}
    rules = RuleTrial(whole, whole, 12).sentences.grammar.rules
    needed = [
        r for r in rules if spelt(whole, r.body) not in unchanged.get(spelt(whole, r[:1]), ())
    ]
    assert len(needed) > 170
    for rule in needed:
        trial = RuleTrial(whole, without(whole, rule), 12)
        assert trial.try_suspects() is not None or trial.try_all() is not None, rule
