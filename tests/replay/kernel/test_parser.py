from hypothesis import given

import relsub_verify as rv
from relsub_verify.replay.kernel import parser, values
from relsub_verify.replay.kernel.outcome import Meter, Recorded
from relsub_verify.replay.recompute import counting
from tests.plain import all_words, grammars, words_of


def meter():
    return Meter(10**7)


@given(grammars())
def test_the_checker_s_parser_follows_the_definition(grammar):
    theirs, words = values.decode(grammar.to_json()), words_of(grammar, 4)
    for word in all_words("ab", 4):
        assert theirs.accepts(word, meter()) == (word in words)
        assert parser.count_trees(theirs.rules, word, meter()) == rv.parses(grammar, word)
    count = sum(len(word) == 4 for word in words)
    counting.check_count_words(Recorded(None, count, None, None, None, meter()), theirs, 4)
