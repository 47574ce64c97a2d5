from random import Random

from relsub_verify.languages.grammars.dependencies import is_self_embedding
from relsub_verify.languages.transforms import image
from relsub_verify.replay.recompute.automata import automaton_of
from tests.plain import words_of
from tests.replay.checking import decoded, meter
from tests.running import replayed
from tests.soak.drawing import draw_grammar


def test_a_grammar_over_one_letter_has_an_automaton_with_its_words():
    random, embedding = Random(0), 0
    for _ in range(150):
        _, drawn = draw_grammar(random, "SA")
        grammar = image(drawn, [(letter, "a" * random.randint(1, 3)) for letter in "abc"])
        automaton, embedding = (
            automaton_of(decoded(grammar), meter()),
            embedding + is_self_embedding(grammar),
        )
        words = {("a",) * n for n in range(25) if automaton.accepts(("a",) * n, meter())}
        assert words == words_of(grammar, 24)
    assert embedding >= 30


def test_claims_that_rest_on_such_an_automaton_replay():
    odd = 'grammar("S -> a S S | a")'
    assert replayed(f'regular({odd}) and equal({odd}, regex("a(aa)*"))').verdict == "proved"
