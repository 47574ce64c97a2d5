import pytest
from hypothesis import given

import relsub_verify as rv
from relsub_verify.languages.language import automaton_of
from relsub_verify.replay.calls import check_for
from relsub_verify.replay.kernel import values
from relsub_verify.replay.kernel.outcome import Meter, Recorded, Rejected
from tests.plain import grammars
from tests.running import record_of, write_theory

KINDS = ("viterbi", "conditional", "hmm", "universal")


def confirm_only(verdict, name, *arguments):
    def check(status):
        check_for(name)(
            Recorded(status, None, None, verdict.witness, None, Meter(10**7)), *arguments
        )

    check(verdict.status)
    with pytest.raises(Rejected):
        check((~verdict).status)


@given(grammars())
def test_questions_about_a_grammar_are_confirmed_one_way_only(grammar):
    theirs = values.decode(grammar.to_json())
    confirm_only(rv.finite(grammar), "finite", theirs)
    confirm_only(rv.self_embedding(grammar), "self_embedding", theirs)
    if (automaton := automaton_of(grammar)) is not None:
        regular = values.decode(automaton.to_json())
        confirm_only(rv.has_first_word(automaton), "has_first_word", regular)


def test_small_questions_are_replayed(tmp_path):
    claims = [
        'sample_size(words("a", "a", "bb")) == 2 and total_length(words("a", "a", "bb")) == 3',
        'rule_count(regex("a*b")) == 3 and has_empty_rule(regex("a"))',
        "satisfies([1, -2], formula([[1, 2]])) and not satisfies([1, -1], formula([[1]]))",
        'kl_substitutable(regex("a*b*"), 1, 1) and not kl_substitutable(regex("a*b*"), 0, 0)',
        "rule_count(grammar_of(P)) == 27 and len(sentences(corpus_of(P))) == 2",
        *(f'rule_count(grammar_of(reduction(F, kind="{kind}"))) > 9' for kind in KINDS),
        'rule_count(grammar_of(problem(regex("a*"), words("a")))) == 2',
    ]
    define = "P = 'reduction(formula([[1, -2, 3]]), copies=2)'"
    define += "\nF = 'formula([[1, 2, -3, 4], [-1], [2, -2]])'"
    for claim in record_of(write_theory(tmp_path, *claims, define=define))["claims"]:
        assert (claim["verdict"], claim["basis"]) == ("proved", "replayed"), claim["reason"]
