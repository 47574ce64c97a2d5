"""Bounded substitutability as one propositional formula: the engine `z3`.

Z3 chooses six strings: x, y and the two sides of two contexts. Clauses join them into four words,
fill a CYK table for each, of which three must derive their word and one must not, and run the
relation's monoid over x and y. Nothing here lists a word of the language.
"""

from typing import NamedTuple

from relsub_verify import settings
from relsub_verify.algebra.listing import Element
from relsub_verify.algebra.relation import Relation
from relsub_verify.languages.grammars.binary import BinaryGrammar
from relsub_verify.languages.grammars.grammar import START
from relsub_verify.languages.slices.by_length import Slices
from relsub_verify.languages.words import Word
from relsub_verify.solver.cnf import Cnf
from relsub_verify.substitutability.witness import Counterexample
from relsub_verify.verdict import Undecided

_MOST_CLAUSES = 10_000_000


class Text(NamedTuple):
    """An unknown string: one variable for each length, and for each letter at each place."""

    length: list[int]
    letters: list[dict[str, int]]

    def read(self, model: set[int]) -> Word:
        return tuple(a for place in self.letters for a, chosen in place.items() if chosen in model)


def search(slices: Slices, relation: Relation, empty: bool, bound: int) -> Counterexample | None:
    """Some counterexample whose four words have at most `bound` symbols each."""
    query = _Query(slices.grammar, bound)
    x, y, *sides = texts = [query.text() for _ in range(6)]
    if not empty:
        query.clauses += [[-x.length[0]], [-y.length[0]]]
    query.relate(relation, x, y)
    query.derive(query.join(sides[0], x, sides[1]), True)
    query.derive(query.join(sides[0], y, sides[1]), True)
    query.derive(query.join(sides[2], x, sides[3]), True)
    query.derive(query.join(sides[2], y, sides[3]), False)
    if (model := query.solve()) is None:
        return None
    words = [text.read(model) for text in texts]
    return Counterexample(words[0], words[1], (words[2], words[3]), (words[4], words[5]))


class _Query(Cnf):
    def __init__(self, grammar: BinaryGrammar, bound: int) -> None:
        super().__init__()
        self.grammar = grammar
        self.bound = bound
        self.alphabet = sorted(
            letter
            for symbol, letter in grammar.letters.items()
            if symbol in grammar.places and grammar.places[symbol].width < bound
        )

    def check_size(self) -> None:
        settings.checkpoint()
        if len(self.clauses) > _MOST_CLAUSES:
            raise Undecided(
                f"The query for length {self.bound} has over {_MOST_CLAUSES:,} clauses; "
                "lower `bound`, or use the engine slices."
            )

    def text(self) -> Text:
        text = Text(self.one_of(self.bound + 1), [])
        for place in range(self.bound):
            self.check_size()
            ended, *letters = self.one_of(1 + len(self.alphabet))
            text.letters.append(dict(zip(self.alphabet, letters, strict=True)))
            for length, chosen in enumerate(text.length):
                self.clauses.append([-chosen, ended if length <= place else -ended])
        return text

    def join(self, left: Text, middle: Text, right: Text) -> Text:
        word = self.text()
        cuts = [self.one_of(self.bound + 1), word.length]
        for place, letters in enumerate(left.letters):
            self.clauses += [[-chosen, word.letters[place][a]] for a, chosen in letters.items()]
        for part, starts, ends in (middle, left.length, cuts[0]), (right, cuts[0], cuts[1]):
            for start, starts_here in enumerate(starts):
                self.check_size()
                for length, is_length in enumerate(part.length):
                    end = ends[start + length : start + length + 1]  # none past the bound
                    self.clauses.append([-starts_here, -is_length, *end])
                for own, copy in zip(part.letters, word.letters[start:], strict=False):
                    self.clauses += [[-starts_here, -own[a], copy[a]] for a in self.alphabet]
        return word

    def derive(self, word: Text, wanted: bool) -> None:
        """Make the word a member of the language, or not. A cell is true if it can be derived."""
        grammar = self.grammar
        cells: dict[tuple[int, int, int], int] = {}  # by symbol, start and end; false if absent
        units_first = sorted(grammar.blocks, key=lambda block: block.width)
        for length in range(1, self.bound + 1):
            for block in units_first:
                symbol = block.members[0]
                if not grammar.shortest[symbol] <= length <= self.bound - block.width:
                    continue
                for start in range(self.bound - length + 1):
                    self.check_size()
                    end = start + length
                    ways = [
                        self.both(cells[left, start, cut], cells[right, cut, end])
                        for left, right in block.alternatives
                        for cut in range(start + 1, end)
                        if (left, start, cut) in cells and (right, cut, end) in cells
                    ]
                    ways += [cells[u, start, end] for u in block.units if (u, start, end) in cells]
                    if length == 1 and symbol in grammar.letters:
                        ways.append(word.letters[start][grammar.letters[symbol]])
                    if ways:
                        cell = self.either(ways)
                        cells.update({(member, start, end): cell for member in block.members})
        if grammar.nullable(START) != wanted:
            self.clauses.append([-word.length[0]])
        for length in range(1, self.bound + 1):
            if whole := cells.get((START, 0, length)):
                self.clauses.append([-word.length[length], whole if wanted else -whole])
            elif wanted:
                self.clauses.append([-word.length[length]])

    def relate(self, relation: Relation, x: Text, y: Text) -> None:
        """Each string forces the variable of its image, and only one such variable may be true."""
        letters = {letter: relation.letter(letter) for letter in self.alphabet}
        images: dict[Element, int] = {}
        for text in x, y:
            states = {relation.identity: self.fresh()}
            self.clauses.append(list(states.values()))
            for place, ends_here in enumerate(text.length):
                earlier, states = states, {}
                for element, state in earlier.items():
                    self.check_size()
                    if element not in images:
                        images[element] = self.fresh()
                    self.clauses.append([-state, -ends_here, images[element]])
                    for letter, chosen in text.letters[place].items() if place < self.bound else ():
                        product = relation.multiply(element, letters[letter])
                        if product not in states:
                            states[product] = self.fresh()
                        self.clauses.append([-state, -chosen, states[product]])
        self.at_most_one(list(images.values()))
