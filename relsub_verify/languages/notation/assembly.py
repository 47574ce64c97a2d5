"""Rules as a reader found them, and the one step that turns them into a grammar with notes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import MIN_EMIN, Context
from fractions import Fraction
from typing import NamedTuple

from relsub_verify import limits
from relsub_verify.errors import InputError, suggestion
from relsub_verify.languages.grammars.dependencies import above_the_start, reached
from relsub_verify.languages.grammars.grammar import START, Grammar, GrammarBuilder
from relsub_verify.languages.grammars.shortest import shortest_lengths
from relsub_verify.phrases import listed

NUMBER = r"[-+]?(?:[0-9]+/[0-9]+|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
ARROW = r"--?>|[–—−]>|[→⟶➔➝]|::="
_FEATURES = re.compile(rf"\w\[\s*(?:[+-][^\W\d]{{2}}|\w+\s*=|[+-]\w\]\s*(?:{ARROW}))")


class Terminal(NamedTuple):
    text: str  # the empty string stands for the empty word


class WrittenRule(NamedTuple):
    head: str
    body: Sequence[str | Terminal]  # a plain string names a nonterminal
    weight: Fraction | None = None
    line: int | None = None


def read_weight(text: str, line: int | None = None) -> Fraction:
    """A match of NUMBER as an exact fraction."""
    limits.NUMBER_DIGITS.enforce(len(text), "A weight")
    limits.EXPONENT.enforce(abs(int(text.lower().partition("e")[2] or 0)), "A weight")
    try:
        weight = Fraction(text)
    except ZeroDivisionError:
        raise InputError(f"The weight {text} divides by zero.", line=line) from None
    if weight < 0:
        raise InputError(f"The weight {text} is negative.", line=line)
    return weight


def show_weight(weight: Fraction) -> str:
    """A decimal if one is exact and about as short as the fraction."""
    whole, part = divmod(weight * 10**30, 10**30)
    decimal = f"{whole}.{int(part):030}".rstrip("0").rstrip(".")
    is_apt = part.denominator == 1 and len(decimal) <= len(str(weight)) + 2
    return decimal if is_apt else str(weight)


def show_rounded(weight: Fraction) -> str:
    """Six digits, however small the weight."""
    return f"{Context(prec=6, Emin=MIN_EMIN).divide(weight.numerator, weight.denominator):g}"


def refuse_features(text: str, line: int | None = None) -> None:
    if _FEATURES.search(text):
        raise InputError(
            "This is a feature grammar. Only plain context-free grammars can be read: "
            "write each combination of features as a nonterminal of its own.",
            line=line,
        )


def assemble(
    rules: Sequence[WrittenRule],
    start: str | None = None,
    notes: Iterable[str] = (),
    declared: Sequence[str] = (),
) -> Grammar:
    """The grammar of these rules. `declared` nonterminals may lack rules without remark.

    With no `start` it is the first head, unless that is in doubt.
    """
    heads = dict.fromkeys([*declared, *(rule.head for rule in rules)])
    if not heads:
        raise InputError("There is no rule here. A rule looks like S -> a S b | c.")
    _require_all_weights_or_none(rules)
    builder = GrammarBuilder(next(iter(heads)) if start is None else _head_named(start, heads))
    number = builder.nonterminal
    for head in heads:
        number(head)
    for head, body, weight, _ in rules:
        symbols = [number(s) if isinstance(s, str) else s.text for s in body]
        builder.add(number(head), [s for s in symbols if s != ""], weight)
    grammar = builder.build()
    if start is None and (rivals := rival_starts(grammar)):
        written = {rule.head for rule in rules if rule.line}
        first, rivals = grammar.names[START], [name for name in rivals if name in written] or rivals
        raise InputError(
            f"The start is in doubt: the first rule is for {first}, which is used by rules that "
            f'it cannot reach ({listed(rivals, 5)}). Give start="{rivals[0]}" or start="{first}"; '
            "on the command line, --start-symbol."
        )
    return replace(grammar, notes=(*notes, *_remarks(grammar, heads, len(rules))))


def rival_starts(grammar: Grammar) -> list[str]:
    """The nonterminals that use the start, unless it is S, and that it cannot reach."""
    if grammar.names[START] in ("S", "<S>"):
        return []
    return [grammar.names[n] for n in above_the_start(grammar)]


def _head_named(name: str, heads: dict[str, None]) -> str:
    for head in name, f"<{name}>":
        if head in heads:
            return head
    raise InputError(f"The start {name!r} has no rule.{suggestion(name, heads)}")


def _require_all_weights_or_none(rules: Sequence[WrittenRule]) -> None:
    if any(rule.weight is not None for rule in rules):
        for rule in rules:
            if rule.weight is None:
                raise InputError(
                    f"A rule of {rule.head} has no weight, but other rules have one. Give every "
                    "rule a weight, or quote the brackets that are terminals.",
                    line=rule.line,
                )


def _remarks(grammar: Grammar, heads: dict[str, None], written: int) -> Iterable[str]:
    if undefined := [name for name in grammar.names if name not in heads]:
        yield f"Nonterminals with no rule, which derive nothing: {listed(undefined)}."
    if repeats := written - len(grammar.rules):
        kept = "once, with the sum of its weights" if grammar.weights else "once"
        yield f"A repeated rule counts {kept} ({repeats:,} of the {written:,} rules are repeats)."
    if spaced := [repr(letter) for letter in grammar.alphabet if letter.split() != [letter]]:
        yield f"Write a word as a list of symbols to use terminals with spaces: {listed(spaced)}."
    lengths = shortest_lengths(grammar)
    if lengths[START] is None:
        blocked = sorted(n for n in reached(grammar, START, grammar.rules) if lengths[n] is None)
        if bare := [grammar.names[head] for head in blocked if not grammar.rules_of[head]]:
            reason = f"no derivation ends, and there is no rule for {listed(bare)}"
        else:
            names = listed(grammar.names[head] for head in blocked)
            reason = f"the recursion through {names} has no base case"
        yield f"The language is empty: {reason}."
