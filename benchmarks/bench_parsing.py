"""Parsing and comparison."""

from random import Random

from benchmarks.harness import SHARED_DATA, Row, measure
from relsub_verify import settings
from relsub_verify.comparison.decide import equal
from relsub_verify.formats.files import file
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.parsing.chart import parse, recognises
from relsub_verify.training.reductions.constructions import reduction
from relsub_verify.training.reductions.formula import formula

COMMANDTALK = SHARED_DATA / "commandtalk"
NLTK_PARSERS = ["LeftCornerChartParser", "BottomUpLeftCornerChartParser", "EarleyChartParser"]
EVERY = 18  # NLTK's fastest parser is picked on every 18th sentence
DYCK = "S -> S S | a S b | a b"
PAIRS = [
    ("two Dyck grammars", "S -> a S b S | λ", "S -> S S | a S b | λ", 200),
    (
        "two expression grammars",
        "E -> E + T | T; T -> T * F | F; F -> ( E ) | x",
        "E -> E + E | E * E | ( E ) | x",
        100,
    ),
]


def published():
    lines = (COMMANDTALK / "commandtalk_sentences.txt").read_text("latin-1").splitlines()
    pairs = [line.split(":", 1) for line in lines if line[:1].isdigit()]
    return [(int(count), tuple(sentence.split())) for count, sentence in pairs]


def tree_count(rules, word):
    forest = parse(rules, word)
    return 0 if forest is None else forest.count()


def our_counts():
    rules, sentences = file(str(COMMANDTALK / "commandtalk.cfg")), published()
    return lambda: all(tree_count(rules, word) == count for count, word in sentences)


def nltk_counts(name, every):
    import nltk

    rules = nltk.CFG.fromstring((COMMANDTALK / "commandtalk.cfg").read_text("latin-1"))
    parser = getattr(nltk.parse, name)(rules)
    known = {s for rule in rules.productions() for s in rule.rhs() if isinstance(s, str)}
    sentences = [word for _, word in published()[::every] if known.issuperset(word)]
    return lambda: [len(list(parser.parse(list(word)))) for word in sentences]


def our_membership(word):
    rules = grammar(DYCK)
    return lambda: recognises(rules, tuple(word))


def lark_membership(word):
    import lark

    parser = lark.Lark('start: start start | "a" start "b" | "a" "b"', ambiguity="forest")
    return lambda: bool(parser.parse(word))


def pyformlang_membership(word):
    from pyformlang.cfg import CFG

    rules = CFG.from_text(DYCK)
    return lambda: rules.contains(word)


def long_word(text, length):
    rules = grammar(text)
    return lambda: tree_count(rules, ("a",) * length)


def reduction_forest(kind, clauses):
    random = Random(0)
    variables = range(1, clauses // 4)
    phi = [
        [v * random.choice((1, -1)) for v in random.sample(variables, 3)] for _ in range(clauses)
    ]
    problem = reduction(formula(phi), kind)
    return lambda: len(parse(problem.grammar, problem.corpus.entries[0]).edges)


def comparison(left, right, bound):
    first, second = grammar(left), grammar(right)

    def job():
        with settings.using(bound=bound, engine="slices"):
            return str(equal(first, second).status)

    return job


def growth(job, prepare, argument, size):
    small, large = measure(prepare, argument, size), measure(prepare, argument, 10 * size)
    met = large.finished and large.seconds <= 20 * small.seconds
    return Row(job, "at most 20 times a tenth of it", large, met, "a tenth of the size", small)


def forest_components(library):
    forest = parse(grammar(DYCK), ("a", "b") * 60)
    below = [[child for _, children in edges for child in children] for edges in forest.edges]
    if library:
        import networkx

        graph = dict(enumerate(below))
        return lambda: len(list(networkx.strongly_connected_components(networkx.DiGraph(graph))))
    return lambda: len(strong_components(below))


def rows():
    ours, theirs = (measure(forest_components, library, repeats=3) for library in (False, True))
    met = ours.result == theirs.result and theirs.seconds >= 2 * ours.seconds
    yield Row("Strong components of a parse forest", "twice", ours, met, "networkx", theirs)

    if COMMANDTALK.is_dir():
        # Each run starts from a fresh grammar. Ours builds its index on the clock, NLTK before.
        ours = measure(our_counts, repeats=3)
        name = min(NLTK_PARSERS, key=lambda n: measure(nltk_counts, n, EVERY, limit=5).seconds)
        theirs = measure(nltk_counts, name, 1, repeats=3)
        met = ours.result and theirs.seconds >= 50 * ours.seconds
        peer = f"NLTK's {name}"
        yield Row("All 162 CommandTalk counts", "correct, 50 times NLTK", ours, met, peer, theirs)

    for pairs in (10, 100):
        word = "ab" * pairs
        ours = measure(our_membership, word, repeats=3)
        peers = {"lark": lark_membership, "pyformlang": pyformlang_membership}
        timings = {name: measure(prepare, word) for name, prepare in peers.items()}
        name, theirs = min(timings.items(), key=lambda item: item[1].seconds)
        met = ours.result and theirs.seconds >= 2 * ours.seconds
        yield Row(f"(ab)^{pairs} in {DYCK}", "twice the better peer", ours, met, name, theirs)
    ours = measure(our_membership, "ab" * 1000)
    yield Row("The same, (ab)^1000", "finishes", ours, bool(ours.result))

    for text in ("S -> a S | a", "S -> S A | a; A -> a"):
        yield growth(f"Trees of 50,000 symbols in {text}", long_word, text, 5000)
    for kind in ("viterbi", "conditional", "hmm"):
        yield growth(f"Forest of the {kind} reduction, 5,000 clauses", reduction_forest, kind, 500)

    for name, left, right, bound in PAIRS:
        ours = measure(comparison, left, right, bound)
        met = ours.result == "bounded" and ours.seconds <= 2
        yield Row(f"Equality of {name} up to length {bound}", "2 s", ours, met)
