import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify.algebra.relations import trivial
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.notation.regex import regex
from relsub_verify.replay.certificates.symmetries import require_working_by_symmetry
from relsub_verify.replay.kernel.outcome import Meter, Rejected
from relsub_verify.replay.kernel.values import decode
from relsub_verify.substitutability.regular.decide import decide_regular
from relsub_verify.substitutability.regular.symmetries import symmetries_of
from tests.hits import hit, least_hits
from tests.plain_algebra import is_substitutable, relations
from tests.running import record_of, write_theory


@st.composite
def covers(draw):
    """Copies of a small reversible automaton, whose moves also step from copy to copy."""
    size = draw(st.integers(1, 2))
    copies = draw(st.integers(16, 18)) // size
    dead = size * copies
    moves = [[dead, dead] for _ in range(dead + 1)]
    for column in range(2):
        for source, target in enumerate(draw(st.permutations(range(size)))):
            if (shift := draw(st.sampled_from([1, 0, None]))) is not None:
                for copy in range(copies):
                    moves[copy * size + source][column] = (copy + shift) % copies * size + target
    accepting = [draw(st.integers(0, dead - 1))]
    if draw(st.booleans()):  # a start that no move leads to
        moves = [[q + 1 for q in row] for row in [moves[0], *moves]]
        accepting = [accepting[0] + 1]
    return minimise(("a", "b"), moves, accepting)


def confirmed(symmetries, automaton, empty):
    try:
        require_working_by_symmetry(symmetries, decode(automaton.to_json()), empty, Meter(10**7))
    except Rejected:
        return False
    return True


@least_hits(claimed=4, unclaimed=4)
@settings(max_examples=150)
@given(covers(), st.just(trivial()) | relations(), st.booleans())
def test_one_state_of_each_orbit_gives_the_definition(automaton, relation, empty):
    truth = is_substitutable(automaton, relation, empty)
    verdict = decide_regular(automaton, relation, empty)
    assert bool(verdict) == truth
    if generators := symmetries_of(automaton).generators:
        is_claimed = verdict.certificate is not None
        assert is_claimed <= confirmed(generators, automaton, empty) <= truth
        hit("claimed" if is_claimed else "unclaimed")


def test_long_cycles_are_proved_and_replayed(tmp_path):
    cycles = ["(a{5000})*", "(a{5000})+", "((ab){2000})* a", "b* ((a b*){3000})*"]
    theory = write_theory(tmp_path, *(f'substitutable(regex("{c}"), trivial())' for c in cycles))
    results = record_of(theory)["claims"]
    assert [(c["verdict"], c["basis"]) for c in results] == [("proved", "replayed")] * len(cycles)


@pytest.mark.parametrize(
    ("text", "symmetry"),
    [("(aaa)* (λ | a)", [1, 2, 0]), ("(b* a b* a)* | b*", [0, 0]), ("(aa | b)*", [1, 0, 2])],
)
def test_false_symmetries_are_refused(text, symmetry):
    assert not confirmed([symmetry], regex(text), False)
