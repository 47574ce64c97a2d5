"""The parts of an exploration: each function asks the engines about one side of a language."""

from __future__ import annotations

from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import islice
from typing import Literal

from msgspec import Struct

from relsub_verify import settings
from relsub_verify.algebra.monoid import monoid_of
from relsub_verify.algebra.pictures import automaton_graph, egg_box, multiplication_table
from relsub_verify.algebra.subregular.classes import CLASSES, in_class
from relsub_verify.algebra.syntactic import syntactic
from relsub_verify.figures import Figure, Table
from relsub_verify.inclusion.regular import proved_automaton
from relsub_verify.languages.grammars.dependencies import is_self_embedding, longest_length, useless
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.grammars.shortest import shortest_lengths
from relsub_verify.languages.language import Language
from relsub_verify.languages.notation.printing import show_grammar
from relsub_verify.languages.questions.lexicographic import shortest_word
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.languages.words import Word, separator, show
from relsub_verify.phrases import listed
from relsub_verify.substitutability.typings.least_typing import least_typing
from relsub_verify.substitutability.typings.past_the_bound import (
    proof_of_no_typing,
)
from relsub_verify.substitutability.typings.windows import least_windows
from relsub_verify.theory.explore.crowding import (
    TOO_MANY,
    Crowded,
    is_out_of_reach,
    slices_in_reach,
)
from relsub_verify.theory.explore.grammar_figure import dependency_figure
from relsub_verify.verdict import Json, OutOfTime, Verdict

_WORDS_SHOWN = 10
_LONGEST_COUNTED = 100
_MOST_RULES_SHOWN = 30
_MOST_STATES_DRAWN = 16
_MOST_ELEMENTS_TABULATED = 16
_MOST_ELEMENTS_DRAWN = 64
_MOST_ELEMENTS_CLASSIFIED = 20_000


class Part(Struct):
    """A part that is "stopped" met a limit, and holds what was found by then."""

    status: Literal["exact", "bounded", "stopped", "skipped"]
    summary: str
    facts: Json = {}  # for scripts; words are lists of symbols
    details: list[str] = []
    figures: list[Figure] = []
    name: str = ""
    title: str = ""


def reading(language: Language) -> Part:
    grammar = language.to_grammar()
    empty = shortest_lengths(grammar)[START] is None
    finite = longest_length(grammar) is not None
    extent = "empty" if empty else "finite" if finite else "infinite"
    part = Part("exact", f"The language is {extent}.", {"empty": empty, "finite": finite})
    if not isinstance(language, Grammar):
        return part
    unused = [grammar.names[number] for number in useless(grammar)]
    embedding = _embeds_itself(language)
    part.facts |= {
        "rules": len(grammar.rules),
        "nonterminals": len(grammar.names),
        "useless": unused,
        "self_embedding": embedding,
    }
    part.summary += (
        f" The grammar is {'' if embedding else 'not '}self-embedding."
        f" Rules: {len(grammar.rules):,}. Nonterminals: {len(grammar.names):,}."
        f" Useless symbols: {listed(unused, 20) or 'none'}."
    )
    if len(grammar.rules) <= _MOST_RULES_SHOWN:
        part.details = show_grammar(grammar).splitlines()
    part.figures = [figure for figure in [dependency_figure(grammar)] if figure]
    return part


def shortest_words(language: Language, seconds: float) -> Part:
    diagram = Diagram(language.alphabet)
    bound = min(settings.current().bound, _LONGEST_COUNTED)
    words: list[Word] = []
    counts: list[int] = []
    part = Part("exact", "", {"shortest": words, "counts": counts})
    try:
        for node in slices_in_reach(diagram, language, bound, seconds):
            counts.append(diagram.count(node))
            words += islice(diagram.words(node), _WORDS_SHOWN - len(words))
        part.summary = f"Words of length at most {len(counts) - 1}: {sum(counts):,}."
    except (OutOfTime, Crowded) as stop:
        part.status, part.summary = "stopped", f"Lengths below {len(counts)} were counted. {stop}"
    if not words and (word := shortest_word(language)) is not None:
        words.append(word)
    if any(counts):
        by_length = "; ".join(f"{n}: {count:,}" for n, count in enumerate(counts) if count)
        part.details.append(f"By length: {by_length}")
    shown = [show(word, language.alphabet) for word in words]
    if shown and (separator(language.alphabet) or "," in language.alphabet):
        part.details += ["Shortest:", *(f"  {text}" for text in shown)]
    elif shown:
        part.details.append(f"Shortest: {', '.join(shown)}")
    return part


@lru_cache(maxsize=1)
def _embeds_itself(language: Language) -> bool:
    return is_self_embedding(language.to_grammar())


def _no_automaton(language: Language) -> Part:
    if _embeds_itself(language):
        return Part("skipped", "The grammar is self-embedding, so the language may not be regular.")
    return Part("skipped", "The language is regular, but its automaton is too large to build.")


def minimal_automaton(language: Language) -> Part:
    if (automaton := proved_automaton(language)) is None:
        return _no_automaton(language)
    states = len(automaton.moves)
    dead = "" if automaton.dead_state is None else ", one of them dead"
    part = Part("exact", f"States: {states:,}{dead}.", {"states": states})
    if states <= _MOST_STATES_DRAWN:
        part.figures = [automaton_graph(automaton)]
    else:
        part.summary += " That is too many to draw; `relsub convert` writes it as DOT."
    return part


def syntactic_monoid(language: Language) -> Part:
    from relsub_verify.algebra.green import green_classes

    if proved_automaton(language) is None:
        return _no_automaton(language)
    monoid = monoid_of(syntactic(language), language.alphabet)
    part = Part("exact", f"Elements: {monoid.size:,}.", {"size": monoid.size})
    if monoid.size > _MOST_ELEMENTS_CLASSIFIED:
        part.summary += f" Green's classes are skipped above {_MOST_ELEMENTS_CLASSIFIED:,}."
        return part
    green = green_classes(monoid)
    row_of = {element: row for row, members in enumerate(green.r) for element in members}
    counts = {
        "D": len(green.d),
        "R": len(green.r),
        "L": len(green.l),
        "H": sum(len({row_of[element] for element in members}) for members in green.l),
    }
    # A finite monoid is aperiodic exactly when its H-classes are single elements.
    aperiodic = counts["H"] == monoid.size
    part.facts |= {"aperiodic": aperiodic, "green": counts}
    part.summary += (
        f" It is {'' if aperiodic else 'not '}aperiodic, so the language is"
        f" {'' if aperiodic else 'not '}star-free."
        f" Green's classes: {', '.join(f'{count:,} {kind}' for kind, count in counts.items())}."
    )
    if monoid.size <= _MOST_ELEMENTS_DRAWN:
        part.figures.append(egg_box(monoid))
    if monoid.size <= _MOST_ELEMENTS_TABULATED:
        part.figures.append(multiplication_table(monoid))
    return part


def subregular_classes(language: Language) -> Part:
    if proved_automaton(language) is None:
        return _no_automaton(language)
    verdicts = {name: in_class(language, name) for name in CLASSES}
    rows = []
    for name, verdict in verdicts.items():
        witness = verdict.witness or {}
        words = [" ".join(line.split()) for line in verdict.details if "language:" in line]
        tier = [f"tier {{{listed(witness['tier'], 20)}}}"] if "tier" in witness else []
        why = "; ".join([*tier, *words]).replace(" the language", "")
        rows.append([f"{name}, {CLASSES[name].title}", "yes" if verdict else "no", why])
    members = [name for name, verdict in verdicts.items() if verdict]
    facts = {n: {"verdict": str(v.status), "witness": v.witness} for n, v in verdicts.items()}
    return Part(
        "exact",
        f"The language is in {listed(members, 9) or 'none of the nine classes'}.",
        {"classes": facts},
        figures=[
            Table(
                "Its classes, and words that exclude the others at every power",
                ["class", "member", "why"],
                rows,
            )
        ],
    )


def half_the_time() -> AbstractContextManager[object]:
    left = settings.seconds_left()
    return settings.using(timeout=None if left is None else left / 2)


def _proof_that_nothing_works(language: Language) -> Verdict | None:
    """Tried first, since on a large grammar it is far quicker than the searches that it spares."""
    if not _embeds_itself(language) or proved_automaton(language) is not None:
        return None  # a regular language has a typing
    with half_the_time():
        return proof_of_no_typing(language)


def narrowest_windows(language: Language, seconds: float) -> Part:
    if _proof_that_nothing_works(language) is not None:
        return Part("exact", "No window works, since no relation at all does.", {"least": []})
    if is_out_of_reach(language, seconds):
        return Part("stopped", TOO_MANY)
    found = least_windows(language)
    if not found.value:
        return Part("exact", "No window of any width works.", {"least": []}, list(found.details))
    names = listed((f"window{pair}" for pair in found.value), 20)
    if found.bound is None:
        return Part(
            "exact", f"These work, and so does any wider one: {names}.", {"least": found.value}
        )
    summary = f"These work up to length {found.bound}: {names}. {found.reason}"
    return Part("bounded", summary, {"least": found.value, "bound": found.bound})


def smallest_typing(language: Language, seconds: float) -> Part:
    if (proof := _proof_that_nothing_works(language)) is not None:
        return Part("exact", proof.reason, {"size": None}, list(proof.details))
    if is_out_of_reach(language, seconds):
        return Part("stopped", TOO_MANY)
    found = least_typing(language)
    size = monoid_of(found.value, language.alphabet).size
    return Part(
        "exact" if found.bound is None else "bounded",
        found.reason,
        {"size": size, "relation": repr(found.value), "bound": found.bound},
        [repr(found.value), *found.details] if size > 1 else [],
        list(found.figures) if size > 1 else [],
    )
