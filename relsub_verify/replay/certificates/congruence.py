"""Two words with the same contexts, or a context that only one of them fits."""

from dataclasses import replace
from typing import Any

from relsub_verify.replay.certificates.comparisons import check_subset
from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.replay.certificates.rewriting.proof import check_rewriting
from relsub_verify.replay.certificates.rewriting.replacing import replaced
from relsub_verify.replay.kernel.outcome import Recorded, recorded_word, require
from relsub_verify.replay.kernel.values import Language, read_word
from relsub_verify.replay.recompute.automata import grammar_of
from relsub_verify.replay.recompute.relations import decode_input, syntactic


def check_congruent(recorded: Recorded, language: Language, x: Any, y: Any) -> None:
    meter, certificate = recorded.meter, recorded.certificate or {}
    x, y = read_word(x, language.alphabet), read_word(y, language.alphabet)

    def fits(factor: tuple[str, ...], context: Any) -> bool:
        left, right = map(recorded_word, context)
        return language.accepts(left + factor + right, meter)

    if recorded.verdict == "refuted":
        context = recorded.fields({"x", "y", "separating"})["separating"]
        inside, outside = recorded.word("x"), recorded.word("y")
        require({inside, outside} == {x, y}, "the witness has other words")
        require(fits(inside, context) and not fits(outside, context), "it does not separate them")
    elif "substitutable" in certificate:
        relation = decode_input(certificate["relation"], meter)
        require(relation.image(x) == relation.image(y), "x and y are not related")
        require(all(fits(word, certificate["shared"]) for word in (x, y)), "no shared context")
        proof = certificate["substitutable"]
        check_rewriting(proof, grammar_of(language), relation, () in (x, y), meter)
    elif "subset" in certificate:
        swapped = replaced(Factors(grammar_of(language), meter), [(x, y), (y, x)])
        check_subset(replace(recorded, certificate=certificate["subset"]), swapped, language)
    elif "absent" in certificate:
        factors = Factors(grammar_of(language), meter)
        require(x not in factors and y not in factors, "one of the words occurs")
    elif x != y:
        classes = syntactic(meter, language)
        require(classes.image(x) == classes.image(y), "they act differently on the automaton")
