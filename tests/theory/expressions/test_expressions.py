import ast
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relsub_verify.errors import InputError, LimitError
from relsub_verify.theory.expressions.evaluator import value_of
from relsub_verify.verdict import Undecided, Verdict, as_verdict
from tests.hits import hit, least_hits

EQUAL = 'grammar("S -> a S b | b a S | b S a | S S | λ")'
ATOMS = {
    "proved": "1 == 1",
    "refuted": "1 == 2",
    "bounded": "all(k == k for k in upto(1))",
    "unknown": "all(k == k for k in [])",
}
ORDER = ["refuted", "unknown", "bounded", "proved"]
NOT = {"proved": "refuted", "refuted": "proved", "bounded": "unknown", "unknown": "unknown"}


def verdict(text):
    return as_verdict(value_of(text)).status


@pytest.mark.parametrize(("p", "q"), list(product(ATOMS, ATOMS)))
def test_connectives_follow_the_verdict_rules(p, q):
    def strongest(*verdicts):
        return max(verdicts, key=ORDER.index)

    left, right = ATOMS[p], ATOMS[q]
    assert verdict(f"not {left}") == NOT[p]
    assert verdict(f"{left} and {right}") == min(p, q, key=ORDER.index)
    assert verdict(f"{left} or {right}") == strongest(p, q)
    assert verdict(f"implies({left}, {right})") == strongest(NOT[p], q)
    both_ways = min(strongest(NOT[p], q), strongest(NOT[q], p), key=ORDER.index)
    assert verdict(f"iff({left}, {right})") == both_ways


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("all(k < 9 for k in range(5))", "proved"),
        ("all(k < 9 for k in upto(5))", "bounded"),
        ("all(k < 5 for k in upto(5))", "refuted"),
        ("any(k == 5 for k in upto(5))", "proved"),
        ("any(k == 6 for k in upto(5))", "unknown"),
        ("any(k == 6 for k in range(5))", "refuted"),
        ("any(k == 6 for k in [])", "unknown"),
        ("all(k == 6 for k in range(5) if k > 7)", "unknown"),
        ("all(j < k for k in range(4) for j in range(k))", "proved"),
        ("all(j <= k for k in range(4) for j in upto(k))", "bounded"),
        ("all(any(j > k for j in upto(4)) for k in range(4))", "proved"),
        ("all(a < b for a, b in [(1, 2), (3, 4)])", "proved"),
        (f"all(k == 9 for k in [1] if {ATOMS['bounded']})", "unknown"),
        (f"any(k == 1 for k in [1] if {ATOMS['bounded']})", "bounded"),
        ('all(w + w in regex("(aa)*") for w in words("a", "aaa", ""))', "proved"),
        ('any(len(w) == 3 for w in words_upto(regex("(aa)*"), 6))', "refuted"),
        ("not all(k < 9 for k in upto(5))", "unknown"),
        ("0.1 + 0.2 == 3/10 and 1/3 != 0.3333333333333333", "proved"),
        ("1 < 2 <= 2 < infinity and 2 ** -2 == 1/4 and 7 // 2 == 3 and -7 % 3 == 2", "proved"),
        ("1/16 + 1/10**30 == 1/16", "refuted"),
        ("[(0, 1)] == [[0, 1]] and (1, 2) in [(1, 2)] and 3 not in range(3)", "proved"),
        ('"a" * 2 + "b" * 2 in regex("aabb") and len([1, 2]) == max(1, 2)', "proved"),
        ('"ab" in (regex("a*b") & regex("ab*")) - words("b") | words("c")', "proved"),
    ],
)
def test_verdicts(text, expected):
    assert verdict(text) == expected


def test_a_refutation_names_its_instance():
    result = value_of("all(k + j < 6 for k in upto(5) for j in upto(5))")
    assert result.instance == {"k": "1", "j": "5"}


def test_a_premise_that_never_holds_is_vacuous():
    assert value_of("all(implies(k > 9, k == 0) for k in upto(3))").vacuous
    assert not value_of("all(implies(k > 2, k == 3) for k in upto(3))").vacuous


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("__import__('os').system('true')", "not part of the theory language"),
        ("open('x')", "Unknown function 'open'"),
        ("words('a').entries", "not part of the theory language"),
        ("(lambda: 1)()", "not part of the theory language"),
        ("[k for k in upto(2)]", "without square brackets"),
        ("f'{1}'", "not part of the theory language"),
        ("words(*['a'])", "not part of the theory language"),
        ("2 ^ 3", r"power as \*\*"),
        ("substituable(1, 2)", "Did you mean 'substitutable'"),
        ("trivial", "is a function"),
        ("substitutable(trivial(), trivial())", "needs language to be a language.*a relation"),
        ("substitutable('a+', trivial())", "but it is the string"),
        ("no_typing(words(), shared=('a',))", "but it is a tuple of length 1"),
        ("window(1)", "missing a required argument"),
        ("window(1/2, 1)", "whole number"),
        ("window(True, 1)", "whole number"),
        ("substitutable(words('a'), trivial(), emty=True)", "Did you mean 'empty'"),
        ("words('a') == words('a')", r"equal\(L, M\)"),
        ("words('a') & trivial()", "& does not apply"),
        ("not 3", "where a statement"),
        ("all(k for k in 3)", "needs a list"),
        ("all([1 == 1])", "must have the form"),
        ("all(1 == 1 for w in regex('a*'))", "Use words_upto"),
        ("window(1, 1, timeout=-1)", "positive number of seconds"),
        ("window(1, 1, timeout=10 ** 400)", "needs timeout to be a number"),
        ("file('~no-such-user/x')", "Cannot read"),
        (r"file('a\0')", "cannot be a file's name"),
        ("1/0", "Division by zero"),
        ("2 ** (1/2)", "whole number"),
        ("(1 == 1", "never closed"),
        ("'a' in 'abc'", "needs a language or a list"),
    ],
)
def test_mistakes_get_a_message(text, message):
    with pytest.raises(InputError, match=message):
        value_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "9 ** 9 ** 9",
        "(10 ** 9999) ** 9999",
        "1e999999999",
        "'a' * 10 ** 12",
        "[[0] * 10 ** 5] * 10 ** 5",
        "(" * 5000 + "1" + ")" * 5000,
        "+".join("1" * 100_000),
        "not " * 3000 + "True",
        "upto(10 ** 12)",
        "range(10 ** 30)",
        "formulas(5)",
        "automata(9, 'abc')",
        "grammars(5, 'ab', 9)",
        "window(10 ** 9, 1)",
        "regex('((a{1000}){1000}){1000}')",
    ],
    ids=lambda text: text[:30],
)
def test_input_past_a_limit_is_refused(text):
    with pytest.raises(LimitError, match="past the limit on"):
        value_of(text)


numbers = st.recursive(
    st.integers(0, 9).map(str),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+-*/%"), inner),
)


@least_hits(defined=20)
@given(numbers)
def test_arithmetic_is_that_of_fractions(text):
    def plainly(node):
        if isinstance(node, ast.Constant):
            return Fraction(node.value)
        name = {"Mult": "mul", "Div": "truediv"}.get(kind := type(node.op).__name__, kind.lower())
        return getattr(plainly(node.left), f"__{name}__")(plainly(node.right))

    try:
        expected = plainly(ast.parse(text, mode="eval").body)
    except ZeroDivisionError:
        with pytest.raises(InputError):
            value_of(text)
    else:
        hit("defined")
        assert value_of(text) == expected


pieces = st.sampled_from(
    [
        *[
            "0",
            "1",
            "2",
            "-1",
            "1/2",
            "'a'",
            "''",
            "None",
            "True",
            "infinity",
            "[]",
            "[1]",
            "(0, 1)",
        ],
        *["trivial()", "words('a')", "regex('a*')", EQUAL, "upto(1)", "range(2)", "formula([[1]])"],
    ]
)
calls = st.sampled_from(
    [
        "size",
        "related",
        "window",
        "count",
        "table",
        "concat",
        "star",
        "equal",
        "states",
        "words",
        "upto",
        "range",
        "len",
        "min",
        "iff",
        "count_words",
        "parses",
        "member",
        "satisfiable",
        "problem",
        "reduction",
        "optimum",
        "learn",
        "typed",
        "formula",
    ]
)
operators = st.sampled_from(["+", "-", "*", "/", "**", "%", "|", "&", "==", "<", "in", "and", "or"])
expressions = st.recursive(
    pieces,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, operators, inner),
        st.builds("{}({})".format, calls, st.lists(inner, max_size=3).map(", ".join)),
        st.builds("all({} for k in {})".format, inner, inner),
        st.builds("[{}]".format, inner),
    ),
    max_leaves=5,
)


@given(st.lists(expressions | st.text(max_size=12), min_size=10, max_size=10))
def test_any_text_gives_a_value_or_a_message(texts):
    for text in texts:
        try:
            value = value_of(text)
        except (InputError, Undecided) as refusal:
            assert str(refusal).strip()
        else:
            assert not isinstance(value, Verdict) or value.status in ORDER
