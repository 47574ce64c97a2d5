"""What the online learner ends on: for a given sample, and for presentations of a grammar."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from relsub_verify import limits, settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.comparison.decide import equal
from relsub_verify.errors import InternalError
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import accepts
from relsub_verify.languages.notation.printing import show_language
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.languages.words import Word, shortlex, show
from relsub_verify.learning.characteristic import characteristic, thickness
from relsub_verify.learning.learner import untidied
from relsub_verify.learning.rebuilding import OnlineLearner, summary
from relsub_verify.learning.sampling import new_words
from relsub_verify.learning.typing import typed
from relsub_verify.verdict import Finding, Status, Verdict

_METHOD = "online learner"
_SHUFFLES = 4
_FURTHER_WORDS = 12  # this many of the shortest, and as many random ones
_MOST_WORDS_TO_SHORTEN = 200


def learn_online(sample: Sample, r: Relation) -> Finding[Grammar]:
    """The last hypothesis of the learner that reads the words in order and rebuilds on a miss."""
    learner = OnlineLearner(r)
    learner.feed(sample.entries)
    built = len(learner.built_from.entries)
    return Finding(
        learner.hypothesis,
        method=_METHOD,
        reason=f"The last hypothesis was built at word {built:,} of {len(learner.read):,}.",
        figures=(learner.trace(),),
    )


def identifies(grammar: Grammar, r: Relation) -> Verdict:
    """Whether the online learner ends on the grammar's language, in several seeded orders.

    Each order has the characteristic sample and further words. It is never a proof, since it
    tries some presentations only.
    """
    length = thickness(grammar)  # some word of the characteristic sample is at least this long
    limits.SAMPLE_FACTORS.enforce(length * (length + 1) // 2, "The characteristic sample")
    compared: set[object] = set()
    verdicts = []
    for order in _orders(grammar, r):
        learner = OnlineLearner(r)
        learner.feed(order)
        if learner.hypothesis.rules in compared:
            continue
        compared.add(learner.hypothesis.rules)
        verdict = _final_comparison(learner, grammar)
        if verdict.status is Status.REFUTED:
            return _overgeneralised(learner, grammar, verdict)
        if verdict.status is Status.UNKNOWN:
            return verdict
        verdicts.append((verdict, learner))
    bound = (
        settings.current().bound if any(v.status is Status.BOUNDED for v, _ in verdicts) else None
    )
    extent = "" if bound is None else f", up to length {bound}"
    return Verdict(
        Status.BOUNDED,
        reason=f"Fed words in {_SHUFFLES + 2} orders, the learner always ends on the language"
        f"{extent}.",
        method=_METHOD,
        bound=bound,
        cases=_SHUFFLES + 2,
        figures=(verdicts[0][1].trace(),),
    )


def _orders(grammar: Grammar, relation: Relation) -> Iterator[list[Word]]:
    random = Random(settings.current().seed)
    bound = settings.current().bound
    words = dict(characteristic(grammar, relation).distinct)
    diagram = Diagram(grammar.alphabet)
    slices = diagram.slices(grammar)
    # Slices grow quickly with the length, and the random words cover the longer ones.
    lengths = range(min(bound, settings.DEFAULT_BOUND) + 1)
    shortest = (word for n in lengths for word in diagram.words(slices.at(n)))
    words |= dict.fromkeys(islice((w for w in shortest if w not in words), _FURTHER_WORDS))
    proper = typed(grammar, relation)
    further = new_words(proper, _FURTHER_WORDS, words, lengths[-1], random)
    ordered = sorted([*words, *(word for word in further if len(word) <= bound)], key=shortlex)
    yield ordered
    yield ordered[::-1]
    for _ in range(_SHUFFLES):
        yield random.sample(ordered, len(ordered))


def _final_comparison(learner: OnlineLearner, target: Grammar) -> Verdict:
    """A presentation goes on to any word that is still missed, and that one rebuild is the last."""
    verdict = equal(learner.hypothesis, target)
    if verdict.witness is not None and verdict.witness["in"] == "right":
        learner.feed([tuple(verdict.witness["word"])])
        verdict = equal(learner.hypothesis, target)
        if verdict.witness is not None and verdict.witness["in"] == "right":
            raise InternalError("The learner misses a word despite the characteristic sample.")
    return verdict


def _overgeneralised(learner: OnlineLearner, target: Grammar, difference: Verdict) -> Verdict:
    """Later hypotheses come from larger samples, so they all keep a wrong word."""
    word = (difference.witness or {})["word"]
    learner = _shortened(learner, tuple(word))
    sample = learner.built_from
    if not all(accepts(target, word) for word in sample.distinct):
        raise InternalError("The learner was fed a word outside its target.")
    shown = show(word, target.alphabet)
    return replace(
        difference,
        reason=f"The learner generates {shown}, which is not in the language, and never drops it.",
        method=_METHOD,
        witness={"word": word, "sample": [list(entry) for entry in sample.distinct]},
        details=(
            f"From the words {show_language(sample)}",
            f"it learns {summary(learner.hypothesis)}",
        ),
        figures=(learner.trace(),),
    )


def _shortened(learner: OnlineLearner, wrong: Word) -> OnlineLearner:
    """A learner that fewer of the same words lead to the wrong word, if there is one."""
    needed = sorted(learner.built_from.distinct, key=shortlex)
    if len(needed) > _MOST_WORDS_TO_SHORTEN:
        return learner
    for word in needed[::-1]:
        others = [other for other in needed if other != word]
        if accepts(untidied(Sample(tuple(others)), learner.relation), wrong):
            needed = others
    for order in needed, needed[::-1]:
        shorter = OnlineLearner(learner.relation)
        shorter.feed(order)
        if accepts(shorter.hypothesis, wrong):
            return shorter
    return learner
