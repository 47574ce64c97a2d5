"""Ambiguity, shown by one word."""

from relsub_verify.replay.certificates.unambiguity import check_unambiguity
from relsub_verify.replay.kernel.outcome import NotReplayed, Recorded, require
from relsub_verify.replay.kernel.values import Grammar, Language
from relsub_verify.replay.recompute.automata import grammar_of
from relsub_verify.replay.recompute.lr1 import is_lr1


def check_unambiguous(recorded: Recorded, grammar: Language) -> None:
    if recorded.verdict == "proved":
        if recorded.certificate is not None:
            check_unambiguity(recorded.certificate, grammar_of(grammar), recorded.meter)
        elif isinstance(grammar, Grammar) and not is_lr1(grammar, recorded.meter):
            raise NotReplayed("an exhaustive search shows that no word has two trees")
        return  # a deterministic automaton or a set of words has one way to each word
    first, second = (recorded.witness or {})["trees"]
    words = {grammar_of(grammar).leaves(tree) for tree in (first, second)}
    require(first != second and words == {recorded.word()}, "those are not two of its trees")
