"""Random automata and relations, and substitutability of a regular language by its definition."""

from functools import reduce
from itertools import combinations
from operator import and_

from hypothesis import strategies as st

from relsub_verify.algebra.relations import count, length, modulo, table, trivial, window
from relsub_verify.algebra.syntactic import syntactic
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.language import automaton_of
from relsub_verify.languages.sample import Sample
from tests.plain import samples

FLIP_FLOP = [[0, 1, 2], [1, 1, 2], [2, 1, 2]]


@st.composite
def _drawn_automata(draw, alphabet, most):
    states = draw(st.integers(1, most))
    # The extra state is dead. Languages with many moves to it often have a window.
    target = st.integers(0, states - 1)
    if draw(st.booleans()):
        target |= st.just(states)
    moves = [[draw(target) for _ in alphabet] for _ in range(states)]
    accepting = draw(st.sets(st.integers(0, states - 1), min_size=1))
    return minimise(tuple(alphabet), [*moves, [states] * len(alphabet)], accepting)


def automata(alphabet="ab", most=4):
    finite = samples(alphabet).map(lambda entries: automaton_of(Sample(tuple(entries))))
    return _drawn_automata(alphabet, most) | finite


def relations():
    small, letter = st.integers(0, 2), st.sampled_from("ab")
    simple = st.one_of(
        st.just(trivial()),
        st.builds(window, small, small),
        st.builds(count, letter, small),
        st.builds(modulo, letter, st.integers(1, 3)),
        st.builds(length, st.integers(1, 3)),
        st.builds(lambda a, b: table(FLIP_FLOP, [("a", a), ("b", b)]), small, small),
        automata(most=2).map(syntactic),
    )
    return st.lists(simple, min_size=1, max_size=2).map(lambda parts: reduce(and_, parts))


def least_words(image, alphabet, empty=True):
    """The least word with each image, under a congruence."""
    found = {image(()): ()} if empty else {}
    queue = [()]
    for word in queue:
        for longer in ((*word, letter) for letter in alphabet):
            if image(longer) not in found:
                found[image(longer)] = longer
                queue.append(longer)
    return found


def is_substitutable(automaton, relation, empty=False):
    states = range(len(automaton.moves))

    def run(state, word):
        for letter in word:
            state = automaton.moves[state][automaton.alphabet.index(letter)]
        return state

    def state_map(word):
        return tuple(run(state, word) for state in states)

    suffixes = list(least_words(state_map, automaton.alphabet))
    accepted = [{v for v in suffixes if v[state] in automaton.accepting} for state in states]
    classes = {}
    pairs = least_words(lambda w: (relation.image(w), state_map(w)), automaton.alphabet, empty)
    for image, targets in pairs:
        contexts = {(state, v) for state in states for v in accepted[targets[state]]}
        classes.setdefault(image, []).append(contexts)
    return not any(x & y and x != y for c in classes.values() for x, y in combinations(c, 2))
