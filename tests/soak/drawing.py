"""Random inputs as a user writes them, each with its meaning worked out apart from the product."""

import json

from relsub_verify.languages.grammars.grammar import GrammarBuilder
from tests.plain import words_of

BOUND = 6


def listed(words):
    return f"words({', '.join(json.dumps(''.join(word)) for word in words)})"


def draw_word(random, least, most):
    return tuple(random.choices("ab", k=random.randint(least, most)))


def draw_grammar(random, names="SAB"):
    """A grammar as an expression, and as rules that never went through the product's reader."""
    names = names[: random.randint(1, len(names))]
    builder, lines = GrammarBuilder("S"), []
    for name in names:
        bodies = [
            random.choices("ab", k=random.randint(0, 2)) for _ in range(random.random() < 0.9)
        ]
        for _ in range(random.randint(1, 2)):
            bodies.append(random.choices("ab" + names, k=random.randint(1, 3)))
        bodies = dict.fromkeys(map(tuple, bodies))
        for body in bodies:
            symbols = [builder.nonterminal(s) if s in names else s for s in body]
            builder.add(builder.nonterminal(name), symbols)
        lines.append(f"{name} -> " + " | ".join(" ".join(body) or "λ" for body in bodies))
    return f'grammar("{"; ".join(lines)}")', builder.build()


def varied(grammar, random):
    """A grammar with the same words, or nearly: some rules are unfolded, and one may be altered."""
    rules = list(grammar.rules)
    for _ in range(random.randint(0, 2)):
        head, body = rule = random.choice(rules)
        places = [place for place, symbol in enumerate(body) if isinstance(symbol, int)]
        for at in random.sample(places, min(1, len(places))):
            inside = [lower for name, lower in rules if name == body[at]]
            rules.remove(rule)
            rules += [(head, body[:at] + lower + body[at + 1 :]) for lower in inside]
    if random.random() < 0.7:
        head, body = rules.pop(random.randrange(len(rules)))
        rules.append((head, tuple(random.sample(body, len(body)))[random.random() < 0.3 :]))
    builder = GrammarBuilder(grammar.names[0])
    for name in grammar.names:
        builder.nonterminal(name)
    for head, body in rules:
        builder.add(head, body)
    return builder.build(grammar.alphabet)


def draw_regex(random, depth=3):
    """A regex and its words up to the bound."""
    if depth == 0 or random.random() < 0.2:
        letter = random.choice("ab")
        return letter, {(letter,)}
    (left, first), (right, second) = draw_regex(random, depth - 1), draw_regex(random, depth - 1)
    match random.choice("|..*?"):
        case "|":
            return f"({left}|{right})", first | second
        case ".":
            return f"({left}{right})", {u + v for u in first for v in second if len(u + v) <= BOUND}
        case "?":
            return f"({left}?)", first | {()}
    words = {()}
    for _ in range(BOUND):
        words |= {u + v for u in words for v in first if len(u + v) <= BOUND}
    return f"({left}*)", words


def draw_language(random):
    match random.choice(["grammar", "grammar", "grammar", "regex", "words", "operation"]):
        case "grammar":
            text, grammar = draw_grammar(random)
            return text, words_of(grammar, BOUND)
        case "words":
            words = {draw_word(random, 0, 4) for _ in range(4)}
            return listed(sorted(words)), words
        case "regex":
            text, words = draw_regex(random)
            return f'regex("{text}")', words
    (left, first), (right, second) = draw_language(random), draw_regex(random)
    sign, operation = random.choice(
        [("|", set.union), ("&", set.intersection), ("-", set.difference)]
    )
    return f'({left} {sign} regex("{right}"))', operation(first, second)


def window_kind(k, l):
    return lambda w: w if len(w) < k + l else (w[:k], w[len(w) - l :])


def draw_relation(random):
    """A relation and a function that is equal exactly on related words."""
    k, l, m = random.randint(0, 2), random.randint(0, 2), random.randint(1, 3)
    if random.random() < 0.2:
        (left, first), (right, second) = draw_relation(random), draw_relation(random)
        return f"{left} & {right}", lambda w: (first(w), second(w))
    return random.choice(
        [
            ("trivial()", lambda w: 0),
            (f"window({k}, {l})", window_kind(k, l)),
            (f'count("a", {k})', lambda w: min(w.count("a"), k + 1)),
            (f'modulo("b", {m})', lambda w: w.count("b") % m),
            (f"length({m})", lambda w: len(w) % m),
        ]
    )
