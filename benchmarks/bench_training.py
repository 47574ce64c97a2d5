"""Training: EM steps, Viterbi parsing and scoring."""

import math
import random
import subprocess
import sys
import warnings
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import SHARED_DATA, Row, measure
from relsub_verify.formats.files import file, read_corpus, write
from relsub_verify.languages.grammars.grammar import GrammarBuilder
from relsub_verify.languages.sample import Sample
from relsub_verify.training.em.ascent import Heads
from relsub_verify.training.em.methods import em, viterbi_em
from relsub_verify.training.likelihood.numeric.scorer import COMPILE_AFTER, Scorer
from relsub_verify.training.problem import Problem, dense_grammar

SYMBOLS, LETTERS = 20, 17
PAIRS = SYMBOLS**2
BY_FUNCTION = "import sys, relsub_verify as rv; rv.viterbi_parses(*map(rv.file, sys.argv[1:]))"
best_of_five = partial(measure, repeats=5)


def dense_input(sentences, length):
    """Each nonterminal's weights, pairs before letters, and the sentences as letter numbers."""
    generator = np.random.default_rng(0)
    weights = generator.random((SYMBOLS, PAIRS + LETTERS))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights, generator.integers(LETTERS, size=(sentences, length))


def dense_problem(sentences, length):
    letters = [f"t{number:02}" for number in range(LETTERS)]
    corpus = tuple(tuple(letters[k] for k in row) for row in dense_input(sentences, length)[1])
    return Problem(dense_grammar(SYMBOLS, Sample(corpus)), Sample(corpus))


def step(problem, logs, task, threads=None):
    """An EM step, or the best tree of each sentence. Returns the log-likelihood, as peers do."""
    scorer = Scorer(problem, threads)
    heads = Heads(scorer)

    def run():
        if task == "viterbi":
            return scorer.best_trees(logs)[0].sum() * math.log(2)
        scores = scorer.expected(logs)
        heads.frequencies(scores.counts)
        return scores.total * math.log(2)

    for _ in range(COMPILE_AFTER // scorer.work + 1):  # as in a long run, which loads numba once
        run()
    return run


def ours(task, sentences, length, threads=1):
    logs = np.log2(dense_input(sentences, length)[0]).ravel()
    return step(dense_problem(sentences, length), logs, task, threads)


def torch_struct(task, sentences, length):
    """Its CKY for PCFGs wants preterminals apart, so those are a second copy of the symbols."""
    import torch
    from torch_struct import CKY, LogSemiring, MaxSemiring

    warnings.simplefilter("ignore")
    weights, corpus = dense_input(sentences, length)
    logs = torch.tensor(np.log(weights), dtype=torch.float32)
    roots = torch.full((sentences, SYMBOLS), -1e9)
    roots[:, 0] = 0

    def run():
        leaf = logs.clone().requires_grad_()
        rules = leaf[:, :PAIRS].reshape(SYMBOLS, SYMBOLS, SYMBOLS).repeat(1, 2, 2)
        scores = leaf[:, PAIRS:].T[corpus], rules.expand(sentences, -1, -1, -1), roots
        total = CKY(MaxSemiring if task == "viterbi" else LogSemiring).sum(scores).sum()
        total.backward()  # the expected counts, or those of the best trees
        _ = leaf.grad / leaf.grad.sum(dim=1, keepdim=True)
        return total.item()

    return run


def batched_numpy(task, sentences, length):
    """All sentences and positions at once, with matrix products. Viterbi finds scores only."""
    weights, corpus = dense_input(sentences, length)
    binary, leaves = weights[:, :PAIRS], weights[:, PAIRS:].T[corpus]

    def halves(cells, width):
        count = length - width + 1
        return [(cells[k][:, :count], cells[width - k][:, k:]) for k in range(1, width)]

    def viterbi():
        cells, logs = {1: np.log(leaves)}, np.log(binary)
        for width in range(2, length + 1):
            pairs = -np.inf
            for left, right in halves(cells, width):
                pairs = np.maximum(pairs, left[..., :, None] + right[..., None, :])
            pairs = pairs.reshape(sentences, -1, PAIRS)
            cells[width] = np.stack([(pairs + row).max(axis=-1) for row in logs], axis=-1)
        return cells[length][:, 0, 0].sum()

    def inside_outside():
        cells, kept = {1: leaves}, {}
        for width in range(2, length + 1):
            sides = zip(*halves(cells, width), strict=True)
            left, right = (np.stack(side, axis=2) for side in sides)
            pairs = (left.swapaxes(2, 3) @ right).reshape(-1, PAIRS)
            cells[width] = (pairs @ binary.T).reshape(sentences, -1, SYMBOLS)
            kept[width] = left, right, pairs
        slopes = {width: np.zeros_like(cell) for width, cell in cells.items()}
        slopes[length][:, 0, 0] = 1 / cells[length][:, 0, 0]
        counts = np.zeros_like(weights)
        for width in range(length, 1, -1):
            (left, right, pairs), above = kept[width], slopes[width].reshape(-1, SYMBOLS)
            counts[:, :PAIRS] += above.T @ pairs
            below = (above @ binary).reshape(sentences, -1, SYMBOLS, SYMBOLS)
            lefts, rights = right @ below.swapaxes(2, 3), left @ below
            for k, (to_left, to_right) in enumerate(halves(slopes, width)):
                to_left += lefts[:, :, k]
                to_right += rights[:, :, k]
        np.add.at(counts[:, PAIRS:].T, corpus, slopes[1])
        counts *= weights
        counts /= counts.sum(axis=1, keepdims=True)
        return np.log(cells[length][:, 0, 0]).sum()

    return viterbi if task == "viterbi" else inside_outside


def tag_grammar(tags):
    """A dependency grammar in which each tag takes dependents on its left and on its right."""
    builder = GrammarBuilder("S")

    def symbol(*key):
        return builder.nonterminal(key, "_".join(key))

    for tag in tags:
        left, right = symbol("L", tag), symbol("R", tag)
        builder.add(0, [left])
        builder.add(left, [right])
        builder.add(right, [tag])
        for other in tags:
            builder.add(left, [symbol("L", other), left])
            builder.add(right, [right, symbol("L", other)])
    return builder.build()


def real_problem(name):
    if name == "CommandTalk":
        grammar = file(str(SHARED_DATA / "commandtalk/commandtalk.cfg"))
        lines = (SHARED_DATA / "commandtalk/commandtalk_sentences.txt").read_text("latin-1")
        listed = (line.split() for line in lines.splitlines() if line[:1].isdigit())
        return Problem(grammar, Sample(tuple(tuple(s[2:]) for s in listed if s[0] != "0")))
    corpus = read_corpus(str(SHARED_DATA / "ud-atis/train.upos.txt"))
    return Problem(tag_grammar(corpus.alphabet), corpus)


def real_step(name, task):
    problem = real_problem(name)
    generator = random.Random(0)
    logs = np.log2([generator.uniform(0.01, 0.05) for _ in problem.grammar.rules])
    return step(problem, logs, task)


def whole_run(name, task):
    problem = dense_problem(200, 10) if name == "dense" else real_problem(name)
    train = viterbi_em if task == "viterbi" else em
    return lambda: train(problem, start="random", iterations=20).witness["log_likelihood"]


def trained_files(folder):
    """A dense grammar after some EM, and 105 sentences of up to ten tags."""
    problem, generator = dense_problem(105, 10), random.Random(0)
    corpus = Sample(tuple(word[: generator.randint(3, 10)] for word in problem.corpus.entries))
    paths = str(Path(folder, "trained.pcfg")), str(Path(folder, "tags.txt"))
    write(em(Problem(problem.grammar, corpus), "random", iterations=5).value, paths[0])
    write(corpus, paths[1])
    return paths


def process(*arguments):
    command = [sys.executable, *arguments]
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL).returncode


def command_rows():
    with TemporaryDirectory() as folder:
        grammar, corpus = trained_files(folder)
        theirs = best_of_five(process, "-c", BY_FUNCTION, grammar, corpus)
        for name, *arguments in ("parse", grammar, "--corpus", corpus), ("score", grammar, corpus):
            own = best_of_five(process, "-m", "relsub_verify", name, *arguments)
            job, met = (
                f"`{name}` on 105 sentences, whole process",
                own.seconds <= 1.5 * theirs.seconds,
            )
            yield Row(job, "within 1.5 times the peer", own, met, "`rv.viterbi_parses`", theirs)


TASKS = {"em": "EM step", "viterbi": "Viterbi parsing"}


def rows():
    for task, shape in ("em", (200, 10)), ("em", (20, 30)), ("viterbi", (200, 10)):
        job = f"{TASKS[task]}, dense grammar, {shape[0]} sentences of {shape[1]}"
        own = best_of_five(ours, task, *shape)
        for peer, name, times in (torch_struct, "torch-struct", 20), (batched_numpy, "numpy", 1):
            theirs = best_of_five(peer, task, *shape)
            agree = math.isclose(own.result, theirs.result, rel_tol=1e-4)
            met = agree and theirs.seconds >= times * own.seconds
            yield Row(job, f"{times} times" if times > 1 else "ahead", own, met, name, theirs)
    yield from command_rows()
    own, alone = (best_of_five(ours, "em", 2000, 10, threads) for threads in (2, 1))
    job = "EM step, dense grammar, 2,000 sentences of 10"
    yield Row(job, "both cores", own, alone.seconds > 1.5 * own.seconds, "one thread", alone)
    own = measure(ours, "em", 1, 200)
    job = "EM step, dense grammar, one sentence of 200"
    yield Row(job, "no underflow", own, math.isfinite(own.result))
    names = ["CommandTalk", "ATIS tags"] if SHARED_DATA.is_dir() else []
    for name, task in product(names, TASKS):
        own = measure(real_step, name, task)
        yield Row(f"{TASKS[task]}, {name}", "", own, math.isfinite(own.result))
    for name in ["dense", *names]:
        own = measure(whole_run, name, "em")
        job = f"`em`, up to 20 iterations with all set-up, {name}"
        yield Row(job, "", own, math.isfinite(own.result))
