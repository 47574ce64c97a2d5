"""Regular languages, each held as its complete minimal automaton."""

from dataclasses import dataclass
from functools import cached_property

from relsub_verify.languages.grammars.grammar import Grammar, GrammarBuilder
from relsub_verify.languages.words import Word
from relsub_verify.verdict import Json


@dataclass(frozen=True, eq=False, repr=False)
class Automaton:
    """States are numbered breadth first from the start, 0. Build one with `minimise`."""

    alphabet: tuple[str, ...]
    moves: tuple[tuple[int, ...], ...]  # by state, then by the letter's place in the alphabet
    accepting: frozenset[int]
    notes: tuple[str, ...] = ()

    @cached_property
    def letter_numbers(self) -> dict[str, int]:
        return {letter: number for number, letter in enumerate(self.alphabet)}

    @cached_property
    def dead_state(self) -> int | None:
        """The one state from which nothing is accepted, if there is one."""
        for state, row in enumerate(self.moves):
            if state not in self.accepting and all(target == state for target in row):
                return state
        return None

    def accepts(self, word: Word) -> bool:
        state = 0
        for letter in word:
            if letter not in self.letter_numbers:
                return False
            state = self.moves[state][self.letter_numbers[letter]]
        return state in self.accepting

    def shortest_word(self) -> Word | None:
        """The shortlex least word. Breadth-first numbering orders states by their least words."""
        if not self.accepting:
            return None
        state = min(self.accepting)
        entered_by: dict[int, tuple[int, str]] = {}
        for source in range(state):
            for letter, target in zip(self.alphabet, self.moves[source], strict=True):
                entered_by.setdefault(target, (source, letter))
        word = []
        while state:
            state, letter = entered_by[state]
            word.append(letter)
        return tuple(reversed(word))

    def shown_moves(self) -> list[tuple[int, str, int]]:
        """The live moves, and a move from the start to the dead state for a letter with none."""
        moves = [
            (source, letter, target)
            for source, row in enumerate(self.moves)
            for letter, target in zip(self.alphabet, row, strict=True)
            if target != self.dead_state
        ]
        live = {letter for _, letter, _ in moves}
        first = zip(self.alphabet, self.moves[0], strict=True)
        return [(0, letter, target) for letter, target in first if letter not in live] + moves

    def to_grammar(self) -> Grammar:
        builder = GrammarBuilder(0, "Q0")
        for state, row in enumerate(self.moves):
            if state == self.dead_state:
                continue
            head = builder.nonterminal(state, f"Q{state}")
            for letter, target in zip(self.alphabet, row, strict=True):
                if target != self.dead_state:
                    builder.add(head, (letter, builder.nonterminal(target, f"Q{target}")))
            if state in self.accepting:
                builder.add(head, ())
        return builder.build(self.alphabet)

    def to_json(self) -> Json:
        return {
            "type": "automaton",
            "alphabet": list(self.alphabet),
            "moves": [list(row) for row in self.moves],
            "accepting": sorted(self.accepting),
        }
