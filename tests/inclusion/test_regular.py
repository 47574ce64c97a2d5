from random import Random

import relsub_verify as rv
from relsub_verify.inclusion.regular import unmasked
from relsub_verify.languages.language import automaton_of
from relsub_verify.replay.certificates import inclusion as checker
from tests.hits import hit, least_hits
from tests.plain import words_of
from tests.replay.checking import decoded, meter
from tests.running import record_of, run, write_theory
from tests.soak.drawing import draw_grammar

EVEN = 'grammar("S -> a S a | a S b | b S a | b S b | λ")'
LAYERED = 'grammar("S -> S S a | a b S | λ")'


@least_hits(regular=10)
def test_a_proved_automaton_has_the_words_of_its_grammar():
    random = Random(2)
    for _ in range(250):
        _, grammar = draw_grammar(random)
        if automaton_of(grammar) is None and (regular := unmasked(grammar)):
            hit("regular")
            assert words_of(regular.automaton.to_grammar(), 8) == words_of(grammar, 8)
            confirmed = checker.unmasked(regular.proof.to_json(), decoded(grammar), meter())
            assert confirmed.automaton.moves == regular.automaton.moves


def test_short_words_alone_prove_no_automaton():
    even = "E -> a E a | a E b | b E a | b E b | λ"
    assert unmasked(rv.grammar(f"S -> E | O; {even}; O -> a O b | {'a ' * 71}").plain) is None
    holed = rv.grammar(even) - rv.regex("a{70}")
    assert unmasked(holed.plain) is None


def test_every_exact_method_applies_and_replays(tmp_path):
    claims = [
        f"regular({EVEN}) and regular(L={LAYERED})",
        f"states({EVEN}) == 2 and states({LAYERED}) == 5",
        f"size(syntactic({EVEN})) == 2",
        f"substitutable({EVEN}, trivial())",
        f"substitutable({LAYERED}, syntactic({LAYERED}))",
        f"size(least_typing({EVEN})) == 1",
        f"not no_typing({LAYERED})",
        f'equal({LAYERED}, grammar("S -> S S S a | λ | a b S"))',
    ]
    results = record_of(write_theory(tmp_path, *claims), "--report", tmp_path)["claims"]
    assert [(c["verdict"], c["basis"]) for c in results] == [("proved", "replayed")] * len(claims)
    assert run("recheck", tmp_path / "results.json").exit_code == 0
    assert "by induction on word length" in (tmp_path / "report.md").read_text(encoding="utf-8")


def test_a_regular_outer_language_gives_a_stray_word_beyond_the_bound():
    late = rv.grammar(f"S -> a S b | a b | {'a ' * 21}")
    assert (
        len(rv.subset(late, rv.grammar("S -> a S a | a S b | b S a | b S b | λ")).witness["word"])
        == 21
    )
