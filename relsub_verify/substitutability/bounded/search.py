"""Substitutability up to a bound: deepening an engine's search, and what its answer means."""

from importlib import import_module

from relsub_verify import settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import trivial
from relsub_verify.languages.language import Language
from relsub_verify.languages.slices.bounded_verdicts import as_cases, cut_short, out_of_reach
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.substitutability.bounded.vacuity import is_vacuous
from relsub_verify.substitutability.witness import Counterexample, convention, refutation
from relsub_verify.verdict import Basis, Status, Undecided, Verdict

_FEW_NODES = 1000
_ON_VACUITY = {
    False: "",
    True: " No two related factors share a context there.",
    None: " There are too many words to tell whether any two related factors share a context.",
}


class _Deepening:
    """Runs the engine in force at growing bounds, then narrows down on a counterexample."""

    def __init__(self, language: Language, relation: Relation, empty: bool) -> None:
        for letter in language.alphabet:
            relation.letter(letter)  # a table that lacks one is refused, whatever the search meets
        engine = settings.current().engine
        self.engine = "slices" if engine == "auto" else engine
        self.slices = Diagram(language.alphabet).slices(language)
        self.relation = relation
        self.empty = empty
        self.completed = 0  # there is only one word of length 0
        self._search = import_module(f"{__package__}.{self.engine}").search
        self._try_untyped = self.engine == "slices"

    def run(self, bound: int) -> Counterexample | None:
        found = None
        while found is None and self.completed < bound:
            found = self._try(self._next_depth(bound))
        while found is not None and found.longest > self.completed + 1:
            found = self._try((self.completed + found.longest) // 2) or found
        return found

    def _next_depth(self, bound: int) -> int:
        """About a quarter deeper, on a course that ends at the bound; less if slices grow fast."""
        depth = bound
        while (shallower := depth * 4 // 5) > self.completed:
            depth = shallower
        if self.engine != "z3":
            nodes = self.slices.diagram.edges
            most = 5 * max(len(nodes), _FEW_NODES)
            for length in range(self.completed + 1, depth):
                if self.slices.upto(length) and len(nodes) > most:
                    return length
        return depth

    def _try(self, depth: int) -> Counterexample | None:
        found: Counterexample | None = None
        if self._try_untyped:
            # What holds with all factors related holds under any relation, and costs less to check.
            found = self._search(self.slices, trivial(), self.empty, depth)
            if found is not None:
                self._try_untyped = self.relation.image(found.x) == self.relation.image(found.y)
        if not self._try_untyped:
            found = self._search(self.slices, self.relation, self.empty, depth)
        if found is None:
            self.completed = depth
            settings.completed_bound(depth)
        return found


def check_bounded(language: Language, relation: Relation, empty: bool) -> Verdict:
    """Refuted, or bounded by the bound in force, or unknown."""
    bound = settings.current().bound
    deepening = _Deepening(language, relation, empty)
    method = deepening.engine
    unknown = out_of_reach([language], bound, method=method, convention=convention(empty))
    if unknown is not None:
        return unknown
    try:
        if (found := deepening.run(bound)) is not None:
            return refutation(language, relation, found, empty, method=method, bound=bound)
        vacuous = is_vacuous(deepening.slices, relation, empty, bound)
    except Undecided as stop:
        return cut_short(stop, deepening.completed, method=method, convention=convention(empty))
    reason = f"There is no counterexample whose four words have at most {bound} symbols each."
    return Verdict(
        Status.BOUNDED,
        bool(vacuous),
        reason=reason + _ON_VACUITY[vacuous],
        method=method,
        basis=Basis.SOLVER if method == "z3" else Basis.EXHAUSTIVE,
        bound=bound,
        cases=None if method == "z3" else as_cases(deepening.slices.count_upto(bound)),
        convention=convention(empty),
    )
