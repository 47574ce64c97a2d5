"""Random word families and linear grammars."""

from hypothesis import strategies as st

from relsub_verify.languages.grammars.grammar import GrammarBuilder

_blocks = st.builds(
    "{}{}".format,
    st.sampled_from(["a", "b", "(ab)", "(ba)", "(aab)"]),
    st.sampled_from(["", "^i", "^j", "^(i+1)", "^(2*i)", "^(i+j)", "^2"]),
)
patterns = st.lists(_blocks, min_size=1, max_size=4).map(" ".join)

conditions = st.sampled_from(
    [
        *["", "i >= 1", "i < j", "i != j", "i == 2*j", "1 <= j <= i", "i > 2 or j > 3"],
        *["i % 2 == 1", "(i - j) % 3 != 0", "3*i >= 2*j + 1", "not i/2 > j", "i + j < 4"],
    ]
)


@st.composite
def linear_grammars(draw):
    """Each nonterminal has one loop at most, so the language lies within some w1*…wk*."""
    short = st.lists(st.sampled_from("abc"), max_size=2)
    builder = GrammarBuilder("S")
    count = draw(st.integers(1, 2))
    for head in range(count):
        side = short if count == 1 else st.lists(st.sampled_from("abc"), max_size=1)
        builder.add(head, [*draw(side), head, *draw(side)])
        if head + 1 < count:
            builder.add(head, [*draw(short), builder.nonterminal("A"), *draw(short)])
        for _ in range(draw(st.integers(int(head + 1 == count), 2))):
            builder.add(head, draw(short))
    return builder.build("abc")
