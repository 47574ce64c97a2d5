"""The stated limits on input. `docs/limits.md` lists them, and a test keeps the two in step."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from relsub_verify.errors import LimitError


class Limit(NamedTuple):
    name: str
    most: int

    def enforce(self, amount: int, subject: str) -> None:
        """Refuse `subject` if it needs more than the limit. Call this before doing the work."""
        if amount > self.most:
            raise LimitError(f"{subject} is past the limit on {self.name} ({self.most:,}).")


FILE_BYTES = Limit("bytes in a file", 100_000_000)
NESTING = Limit("nested brackets", 100)
EXPRESSION_DEPTH = Limit("nested operations in an expression", 100)
EXPONENT = Limit("an exponent", 100_000)
NUMBER_DIGITS = Limit("digits in a number", 100_000)
REGEX_POSITIONS = Limit("letters in a regex with its repeats written out", 100_000)
AUTOMATON_STATES = Limit("automaton states", 500_000)
GRAMMAR_RULES = Limit("grammar rules", 5_000_000)
WORD_LENGTH = Limit("symbols in a word", 1_000_000)
BOUND = Limit("the length bound", 10_000)
WINDOW = Limit("the width of a window", 1_000)
MONOID_ELEMENTS = Limit("monoid elements", 20_000_000)
TABLE_ROWS = Limit("rows of a multiplication table", 1_000)
EQUATION_ELEMENTS = Limit("elements of a monoid in `obeys`", 20_000)
DEFINITION_DEPTH = Limit("nested calls of definitions", 50)
FORMULA_VARIABLES = Limit("variables in a formula", 1_000_000)
AUTOMATON_WORK = Limit("steps to build an automaton", 50_000_000)
MONOID_BYTES = Limit("bytes to hold a monoid", 2_000_000_000)
TYPING_STEPS = Limit("steps in the search for a typing", 100_000_000)
SAMPLE_FACTORS = Limit("occurrences of factors in a sample", 20_000_000)
CHART_ENTRIES = Limit("entries in the training chart of one sentence", 250_000_000)
TREE_NODES = Limit("nodes in a parse tree", 10_000_000)
TRAINING_STEPS = Limit("iterations or restarts of training", 1_000_000)
FAMILY_SIZE = Limit("instances in a family", 10_000_000)


_digit_limits: list[int] = []  # a stack that threads share, so the last to leave restores the first


@contextmanager
def long_numbers() -> Iterator[None]:
    """Python will not read or print integers of over 4,300 digits, and exact likelihoods have more.

    Its limit is the whole process's, so it is lifted only inside this block.
    """
    _digit_limits.append(most := sys.get_int_max_str_digits())
    sys.set_int_max_str_digits(most and max(most, 2 * NUMBER_DIGITS.most))
    try:
        yield
    finally:
        sys.set_int_max_str_digits(_digit_limits.pop())
