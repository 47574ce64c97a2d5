"""A word of one language that another lacks, sought rule by rule."""

from __future__ import annotations

from collections.abc import Iterable

from relsub_verify.effort import unless_too_hard
from relsub_verify.languages.coverage.kinds import LONGEST_WORD, Kinds
from relsub_verify.languages.coverage.sentences import RuleSentences
from relsub_verify.languages.coverage.variants import allowance, variants
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import START, Grammar, Rule
from relsub_verify.languages.language import Language, accepts
from relsub_verify.languages.words import Word

_MOST_SUSPECTS = 100
_STEPS_PER_LETTER = 10  # of a sentence that goes to the chart parser


class RuleTrial:
    """Tries the rules of `inner` on `outer`. A word that it finds need not be the shortest."""

    def __init__(self, inner: Language, outer: Language, bound: int) -> None:
        self.sentences = RuleSentences(inner.to_grammar())
        self.untried = self.sentences.longer_than(bound)
        self._outer, self._bound = outer, bound
        self._accepted: set[Word] = set()

    def try_suspects(self) -> Word | None:
        """A quick look at the rules that the other grammar does not have under the same names."""
        inner, outer = self.sentences.grammar, self._outer.to_grammar()
        shared = {_spelt(outer, rule) for rule in outer.rules}
        suspects = [rule for rule in inner.rules if _spelt(inner, rule) not in shared]
        return self._first_stray(suspects[:_MOST_SUSPECTS])

    def try_all(self) -> Word | None:
        """Every rule that the bound leaves out, and then variants for a counted effort."""
        if (stray := self._first_stray(self.untried)) is not None:
            return stray
        self.untried = []
        return None if self.sentences.fit_twice(self._bound) else self._stray_variant()

    def _first_stray(self, rules: Iterable[Rule]) -> Word | None:
        for sentence in map(self.sentences.through, rules):
            if sentence not in self._accepted and not accepts(self._outer, sentence):
                return sentence
            self._accepted.add(sentence)
        return None

    @collector_paused()
    def _stray_variant(self) -> Word | None:
        effort = allowance(self.sentences)
        kinds = Kinds(self._outer.to_grammar(), effort)
        with unless_too_hard():
            for head, word in variants(self.sentences, kinds, effort):
                sentence = self.sentences.in_context(head, word)
                if len(sentence) <= LONGEST_WORD:
                    is_accepted = bool(kinds.of(sentence) >> START & 1)
                else:
                    effort.spend(len(sentence) * _STEPS_PER_LETTER)
                    is_accepted = accepts(self._outer, sentence)
                if not is_accepted:
                    return sentence
        return None


def _spelt(grammar: Grammar, rule: Rule) -> tuple[str, ...]:
    return tuple(s if isinstance(s, str) else grammar.names[s] for s in (rule.head, *rule.body))
