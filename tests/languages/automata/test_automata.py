import random

from automata.fa.dfa import DFA
from hypothesis import given

from relsub_verify.languages.automata.minimise import automaton_of_words, minimise, over
from relsub_verify.languages.language import accepts
from tests.odd import automata, tables
from tests.plain import all_words, samples


def run(moves, state, word):
    for letter in word:
        state = moves[state]["ab".index(letter)]
    return state


@given(tables())
def test_minimise_has_one_state_for_each_residual(table):
    _, moves, accepting = table
    automaton, words = minimise(*table), all_words("ab", 6)
    reached = {run(moves, 0, word) for word in words}
    residuals = {tuple(run(moves, s, word) in accepting for word in words) for s in reached}
    assert len(automaton.moves) == len(residuals)
    inside = [word for word in words if run(moves, 0, word) in accepting]
    assert [word for word in words if automaton.accepts(word)] == inside
    assert automaton.shortest_word() == next(iter(inside), None)


def test_slowly_splitting_automata_agree_with_automata_lib():
    chooser = random.Random(0)
    for _ in range(40):
        size = chooser.randrange(20, 60)
        # Two copies of a cycle with few accepting states: many rounds, and much to merge.
        jumps = [chooser.choice([state, 0, state // 2]) for state in range(size)]
        moves = [
            [target + size * chooser.randrange(2) for target in ((s + 1) % size, jumps[s])]
            for s in [*range(size)] * 2
        ]
        accepting = {size - 1, 2 * size - 1, *chooser.sample(range(size), chooser.randrange(2))}
        ours = minimise("ab", moves, accepting)
        peer, again = (
            DFA(
                states=set(range(len(rows))),
                input_symbols={"a", "b"},
                transitions={s: dict(zip("ab", row, strict=True)) for s, row in enumerate(rows)},
                initial_state=0,
                final_states=set(final),
            )
            for rows, final in [(moves, accepting), (ours.moves, ours.accepting)]
        )
        assert peer == again
        assert len(ours.moves) == len(peer.minify().states)


def is_minimal(automaton):
    again = minimise(automaton.alphabet, automaton.moves, automaton.accepting)
    return again.to_json() == automaton.to_json()


@given(samples(size=6))
def test_automaton_of_words(words):
    automaton = automaton_of_words(words, "ab")
    assert {word for word in all_words("ab", 5) if automaton.accepts(word)} == set(words)
    assert is_minimal(automaton)


@given(automata())
def test_a_larger_alphabet_keeps_the_words(automaton):
    wider = over(automaton, "0c")
    assert wider.alphabet == tuple("0abc")
    assert all(accepts(wider, word) == automaton.accepts(word) for word in all_words("0ab", 4))
    assert is_minimal(wider)
