"""Proofs that whole classes fail: all typings, all automata, or all windows up to some width."""

from collections.abc import Mapping, Sequence
from typing import Any

from relsub_verify.lean import terms
from relsub_verify.lean.arithmetic import term
from relsub_verify.lean.families import Family, blocks
from relsub_verify.lean.languages import Languages
from relsub_verify.lean.relations import contexts_of, four_words, relates, works
from relsub_verify.lean.script import CHECK, NotExported, Script, listed
from relsub_verify.lean.terms import Language
from relsub_verify.replay.certificates.pigeonhole import in_j
from relsub_verify.replay.kernel.arithmetic import Pattern, names_in, read_pattern

Step = Mapping[str, Any]


class _Pigeonhole:
    """Words at 1 ≤ i < j: a factor at either parameter, in contexts that may use both."""

    def __init__(self, languages: Languages, language: Language, factor: str, step: Step) -> None:
        self._languages, self._language = languages, language
        self._factor = read_pattern(factor, language.alphabet)
        self._certificates = iter((step.get("certificate") or {}).get("steps", [None] * 4))
        self.factor = f"(fun i => {blocks(languages.script, self._factor, 'i')})"

    def side(self, text: str) -> str:
        pattern = read_pattern(text, self._language.alphabet)
        return f"(fun i j => {blocks(self._languages.script, pattern, 'ij')})"

    def facts(self, context: Sequence[str], takes: str) -> list[str]:
        """That the context takes the factor at the parameters in `takes`, and not at the other."""
        script, known = self._languages.script, self._languages.grammar(self._language)
        left, right = (read_pattern(text, self._language.alphabet) for text in context)
        facts = []
        for name, middle in (("i", self._factor), ("j", in_j(self._factor))):
            family = Family(script, left + middle + right, "1 <= i < j")
            proof = family.proof(known, next(self._certificates), name in takes)
            statement = family.statement(self._language.text, name in takes)
            facts.append(f"{script.lemma(statement, proof, 'Pigeonhole')} i j less")
        return facts

    def differ(self, context: Sequence[str], takes: str) -> str:
        at_i, at_j = self.facts(context, takes)
        if takes == "i":
            return f"fun same => {at_j} (same.1 ({at_i}))"
        return f"fun same => {at_i} (same.2 ({at_j}))"


def separates(languages: Languages, language: Language, step: Step) -> str:
    """From a step that proved `no_typing`."""
    witness = step["witness"]
    words = _Pigeonhole(languages, language, witness["factor"], step)
    contexts = " ".join(map(words.side, (*witness["shared"], *witness["separating"])))
    parts = (
        *words.facts(witness["shared"], "ij"),
        words.differ(witness["separating"], witness["fits"]),
    )
    statement = f"Separates {language.text} {words.factor} {contexts}"
    return languages.script.lemma(statement, f"fun i j less => ⟨{', '.join(parts)}⟩")


def not_regular(languages: Languages, language: Language, step: Step) -> str:
    witness = step["witness"]
    words = _Pigeonhole(languages, language, witness["prefix"], step)
    differ = words.differ(("", witness["suffix"]), witness["fits"])
    return f"not_regular {words.factor} {words.side(witness['suffix'])} fun i j less => {differ}"


def windows_fail(
    languages: Languages, language: Language, k: int | None, l: int | None, step: Step
) -> str:
    """That every window with a prefix below k and a suffix below l fails. None is no bound."""
    script, certificate = languages.script, step.get("certificate") or {}
    bounds = " ".join("none" if side is None else f"(some {side:d})" for side in (k, l))
    if 0 in (k, l):
        proof = "Fails.no_prefix" if k == 0 else "Fails.no_suffix"
    elif "pumps" in certificate:
        proof = _pumped(languages, language, bounds, (l or 1) - 1, step)
    elif "family" in certificate:
        proof = _growing(languages, language, bounds, certificate)
    elif "factor" in (step.get("witness") or {}):
        proof = f"{separates(languages, language, step)}.fails _ _ fun _ => rfl"
    else:
        raise NotExported("its argument against windows is of a kind that Lean does not check")
    return script.lemma(f"Fails {language.text} {bounds}", proof, "Windows")


def _pumped(languages: Languages, language: Language, bounds: str, suffix: int, step: Step) -> str:
    script, witness, certificate = languages.script, step["witness"], step["certificate"]
    x, y, cut = tuple(witness["x"]), tuple(witness["y"]), certificate["prefix"]
    left, right = map(tuple, certificate["pumps"])
    middles = (factor[cut : len(factor) - suffix] for factor in (x, y))
    pieces = " ".join(map(script.word, (x[:cut], *middles, x[len(x) - suffix :], left, right)))
    syntactic = terms.syntactic(script, language)
    pumps = ((x[:cut], left), (x, right), (y, right))
    same = " ".join(relates(languages, syntactic, word + pump, word) for word, pump in pumps)
    return (
        f"Fails.pumped {bounds} {pieces} {contexts_of(languages, witness)} {CHECK} {same} "
        f"{four_words(languages, language, witness)}"
    )


def _growing(languages: Languages, language: Language, bounds: str, certificate: Any) -> str:
    script, known, given = languages.script, languages.grammar(language), certificate["family"]
    texts = [given["x"], given["y"], *given["shared"], *given["separating"]]
    x, y, u, v, s, t = pieces = [read_pattern(text, language.alphabet) for text in texts]
    facts = []
    for place, word in enumerate([u + x + v, u + y + v, s + x + t, s + y + t]):
        family, inside = Family(script, word, ""), place < 3
        proof = family.proof(known, certificate["steps"][place], inside)
        facts.append(script.lemma(family.statement(language.text, inside), proof, "Growing"))
    ends = (_begins(script, factor, first) for first in (True, False) for factor in (x, y))
    words = (f"(fun n => {blocks(script, piece, 'n')})" for piece in pieces)
    return " ".join(["Fails.growing", bounds, *words, *ends, CHECK, CHECK, *facts])


def _begins(script: Script, pattern: Pattern, first: bool) -> str:
    """How a factor begins, or ends: with fixed blocks, and then the nearest one that grows."""
    growing = [(place, e) for place, (_, e) in enumerate(pattern) if e and names_in(e)]
    place, exponent = growing[0 if first else -1]
    before, after = (blocks(script, side, "n") for side in (pattern[:place], pattern[place + 1 :]))
    fixed, rest = (before, after) if first else (after, before)
    loop = f"{script.word(pattern[place][0])} (fun n => {term(exponent, 'n').text})"
    return f"(begins_{'first' if first else 'last'} {fixed} {loop} (fun n => {rest}) (by omega))"


def staircase(
    languages: Languages, language: Language, least: Sequence[Sequence[int]], step: Step
) -> str:
    """That the windows which work are those at least as wide as one of the least."""
    recorded = (step.get("certificate") or {}).get("failures")
    failures = iter([{"witness": w, "certificate": c} for w, c in recorded] if recorded else [step])
    parts, top = [], None
    for k, l in (*least, (None, None)):
        evidence = {} if 0 in (k, top) else next(failures)
        parts.append(windows_fail(languages, language, k, top, evidence))
        if k is not None and l is not None:
            parts.append(works(languages, language, terms.window(languages.script, k, l), False))
        top = l
    return f"Staircase.exact {pairs(least)} {f'⟨{listed(parts)[1:-1]}⟩' if least else parts[0]}"


def pairs(windows: Sequence[Sequence[int]]) -> str:
    return listed(f"({k:d}, {l:d})" for k, l in windows)
