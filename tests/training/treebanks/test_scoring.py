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
    expected = pytest.approx((log, math.exp(-log / 8)), rel=1e-12)
    assert (result.log_likelihood, result.perplexity) == expected


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def scored(corpus, gold, *options):
        (tmp_path / "corpus.txt").write_text(corpus)
        (tmp_path / "gold.mrg").write_text(gold)
        return run("score", "S -> S S | 'D' | 'N'", "corpus.txt", "--gold", "gold.mrg", *options)

    return scored


def test_gold_trees_are_filtered_as_the_corpus_was(score):
    long = "(S (D a) (N b) (N c) (N d))"
    gold = f"{long} (S (X (D a) (N b)) (N c) (. .)) {long}"
    report = json.loads(score("D N N\n", gold, "--json").stdout)
    assert report["baselines"] == {"right_branching": 0, "left_branching": 1}


def test_held_out_trees_lose_punctuation_that_the_grammar_lacks(tmp_path):
    (tmp_path / "gold.mrg").write_text("(S (N a) (X (D b) (N c)) (. .))")
    (tmp_path / "tags.txt").write_text("D N N\n")
    given = tmp_path / "tags.txt", "--gold", tmp_path / "gold.mrg", "--json"
    runs = json.loads(run("train", "--nonterminals", 1, *given).stdout)["runs"]
    assert {(r["held_out"]["unparsed"], r["held_out"]["f1"]) for r in runs} == {(0, 1)}


def test_nltk_trees_serve_as_a_treebank():
    nltk = pytest.importorskip("nltk")
    texts = ["( (S (NP-SBJ (-NONE- *)) (X (X (D the) (N λ)) (V runs)) (. .)))", "(S (V go) (D on))"]
    trees = [nltk.Tree.fromstring(text) for text in texts]
    tags = rv.treebank(trees, tags=True, punctuation=False)
    assert list(tags) == [("D", "N", "V"), ("V", "D")]
    assert rv.score(rv.treebank_grammar(tags), tags, gold=trees).f1 == 1
    lazy = nltk.collections.LazyMap(lambda tree: tree, trees)
    assert rv.score(rv.treebank_grammar(lazy), iter(trees), gold=lazy).f1 == 1
    assert rv.to_nltk(rv.treebank(trees[1])) == trees[1:]
    parses = rv.viterbi_parses(rv.treebank_grammar(trees[1]), iter([["go", "on"], ["on"]]))
    assert rv.to_nltk(parses) == [trees[1], None]
    assert "has no parse" in rv.score(rv.grammar("S -> a"), trees).reasons["go", "on"]
    for bad, message in [([trees[1], ["go"]], "some are not"), (nltk.Tree("S", [1]), "strings")]:
        with pytest.raises(rv.InputError, match=message):
            rv.treebank(bad)


def test_a_parse_unpacks_and_tells_the_letter_lambda_from_no_letter():
    (parse,) = rv.viterbi_parses(rv.grammar("S -> 'λ' A; A -> λ"), [["λ"]])
    log, tree, rules = parse
    assert (log, tree, rules, parse.tied) == (0, "(S 'λ' (A λ))", (0, 1), False)


def test_a_trained_grammar_shows_decimals_and_reads_back(tmp_path):
    (tmp_path / "corpus.txt").write_text("a\naa\naaaa\n")
    printed = run("train", "S -> a | a S", tmp_path / "corpus.txt").stdout.split("\n\n")[-1]
    assert printed == "S → a [3/7]  # 0.428571\nS → a S [4/7]  # 0.571429\n"
    assert f"{rv.grammar(printed)!r}\n" == printed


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
