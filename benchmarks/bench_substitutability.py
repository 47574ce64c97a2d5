"""Bounded substitutability."""

import random
import time
from contextlib import suppress

from benchmarks.harness import SHARED_DATA, Row, Timing, measure
from relsub_verify import settings
from relsub_verify.algebra.relations import count, length, trivial, window
from relsub_verify.formats.files import file
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import GrammarBuilder
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.verdict import OutOfTime, Status

EQUAL = "S -> a S b | b S a | S S | λ"
FORMULAS = "S -> ( S o S ) | p | q"
PALINDROMES = "S -> a S a | b S b | c"
COUNTERS = [
    ("As many a as b", EQUAL, window(3, 3)),
    ("Twice as many b as a", "S -> a S b S b S | b S a S b S | b S b S a S | λ", trivial()),
    ("aⁿbⁿ", "S -> a S b | a b", window(1, 1)),
    ("aⁿcbⁿ dᵐfeᵐ", "S -> A B; A -> a A b | c; B -> d B e | f", trivial()),
]
PLAIN_ENGINES = ("enumerate", "z3")
RANDOM_GRAMMARS = 50


def _verdict(language, relation, bound, engine, timeout=None):
    with settings.using(bound=bound, engine=engine, timeout=timeout):
        return substitutable(language, relation)


def check(source, relation, bound, engine):
    language = grammar(source) if isinstance(source, str) else file(str(source))
    _verdict(grammar("S -> a"), relation, 1, engine)  # loads the engine

    @collector_paused()  # as `slices` does by itself, so that the other engines run on equal terms
    def job():
        return str(_verdict(language, relation, bound, engine).status)

    return job


def _reach(name, source, relation, bound, seconds, gigabytes=2, statuses=("bounded",)):
    ours = measure(check, source, relation, bound, "slices")
    met = ours.result in statuses and ours.seconds <= seconds and ours.megabytes <= 1024 * gigabytes
    job = f"{name}, {relation}, bound {bound}: {ours.result}"
    return Row(job, f"{seconds} s, {gigabytes} GB", ours, met)


def _best_plain(text, bound, limit):
    """The faster plain engine. The second gets no more time than the first took."""
    best = None
    for engine in PLAIN_ENGINES:
        timing = measure(check, text, trivial(), bound, engine, limit=limit)
        if best is None or timing.finished:
            best, limit = (engine, timing), timing.seconds
    return best


def _beside(name, text, bound, times, engine, theirs):
    ours = measure(check, text, trivial(), bound, "slices", repeats=3)
    met = ours.result == "bounded" and theirs.seconds >= times * ours.seconds
    peer = f"{engine}, the better plain engine"
    return Row(f"{name}, trivial(), bound {bound}", f"{times:,} times", ours, met, peer, theirs)


def _largest_plain_bound(text, seconds):
    """The last even bound that the better plain engine at bound 12 finishes in time."""
    bound, (engine, timing) = 12, _best_plain(text, 12, seconds)
    while (further := measure(check, text, trivial(), bound + 2, engine, limit=seconds)).finished:
        bound, timing = bound + 2, further
    return bound, engine, timing


def random_claim(seed):
    choose = random.Random(seed)
    alphabet, size = choose.choice(["ab", "abc"]), choose.randint(1, 3)
    builder = GrammarBuilder("S")
    heads = [builder.nonterminal(name) for name in "SAB"[:size]]
    for head in heads:
        builder.add(head, choose.choices(alphabet, k=choose.randint(0, 2)))
        for _ in range(choose.randint(1, 2)):
            builder.add(head, choose.choices([*alphabet, *heads], k=choose.randint(2, 4)))
    relations = [trivial(), window(1, 1), window(2, 2), count("a", 1), length(2)]
    return builder.build(alphabet), choose.choice(relations)


def race_auto(bound):
    def seconds(seed, engine, timeout=None):
        claim = random_claim(seed)
        start = time.perf_counter()
        with suppress(OutOfTime):
            if _verdict(*claim, bound, engine, timeout).status is not Status.UNKNOWN:
                return time.perf_counter() - start
        return float("inf")

    def job():
        """The times of auto and of the best engine, for each grammar."""
        times = []
        for seed in range(RANDOM_GRAMMARS):
            auto, best = seconds(seed, "auto"), seconds(seed, "slices")
            for engine in PLAIN_ENGINES:
                best = min(best, seconds(seed, engine, timeout=best))
            times.append((auto, best))
        return times

    return job


def _auto_row(bound):
    race = measure(race_auto, bound)
    late = [(auto, best) for auto, best in race.result if auto > max(2 * best, 0.2)]
    auto, best = max(late or race.result)
    job = f"auto on {RANDOM_GRAMMARS} random grammars, bound {bound}: {len(late)} late; the slowest"
    ours, theirs = Timing(auto, race.megabytes), Timing(best, race.megabytes)
    return Row(job, "twice the best engine, or 0.2 s", ours, not late, "the best engine", theirs)


def rows():
    bound, engine, theirs = _largest_plain_bound(EQUAL, 30)
    yield _beside("As many a as b", EQUAL, bound, 1000, engine, theirs)
    yield _reach("As many a as b", EQUAL, trivial(), 100, 5, gigabytes=1)
    yield _reach("As many a as b", EQUAL, trivial(), 200, 10)
    yield _reach("As many a as b", EQUAL, trivial(), 1000, 60)
    for name, text, relation in COUNTERS:
        yield _reach(name, text, relation, 200, 10)

    for name, text, times, bound in [
        (f"`{FORMULAS}`", FORMULAS, 100, 45),
        ("Marked palindromes", PALINDROMES, 10, 27),
    ]:
        yield _beside(name, text, 21, times, *_best_plain(text, 21, limit=10))
        yield _reach(name, text, trivial(), bound, 10)

    for path in sorted((SHARED_DATA / "epfl").glob("*.gram")):
        yield _reach(path.stem, path, window(1, 1), 12, 10, statuses=("bounded", "refuted"))
    for bound in 12, 20:
        yield _auto_row(bound)
