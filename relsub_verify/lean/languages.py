"""Proofs about the languages of one claim: as a grammar, as an automaton, words and inclusions."""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

from relsub_verify.inclusion.regular import proved_automaton, unmasked
from relsub_verify.lean.automata import Dfa, above, combined
from relsub_verify.lean.charts import Chart
from relsub_verify.lean.grammars import WHOLE, Joint, KnownGrammar
from relsub_verify.lean.induction import by_induction
from relsub_verify.lean.script import CHECK, Form, NotExported, Script, Word, listed, vector
from relsub_verify.lean.stacks import StackParser
from relsub_verify.lean.terms import Language
from relsub_verify.replay.kernel.values import Automaton, Grammar, decode
from relsub_verify.replay.recompute import automata, operations

_BOOLEAN: dict[str, tuple[Callable[[bool, bool], bool], str]] = {
    "intersection": (lambda left, right: left and right, "· && ·"),
    "difference": (lambda left, right: left and not right, "· && !·"),
}
_BODIES: dict[str, Callable[..., list[Form]]] = {
    "union": lambda own, left, right: [(left,), (right,)],
    "concat": lambda own, left, right: [(left, right)],
    "star": lambda own, inner: [(), (inner, own)],
}


class KnownAutomaton(NamedTuple):
    dfa: Dfa
    same: str  # a proof that the language is the automaton's


class Languages:
    def __init__(self, script: Script) -> None:
        self.script = script
        self._grammars: dict[str, KnownGrammar] = {}
        self._automata: dict[str, KnownAutomaton | None] = {}

    def grammar(self, language: Language) -> KnownGrammar:
        if language.text not in self._grammars:
            rules, proof = self._derive_grammar(language)
            name = self.script.grammar(rules)
            statement = f"{language.text} = grammar {name}"
            same = self.script.lemma(statement, proof.replace(WHOLE, name))
            self._grammars[language.text] = KnownGrammar(rules, name, same)
        return self._grammars[language.text]

    def _derive_grammar(self, language: Language) -> tuple[Grammar, str]:
        if language.kind == "grammar" and language.grammar:
            return language.grammar, "rfl"
        if language.kind in _BOOLEAN:
            dfa, same = self.automaton(language)
            rules = automata.grammar_of(dfa.automaton)
            return rules, f"{same}.trans {self._same_as(dfa, self._plain(rules))}.symm"
        joint = Joint(self.script)
        if language.kind in ("reverse", "image"):
            inner = self.grammar(*language.operands)
            changed = tuple((head, _changed(body, language)) for head, body in inner.rules.rules)
            rules = Grammar(tuple(sorted(language.alphabet)), inner.rules.names, changed)
            return rules, f"{language.kind}_eq {WHOLE} {inner.same} {CHECK}"
        _, proof = self._lay_out(language, joint)
        return joint.grammar(), proof

    def _lay_out(self, language: Language, joint: Joint) -> tuple[int, str]:
        if language.kind not in (*_BODIES, "words"):
            return joint.copy(self.grammar(language))
        own = len(joint.bodies)
        self.script.spend(200 + own)
        joint.bodies.append(list(language.entries))
        if language.kind == "words":
            entries = listed(map(self.script.word, language.entries))
            return own, f"(words_eq {WHOLE} {own} {entries} {CHECK})"
        heads, proofs = zip(*(self._lay_out(o, joint) for o in language.operands), strict=True)
        joint.bodies[own] = _BODIES[language.kind](own, *heads)
        return own, f"({language.kind}_eq {own} {' '.join(proofs)} {CHECK})"

    def _plain(self, rules: Grammar) -> KnownGrammar:
        name = self.script.grammar(rules)
        return KnownGrammar(rules, name, f"(Eq.refl (grammar {name}))")

    def automaton(self, language: Language) -> KnownAutomaton:
        if (known := self.find_automaton(language)) is None:
            raise NotExported(
                "it needs an automaton for a language that is not known to be regular"
            )
        return known

    def find_automaton(self, language: Language) -> KnownAutomaton | None:
        if language.text not in self._automata:
            found = self._derive_automaton(language)
            if found is not None:
                statement = f"{language.text} = {found.dfa.name}.language"
                found = found._replace(same=self.script.lemma(statement, found.same))
            self._automata[language.text] = found
        return self._automata[language.text]

    def _derive_automaton(self, language: Language) -> KnownAutomaton | None:
        script = self.script
        if language.kind in _BOOLEAN:
            rule, function = _BOOLEAN[language.kind]
            left, right = map(self.automaton, language.operands)
            both = operations.combined(rule, left.dfa.automaton, right.dfa.automaton, script.meter)
            dfa = Dfa(script, both)
            agree = combined(script, function, left.dfa, right.dfa, dfa)
            return KnownAutomaton(dfa, f"Dfa.{language.kind}_eq {left.same} {right.same} {agree}")
        known = self.grammar(language)
        if (automaton := proved_automaton(known.for_provers())) is None:
            return None
        dfa = Dfa(script, cast(Automaton, decode(automaton.to_json())))
        return KnownAutomaton(dfa, f"{known.same}.trans {self._same_as(dfa, known)}")

    def _same_as(self, dfa: Dfa, known: KnownGrammar) -> str:
        return f"(equal_of_subsets {above(self.script, dfa, known)} {self._beneath(dfa, known)}).eq"

    def _beneath(self, dfa: Dfa, known: KnownGrammar) -> str:
        if (parser := StackParser(self.script, known)).is_finite:
            return parser.beneath(dfa)
        found = unmasked(known.for_provers())
        certificate = found.proof.to_json() if found else {}
        via = _via(certificate) or automata.grammar_of(dfa.automaton)
        if not (parser := StackParser(self.script, self._plain(via))).is_finite:
            raise NotExported("no proof was found that a grammar has the words of its automaton")
        within = by_induction(self.script, self._plain(via), self._plain(known.rules), certificate)
        return f"(subset.trans {parser.beneath(dfa)} ({within}))"

    def decide(self, language: Language, word: Word) -> tuple[bool, str]:
        """Whether the word is in the language, and the proof of that answer."""
        statement = f"{language.text} {self.script.word(word)}"
        for inside, claim in ((True, statement), (False, f"¬ {statement}")):
            if name := self.script.known(claim):
                return inside, name
        inside, proof = self._decide(language, word)
        return inside, self.script.lemma(statement if inside else f"¬ {statement}", proof)

    def _decide(self, language: Language, word: Word) -> tuple[bool, str]:
        script = self.script
        script.spend(100 * len(word) + 10 * len(language.entries))
        if language.kind == "words":
            inside, entries = word in language.entries, listed(map(script.word, language.entries))
            return (
                inside,
                f"show {script.word(word)} {'∈' if inside else '∉'} {entries} from {CHECK}",
            )
        if language.kind in (*_BOOLEAN, "union"):
            return self._decide_by_parts(language, word)
        known = self.grammar(language)
        chart = Chart(
            script, known.rules, 0, lambda p, a: p + 1 if word[p : p + 1] == (a,) else None
        )
        script.modules.add("Parsing")
        if len(word) in chart.ends(0):
            choices = listed(chart.choices(0, len(word)))
            return True, f"inside_of {known.same} (member _ {choices} {CHECK})"
        # No letter follows the last.
        letters = vector([*map(script.letter, word), len(script.letters)])
        evidence = f"{letters} {chart.text(len(word) + 1)} {CHECK}"
        return False, f"outside_of {known.same} (not_member _ {evidence})"

    def _decide_by_parts(self, language: Language, word: Word) -> tuple[bool, str]:
        (first, left), (second, right) = (self.decide(part, word) for part in language.operands)
        if language.kind == "union":
            if first or second:
                return True, f"Or.inl {left}" if first else f"Or.inr {right}"
            return False, f"fun either => Or.elim either {left} {right}"
        if not first:
            return False, f"fun both => {left} both.1"
        if _BOOLEAN[language.kind][0](first, second):
            return True, f"And.intro {left} {right}"
        return False, f"fun both => both.2 {right}" if second else f"fun both => {right} both.2"

    def has(self, language: Language, word: Word, inside: bool = True) -> str:
        found, proof = self.decide(language, word)
        if found != inside:
            raise NotExported("a word of its evidence is on the wrong side of the language")
        return proof

    def subset(self, inner: Language, outer: Language, certificate: Any = None) -> str:
        """`certificate` is for the grammars as recorded, which constructions do not keep."""
        if inner.text == outer.text:
            proof = "fun _ inside => inside"
        elif certificate and inner.grammar and outer.grammar:
            proof = self._by_certificate(inner, outer, certificate)
        elif inner.kind == "words":
            facts = [self.has(outer, word) for word in inner.entries]
            proof = "".join(f"words_subset {fact} <| " for fact in facts) + "nofun"
        elif (regular := self.find_automaton(outer)) is not None:
            known = self.grammar(inner)
            within = above(self.script, regular.dfa, known)
            proof = f"subset_of {known.same} {regular.same} {within}"
        else:
            proof = by_induction(self.script, self.grammar(inner), self.grammar(outer))
        return self.script.lemma(f"subset {inner.text} {outer.text}", proof)

    def _by_certificate(self, inner: Language, outer: Language, certificate: Any) -> str:
        if (via := _via(certificate)) is None:
            return by_induction(self.script, self.grammar(inner), self.grammar(outer), certificate)
        known = self._plain(via)
        regular = Language("grammar", f"(grammar {known.name})", inner.alphabet, grammar=via)
        within = by_induction(self.script, known, self.grammar(outer), certificate)
        return f"subset.trans {self.subset(inner, regular)} ({within})"


def _changed(body: Form, language: Language) -> Form:
    if language.kind == "reverse":
        return body[::-1]
    return tuple(t for s in body for t in (language.images[s] if isinstance(s, str) else [s]))


def _via(certificate: Any) -> Grammar | None:
    """The regular grammar that an induction starts from, in place of the given one."""
    return cast(Grammar, decode(certificate["via"])) if "via" in certificate else None
