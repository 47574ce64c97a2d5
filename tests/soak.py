"""A long differential run: random claims, as users write them, against the plain definitions.

Run it with `make soak`, or `python -m tests.soak CLAIMS SEED`. It exits with 1 on a disagreement.
"""

import json
import sys
import tempfile
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path
from random import Random

import relsub_verify as rv
from relsub_verify.languages.grammars.grammar import GrammarBuilder
from relsub_verify.languages.notation.printing import show_grammar
from tests.plain import words_of
from tests.running import theory_text

BOUND = 6
FAR_BOUND = 16
BATCH = 2000
HOLDS = {"proved", "bounded"}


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
        for body in bodies:
            symbols = [builder.nonterminal(s) if s in names else s for s in body]
            builder.add(builder.nonterminal(name), symbols)
        lines.append(f"{name} -> " + " | ".join(" ".join(body) or "λ" for body in bodies))
    return f'grammar("{"; ".join(lines)}")', builder.build()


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
            words = {tuple(random.choices("ab", k=random.randint(0, 4))) for _ in range(4)}
            return f"words({', '.join(json.dumps(''.join(w)) for w in sorted(words))})", words
        case "regex":
            text, words = draw_regex(random)
            return f'regex("{text}")', words
    (left, first), (right, second) = draw_language(random), draw_regex(random)
    sign, operation = random.choice(
        [("|", set.union), ("&", set.intersection), ("-", set.difference)]
    )
    return f'({left} {sign} regex("{right}"))', operation(first, second)


def draw_relation(random):
    """A relation and a function that is equal exactly on related words."""
    k, l, m = random.randint(0, 2), random.randint(0, 2), random.randint(1, 3)
    if random.random() < 0.2:
        (left, first), (right, second) = draw_relation(random), draw_relation(random)
        return f"{left} & {right}", lambda w: (first(w), second(w))
    return random.choice(
        [
            ("trivial()", lambda w: 0),
            (f"window({k}, {l})", lambda w: w if len(w) < k + l else (w[:k], w[len(w) - l :])),
            (f'count("a", {k})', lambda w: min(w.count("a"), k + 1)),
            (f'modulo("b", {m})', lambda w: w.count("b") % m),
            (f"length({m})", lambda w: len(w) % m),
        ]
    )


def has_counterexample(words, kind, empty):
    contexts, fillers = defaultdict(set), defaultdict(set)
    for word in words:
        for start in range(len(word) + 1):
            for end in range(start + (not empty), len(word) + 1):
                factor, context = word[start:end], (word[:start], word[end:])
                contexts[factor].add(context)
                fillers[context, kind(factor)].add(factor)
    return any(
        len(left + y + right) <= BOUND and left + y + right not in words
        for alike in fillers.values()
        for x, y in product(alike, alike)
        for left, right in contexts[x]
    )


def universal(check, fails, words, exact):
    """The verdicts allowed for a claim about all lengths, given its truth up to the bound.

    A refutation past the bound is allowed to an exact method; the checker replays its witness.
    """
    if fails:
        return check, {"refuted"}
    return check, HOLDS | ({"refuted"} if exact else set()) | (set() if words else {"unknown"})


def substitutability(random):
    (language, words), (relation, kind) = draw_language(random), draw_relation(random)
    empty = random.random() < 0.3
    engine = random.choice(["auto"] * 4 + ["slices"] * 4 + ["enumerate", "z3"])
    check = f'substitutable({language}, {relation}, empty={empty}, engine="{engine}")'
    return universal(check, has_counterexample(words, kind, empty), words, engine == "auto")


def comparison(random):
    (left, first), (right, second) = draw_language(random), draw_language(random)
    if random.random() < 0.5:
        return universal(f"equal({left}, {right})", first != second, first | second, exact=True)
    right, second = random.choice([(right, second), (f"{right} | {left}", first | second)])
    return universal(f"subset({left}, {right})", not first <= second, first, exact=True)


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


def induction(random):
    """The provers see few words, and are held to a search of far more."""
    text, grammar = draw_grammar(random)
    other = varied(grammar, random)
    name = random.choice(["equal", "subset"])
    far = getattr(rv, name)(grammar, other, bound=FAR_BOUND, engine="slices")
    check = (
        f"{name}({text}, grammar({json.dumps(show_grammar(other), ensure_ascii=False)}), bound=1)"
    )
    return check, {"refuted", "bounded", "unknown"} | ({"proved"} if far.witness is None else set())


def exactly(check, truth):
    return check, {"proved" if truth else "refuted"}


def membership(random):
    language, words = draw_language(random)
    word = random.choice(
        [*sorted(words)[:3], tuple(random.choices("ab", k=random.randint(0, BOUND)))]
    )
    return exactly(f'"{"".join(word)}" in {language}', word in words)


def counting(random):
    (language, words), length = draw_language(random), random.randint(0, BOUND)
    count, error = sum(len(word) == length for word in words), random.choice([0, 0, 1])
    return exactly(f"count_words({language}, {length}) == {count + error}", not error)


def relatedness(random):
    relation, kind = draw_relation(random)
    x, y = (tuple(random.choices("ab", k=random.randint(0, 5))) for _ in "xy")
    return exactly(f'related({relation}, "{"".join(x)}", "{"".join(y)}")', kind(x) == kind(y))


def word_family(random):
    language, words = draw_language(random)
    x, y, z = ("".join(random.choices("ab", k=random.randint(1, 2))) for _ in "xyz")
    members = [tuple(x * n + y + z * n) for n in range(BOUND)]
    found = {word in words for word in members if len(word) <= BOUND}
    inside = random.random() < 0.5
    check = f'contains_{"all" if inside else "none"}({language}, "({x})^n {y} ({z})^n")'
    return check, {"refuted"} if (not inside) in found else {"proved", "refuted", "unknown"}


def hardness(random):
    clauses = [
        [random.choice((1, -1)) * random.randint(1, 3) for _ in range(random.randint(1, 4))]
        for _ in range(random.randint(1, 7))
    ]
    truth = any(
        all(any((literal > 0) == values[abs(literal) - 1] for literal in c) for c in clauses)
        for values in product((False, True), repeat=3)
    )
    question = random.choice(
        [
            "satisfiable({})",
            "reaches(reduction({}), 1)",
            'reaches(reduction({}, kind="hmm"), 1)',
            'reaches(reduction({}, kind="conditional"), 1, objective="conditional")',
        ]
    )
    return exactly(question.format(f"formula({clauses})"), truth)


def optimum(random):
    """Over grammars in which every step spends a symbol, so that trees can be listed."""
    rules = {(head, (random.choice("ab"),)) for head in "SSAA"}
    rules |= {(random.choice("SA"), tuple(random.choices("abSA", k=2))) for _ in range(3)}

    def trees(symbol, word):
        if symbol in "ab":
            return [Counter()] * (word == symbol)
        found = []
        for rule in (rule for rule in rules if rule[0] == symbol):
            cuts = (
                [(word,)]
                if len(rule[1]) == 1
                else [(word[:n], word[n:]) for n in range(1, len(word))]
            )
            for pieces in cuts:
                found += [
                    sum(parts, Counter([rule])) for parts in product(*map(trees, rule[1], pieces))
                ]
        return found

    def value(uses):
        totals = {head: sum(n for rule, n in uses.items() if rule[0] == head) for head in "SA"}
        return prod(Fraction(n, totals[rule[0]]) ** n for rule, n in uses.items())

    corpus = [
        "".join(random.choices("ab", k=random.randint(1, 3))) for _ in range(random.randint(1, 2))
    ]
    choices = product(*(trees("S", word) for word in corpus))
    best = max((value(sum(choice, Counter())) for choice in choices), default=0)
    text = "; ".join(f"{head} -> {' '.join(body)}" for head, body in sorted(rules, reverse=True))
    return exactly(
        f'optimum(problem(grammar("{text}"), words({json.dumps(corpus)[1:-1]}))) == {best}', True
    )


KINDS = [substitutability] * 9 + [comparison, membership, counting] * 2
KINDS += [induction, relatedness, word_family, hardness, optimum]


def disagreements(count, seed, tally):
    random = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        for done in range(0, count, BATCH):
            claims = [random.choice(KINDS)(random) for _ in range(min(BATCH, count - done))]
            path = Path(folder, "soak.toml")
            path.write_text(theory_text(*(check for check, _ in claims)), encoding="utf-8")
            for result, (check, allowed) in zip(
                rv.check(path, bound=BOUND).claims, claims, strict=True
            ):
                tally[result.verdict] += 1
                if result.verdict not in allowed:
                    yield f"{check}: {result.verdict}; the definition allows {sorted(allowed)}"


def main(count=100_000, seed=0):
    tally, failures = Counter(), 0
    for failures, line in enumerate(disagreements(count, seed, tally), 1):
        print(f"{failures}. {line}", flush=True)
    print(f"{count:,} claims {dict(tally)}; {failures} disagreements")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
