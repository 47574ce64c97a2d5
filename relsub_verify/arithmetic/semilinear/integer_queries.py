"""Linear integer queries, answered with a small model and with a cap on Z3's effort."""

from collections.abc import Sequence

from relsub_verify import settings
from relsub_verify.effort import unless_too_hard
from relsub_verify.solver import smt
from relsub_verify.solver.queries import Model, Options, Session
from relsub_verify.verdict import Undecided

# Each of Z3's two arithmetic cores gets lost on some remainders, but seldom on the same ones.
_CONFIGURATIONS: tuple[Options, ...] = (
    {"rlimit": 2_000_000},
    {"rlimit": 2_000_000, "arith.solver": 2},
    {"rlimit": 12_000_000, "random_seed": 1},
    {"rlimit": 8_000_000, "random_seed": 1, "arith.solver": 2},
    {"rlimit": 100_000_000, "random_seed": 2},
)


def least_model(script: str, names: Sequence[str]) -> Model | None:
    """A model in which these naturals have the least sum, or as near as the effort allows."""
    for options in _CONFIGURATIONS:
        session = Session(options=options)
        session.add(script)
        session.push()  # selects Z3's incremental solver, which does best on these queries
        with unless_too_hard():
            model = session.check()
            return model and _lowered(session, model, names)
    raise Undecided("Z3 could not decide a query of linear arithmetic within its effort.")


def _lowered(session: Session, model: Model, names: Sequence[str]) -> Model:
    too_small = -1
    with unless_too_hard(), settings.using(on_query=None):  # no verdict rests on these queries
        while too_small + 1 < (size := sum(map(model.integer, names))):
            middle = (too_small + size) // 2
            session.push()
            session.add(f"(assert (<= {smt.total(names)} {middle}))")
            smaller = session.check()
            session.pop()
            model, too_small = (model, middle) if smaller is None else (smaller, too_small)
    return model
