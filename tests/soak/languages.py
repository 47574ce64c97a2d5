"""Claims about the words of languages."""

import json

import relsub_verify as rv
from relsub_verify.languages.notation.printing import show_grammar
from tests.soak.allowed import ANY, NO_PROOF, exactly, universal
from tests.soak.drawing import BOUND, draw_grammar, draw_language, draw_word, varied

FAR_BOUND = 16


def membership(random):
    language, words = draw_language(random)
    word = random.choice([*sorted(words)[:3], draw_word(random, 0, BOUND)])
    return exactly(f'"{"".join(word)}" in {language}', word in words)


def counting(random):
    (language, words), length = draw_language(random), random.randint(0, BOUND)
    count, error = sum(len(word) == length for word in words), random.choice([0, 0, 1])
    return exactly(f"count_words({language}, {length}) == {count + error}", not error)


def comparison(random):
    (left, first), (right, second) = draw_language(random), draw_language(random)
    if random.random() < 0.5:
        return universal(f"equal({left}, {right})", first != second, first | second, exact=True)
    right, second = random.choice([(right, second), (f"{right} | {left}", first | second)])
    return universal(f"subset({left}, {right})", not first <= second, first, exact=True)


def induction(random):
    """The provers see few words, and are held to a search of far more."""
    text, grammar = draw_grammar(random)
    other = varied(grammar, random)
    name = random.choice(["equal", "subset"])
    far = getattr(rv, name)(grammar, other, bound=FAR_BOUND, engine="slices")
    check = (
        f"{name}({text}, grammar({json.dumps(show_grammar(other), ensure_ascii=False)}), bound=1)"
    )
    return check, ANY if far.witness is None else NO_PROOF


def word_family(random):
    language, words = draw_language(random)
    x, y, z = ("".join(draw_word(random, 1, 2)) for _ in "xyz")
    members = [tuple(x * n + y + z * n) for n in range(BOUND)]
    found = {word in words for word in members if len(word) <= BOUND}
    inside = random.random() < 0.5
    check = f'contains_{"all" if inside else "none"}({language}, "({x})^n {y} ({z})^n")'
    return check, {"refuted"} if (not inside) in found else {"proved", "refuted", "unknown"}
