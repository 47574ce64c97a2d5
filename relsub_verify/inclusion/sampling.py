"""Which nonterminals a form may lie within, judged by a few of its words.

This only steers the search: a false goal that slips through has no proof. Sets of symbols are bit
masks. The parser is CYK with one memo for all words, which share most of their factors.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random

from relsub_verify.inclusion.joint import Form, JointGrammar

_LONGEST_PARSED = 120
_SHORT_WORDS, _RANDOM_WORDS = 4, 6  # kept for each nonterminal
_GROWTH = 8  # of a random word over the shortest


def members(mask: int) -> Iterator[int]:
    while mask:
        yield (place := mask.bit_length() - 1)
        mask ^= 1 << place


class Parser:
    """Bits beyond the symbols stand for the proper suffixes of bodies."""

    def __init__(self, grammar: JointGrammar) -> None:
        self._effort = grammar.effort
        symbols = [chr(number) for number in range(len(grammar.names))]
        numbers = {symbol: number for number, symbol in enumerate(symbols)}
        above = {symbol: 1 << number for symbol, number in numbers.items()}
        for head in grammar.alternatives:
            for lower in grammar.below(head):
                above[lower] |= 1 << ord(head)
        self._pairs: dict[int, dict[int, int]] = {}
        for head, bodies in grammar.alternatives.items():
            for body in bodies:
                self._effort.spend(len(body))
                made = above[head]
                for place in range(len(body) - 1):
                    rest = numbers.setdefault(body[place + 1 :], len(numbers))
                    row = self._pairs.setdefault(ord(body[place]), {})
                    row[rest] = row.get(rest, 0) | made
                    made = 1 << rest
        self._firsts = sum(1 << first for first in self._pairs)
        self._seconds = {first: sum(1 << n for n in row) for first, row in self._pairs.items()}
        self._known = above
        self._products: dict[tuple[int, int], int] = {}

    def deriving(self, form: Form) -> int:
        """The symbols that derive the form; all of them, if it is too long to tell."""
        return self._parse(form) if len(form) <= _LONGEST_PARSED else -1

    def derives(self, symbol: str, form: Form) -> bool:
        return bool(self.deriving(form) >> ord(symbol) & 1)

    def _parse(self, form: Form) -> int:
        known, products = self._known, self._products
        if (found := known.get(form)) is not None:
            return found
        self._effort.spend(len(form) + 2)
        # Every proper factor lies in one of these two.
        if form[1:] not in known:
            self._parse(form[1:])
        if form[:-1] not in known:
            self._parse(form[:-1])
        found = 0
        for cut in range(1, len(form)):
            if (left := known[form[:cut]]) and (right := known[form[cut:]]):
                made = products.get((left, right))
                found |= self.joined(left, right) if made is None else made
        known[form] = found
        return found

    def joined(self, left: int, right: int) -> int:
        """The symbols that derive one of the left symbols followed by one of the right."""
        if (left, right) in self._products:
            return self._products[left, right]
        made, steps = 0, 1
        for first in members(left & self._firsts):
            steps += 2
            if seconds := right & self._seconds[first]:
                for second in members(seconds):
                    steps += 2
                    made |= self._pairs[first][second]
        self._effort.spend(steps)
        self._products[left, right] = made
        return made


class Samples:
    def __init__(self, grammar: JointGrammar) -> None:
        self._grammar = grammar
        self.parser = Parser(grammar)
        self._random = Random(0)
        self._shortest = _shortest_words(grammar)
        self._words: dict[str, list[str]] = {letter: [letter] for letter in grammar.letters}
        self._rewritings: dict[str, list[tuple[Form, int]]] = {}
        self._tried: dict[Form, tuple[int, Iterator[str]]] = {}

    def bounds(self, form: Form, wanted: int) -> int:
        """Those of the wanted symbols that have every sample word of the form."""
        self._grammar.effort.spend(2)
        fitting, words = self._tried.get(form) or (-1, self._words_of_form(form))
        while fitting & wanted and (word := next(words, None)) is not None:
            self._grammar.effort.spend(4)
            fitting &= self.parser.deriving(word)
        self._tried[form] = fitting, words
        return fitting & wanted

    def within(self, form: Form, symbol: str) -> bool:
        return bool(self.bounds(form, 1 << ord(symbol)))

    def _words_of_form(self, form: Form) -> Iterator[str]:
        least = [self._shortest[symbol] for symbol in form]
        yield "".join(least)
        pools = [self._words_of(symbol) for symbol in form]
        for rank in range(1, max(map(len, pools))):
            for place, pool in enumerate(pools):
                if rank < len(pool):
                    yield "".join([*least[:place], pool[rank], *least[place + 1 :]])
        if sum(len(pool) > 1 for pool in pools) > 1:
            for _ in range(4):
                yield "".join(self._random.choice(pool[:_SHORT_WORDS]) for pool in pools)

    def _words_of(self, head: str) -> list[str]:
        """Its least word through each rule, and random ones; the shortest first."""
        if head not in self._words:
            bodies = self._grammar.alternatives[head]
            words = dict.fromkeys(map(self._least, bodies))
            self._grammar.effort.spend(5 * len(bodies))
            kept = sorted(words, key=len)[: 2 * _SHORT_WORDS]
            for attempt in range(4 * _RANDOM_WORDS):
                if len(kept) >= len(words) + _RANDOM_WORDS:
                    break
                word = self._random_word(head, 1 + attempt * _GROWTH // (3 * _RANDOM_WORDS))
                if word not in kept:
                    kept.append(word)
            self._words[head] = sorted(kept, key=len)
        return self._words[head]

    def _random_word(self, head: str, spare: int) -> str:
        """A word at most `spare` longer than the shortest, by rewriting at random places."""
        form, heads, draw = head, self._grammar.alternatives, self._random.random
        for _ in range(3 * spare + 3):
            places = [n for n, symbol in enumerate(form) if symbol in heads]
            if not places:
                break
            place = places[int(draw() * len(places))]
            rules = self._rewritings_of(form[place])
            body, growth = rules[int(draw() * len(rules))]
            self._grammar.effort.spend(len(form) + 10)
            if growth <= spare and (growth or len(places) > 1 or not spare or len(body) == 1):
                form, spare = form[:place] + body + form[place + 1 :], spare - growth
        return self._least(form)

    def _least(self, form: Form) -> str:
        return "".join(map(self._shortest.__getitem__, form))

    def _rewritings_of(self, head: str) -> list[tuple[Form, int]]:
        """Its bodies, with what each adds to the length of its shortest word."""
        if head not in self._rewritings:
            least, bodies = len(self._shortest[head]), self._grammar.alternatives[head]
            self._rewritings[head] = [(body, len(self._least(body)) - least) for body in bodies]
        return self._rewritings[head]


def _shortest_words(grammar: JointGrammar) -> dict[str, str]:
    """Knuth's algorithm. A word too long to parse is cut off, and stays too long."""
    users = grammar.users(grammar.alternatives)
    ready = [(1, letter, letter) for letter in grammar.letters]
    words: dict[str, str] = {}
    while ready:
        _, word, symbol = heappop(ready)
        if symbol not in words:
            words[symbol] = word
            for head, body in users.get(symbol, ()):
                if head not in words and all(part in words for part in body):
                    word = "".join(map(words.__getitem__, body))[: _LONGEST_PARSED + 1]
                    heappush(ready, (len(word), word, head))
    return words
