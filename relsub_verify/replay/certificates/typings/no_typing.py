"""That no relation works, or none on a small monoid; refuted by a relation that does."""

from collections.abc import Sequence

from relsub_verify.replay.certificates.four_words import require_working
from relsub_verify.replay.certificates.pigeonhole import require_no_typing
from relsub_verify.replay.certificates.typings.least_typing import require_none_smaller
from relsub_verify.replay.kernel.outcome import NotReplayed, Recorded, Rejected, require
from relsub_verify.replay.kernel.values import Language, Relation
from relsub_verify.replay.recompute.automata import automaton_of
from relsub_verify.replay.recompute.relations import classes, decode_input


def check_no_typing(
    recorded: Recorded,
    language: Language,
    factor: str | None = None,
    shared: Sequence[str] | None = None,
    separating: Sequence[str] | None = None,
) -> None:
    witness, meter = recorded.witness or {}, recorded.meter
    if recorded.verdict == "proved":
        if factor is not None:  # the claim's own argument is the one to check, as is the witness
            require(witness["fits"] == "i", "a given argument separates at i")
            given = {"factor": factor, "shared": shared, "separating": separating, "fits": "i"}
            require_no_typing(given, recorded.certificate, language, meter)
        require_no_typing(witness, recorded.certificate, language, meter)
    elif witness["relation"] == "syntactic":
        automaton_of(language, meter)  # a regular language has a finite syntactic monoid
    elif "relation" in (recorded.certificate or {}):
        _working_relation(recorded, language)
    else:
        raise NotReplayed("Z3's proof that the relation makes the language substitutable")


def check_no_typing_below(recorded: Recorded, language: Language, n: int) -> None:
    require(type(n) is int, "the size is no whole number")
    if recorded.verdict == "refuted":
        relation = _working_relation(recorded, language)
        require(len(classes(relation, language.alphabet, recorded.meter)) < n, "it is not smaller")
    elif recorded.witness is None:
        require_none_smaller(n, recorded.certificate, language, recorded.meter)
    else:
        check_no_typing(recorded, language)


def _working_relation(recorded: Recorded, language: Language) -> Relation:
    certificate = recorded.certificate or {}
    relation = decode_input(certificate["relation"], recorded.meter)
    if not isinstance(relation, Relation):
        raise Rejected("not a relation")
    require_working(certificate["proof"], language, relation, recorded.meter)
    return relation
