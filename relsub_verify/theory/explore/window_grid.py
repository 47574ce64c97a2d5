"""The part of an exploration that tries each window up to a width."""

from __future__ import annotations

from itertools import product

from relsub_verify import settings
from relsub_verify.algebra.relations import window
from relsub_verify.errors import LimitError
from relsub_verify.figures import Table, WindowGrid
from relsub_verify.languages.coverage.sentences import RuleSentences
from relsub_verify.languages.language import Language
from relsub_verify.languages.words import show
from relsub_verify.substitutability.by_rules import try_each_rule
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.typings.past_the_bound import (
    exact_automaton,
)
from relsub_verify.substitutability.witness import convention
from relsub_verify.theory.explore.crowding import (
    is_out_of_reach,
)
from relsub_verify.theory.explore.sections import Part, half_the_time
from relsub_verify.verdict import Json, Status, Undecided, Verdict

Pair = tuple[int, int]


def _window_verdicts(language: Language, widest: int, seconds: float) -> dict[Pair, Verdict]:
    """Each window may take half of the time left. The two extremes, which tell most, go first."""
    sides = range(widest + 1)
    pairs = [(0, 0), (widest, widest), *product(sides, sides)]
    language = exact_automaton(language) or language  # built once, and not on one window's time
    if settings.current().engine == "auto" and is_out_of_reach(language, seconds):
        unknown, sentences = Verdict(Status.UNKNOWN), RuleSentences(language.to_grammar())
        by_rules = try_each_rule(unknown, language, sentences, window(widest, widest), False)
        if by_rules.status is Status.REFUTED:
            return dict.fromkeys(pairs, by_rules)
    verdicts: dict[Pair, Verdict] = {}
    for pair in dict.fromkeys(pairs):
        verdicts[pair] = Verdict(Status.UNKNOWN)
        if _implied(pair, verdicts).status is Status.PROVED:
            continue
        try:
            with half_the_time():
                verdicts[pair] = substitutable(language, window(*pair))
        except (Undecided, LimitError) as stop:
            verdicts[pair] = Verdict(Status.UNKNOWN, reason=str(stop))
    return {pair: _implied(pair, verdicts) for pair in verdicts}


def _implied(pair: Pair, verdicts: dict[Pair, Verdict]) -> Verdict:
    """A wider window is a finer relation: its counterexamples serve every narrower one."""
    k, l = pair
    wider = [
        v for (i, j), v in verdicts.items() if i >= k and j >= l and v.status is Status.REFUTED
    ]
    narrower = [v for (i, j), v in verdicts.items() if i <= k and j <= l]
    working = [v for s in (Status.PROVED, Status.BOUNDED) for v in narrower if v.status is s]
    own = verdicts[pair]
    return own if own.status is not Status.UNKNOWN else [*wider, *working, own][0]


def window_grid(language: Language, widest: int, seconds: float) -> Part:
    sides = range(widest + 1)
    verdicts = _window_verdicts(language, widest, seconds)
    cells = [
        {"k": k, "l": l, "verdict": str(v.status), "bound": v.bound, "witness": v.witness}
        for (k, l), v in sorted(verdicts.items())
    ]
    statuses = [verdict.status for verdict in verdicts.values()]
    tally = ", ".join(f"{statuses.count(s)} {s}" for s in reversed(Status) if s in statuses)
    grid = [[str(verdicts[k, l].status) for l in sides] for k in sides]
    part = Part(
        "stopped"
        if Status.UNKNOWN in statuses
        else "bounded"
        if Status.BOUNDED in statuses
        else "exact",
        f"Windows with sides up to {widest}: {tally}. Convention: {convention(False)}.",
        {"windows": cells},
        figures=[WindowGrid("Substitutability under window(k, l)", grid)],
    )
    failures = []
    unsettled: dict[str, list[str]] = {}
    for pair, verdict in sorted(verdicts.items()):
        if verdict.status is Status.REFUTED and verdict.witness is not None:
            failures.append([str(pair), *_witness_cells(verdict.witness, language.alphabet)])
        elif verdict.status is not Status.PROVED:
            unsettled.setdefault(verdict.reason, []).append(str(pair))
    part.details = [f"{', '.join(pairs)}: {reason}" for reason, pairs in unsettled.items()]
    if failures:
        caption = "Why each fails: x and y fit the shared context, and only x the separating one"
        part.figures.append(Table(caption, ["window", "x", "y", "shared", "separating"], failures))
    return part


def _witness_cells(witness: Json, alphabet: tuple[str, ...]) -> list[str]:
    contexts = (witness["shared"], witness["separating"])
    return [
        *(show(witness[factor], alphabet) for factor in "xy"),
        *(show([*before, "□", *after], alphabet) for before, after in contexts),
    ]
