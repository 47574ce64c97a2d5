"""Propositional formulas in conjunctive normal form."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.verdict import Json

_LITERALS_SHOWN = 50


@dataclass(frozen=True, repr=False)
class Formula:
    clauses: tuple[tuple[int, ...], ...]
    variables: int  # numbered from 1
    notes: tuple[str, ...] = field(default=(), compare=False)  # how its file was repaired

    def to_json(self) -> Json:
        clauses = [list(clause) for clause in self.clauses]
        return {"type": "formula", "variables": self.variables, "clauses": clauses}

    def __repr__(self) -> str:
        return f"formula({[list(clause) for clause in self.clauses]})"


def formula(clauses: Sequence[Sequence[int]]) -> Formula:
    """A conjunction of clauses; the literal -2 is the negation of variable 2."""
    if any(literal == 0 for clause in clauses for literal in clause):
        raise InputError("0 is not a literal: variables are numbered from 1.")
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    limits.FORMULA_VARIABLES.enforce(variables, "The formula")
    return Formula(tuple(map(tuple, clauses)), variables)


def show_assignment(literals: Sequence[int]) -> str:
    """The true literals as DIMACS writes them, cut short if they are many."""
    shown = " ".join(map(str, literals[:_LITERALS_SHOWN])) or "empty"
    return shown + (" …" if len(literals) > _LITERALS_SHOWN else "")
