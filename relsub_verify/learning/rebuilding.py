"""The learner that reads one word at a time and rebuilds only on a word that it misses.

Hypotheses grow with their samples. So a word that the hypothesis of all earlier words lacks is
missed whatever came before, and a word that an earlier hypothesis has is never missed. That spares
most rebuilds, and changes no result.
"""

from collections.abc import Sequence

from relsub_verify import settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.figures import Table
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation.printing import show_grammar
from relsub_verify.languages.parsing.chart import recognised, recognises
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word, show
from relsub_verify.learning.learner import untidied
from relsub_verify.learning.tidy import tidied

_MOST_RULES_SHOWN = 30
_MOST_RULES_TIDIED = 100  # for a row of the trace
_MOST_ROWS = 200
_LAST_WORDS = 32  # are searched for a miss at once, and then four times as many before them
_SUSPECTS = 3  # of those, each at the cost of a rebuild


class OnlineLearner:
    def __init__(self, relation: Relation) -> None:
        self.relation = relation
        self.read: list[Word] = []
        self.built_from = Sample(())
        self.hypothesis = self._grammar = untidied(self.built_from, relation)
        self._missed = self._built = 0  # words read at the last miss, and when `_grammar` was built
        self._letters: set[str] = set()  # of the words up to the last miss
        self._generated: set[Word] = set()  # by an earlier hypothesis
        self._rebuilds: dict[int, Grammar | None] = {}  # by missed word; None if too large to show

    @collector_paused()
    def feed(self, words: Sequence[Word]) -> None:
        place = len(self.read)
        self.read += words
        while place < len(self.read):
            settings.progress("Reading words", place, len(self.read))
            with settings.using(on_progress=None):
                if place == _MOST_ROWS and (late := self._late_miss()) is not None:
                    self._miss(place := late)
                elif not self._generates(self.read[place]):
                    self._miss(place)
            place += 1
        self.built_from = Sample(tuple(self.read[: self._missed]))
        self.hypothesis = tidied(self._current())

    def _generates(self, word: Word) -> bool:
        if word in self._generated:
            return True
        return self._letters.issuperset(word) and recognises(self._current(), word)

    def _miss(self, place: int) -> None:
        """The rebuild waits until it is needed, unless it may be small enough to show."""
        self._letters.update(*self.read[self._missed : place + 1])
        self._missed = place + 1
        self._rebuilds[self._missed] = None
        if len(self._grammar.rules) <= _MOST_RULES_TIDIED:
            self._current()

    def _current(self) -> Grammar:
        if self._built != self._missed:
            self._grammar, self._built = self._learnt(self._missed), self._missed
            if len(self._grammar.rules) <= _MOST_RULES_TIDIED and self._built <= _MOST_ROWS:
                self._rebuilds[self._built] = self._grammar
        return self._grammar

    def _learnt(self, words: int) -> Grammar:
        return untidied(Sample(tuple(self.read[:words])), self.relation)

    def _late_miss(self) -> int | None:
        """The place of a word past the trace that is sure to be missed, as late as can be found."""
        first_places: dict[str, int] = {}
        for place, word in enumerate(self.read):
            for symbol in word:
                first_places.setdefault(symbol, place)
        last_new_symbol = max(first_places.values(), default=0)
        earliest = max(last_new_symbol, _MOST_ROWS) + 1
        stop, width = len(self.read), _LAST_WORDS
        while stop > earliest:
            start = max(stop - width, earliest)
            generated = recognised(self._learnt(start), self.read[start:])
            suspects = [place for place in range(start, stop) if self.read[place] not in generated]
            for place in reversed(suspects[-_SUSPECTS:]):
                if not _derives(self._learnt(place), self.read[place]):
                    self._generated = generated
                    return place
            stop, width = start, 4 * width
        return last_new_symbol if last_new_symbol > _MOST_ROWS else None

    def trace(self) -> Table:
        alphabet = Sample(tuple(self.read)).alphabet
        rows = [
            [str(place), show(word, alphabet), self._shown(place)]
            for place, word in enumerate(self.read[:_MOST_ROWS], 1)
        ]
        part = f" the first {_MOST_ROWS} of" if len(self.read) > _MOST_ROWS else ""
        caption = f"The online learner's hypotheses on{part} {len(self.read):,} words"
        return Table(caption, ["step", "word", "hypothesis"], rows)

    def _shown(self, place: int) -> str:
        if place not in self._rebuilds:
            return "unchanged"
        if place == self._missed:
            return summary(self.hypothesis)
        grammar = self._rebuilds[place]
        return "rebuilt" if grammar is None else summary(tidied(grammar))


def _derives(grammar: Grammar, word: Word) -> bool:
    """For a grammar that is asked once, the parser need not prepare rules with other letters."""
    foreign = set(grammar.alphabet).difference(word)
    rules = tuple(rule for rule in grammar.rules if foreign.isdisjoint(rule.body))
    return recognises(Grammar(grammar.names, rules, grammar.alphabet), word)


def summary(grammar: Grammar) -> str:
    if len(grammar.rules) > _MOST_RULES_SHOWN:
        return f"{len(grammar.rules):,} rules"
    return "; ".join(show_grammar(grammar).splitlines())
