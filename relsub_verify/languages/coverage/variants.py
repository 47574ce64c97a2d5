"""Words of each nonterminal, grown from the rules upwards, the most novel first.

One sentence for each rule is not enough: another rule may derive that very word, and a fault may
need two rules to meet. So each word is put in every place where its nonterminal is used. There are
too many to follow, and a word goes first if it is of a kind that its nonterminal has not yet shown.
The word of a rule that the other grammar lacks is such a word, and so is each word around it until
some other rule makes up for the loss.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from relsub_verify.effort import Effort
from relsub_verify.languages.coverage.kinds import LONGEST_WORD, Kinds
from relsub_verify.languages.coverage.sentences import RuleSentences
from relsub_verify.languages.grammars.grammar import Symbol
from relsub_verify.languages.words import Word

_STEPS_PER_SYMBOL = 4_000
_MOST_STEPS = 4_000_000  # about a second
_STEPS_PER_WORD = 8
_HEAD_START = 2  # for a word that no counterpart of its nonterminal derives
_SHORT_WORDS = 4  # of each neighbour, that a word is tried beside

# The number of a rule, then the positions in its body that do not have their least word.
_Origin = tuple[int, ...]


class _Surrounding(NamedTuple):
    head: int
    origin: _Origin
    before: Word
    after: Word


def allowance(sentences: RuleSentences) -> Effort:
    """The work that a search of this grammar's variants is worth."""
    size = sum(len(body) + 1 for _, body in sentences.grammar.rules)
    return Effort(min(_STEPS_PER_SYMBOL * size, _MOST_STEPS))


def variants(sentences: RuleSentences, kinds: Kinds, effort: Effort) -> Iterator[tuple[int, Word]]:
    """Nonterminals, each with one of its words. Raises TooHard when the effort is spent."""
    surroundings = _Surroundings(sentences, effort)
    queue: list[tuple[int, int, bool, int, Word, _Origin]] = []
    met: set[tuple[int, Word]] = set()
    seen: set[Hashable] = set()
    counterparts: dict[int, int] = {}  # the symbols that have derived each word of a nonterminal

    def offer(head: int, word: Word, origin: _Origin) -> None:
        effort.spend(_STEPS_PER_WORD)
        if len(word) > LONGEST_WORD or (head, word) in met:
            return
        met.add((head, word))
        kind = kinds.of(word) & kinds.nonterminals
        traits = [(), origin[0], origin, (origin, word[:1], word[-1:])]
        familiarity = sum((head, kind, trait) in seen for trait in traits)
        if common := counterparts.get(head, kind) & kind:
            counterparts[head] = common
        else:
            familiarity -= _HEAD_START
        seen.update((head, kind, trait) for trait in traits)
        length = sentences.widths[head] + len(word)
        heappush(queue, (familiarity, length, False, head, word, origin))
        # Its second turn, beside other neighbours, costs more. Only a new kind takes it at once.
        heappush(queue, (familiarity + 2 * (familiarity > 0), length, True, head, word, origin))

    for number, (head, body) in enumerate(sentences.grammar.rules):
        offer(head, sentences.word(body), (number,))
    while queue:
        _, _, is_second_turn, head, word, origin = heappop(queue)
        if not is_second_turn:
            yield head, word
        for parent, around, before, after in surroundings.of(head, is_second_turn):
            # A word that is only handed up keeps its origin, or a chain would hide its rule.
            offer(parent, before + word + after, around if before or after else origin)


class _Surroundings:
    """The words that the rules put around a nonterminal."""

    def __init__(self, sentences: RuleSentences, effort: Effort) -> None:
        self._sentences, self._effort = sentences, effort
        self._numbers = {rule: number for number, rule in enumerate(sentences.grammar.rules)}
        self.of = cache(self._find)
        self._short_words = self._find_short_words()

    def _find_short_words(self) -> dict[Symbol, list[Word]]:
        """A few of the shortest words of each nonterminal."""
        found: dict[Symbol, list[Word]] = defaultdict(list)
        seeds = [(self._sentences.word(body), head) for head, body in self._numbers]
        queue = sorted((len(word), word, head) for word, head in seeds)
        while queue:
            _, word, head = heappop(queue)
            if len(found[head]) < _SHORT_WORDS and word not in found[head]:
                found[head].append(word)
                for parent, _, before, after in self.of(head, False):
                    longer = before + word + after
                    heappush(queue, (len(longer), longer, parent))
        return found

    def _find(self, symbol: int, varying: bool) -> list[_Surrounding]:
        """The least ones, or if `varying` those in which one neighbour has another word."""
        found = []
        for rule, place in self._sentences.uses[symbol]:
            least = [self._sentences.word([neighbour]) for neighbour in rule.body]
            origin = self._numbers[rule], place
            forms: list[tuple[_Origin, list[Word]]] = [] if varying else [(origin, least)]
            for other, neighbour in enumerate(rule.body if varying else ()):
                for word in self._short_words[neighbour][1:] if other != place else ():
                    forms.append(((*origin, other), [*least[:other], word, *least[other + 1 :]]))
            for varied, parts in forms:
                self._effort.spend(sum(map(len, parts)) + len(parts))
                before, after = chain(*parts[:place]), chain(*parts[place + 1 :])
                found.append(_Surrounding(rule.head, varied, tuple(before), tuple(after)))
        return found
