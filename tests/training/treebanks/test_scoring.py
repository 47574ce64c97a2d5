"""Scores against plain counts, and `relsub score`."""

import json
import math
from random import Random

import pytest

import relsub_verify as rv
from tests.running import run

AMBIGUOUS = "S -> S S [0.2] | A S [0.15] | a [0.4] | b [0.25]; A -> S b [0.7] | a [0.3]"


def random_tree(random, words, start=0):
    """Its text, with unary chains and wide nodes, and its spans."""
    spans = {(start, start + len(words))}
    if len(words) == 1:
        return f"(T {words[0]})", spans
    cuts = [
        0,
        *sorted(random.sample(range(1, len(words)), min(len(words) - 1, random.randint(1, 2)))),
    ]
    parts = []
    for i, j in zip(cuts, [*cuts[1:], len(words)], strict=True):
        text, below = random_tree(random, words[i:j], start + i)
        parts.append(text)
        spans |= below
    text = f"(X {' '.join(parts)})"
    return random.choice([text, f"(Y {text})"]), spans


def spans_in(text):
    spans, opened, place = set(), [], 0
    for token in text.replace(")", " )").split():
        if token[0] == "(":
            opened.append(place)
        elif token == ")":
            spans.add((opened.pop(), place))
        else:
            place += 1
    return spans


def plain_f1(proposed, gold, sentences):
    found, wanted = (
        {
            (k, i, j)
            for k, spans in enumerate(side)
            for i, j in spans
            if 1 < j - i < len(sentences[k])
        }
        for side in (proposed, gold)
    )
    return 2 * len(found & wanted) / (len(found) + len(wanted))


@pytest.mark.parametrize("seed", range(10))
def test_f1_agrees_with_a_plain_count(seed, tmp_path):
    random = Random(seed)
    sentences = [random.choices("ab", k=random.randint(1, 8)) for _ in range(12)] + [[*"abca"]]
    texts, gold = zip(*(random_tree(random, words) for words in sentences), strict=True)
    (tmp_path / "gold.mrg").write_text("\n".join(texts))
    result = rv.score(rv.grammar(AMBIGUOUS), sentences, rv.treebank(tmp_path / "gold.mrg"))
    proposed = [spans_in(best.tree) if best else set() for _, _, best in result.sentences]
    assert result.f1 == pytest.approx(plain_f1(proposed, gold, sentences))
    right = [{(i, len(words)) for i in range(len(words))} for words in sentences]
    left = [{(0, j + 1) for j in range(len(words))} for words in sentences]
    expected = [plain_f1(side, gold, sentences) for side in (right, left)]
    assert list(result.baselines.values()) == pytest.approx(expected)


def test_perplexity_is_per_symbol_and_sums_all_trees():
    g, corpus = rv.grammar(AMBIGUOUS), rv.words("aab", "ba", "aab")
    log = math.log(rv.likelihood(g, corpus, "marginal"))
    result = rv.score(g, corpus)
    assert (result.log_likelihood, result.perplexity) == pytest.approx((log, math.exp(-log / 8)))


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def scored(corpus, gold, *options):
        (tmp_path / "corpus.txt").write_text(corpus)
        (tmp_path / "gold.mrg").write_text(gold)
        return run("score", "S -> S S | 'D' | 'N'", "corpus.txt", "--gold", "gold.mrg", *options)

    return scored


def test_a_sentence_of_probability_zero_is_counted_and_named(score):
    given = "D N N\nD V\n", "(S (X (D a) (N b)) (N c) (. .)) (S (D a) (V b))"
    report = json.loads(score(*given, "--json").stdout)
    assert [report[key] for key in ("log_likelihood", "perplexity", "unparsed")] == [None, None, 1]
    assert report["parsed_log_likelihood"] == pytest.approx(math.log(2 / 3**5))
    assert (report["f1"], report["tied"], report["baselines"]["left_branching"]) == (0, 1, 1)
    shown = score(*given).stdout
    assert "line 2 of corpus.txt" in shown and "Probability 0 for 1 of 2" in shown


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        ("(S (D a) (N b))", "1 gold tree for 2 sentences"),
        ("(S (D a) (N b))\n(S (N a) (N b))", "sentence 2 is"),
    ],
)
def test_gold_trees_of_other_sentences_are_refused(score, gold, message):
    result = score("D N\nN D\n", gold)
    assert result.exit_code == 2 and message in result.stderr
