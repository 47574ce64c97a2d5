"""What `relsub learn` finds out, as JSON, and that JSON as lines to read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from relsub_verify.algebra.relation import Relation
from relsub_verify.cli.sentences import unknown_symbols
from relsub_verify.languages.language import accepts
from relsub_verify.languages.notation.printing import show_grammar
from relsub_verify.languages.parsing.chart import recognised
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word, separator, show
from relsub_verify.learning.explanation import Explanation, explain
from relsub_verify.learning.factors import Factors
from relsub_verify.learning.learner import learn
from relsub_verify.learning.rebuilding import OnlineLearner
from relsub_verify.learning.sampling import new_words
from relsub_verify.verdict import Json

_MOST_RULES_SHOWN = 200
_MOST_SENTENCES_SHOWN = 10


class Study:
    def __init__(self, corpus: Sample, relation: Relation, online: bool) -> None:
        self._corpus = self._learned_from = corpus
        self._relation = relation
        self._alphabet = set(corpus.alphabet)
        self._trace = None
        if online:
            learner = OnlineLearner(relation)
            learner.feed(corpus.entries)
            self.grammar, self._learned_from = learner.hypothesis, learner.built_from
            self._trace = learner.trace()
        else:
            self.grammar = learn(corpus, relation)

    def summary(self) -> Json:
        grammar, trace = self.grammar, self._trace
        return {
            "relation": repr(self._relation),
            "sentences": len(self._corpus.entries),
            "alphabet": list(self._corpus.alphabet),
            "nonterminals": len(grammar.names),
            "rules": len(grammar.rules),
            "grammar": show_grammar(grammar) if len(grammar.rules) <= _MOST_RULES_SHOWN else None,
            **({"trace": {"caption": trace.caption, "rows": trace.rows}} if trace else {}),
        }

    def _accepted_among(self, sentences: Sequence[Word]) -> list[Word]:
        unseen = [w for w in dict.fromkeys(sentences) if not self._corpus.accepts(w)]
        derived = recognised(self.grammar, list(filter(self._alphabet.issuperset, unseen)))
        return [word for word in sentences if word in derived or self._corpus.accepts(word)]

    def coverage(self, sentences: Sequence[Word]) -> Json:
        covered = self._accepted_among(sentences)
        symbols = {symbol for word in sentences for symbol in word}
        known = set(covered)
        return {
            "sentences": len(sentences),
            "covered": len(covered),
            "in_corpus": sum(map(self._corpus.accepts, sentences)),
            "with_unknown": sum(not self._alphabet.issuperset(word) for word in sentences),
            "unknown": sorted(symbols - self._alphabet),
            "missed": [list(word) for word in sentences if word not in known],
        }

    def accepted(self, sentences: Sequence[Word]) -> Json:
        accepted = self._accepted_among(sentences)
        return {"sentences": len(sentences), "accepted": [list(word) for word in accepted]}

    def new_sentences(self, count: int, seed: int) -> list[list[str]]:
        lengths = sorted(map(len, self._corpus.entries))
        usual = lengths[len(lengths) * 9 // 10]
        found = new_words(self.grammar, count, self._corpus.distinct, usual, Random(seed))
        return [list(word) for word in found]

    @cached_property
    def _factors(self) -> Factors:
        return Factors(self._learned_from, self._relation)

    def why(self, word: Word) -> Json:
        chain: Explanation | None = None
        if self._learned_from.accepts(word):
            chain = Explanation(word, [])
        elif accepts(self.grammar, word):
            chain = explain(self._factors, word)
        if chain is None:
            note = unknown_symbols(word, self._corpus.alphabet)
            return {"sentence": word, "generated": False, "note": note}
        steps = [step._asdict() for step in chain.steps]
        return {"sentence": word, "generated": True, "start": chain.start, "steps": steps}


def report_lines(report: Json) -> Iterator[str]:
    alphabet = report["alphabet"]
    if "trace" in report:
        yield f"{report['trace']['caption']}:"
        yield from ("  {}. {}: {}".format(*row) for row in report["trace"]["rows"])
    yield (
        f"Learned under {report['relation']}. Sentences: {report['sentences']:,}; "
        f"distinct {'words' if separator(alphabet) else 'letters'}: {len(alphabet):,}; "
        f"nonterminals: {report['nonterminals']:,}; rules: {report['rules']:,}."
    )
    if report["grammar"] is not None:
        yield from report["grammar"].splitlines()
    if "output" in report:
        yield f"Wrote {report['output']}."
    elif report["grammar"] is None:
        yield "The grammar is too large to show; write it with --output FILE."
    if test := report.get("held_out"):
        share = test["covered"] / test["sentences"]
        yield (
            f"Held-out coverage: {test['covered']:,} of {test['sentences']:,} ({share:.1%}), "
            f"of which {test['in_corpus']:,} are in the corpus."
        )
        if test["unknown"]:
            note = unknown_symbols(test["unknown"], alphabet)
            yield f"  Missed for lack of a symbol: {test['with_unknown']:,}. {note}"
    if wrong := report.get("negatives"):
        accepted = wrong["accepted"]
        yield f"Negative examples accepted: {len(accepted):,} of {wrong['sentences']:,}."
        yield from (f"  {show(word, alphabet)}" for word in accepted[:_MOST_SENTENCES_SHOWN])
        if len(accepted) > _MOST_SENTENCES_SHOWN:
            yield "  --json lists them all."
    if "samples" in report:
        yield "New sentences:" if report["samples"] else "No sentence outside the corpus was found."
        yield from (f"  {show(word, alphabet)}" for word in report["samples"])
    for answer in report.get("why", ()):
        yield from _why_lines(answer, alphabet)


def _why_lines(answer: Json, alphabet: Sequence[str]) -> Iterator[str]:
    def marked(before: Word, factor: Word, after: Word) -> str:
        return separator(alphabet).join([*before, f"[{show(factor, alphabet)}]", *after])

    sentence = show(answer["sentence"], [*alphabet, *answer["sentence"]])
    if not answer["generated"]:
        yield f"Not generated: {sentence}"
        yield f"  {answer['note'] or 'No chain of substitutions leads to it from the corpus.'}"
        return
    if not answer["steps"]:
        yield f"In the corpus: {sentence}"
        return
    yield f"Why: {sentence}"
    yield f"  Start from the corpus sentence: {show(answer['start'], alphabet)}"
    for number, step in enumerate(answer["steps"], 1):
        yield f"  {number}. {marked(step['before'], step['old'], step['after'])}"
        yield f"     → {marked(step['before'], step['new'], step['after'])}"
        before, after = step["shared"]
        yield f"     since the corpus has: {marked(before, step['old'], after)}"
        yield f"                      and: {marked(before, step['new'], after)}"
