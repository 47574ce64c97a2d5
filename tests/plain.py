"""Plain definitions and random inputs that the fast methods are tested against."""

from itertools import product

from hypothesis import strategies as st

from relsub_verify.languages.grammars.grammar import GrammarBuilder


def all_words(alphabet, bound):
    return [word for n in range(bound + 1) for word in product(alphabet, repeat=n)]


def words_of(grammar, bound):
    """The least fixed point of the rules, cut at `bound` symbols."""
    found = [set() for _ in grammar.names]
    size = -1
    while size != sum(map(len, found)):
        size = sum(map(len, found))
        for head, body in grammar.rules:
            words = {()}
            for symbol in body:
                ends = {(symbol,)} if isinstance(symbol, str) else found[symbol]
                words = {u + v for u in words for v in ends if len(u) + len(v) <= bound}
            found[head] |= words
    return found[0]


@st.composite
def grammars(draw, alphabet="ab", nonterminals=3, rules=6, width=3):
    """Small grammars, with empty rules, cycles and useless symbols among them."""
    count = draw(st.integers(1, nonterminals))
    builder = GrammarBuilder("S")
    for name in "ABCDEFG"[: count - 1]:
        builder.nonterminal(name)
    letters = st.sampled_from(list(alphabet))
    bodies = st.lists(letters | st.integers(0, count - 1), max_size=width)
    for head in range(count):
        if draw(st.integers(0, 5)) < 5:  # most nonterminals get a way to finish
            builder.add(head, draw(st.lists(letters, max_size=2)))
    for _ in range(draw(st.integers(1, rules))):
        builder.add(draw(st.integers(0, count - 1)), draw(bodies))
    return builder.build(alphabet)


def samples(alphabet="ab", size=4, length=4):
    word = st.lists(st.sampled_from(list(alphabet)), max_size=length).map(tuple)
    return st.lists(word, min_size=1, max_size=size)
