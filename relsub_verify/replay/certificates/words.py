"""Comparisons and ambiguity, refuted by one word."""

from functools import partial

from relsub_verify.replay.kernel.outcome import NotReplayed, Recorded, require
from relsub_verify.replay.kernel.values import Grammar, Language, Sample
from relsub_verify.replay.recompute.automata import grammar_of
from relsub_verify.replay.recompute.lr1 import is_lr1
from relsub_verify.replay.recompute.operations import combined


def _check_comparison(
    breaks: set[tuple[bool, bool]], recorded: Recorded, left: Language, right: Language
) -> None:
    meter = recorded.meter
    if recorded.verdict == "refuted":
        sides = left.accepts(recorded.word(), meter), right.accepts(recorded.word(), meter)
        require(sides in breaks, "the word does not tell the languages apart")
        side = "left" if sides[0] else "right"
        require((recorded.witness or {}).get("in", side) == side, "the word is on the other side")
    elif isinstance(left, Sample) and len(breaks) == 1:
        require(all(right.accepts(word, meter) for word in left.entries), "a word is missing")
    else:
        apart = combined(lambda *sides: sides in breaks, left, right, meter)
        require(not apart.accepting, "some word tells them apart")


check_equal = partial(_check_comparison, {(True, False), (False, True)})
check_subset = partial(_check_comparison, {(True, False)})


def check_unambiguous(recorded: Recorded, grammar: Language) -> None:
    if recorded.verdict == "proved":
        if isinstance(grammar, Grammar) and not is_lr1(grammar, recorded.meter):
            raise NotReplayed("an exhaustive search shows that no word has two trees")
        return  # a deterministic automaton or a set of words has one way to each word
    first, second = (recorded.witness or {})["trees"]
    words = {grammar_of(grammar).leaves(tree) for tree in (first, second)}
    require(first != second and words == {recorded.word()}, "those are not two of its trees")
