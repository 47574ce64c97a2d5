"""The learner."""

from collections import Counter
from random import Random

from benchmarks.harness import SHARED_DATA, Row, measure
from relsub_verify.algebra.relations import trivial, window
from relsub_verify.formats.files import read_corpus
from relsub_verify.languages.language import accepts
from relsub_verify.languages.parsing.chart import recognised
from relsub_verify.languages.sample import Sample
from relsub_verify.learning.explanation import explain
from relsub_verify.learning.factors import Factors
from relsub_verify.learning.learner import learn
from relsub_verify.learning.online import learn_online

ATIS = SHARED_DATA / "ud-atis"
RELATIONS = {"trivial()": trivial(), "window(1, 1)": window(1, 1)}


def sentences(part="train"):
    return read_corpus(ATIS / f"{part}.words.txt").entries


def tenfold():
    """ATIS and nine copies, each with its words other than the 30 commonest shuffled anew."""
    original, random = sentences(), Random(0)
    counts = Counter(symbol for word in original for symbol in word)
    rare = [symbol for symbol, _ in counts.most_common()[30:]]
    entries = list(original)
    for _ in range(9):
        renamed = dict(zip(rare, random.sample(rare, len(rare)), strict=True))
        entries += [tuple(renamed.get(symbol, symbol) for symbol in word) for word in original]
    return tuple(entries)


def plain_learner(entries, relation):
    """Union-find over the factors, then the set of binary rules between their classes."""
    parent, first_in_context = {}, {}

    def find(x):
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    numbers = {}
    for word in dict.fromkeys(entries):
        for i in range(len(word)):
            for j in range(i + 1, len(word) + 1):
                factor = word[i:j]
                x = numbers.setdefault(factor, len(numbers))
                parent.setdefault(x, x)
                y = first_in_context.setdefault((word[:i], word[j:], relation(factor)), x)
                parent[find(x)] = find(y)
    of = {factor: find(x) for factor, x in numbers.items()}
    return {(of[x], of[x[:cut]], of[x[cut:]]) for x in of for cut in range(1, len(x))}


def counting(make_rules):
    """A job that keeps its rules, so that freeing them is not timed."""
    kept = []

    def job():
        kept.append(make_rules())
        return len(kept[-1])

    return job


def plain(name):
    entries = sentences()
    relation = (lambda x: 0) if name == "trivial()" else (lambda x: (x[0], x[1:][-1:]))
    return counting(lambda: plain_learner(entries, relation))


def ours(name, corpus=sentences):
    sample = Sample(corpus())
    return counting(lambda: learn(sample, RELATIONS[name]).rules)


def online(name):
    sample = Sample(sentences())
    return lambda: len(learn_online(sample, RELATIONS[name]).value.rules)


def coverage(name):
    grammar, held_out = learn(Sample(sentences()), RELATIONS[name]), sentences("dev")
    return lambda: len(recognised(grammar, held_out))


def why(name):
    sample = Sample(sentences())
    grammar = learn(sample, RELATIONS[name])
    word = next(w for w in sentences("dev") if len(w) == 11 and accepts(grammar, w))
    return lambda: len(explain(Factors(sample, RELATIONS[name]), word).steps)


def rows():
    if not ATIS.is_dir():
        return
    for name in RELATIONS:
        once, baseline = measure(ours, name, repeats=3), measure(plain, name, repeats=3)
        met = baseline.seconds >= 5 * once.seconds and once.megabytes <= 1024
        job = f"4,274 ATIS sentences under {name}, to {once.result:,} rules"
        peer = f"plain union-find, to {baseline.result:,} rules"
        yield Row(job, "5 times the plain version, in 1 GB", once, met, peer, baseline)
        large = measure(ours, name, tenfold, repeats=3)
        met = large.seconds <= 12 * once.seconds
        yield Row("Ten times the sentences", "at most 12 times as long", large, met, "ATIS", once)
        timing = measure(online, name)
        met = timing.seconds <= 20 * once.seconds
        yield Row("The online learner", "at most 20 times as long", timing, met, "at once", once)
        timing = measure(coverage, name)
        job = f"Coverage of 572 held-out sentences ({timing.result} covered)"
        yield Row(job, "10 s", timing, timing.seconds <= 10)
        timing = measure(why, name)
        job = "The fewest substitutions for a sentence of 11 words"
        yield Row(job, "10 s", timing, timing.seconds <= 10)
