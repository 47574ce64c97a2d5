"""The only caller of Z3. Queries go in as DIMACS or SMT-LIB text, which Z3 loads fastest.

Every call has a context of its own, so an answer never depends on the queries before it.
`None` means unsatisfiable; where Z3 cannot tell, `Undecided` is raised.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from operator import methodcaller
from typing import Any

from relsub_verify import settings
from relsub_verify.verdict import Undecided

Options = Mapping[str, bool | int | float | str]

_TRUE_VARIABLE = re.compile(r"k!(\d+) \(\) Bool\s+true")

# Z3's own strategy for QF_NRA goes by the clock, and can crash if it is stopped while factoring.
_REAL_TACTICS = ("simplify", "propagate-values", "solve-eqs", "tseitin-cnf", "nlsat")


def dimacs(clauses: Sequence[Sequence[int]], variables: int) -> str:
    lines = [f"p cnf {variables} {len(clauses)}"]
    lines += [" ".join([*map(str, clause), "0"]) for clause in clauses]
    return "\n".join(lines) + "\n"


def solve_cnf(
    clauses: Sequence[Sequence[int]], variables: int, options: Options | None = None
) -> set[int] | None:
    """The variables that are true in some model of the clauses."""
    import z3

    text = dimacs(clauses, variables)
    context = _new_context()
    solver = _configured(z3.SolverFor("QF_FD", ctx=context), options)
    solver.from_string(text)
    if not _satisfiable(solver):
        if (listener := settings.current().on_query) is not None:
            listener("cnf", text)
        return None
    return {int(number) for number in _TRUE_VARIABLE.findall(solver.model().sexpr())}


class Model:
    """Values of constants by name. A constant that Z3 left free reads as zero."""

    def __init__(self, model: Any) -> None:
        self._values = {
            constant.name(): model[constant] for constant in model.decls() if not constant.arity()
        }

    def integer(self, name: str) -> int:
        return int(self._values[name].as_long()) if name in self._values else 0

    def rational(self, name: str) -> Fraction | None:
        """None if the value is irrational."""
        import z3

        if name not in self._values:
            return Fraction(0)
        value = self._values[name]
        return Fraction(value.as_fraction()) if z3.is_rational_value(value) else None


class Session:
    """An incremental SMT-LIB query. `options` are Z3's; `rlimit` caps effort reproducibly."""

    def __init__(self, logic: str | None = None, options: Options | None = None) -> None:
        import z3

        context = _new_context()
        if logic == "QF_NRA":
            solver = z3.Then(*_REAL_TACTICS, ctx=context).solver()
        elif logic:
            solver = z3.SolverFor(logic, ctx=context)
        else:
            solver = z3.Solver(ctx=context)
        self._solver = _configured(solver, options)
        # A solver that has run may list its assertions rewritten or only in part. So queries are
        # exported from a twin that never runs, which catches up on these steps when it is needed.
        self._twin: Any = None
        self._steps: list[Callable[[Any], None]] = []

    def add(self, text: str) -> None:
        """Declarations and assertions. Declarations outlast `pop`."""
        self._take(methodcaller("from_string", text))

    def push(self) -> None:
        self._take(methodcaller("push"))

    def pop(self) -> None:
        self._take(methodcaller("pop"))

    def check(self) -> Model | None:
        if _satisfiable(self._solver):
            return Model(self._solver.model())
        if (listener := settings.current().on_query) is not None:
            listener("smt2", self._exported())
        return None

    def _take(self, step: Callable[[Any], None]) -> None:
        step(self._solver)
        self._steps.append(step)

    def _exported(self) -> str:
        import z3

        if self._twin is None:
            self._twin = z3.Solver(ctx=_new_context())
        for step in self._steps:
            step(self._twin)
        self._steps.clear()
        whole = z3.Solver(ctx=self._twin.ctx)
        whole.add(*self._twin.assertions())
        return str(whole.to_smt2())


def solve(text: str, logic: str | None = None, options: Options | None = None) -> Model | None:
    session = Session(logic, options)
    session.add(text)
    return session.check()


def _new_context() -> Any:
    import z3

    _keep_freed_memory()
    return z3.Context()


@cache
def _keep_freed_memory() -> None:
    """Having freed one large block, glibc stops handing each context's tables back to the system.

    Fetching them again would cost several times as much as a small query.
    """
    bytes(30_000_000)


def _configured(solver: Any, options: Options | None) -> Any:
    solver.set(ctrl_c=False, **(options or {}))
    return solver


def _satisfiable(solver: Any) -> bool:
    import z3

    settings.checkpoint()
    if (left := settings.seconds_left()) is not None:
        solver.set("timeout", int(min(left * 1000 + 2, 2**31)))
    answer = _interruptible_check(solver)
    if answer == z3.unknown:
        why = solver.reason_unknown()
        if "memory" in why:
            raise MemoryError
        settings.checkpoint()
        raise Undecided(f"Z3 could not decide a query ({why}).")
    return bool(answer == z3.sat)


def _interruptible_check(solver: Any) -> Any:
    """Z3's own handling of Ctrl-C ends in an `unknown` that can look like any other.

    So that is switched off, and Z3 works in a thread while this one waits and takes signals.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    with ThreadPoolExecutor(1) as thread:
        answer = thread.submit(solver.check)
        try:
            return answer.result()
        finally:
            while not answer.done():  # an interrupt is lost if Z3 has not begun yet
                solver.ctx.interrupt()
                wait([answer], timeout=0.05)
