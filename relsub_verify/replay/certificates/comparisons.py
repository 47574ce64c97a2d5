"""`equal` and `subset`, refuted by one word or proved one inclusion at a time; and `regular`."""

from functools import partial
from typing import Any

from relsub_verify.replay.certificates.inclusion import check_inclusion, check_within_automaton
from relsub_verify.replay.certificates.loop_inclusion import check_loop_inclusion
from relsub_verify.replay.certificates.pigeonhole import require_not_regular
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Recorded, require
from relsub_verify.replay.kernel.values import Language, Sample
from relsub_verify.replay.recompute.automata import automaton_of, grammar_of, look
from relsub_verify.replay.recompute.operations import combined


def _check_comparison(
    sides: tuple[str, ...], recorded: Recorded, left: Language, right: Language
) -> None:
    meter = recorded.meter
    if recorded.verdict == "refuted":
        in_left, in_right = (language.accepts(recorded.word(), meter) for language in (left, right))
        side = "left" if in_left else "right"
        require(in_left != in_right and side in sides, "the word does not tell the languages apart")
        require((recorded.witness or {}).get("in", side) == side, "the word is on the other side")
        return
    for side, (inner, outer) in zip(sides, [(left, right), (right, left)], strict=False):
        _check_direction((recorded.certificate or {}).get(side), inner, outer, meter)


def _check_direction(certificate: Any, inner: Language, outer: Language, meter: Meter) -> None:
    if certificate is not None and "loops" in certificate:
        check_loop_inclusion(certificate, grammar_of(inner), grammar_of(outer), meter)
    elif certificate is not None:
        check_inclusion(certificate, grammar_of(inner), grammar_of(outer), meter)
    elif isinstance(inner, Sample):
        require(all(outer.accepts(word, meter) for word in inner.entries), "a word is missing")
    elif look(grammar_of(inner)) != look(grammar_of(outer)):
        around = automaton_of(outer, meter)
        try:
            inside = automaton_of(inner, meter)
        except NotReplayed:
            check_within_automaton(grammar_of(inner), around, meter)
        else:
            strays = combined(lambda first, second: first and not second, inside, around, meter)
            require(not strays.accepting, "some word tells them apart")


check_equal = partial(_check_comparison, ("left", "right"))
check_subset = partial(_check_comparison, ("left",))


def check_regular(recorded: Recorded, language: Language) -> None:
    if recorded.verdict == "refuted":
        require_not_regular(recorded, language)
        return
    automaton_of(language, recorded.meter)
    recorded.require_answer(True)
