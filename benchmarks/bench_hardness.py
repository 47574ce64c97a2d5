"""Viterbi Train: value 1 and exact optima."""

from random import Random

import relsub_verify as rv
from benchmarks.harness import SHARED_DATA, Row, measure

SATLIB = SHARED_DATA / "satlib"
PEER = "Z3 on the formula"


def satlib(name, shuffles):
    """The file's formula, or that many seeded shuffles of its clauses."""
    phi = rv.file(str(SATLIB / name))
    orders = (Random(seed).sample(phi.clauses, len(phi.clauses)) for seed in range(shuffles))
    return [rv.formula(clauses) for clauses in orders] or [phi]


def drawn(variables, clauses):
    random = Random(0)
    triples = (random.sample(range(1, variables + 1), 3) for _ in range(clauses))
    return [rv.formula([[random.choice((v, -v)) for v in triple] for triple in triples])]


def on_the_formula(source, *arguments):
    formulas = source(*arguments)
    return lambda: [bool(rv.satisfiable(phi)) for phi in formulas]


def on_the_grammar(source, *arguments):
    formulas = source(*arguments)
    return lambda: [bool(rv.reaches(rv.reduction(phi), 1)) for phi in formulas]


def optimum_of_file(name):
    (phi,) = satlib(name, 0)
    return lambda: rv.optimum(rv.reduction(phi))


def optimum_of_corpus(sentences):
    random = Random(0)
    grammar = rv.grammar(
        "S -> NP VP; NP -> d N | N | NP PP | NP c NP; N -> n | j N | N PP;"
        "VP -> v NP | VP PP | v NP PP; PP -> p NP"
    )

    def sentence():
        links = ["v", *random.choices("ppc", k=random.randint(0, 4))]
        return " ".join(["n", *(f"{x} {random.choice(['n', 'd n', 'd j n'])}" for x in links)])

    problem = rv.problem(grammar, rv.words(*(sentence() for _ in range(sentences))))
    return lambda: rv.optimum(problem) > 0


def against_the_formula(job, *source):
    ours, theirs = measure(on_the_grammar, *source), measure(on_the_formula, *source)
    met = ours.finished and ours.result == theirs.result and ours.seconds <= 3 * theirs.seconds
    return Row(job, "within 3 times the peer", ours, met, PEER, theirs)


def growth(job, prepare, small, large):
    first, second = measure(prepare, *small), measure(prepare, *large)
    met = second.finished and second.seconds <= 15 * first.seconds
    return Row(
        job, "within 15 times a tenth of the size", second, met, "a tenth of the size", first
    )


def rows():
    if SATLIB.is_dir():
        yield against_the_formula("Value 1 on uf250-01", satlib, "uf250-01.cnf", 0)
        yield against_the_formula("Value 1 on 8 shuffles of uf250-01", satlib, "uf250-01.cnf", 8)
        timings = [measure(optimum_of_file, path.name) for path in sorted(SATLIB.glob("uuf50-*"))]
        slowest = max(timings, key=lambda timing: timing.seconds)
        yield Row("Exact optimum, slowest uuf50 file", "10 s", slowest, slowest.seconds < 10)
        larger = measure(optimum_of_file, "uuf100-01.cnf")
        yield Row("Exact optimum of uuf100-01", "60 s", larger, larger.finished)
    yield against_the_formula("Value 1, unsatisfiable, 230 variables", drawn, 230, 1000)
    yield growth(
        "Value 1, 10,000 clauses", on_the_grammar, (drawn, 400, 1000), (drawn, 4000, 10000)
    )
    yield growth("Exact optimum, 1,000 ambiguous sentences", optimum_of_corpus, (100,), (1000,))
