"""The paper's hypothesis grammar, rule for rule, and relations to try it with."""

from hypothesis import strategies as st

from relsub_verify.algebra.relations import count, length, modulo, trivial, window
from relsub_verify.languages.grammars.grammar import START, GrammarBuilder

relations = st.sampled_from(
    [
        trivial(),
        window(1, 0),
        window(1, 1),
        count("a", 1),
        modulo("b", 2),
        length(2),
        window(0, 1) & count("b", 0),
    ]
)


def literal_grammar(sample, relation):
    contexts = {}
    for word in sample:
        for i in range(len(word)):
            for j in range(i + 1, len(word) + 1):
                contexts.setdefault(word[i:j], set()).add((word[:i], word[j:]))
    builder = GrammarBuilder("S")

    def of(factor):
        return builder.nonterminal(factor, "".join(factor))

    for word in sample:
        builder.add(START, [of(word)] if word else [])
    for x in contexts:
        if len(x) == 1:
            builder.add(of(x), x)
        for cut in range(1, len(x)):
            builder.add(of(x), [of(x[:cut]), of(x[cut:])])
        for y in contexts:
            if contexts[x] & contexts[y] and relation.image(x) == relation.image(y):
                builder.add(of(x), [of(y)])
    return builder.build()
