from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given

import relsub_verify as rv
from relsub_verify.replay.calls import builder_for, check_for
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Recorded, Rejected
from relsub_verify.replay.kernel.values import decode
from relsub_verify.training.reductions.constructions import KINDS
from relsub_verify.verdict import Undecided
from tests.plain_training import ALL_EIGHT, EXAMPLE, TIGHT, formulas, problems, weighted_problems

REFUSED = (Rejected, LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
OPPOSITE = {"proved": "refuted", "refuted": "proved"}


def meter():
    return Meter(10**7)


def plain(value):
    return decode(value.to_json())


def check(name, result, *arguments, **changes):
    fields = {
        "verdict": getattr(result, "status", None),
        "value": getattr(result, "value", None),
        "witness": result.witness,
    }
    verdict, value, witness = (fields | changes).values()
    recorded = Recorded(verdict, value, None, witness, None, meter())
    check_for(name)(recorded, *arguments)


def shape(grammar):
    """The rules, with nonterminals numbered by first mention."""
    numbers = {}
    return [
        [s if isinstance(s, str) else numbers.setdefault(s, len(numbers)) for s in (head, *body)]
        for head, body in grammar.rules
    ]


@given(formulas())
def test_the_reductions_are_rebuilt_alike(phi):
    rebuilt_formula = builder_for("formula")(meter(), phi.clauses)
    for kind in KINDS:
        ours, theirs = (
            rv.reduction(phi, kind, 2),
            builder_for("reduction")(meter(), rebuilt_formula, kind, 2),
        )
        assert shape(ours.grammar) == shape(theirs.grammar)
        assert ours.corpus.entries == theirs.corpus.entries
        assert ours.literal_of_rule == {n: x for n, x in enumerate(theirs.literals) if x}


@given(formulas())
def test_formulas(phi):
    verdict, least = rv.satisfiable(phi), rv.least_false(phi, explain=True)
    check("satisfiable", verdict, plain(phi))
    check("least_false", least, plain(phi))
    with pytest.raises(Rejected):
        check("satisfiable", verdict, plain(phi), verdict=OPPOSITE[verdict.status])
    with pytest.raises(Rejected):
        check("least_false", least, plain(phi), value=least.value + 1)


def test_an_assignment_that_is_not_the_best_is_refused():
    phi = rv.formula([[1], [1], [-1]])
    with pytest.raises(Rejected, match="finds better"):
        check("least_false", rv.Finding(2, witness={"assignment": [-1]}), plain(phi))


@given(problems(sentences=2, length=2))
def test_true_optima_are_never_rejected(problem):
    found = rv.optimum(problem, explain=True)
    with suppress(NotReplayed):
        check("optimum", found, plain(problem))
    with pytest.raises(Rejected):
        check("optimum", found, plain(problem), value=found.value + Fraction(1, 1000))
    for objective in "viterbi", "marginal", "conditional":
        verdict = rv.reaches(problem, 1, objective)
        with suppress(NotReplayed):
            check("reaches", verdict, plain(problem), 1, objective)
        with pytest.raises((Rejected, NotReplayed)):
            check(
                "reaches", verdict, plain(problem), 1, objective, verdict=OPPOSITE[verdict.status]
            )


@given(weighted_problems())
def test_likelihoods(problem):
    arguments = plain(problem.grammar), plain(problem.corpus)
    for objective in "viterbi", "marginal", "conditional":
        with suppress(Undecided, *([NotReplayed] if objective != "viterbi" else [])):
            found = rv.likelihood(problem.grammar, problem.corpus, objective, explain=True)
            check("likelihood", found, *arguments, objective)
            with pytest.raises(Rejected):
                check("likelihood", found, *arguments, objective, value=found.value + 1)


def test_small_negative_answers_are_confirmed():
    problem = rv.reduction(TIGHT)
    check("optimum", rv.optimum(problem, explain=True), plain(problem))
    refutation = rv.reaches(problem, Fraction(1, 15))
    check("reaches", refutation, plain(problem), Fraction(1, 15))
    with pytest.raises(Rejected, match="finds better"):
        check("reaches", refutation, plain(problem), Fraction(1, 16))


def test_a_local_optimum_is_refused():
    problem = rv.problem(rv.grammar("S -> a | a a | a S"), rv.words("a", "aaa"))
    stuck = {"value": "1/27", "weights": ["1/3"] * 3, "trees": [[0], [2, 1]]}
    found = rv.optimum(problem, explain=True)
    check("reaches", found, plain(problem), Fraction(1, 27), verdict="proved", witness=stuck)
    with pytest.raises(Rejected, match="finds better"):
        check("optimum", found, plain(problem), value=Fraction(1, 27), witness=stuck)


def test_a_second_tree_of_positive_weight_spoils_the_conditional_value():
    problem = rv.problem(rv.grammar("S -> a | A; A -> a"), rv.words("a"))
    witness = {"value": "1", "weights": ["1/2", "1/2", "1"], "trees": [[0]]}
    verdict = rv.reaches(problem, 1, "conditional")
    with pytest.raises(Rejected):
        check("reaches", verdict, plain(problem), 1, "conditional", witness=witness)


def damaged(witness, random):
    witness = deepcopy(witness)
    field = random.choice(sorted(witness))
    if field == "value":
        witness["value"] = random.choice(["2", "1/2", "-1", "1/0", 1])
        return witness
    row = witness["trees"][0] if field == "trees" else witness[field]
    place = random.randrange(len(row))
    if random.random() < 0.3:
        del row[place]
    elif field == "weights":
        row[place] = str(Fraction(row[place]) + random.choice([1, -1, Fraction(1, 7)]))
    else:
        row[place] += random.choice([1, -1, 1000])
    return witness


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_and_misplaced_witnesses_are_refused(kind):
    objective = "conditional" if kind == "conditional" else "viterbi"
    verdict = rv.reaches(rv.reduction(EXAMPLE, kind), 1, objective)
    rebuilt, other = (
        builder_for("reduction")(meter(), plain(phi), kind) for phi in (EXAMPLE, ALL_EIGHT)
    )
    check("reaches", verdict, rebuilt, 1, objective)
    with pytest.raises(REFUSED):
        check("reaches", verdict, other, 1, objective)
    random = Random(0)
    for _ in range(60):
        witness = damaged(verdict.witness, random)
        with pytest.raises(REFUSED):
            check("reaches", verdict, rebuilt, 1, objective, witness=witness)
