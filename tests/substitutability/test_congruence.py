from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify.substitutability.congruence import congruent
from tests.plain import grammars, words_of
from tests.running import record_of, write_theory

DYCK = 'grammar("S -> a S b S | λ")'
CLAIMS = [
    (f'congruent({DYCK}, "ab", "aabbab")', "proved"),
    (f'congruent({DYCK}, "", "ab")', "proved"),
    (f'congruent({DYCK}, "ba", "ba")', "proved"),
    (f'congruent({DYCK}, "ab", "ba")', "refuted"),
    (f'congruent({DYCK}, "a", "c")', "refuted"),
    ('congruent(grammar("S -> a S S | b"), "a", "aab")', "proved"),
    ('congruent(grammar("S -> a S b | c"), "ba", "cc")', "proved"),
    ('congruent(grammar("S -> SS | aSbSb | bSaSb | bSbSa | λ"), "ab", "ba")', "proved"),
    ('congruent(grammar("S -> a S b | a b"), "ab", "aabb")', "proved"),
    ('congruent(regex("(ab)*"), "ab", "abab")', "proved"),
    ('congruent(regex("a*") - regex("a{40}"), "a", "aa")', "refuted"),
    ('congruent(words("the cat", "the dog"), "cat", "dog")', "proved"),
]


def test_congruences_are_settled_and_replayed(tmp_path):
    claims = record_of(write_theory(tmp_path, *(check for check, _ in CLAIMS)))["claims"]
    assert [(c["verdict"], c["basis"]) for c in claims] == [(v, "replayed") for _, v in CLAIMS]


def test_the_witness_names_the_word_that_fits():
    verdict = rv.congruent(rv.grammar("S -> a S b S | λ"), "ba", "ab")
    assert verdict.witness == {"x": ["a", "b"], "y": ["b", "a"], "separating": [[], []]}


@pytest.mark.parametrize(("bound", "status"), [(12, "bounded"), (2, "unknown")])
def test_a_named_engine_keeps_to_the_bound(bound, status):
    mirror = rv.grammar("S -> a S a | b S b | c")
    assert rv.congruent(mirror, "aca", "bcb", engine="slices", bound=bound).status == status


def test_verdicts_agree_with_the_contexts_in_short_words():
    tally, factors = Counter(), st.text("ab", max_size=3).map(tuple)

    @settings(max_examples=80)
    @given(grammars(), factors, factors)
    def agrees(grammar, x, y):
        words, verdict = words_of(grammar, 7), congruent(grammar, x, y)
        room = 7 - max(len(x), len(y))

        def contexts(factor):
            cuts = ((w, i, i + len(factor)) for w in words for i in range(len(w) + 1))
            return {
                (w[:i], w[j:]) for w, i, j in cuts if w[i:j] == factor and len(w) - j + i <= room
            }

        tally[verdict.status] += 1
        assert contexts(x) == contexts(y) or verdict.status == "refuted"
        assert verdict.status != "refuted" or _separates(grammar, verdict.witness)

    agrees()
    assert min(tally["proved"], tally["refuted"]) > 10


def _separates(grammar, witness):
    left, right = witness["separating"]
    inside, outside = (tuple(left + witness[name] + right) for name in "xy")
    words = words_of(grammar, max(len(inside), len(outside)))
    return inside in words and outside not in words
