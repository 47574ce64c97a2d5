import signal
import threading
from fractions import Fraction
from itertools import combinations

import pytest

from relsub_verify import settings
from relsub_verify.solver import queries
from relsub_verify.verdict import OutOfTime, Undecided

HOLES = 14
SEATS = [range(1 + HOLES * pigeon, 1 + HOLES * (pigeon + 1)) for pigeon in range(HOLES + 1)]
VARIABLES = HOLES * len(SEATS)
PIGEONHOLE = [
    *SEATS,
    *((-p, -q) for hole in zip(*SEATS, strict=True) for p, q in combinations(hole, 2)),
]


def hard_cnf():
    return queries.solve_cnf(PIGEONHOLE, VARIABLES)


def hard_incremental_query():
    session = queries.Session()
    session.push()
    session.add("".join(f"(declare-const x{v} Bool)" for v in range(1, VARIABLES + 1)))
    rows = (" ".join(f"x{x}" if x > 0 else f"(not x{-x})" for x in clause) for clause in PIGEONHOLE)
    session.add("".join(f"(assert (or {row}))" for row in rows))
    return session.check()


def test_models():
    assert queries.solve_cnf([[1], [-1, 12], [-2]], 12) == {1, 12}
    assert queries.solve_cnf([], 0) == set()
    assert queries.solve_cnf([[]], 0) is None
    model = queries.solve(
        "(declare-const x Real) (declare-const y Real)(assert (= (* 3 x) 1)) (assert (= (* y y) 2))"
    )
    assert (model.rational("x"), model.rational("y")) == (Fraction(1, 3), None)


@pytest.mark.parametrize("query", [hard_cnf, hard_incremental_query])
def test_ctrl_c_inside_z3_is_a_keyboard_interrupt(query):
    queries.solve_cnf([], 0)  # so that the signal does not land in the import
    timer = threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with settings.using(timeout=60), pytest.raises(KeyboardInterrupt):
            timer.start()
            query()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


def test_running_out_is_never_an_answer():
    with settings.using(timeout=0.1), pytest.raises(OutOfTime):
        hard_cnf()
    with pytest.raises(Undecided, match="could not decide"):
        queries.solve_cnf(PIGEONHOLE, VARIABLES, {"rlimit": 50_000})


@pytest.mark.parametrize("logic", [None, "QF_FD", "QF_LIA"])
def test_exported_queries_are_unsatisfiable_on_their_own(logic):
    exported = []
    with settings.using(on_query=lambda extension, text: exported.append((extension, text))):
        session = queries.Session(logic)
        session.add("(declare-const a Bool) (declare-const b Bool) (assert (or a b))")
        session.push()
        session.add("(declare-const c Bool) (assert (not a))")
        assert session.check() is not None
        session.add("(assert (not b))")
        assert session.check() is None
        session.pop()
        session.add("(assert (=> c (not (or a b))))")
        assert session.check() is not None
        session.add("(assert c)")
        assert session.check() is None
        assert queries.solve_cnf([[1], [-1]], 1) is None
    assert [extension for extension, _ in exported] == ["smt2", "smt2", "cnf"]
    assert all(queries.solve(text) is None for _, text in exported)
    assert exported[1][1].count("(assert") == 3
