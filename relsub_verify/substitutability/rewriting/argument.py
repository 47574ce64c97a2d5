"""The two proofs in words, as a reader would check them."""

from __future__ import annotations

from collections.abc import Iterable

from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Window
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.questions.lexicographic import shortest_word
from relsub_verify.languages.words import Word, show
from relsub_verify.replay.certificates.rewriting.classes import Examples
from relsub_verify.substitutability.witness import convention
from relsub_verify.verdict import Json, Status, Verdict

_CLAIM = "Related factors that share one context share all, at every length"
_MOST_LISTED = 16
_BY_SPLITTING = "by induction on length: each can be cut as some rule of the grammar requires"


def by_normal_forms(
    grammar: Grammar,
    relation: Relation,
    empty: bool,
    certificate: Json,
    examples: Examples,
) -> Verdict:
    def spelt(word: Word) -> str:
        return show(word, grammar.alphabet)

    forms = {
        head: "{" + _listed(map(spelt, sorted(words.values(), key=lambda w: (len(w), w)))) + "}"
        for head, words in sorted(examples.items())
    }
    classes = _listed((f"{grammar.names[head]} to {forms[head]}" for head in forms), "; ")
    related = "" if _is_trivial(relation) else " The two sides of each are related."
    details = (
        f"Rules: {_rules(grammar, certificate)}.{related}",
        "They give each factor one normal form, as rules that overlap in a factor agree.",
        f"By induction on trees, the words of {classes}.".replace(" to {", " rewrite to {", 1),
        f"All words that rewrite to {forms[START]} are in the language, {_BY_SPLITTING}.",
        "Letters cancel: if x and y are related factors, and xa and ya or ax and ay are factors "
        "with one normal form, then x and y have one.",
        "So if uxv and uyv are words, they have one normal form, u and v cancel, and x and y have "
        "one normal form and the same contexts.",
    )
    reason = f"{_CLAIM}: the language is given by rewriting rules under which letters cancel."
    return _proved(reason, "rewriting", empty, certificate, details)


def by_intersection(
    grammar: Grammar, congruence: Relation, empty: bool, certificate: Json
) -> Verdict:
    word = shortest_word(grammar) or ()
    if weights := certificate.get("weights"):
        counts = _listed(f"{letter} counts {weight}" for letter, weight in weights.items())
        larger = f"of weight {sum(weights[letter] for letter in word)}, where {counts}"
        why = "Factors that share a context in K have one weight"
    else:
        rules = _rules(grammar, certificate["proof"])
        larger = f"that have the normal form of {show(word, grammar.alphabet)} under {rules}"
        why = "Letters cancel, so factors that share a context in K have one normal form"
    cut = not _is_trivial(congruence)
    name = "K ∩ R" if cut else "K"
    details = (
        f"K is the words {larger}. {why}, and so the same contexts.",
        f"R is the words that {congruence} relates to a word of the language. It is regular, and "
        "substitutable under the relation." * cut,
        f"Each word of the language is in {name}, by induction on its tree.",
        f"Each word of {name} is in the language, {_BY_SPLITTING}.",
        "Related factors that share a context share it in K and in R, so they share all." * cut,
    )
    source = "a counter" if weights else "rewriting rules under which letters cancel"
    reason = f"{_CLAIM}: the language is given by {source}{', and a regular set' * cut}."
    return _proved(reason, "counter" if weights else "rewriting", empty, certificate, details)


def _rules(grammar: Grammar, certificate: Json) -> str:
    rules = (
        (show(tuple(side), grammar.alphabet) for side in rule) for rule in certificate["rules"]
    )
    return _listed(map(" → ".join, rules)) or "no rules"


def _proved(
    reason: str, method: str, empty: bool, certificate: Json, details: Iterable[str]
) -> Verdict:
    return Verdict(
        Status.PROVED,
        reason=reason,
        method=method,
        convention=convention(empty),
        certificate=certificate,
        details=tuple(filter(None, details)),
    )


def _is_trivial(relation: Relation) -> bool:
    return isinstance(relation, Window) and not relation.index


def _listed(entries: Iterable[str], separator: str = ", ") -> str:
    """The first few. The certificate has all that matter."""
    shown = list(entries)
    if len(shown) > _MOST_LISTED + 1:
        shown[_MOST_LISTED:] = [f"and {len(shown) - _MOST_LISTED} more"]
    return separator.join(shown)
