from hypothesis import given

import relsub_verify as rv
from relsub_verify.languages.language import automaton_of
from relsub_verify.replay.kernel import values
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed
from relsub_verify.replay.recompute import automata
from tests.plain import all_words, grammars, words_of


def meter():
    return Meter(10**7)


@given(grammars())
def test_the_checker_s_automata_follow_the_definition(grammar):
    try:
        automaton = automata.automaton_of(values.decode(grammar.to_json()), meter())
    except NotReplayed:
        assert rv.self_embedding(grammar)
        return
    accepted = {word for word in all_words("ab", 6) if automaton.accepts(word, meter())}
    assert accepted == words_of(grammar, 6)
    ours = automaton_of(grammar)
    assert len(automata.minimal(automaton, meter()).moves) == len(ours.moves)
    assert automata.grammar_of(values.decode(ours.to_json())).rules == ours.to_grammar().rules
