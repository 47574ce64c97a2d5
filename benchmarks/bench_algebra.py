"""Monoids and regular languages."""

import csv
import random
import subprocess
import sys

from benchmarks.harness import SHARED_DATA, Row, measure

PEER = "libsemigroups"
PEER_AS_A_SCRIPT = """
from libsemigroups_pybind11 import FroidurePin, ReportGuard, Transf
guard = ReportGuard(False)
print(FroidurePin([Transf(m) for m in {maps}]).size())
"""


def all_maps(states):
    """A cycle, a swap and a merge generate every map."""
    rest = list(range(2, states))
    return [[*range(1, states), 0], [1, 0, *rest], [1, 1, *rest]]


def our_monoid(maps):
    from relsub_verify.algebra.questions import size
    from relsub_verify.algebra.syntactic import syntactic
    from relsub_verify.languages.automata.minimise import minimise

    automaton = minimise(tuple("abc"[: len(maps)]), list(zip(*maps, strict=True)), {0})
    return lambda: size(syntactic(automaton))


def peer_monoid(maps):
    from libsemigroups_pybind11 import FroidurePin, ReportGuard, Transf

    def job():
        guard = ReportGuard(False)  # noqa: F841 (quiet while it lives)
        return FroidurePin([Transf(m) for m in maps]).size()

    return job


def whole_process(*arguments):
    return lambda: int(subprocess.check_output([sys.executable, *arguments]))


def mlregtest():
    import relsub_verify as rv

    folder = SHARED_DATA / "mlregtest"
    answers = list(csv.reader((folder / "answers.tsv").read_text().splitlines(), delimiter="\t"))

    def agrees(name, monoid, *expected):
        language = rv.file(str(folder / name))
        verdicts = [rv.substitutable(language, rv.window(k, k)) for k in range(3)]
        found = [str(bool(v)).lower() for v in [*verdicts, rv.some_window(language)]]
        return rv.size(rv.syntactic(language)) == int(monoid) and found == list(expected)

    return lambda: sum(agrees(*row) for row in answers[1:])


def subregular_classes():
    import relsub_verify as rv
    from relsub_verify.algebra.subregular.classes import CLASSES

    languages = [rv.file(path) for path in (SHARED_DATA / "mlregtest").glob("*.att")]
    return lambda: len([bool(rv.in_class(L, name)) for L in languages for name in CLASSES])


def our_quotient(maps):
    import relsub_verify as rv

    relation, merged = rv.maps(dict(zip("abc", maps, strict=True))), rv.merged
    return lambda: rv.size(merged(relation, [("c", "cacac")]))


def peer_quotient(maps):
    from libsemigroups_pybind11 import (
        Congruence,
        FroidurePin,
        ReportGuard,
        Transf,
        congruence_kind,
        to,
    )

    def job():
        guard = ReportGuard(False)  # noqa: F841 (quiet while it lives)
        monoid = FroidurePin([Transf(m) for m in maps])
        graph = monoid.right_cayley_graph()
        congruence = to(congruence_kind.twosided, monoid, graph, rtype=(Congruence, list[int]))
        congruence.add_generating_pair([2], [2, 0, 2, 0, 2])
        return congruence.number_of_classes()

    return job


def two_variables():
    import relsub_verify as rv

    relation, obeys = rv.maps(dict(zip("abc", all_maps(5), strict=True))), rv.obeys
    return lambda: bool(obeys(relation, "(x y)^ω x = x (y x)^ω"))


def small_claims():
    import relsub_verify as rv

    languages = [rv.regex(f"b* | b*ab{{{n}}}b*") for n in range(10)]
    relations = [rv.window(k, l) for k in range(5) for l in range(10)]
    relations += [rv.count("a", d) for d in range(50)]
    return lambda: len([rv.substitutable(L, r) for L in languages for r in relations])


def staircase(length):
    import relsub_verify as rv

    return lambda: len(rv.least_windows(rv.regex(f"a{{{length}}} | a{{{length + 1}}}")))


def long_words(length):
    import relsub_verify as rv

    entries = ["".join(random.Random(seed).choices("ab", k=length)) for seed in range(3)]
    return lambda: str(rv.some_window(rv.words(*entries)).status)


def rows():
    symmetric = all_maps(10)[:2]
    for job, maps, size in [
        ("Monoid of all maps on 7 states", all_maps(7), 7**7),
        ("Group of all permutations of 10 states", symmetric, 3_628_800),
    ]:
        ours, theirs = measure(our_monoid, maps), measure(peer_monoid, maps)
        met = ours.result == theirs.result == size and 2 * ours.seconds <= theirs.seconds
        yield Row(job, "twice the peer", ours, met, PEER, theirs)

    question = f"size(maps({[[*pair] for pair in zip('abc', all_maps(7), strict=True)]}))"
    ours = measure(whole_process, "-m", "relsub_verify", "ask", question, repeats=5)
    theirs = measure(whole_process, "-c", PEER_AS_A_SCRIPT.format(maps=all_maps(7)), repeats=5)
    met = ours.result == theirs.result and 3 * ours.seconds <= theirs.seconds
    job = "All maps on 7 states through `relsub ask`, whole process"
    yield Row(job, "3 times", ours, met, PEER, theirs)

    ours = measure(our_monoid, all_maps(8))
    met = ours.result == 8**8 and ours.megabytes <= 4096
    yield Row("Monoid of all maps on 8 states", "4 GB", ours, met)

    if (SHARED_DATA / "mlregtest").is_dir():
        ours = measure(mlregtest)
        job = "Monoid, three windows and some_window for 43 MLRegTest automata"
        yield Row(job, "5 s", ours, ours.result == 43 and ours.seconds <= 5)

        ours = measure(subregular_classes)
        yield Row("Nine subregular classes for the same automata", "5 s", ours, ours.seconds <= 5)

    ours, theirs = measure(our_quotient, all_maps(6)), measure(peer_quotient, all_maps(6))
    met = ours.result == theirs.result and 2 * ours.seconds <= theirs.seconds
    yield Row("Quotient of all maps on 6 states", "twice the peer", ours, met, PEER, theirs)

    ours = measure(two_variables)
    job = "An equation in two variables on 3,125 elements"
    yield Row(job, "2 s", ours, ours.result and ours.seconds <= 2)

    ours = measure(small_claims)
    yield Row("1,000 small claims on regular languages", "1 s", ours, ours.seconds <= 1)

    for length in (10_000, 100_000):
        ours = measure(long_words, length)
        met = ours.result == "proved" and ours.seconds <= 5
        yield Row(f"some_window of three random words of {length:,} letters", "5 s", ours, met)

    for length in (100, 1000):
        ours = measure(staircase, length)
        met = ours.result == length + 2 and ours.seconds <= 5
        yield Row(
            f"least_windows of two words of {length} and {length + 1} letters", "5 s", ours, met
        )
