"""Settings under which the checker finds a derivation for each word that a model accepts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from relsub_verify.languages.words import Word
from relsub_verify.replay.certificates.inclusion import Symbol, alternatives
from relsub_verify.replay.certificates.rewriting.splitting import Model, require_derivations
from relsub_verify.replay.kernel.outcome import Rejected
from relsub_verify.verdict import Json

_MOST_RUNS = 200


def working_cuts(model: Model, counts: Sequence[int]) -> Json:
    """`counts` has the number of the grammar's words of each short length."""
    for cuts in choices_of_cuts(model) if _has_counts(model, counts) else ():
        with suppress(Rejected):
            require_derivations(cuts, model)
            return cuts
    raise Rejected("some word may have no derivation")


def _has_counts(model: Model, counts: Sequence[int]) -> bool:
    """Most wrong guesses accept a short word too many, which is much quicker to see."""
    machine = model.machine
    goals = {(machine.after((), word), kind) for kind, word in model.examples[0].items()}
    runs: Counter[tuple[Word, Word]] = Counter({((), ()): 1})
    for count in counts:
        if count != sum(
            n for (stack, read), n in runs.items() if (stack, machine.kind(read)) in goals
        ):
            return False
        if len(runs) > _MOST_RUNS:
            break
        shorter, runs = runs, Counter()
        for (stack, read), number in shorter.items():
            machine.system.meter.spend(len(machine.spelling))
            for letter in machine.spelling:
                runs[machine.after(stack, (letter,)), machine.join(read, (letter,))] += number
    return True


def choices_of_cuts(model: Model) -> Iterator[Json]:
    """The first does if each nonterminal derives whole classes, as the start must."""
    yield {"expanded": [], "longest": 0, "avoided": []}
    if len(heads := sorted(model.examples)) > 1:
        longest = max(len(body) for _, body in model.grammar.rules)
        recursive = {head for head, body in model.grammar.rules if head in body}
        helpers = [head for head in heads if head not in recursive]
        yield {"expanded": [], "longest": 0, "avoided": (avoided := _avoided(model))}
        for expanded, room in [(helpers, 1), (heads, 1), (heads, 3)]:
            if expanded:
                yield {"expanded": expanded, "longest": longest + room, "avoided": avoided}


def _avoided(model: Model) -> list[list[object]]:
    """For each nonterminal, the low stacks that only other nonterminals' words pass through."""
    machine, meter = model.machine, model.machine.system.meter
    normal = cache(machine.system.normal)
    ends: dict[Symbol, set[Word]] = {a: {machine.after((), (a,))} for a in machine.spelling}
    ends |= {
        h: {machine.after((), w) for w in words.values()} for h, words in model.examples.items()
    }
    low = max(len(stack) for stacks in ends.values() for stack in stacks)
    passed: dict[Symbol, set[Word]] = {symbol: set() for symbol in ends}
    bodies, size = alternatives(model.grammar.rules, meter), -1
    rules = [(head, body) for head in model.examples for body in sorted(bodies[head], key=repr)]
    while size != (size := sum(map(len, passed.values()))):
        for head, body in rules:
            origins: set[Word] = {()}
            meter.spend(sum(1 + len(passed[symbol]) for symbol in body))
            for place, symbol in enumerate(body):
                within = {normal(p + s) for p in origins for s in passed[symbol]}
                passed[head] |= {s for s in within if len(s) <= 2 * low} | (
                    origins if place else set()
                )
                origins = {normal(p + s) for p in origins for s in ends[symbol]}
    known = {s for stacks in [*passed.values(), *ends.values()] for s in stacks if len(s) <= low}
    return [[head, sorted(map(list, known - passed[head]))] for head in model.examples if head]
