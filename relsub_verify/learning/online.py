"""The learner that reads one word at a time and rebuilds only on a word that it misses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from relsub_verify import limits, settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.comparison.decide import equal
from relsub_verify.errors import InternalError
from relsub_verify.figures import Table
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import accepts
from relsub_verify.languages.notation.printing import show_grammar, show_language
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.languages.words import Word, shortlex, show
from relsub_verify.learning.characteristic import characteristic, thickness
from relsub_verify.learning.learner import learn
from relsub_verify.learning.sampling import new_words
from relsub_verify.learning.typing import typed
from relsub_verify.verdict import Finding, Status, Verdict

_METHOD = "online learner"
_SHUFFLES = 4
_FURTHER_WORDS = 12  # this many of the shortest, and as many random ones
_MOST_RULES_SHOWN = 30
_MOST_ROWS = 200
_MOST_WORDS_TO_SHORTEN = 200


class OnlineLearner:
    def __init__(self, relation: Relation) -> None:
        self.relation = relation
        self.read: list[Word] = []
        self.built_from = Sample(())
        self.hypothesis = learn(self.built_from, relation)
        self._rebuilds: dict[int, str] = {}  # by the place of the word that was missed

    def feed(self, words: Sequence[Word]) -> None:
        place = len(self.read)
        self.read += words
        while place < len(self.read):
            settings.progress("Reading words", place, len(self.read))
            with settings.using(on_progress=None):
                if place == _MOST_ROWS and (miss := self._late_miss()) is not None:
                    place = miss
                if not accepts(self.hypothesis, self.read[place]):
                    self.built_from = Sample(tuple(self.read[: place + 1]))
                    self.hypothesis = learn(self.built_from, self.relation)
                    if place < _MOST_ROWS:
                        self._rebuilds[place + 1] = _summary(self.hypothesis)
            place += 1

    def _late_miss(self) -> int | None:
        """The place of a word past the trace that is sure to be missed, as late as can be found.

        Hypotheses grow with their samples. So a word that the hypothesis of all earlier words
        lacks is missed whatever came before, and the rebuilds that lead up to it can be skipped.
        """
        first_places: dict[str, int] = {}
        for place, word in enumerate(self.read):
            for symbol in word:
                first_places.setdefault(symbol, place)
        last_new_symbol = max(first_places.values(), default=0)
        back = 1
        while (place := len(self.read) - back) > max(last_new_symbol, _MOST_ROWS):
            if not accepts(
                learn(Sample(tuple(self.read[:place])), self.relation), self.read[place]
            ):
                return place
            back += 1 + back // 2
        return last_new_symbol if last_new_symbol > _MOST_ROWS else None

    def trace(self) -> Table:
        alphabet = Sample(tuple(self.read)).alphabet
        rows = [
            [str(place), show(word, alphabet), self._rebuilds.get(place, "unchanged")]
            for place, word in enumerate(self.read[:_MOST_ROWS], 1)
        ]
        part = f" the first {_MOST_ROWS} of" if len(self.read) > _MOST_ROWS else ""
        caption = f"The online learner's hypotheses on{part} {len(self.read):,} words"
        return Table(caption, ["step", "word", "hypothesis"], rows)


def _summary(grammar: Grammar) -> str:
    if len(grammar.rules) > _MOST_RULES_SHOWN:
        return f"{len(grammar.rules):,} rules"
    return "; ".join(show_grammar(grammar).splitlines())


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
            f"it learns {_summary(learner.hypothesis)}",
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
        if accepts(learn(Sample(tuple(others)), learner.relation), wrong):
            needed = others
    for order in needed, needed[::-1]:
        shorter = OnlineLearner(learner.relation)
        shorter.feed(order)
        if accepts(shorter.hypothesis, wrong):
            return shorter
    return learner
