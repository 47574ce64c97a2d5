import json

import pytest

from relsub_verify.replay.claims import replay_claim
from tests.running import replayed, run

LANGUAGES = [
    'grammar("S -> a S S b | B | λ; B -> b B a | B | a")',
    'grammar("S -> a S [0.5] | b [0.5]")',
    'regex("(ab|b)* a")',
    'words("ab", "", "bba")',
]
CALLS = [
    "reverse({})",
    'image({}, [("a", "cb"), ("b", "")])',
    'left_quotient(regex("a*b|c"), {})',
    'right_quotient({}, words("b", "ab", ""))',
    'right_quotient({}, words("c"))',
    'concat("a", {0}, ["b", "c"], {0})',
]
RELATIONS = [
    'count("aba", 1)',
    'modulo("a a", 3) & window(1, 0)',
    'modulo("ab", 1)',
    'merged(window(1, 1) & count("ab", 0), [("a", "aa")])',
    'merged(maps([("a", [1, 2, 0, 0]), ("b", [1, 3, 1, 0])]), [("ab", "abaaab")])',
]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("call", CALLS)
def test_operations_replay(call, language):
    assert replayed(f"count_words({call.format(language)}, 3) >= 0").verdict == "proved"


@pytest.mark.parametrize(("a", "b", "words"), [(1, -1, 20), (4, -2, 15), (3, 0, 1), (-5, 1, 6)])
def test_balanced_replays(a, b, words):
    assert replayed(f'count_words(balanced([("a", {a}), ("b", {b})]), 6)').value == str(words)


@pytest.mark.parametrize("relation", RELATIONS)
def test_relations_replay(relation):
    assert replayed(f'size({relation}, "ab") > 0').verdict == "proved"
    assert replayed(f'related({relation}, "abab", "abab")').verdict == "proved"
    assert replayed(f'substitutable(regex("ab|ba"), {relation})').verdict == "proved"


def test_a_counted_string_is_read_against_the_call_in_the_checker_too():
    assert replayed('size(count("to", 1) & length(2), "to t o")').value == "6"
    assert (
        replayed('related(merged(window(1, 0), [("to", "be")]), "to t", "be")').verdict == "proved"
    )


@pytest.mark.parametrize(
    ("check", "old", "new"),
    [
        ('"b" in image(regex("a"), [("a", "b")])', '"a", "b"', '"a", "bb"'),
        ('"" in balanced([("a", 2), ("b", -1)])', '"a", 2', '"a", 3'),
        (
            '"a" in right_quotient(grammar("S -> a S b | a"), words("b"))',
            "right_quotient",
            "concat",
        ),
        ('size(merged(length(6), [("aa", "")])) == 2', '"aa"', '"aaa"'),
        ('obeys(length(2), "x^2 = 1")', "x^2", "x^3"),
        ('not obeys(length(2), "x^3 = 1")', "x^3", "x^2"),
    ],
)
def test_evidence_for_another_call_is_refused(check, old, new):
    record = json.loads(run("ask", check, "--json").stdout)
    claim = json.loads(json.dumps(record["claims"][0]).replace(old, new))
    claim["check"] = check.replace(old, new)
    assert replay_claim(record["claims"][0], record["inputs"]).status == "replayed"
    assert replay_claim(claim, record["inputs"]).status == "failed"
