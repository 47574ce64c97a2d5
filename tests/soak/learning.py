"""Claims about the learner, held to the paper's literal rules."""

from types import SimpleNamespace

from tests.plain import words_of
from tests.plain_learning import literal_grammar
from tests.soak.allowed import exactly
from tests.soak.drawing import BOUND, draw_grammar, draw_relation, draw_word, listed


def hypothesis(sample, kind):
    return words_of(literal_grammar(sample, SimpleNamespace(image=kind)), BOUND)


def last_hypothesis(sample, kind):
    words = set()
    for read, word in enumerate(sample, 1):
        if word not in words:
            words = hypothesis(sample[:read], kind)
    return words


def has_words(random, language, words):
    """That the short words of the language are these, or else these but for one change."""
    changed = {draw_word(random, 0, BOUND)} if random.random() < 0.3 else set()
    check = f"equal(words_upto({language}, {BOUND}), {listed(sorted(words ^ changed))})"
    return exactly(check, not changed)


def learner(random):
    sample = [draw_word(random, 0, 4) for _ in range(random.randint(1, 4))]
    relation, kind = draw_relation(random)
    name, plainly = random.choice([("learn", hypothesis), ("learn_online", last_hypothesis)])
    return has_words(random, f"{name}({listed(sample)}, {relation})", plainly(sample, kind))


def typed_grammar(random):
    (text, grammar), (relation, _) = draw_grammar(random), draw_relation(random)
    typed = f"typed({text}, {relation})"
    check, allowed = has_words(random, typed, words_of(grammar, BOUND))
    return f"well_typed({typed}, {relation}) and {check}", allowed
