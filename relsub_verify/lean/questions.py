"""Each question of the vocabulary that Lean has: its statement, and its proof or refutation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from relsub_verify.lean import relations, terms, typings
from relsub_verify.lean.families import Family
from relsub_verify.lean.languages import Languages
from relsub_verify.lean.logic import Statement
from relsub_verify.lean.script import CHECK, NotExported, Word
from relsub_verify.lean.terms import Language, Relation
from relsub_verify.replay.kernel.arithmetic import read_pattern
from relsub_verify.replay.kernel.values import read_word
from relsub_verify.theory.expressions.calling import invoke


@dataclass(frozen=True)
class Question:
    """One call, with the step that answered it. The step is empty if it decided nothing."""

    languages: Languages
    step: typings.Step

    @property
    def witness(self) -> dict[str, Any]:
        return self.step.get("witness") or {}

    def _state(
        self, text: str, proof: Callable[[], str], refutation: Callable[[], str]
    ) -> Statement:
        truth = {"proved": True, "refuted": False}.get(self.step.get("verdict", ""))
        return Statement(text, truth, proof if truth else refutation)

    def _on_rules(self, language: Language, *others: Any, **named: Any) -> typings.Step:
        """Evidence that names rules is found again, unless Lean has the grammar as recorded."""
        if language.grammar is not None:
            return self.step
        grammar = self.languages.grammar(language).for_provers(language.alphabet)
        found = invoke(self.step["call"], [grammar, *others], named)
        return {"witness": found.witness, "certificate": found.certificate}

    def _against_windows(self, language: Language) -> typings.Step:
        is_regular = self.languages.find_automaton(language) is not None
        return self.step if is_regular else self._on_rules(language)

    def _word(self, key: str, written: Any, alphabet: frozenset[str]) -> Word:
        return tuple(self.witness[key]) if key in self.witness else read_word(written, alphabet)

    def member(self, word: Any, language: Language) -> Statement:
        symbols = self._word("word", word, language.alphabet)
        return self._state(
            f"{language.text} {self.languages.script.word(symbols)}",
            lambda: self.languages.has(language, symbols),
            lambda: self.languages.has(language, symbols, inside=False),
        )

    def subset(self, left: Language, right: Language) -> Statement:
        def refutation() -> str:
            word, has = tuple(self.witness["word"]), self.languages.has
            return f"fun all => {has(right, word, inside=False)} (all _ {has(left, word)})"

        text = f"subset {left.text} {right.text}"
        return self._state(text, lambda: self._within(left, right, "left"), refutation)

    def equal(self, left: Language, right: Language) -> Statement:
        def proof() -> str:
            halves = self._within(left, right, "left"), self._within(right, left, "right")
            return f"equal_of_subsets {' '.join(halves)}"

        def refutation() -> str:
            word = tuple(self.witness["word"])
            return self._differ("same _", (left, word), (right, word))

        return self._state(f"equal {left.text} {right.text}", proof, refutation)

    def _differ(self, same: str, one: tuple[Language, Word], other: tuple[Language, Word]) -> str:
        """Refutes `same`, a Lean term which says that two memberships are equivalent."""
        inside, first = self.languages.decide(*one)
        second = self.languages.has(*other, not inside)
        if inside:
            return f"fun same => {second} (({same}).1 {first})"
        return f"fun same => {first} (({same}).2 {second})"

    def _within(self, inner: Language, outer: Language, side: str) -> str:
        return self.languages.subset(inner, outer, (self.step.get("certificate") or {}).get(side))

    def regular(self, language: Language) -> Statement:
        return self._state(
            f"regular {language.text}",
            lambda: f"Dfa.is_regular _ {self.languages.automaton(language).same}",
            lambda: typings.not_regular(self.languages, language, self._on_rules(language)),
        )

    def related(self, r: Relation, x: Any, y: Any) -> Statement:
        _require_letters(r, frozenset())
        first, second = self._word("x", x, frozenset()), self._word("y", y, frozenset())
        return self._state(
            f"{r.text} {self.languages.script.word(first)} {self.languages.script.word(second)}",
            lambda: relations.relates(self.languages, r, first, second),
            lambda: relations.relates(self.languages, r, first, second, truth=False),
        )

    def congruent(self, language: Language, x: Any, y: Any) -> Statement:
        script, relation = self.languages.script, terms.syntactic(self.languages.script, language)
        first, second = (read_word(word, language.alphabet) for word in (x, y))

        def refutation() -> str:
            u, v = map(tuple, self.witness["separating"])
            same = f"same {script.word(u)} {script.word(v)}"
            return self._differ(same, (language, u + first + v), (language, u + second + v))

        return self._state(
            f"{relation.text} {script.word(first)} {script.word(second)}",
            lambda: relations.relates(self.languages, relation, first, second),
            refutation,
        )

    def substitutable(
        self, language: Language, relation: Relation, empty: bool = False
    ) -> Statement:
        _require_letters(relation, language.alphabet)
        return self._state(
            relations.substitutability(language, relation, empty),
            lambda: relations.works(self.languages, language, relation, empty),
            lambda: relations.counterexample(
                self.languages, language, relation, empty, self.witness
            ),
        )

    def kl_substitutable(
        self, language: Language, k: int, l: int, empty: bool = False
    ) -> Statement:
        script = self.languages.script
        window = terms.window(script, k, l)
        same = self.substitutable(language, window, empty)
        script.modules.add("Windows")
        return self._state(
            relations.substitutability(language, replace(window, text=f"(framed {k} {l})"), empty),
            lambda: f"framed_iff.2 {same.fact(script)}",
            lambda: f"mt framed_iff.1 {same.fact(script)}",
        )

    def some_window(self, language: Language) -> Statement:
        def proof() -> str:
            window = terms.window(self.languages.script, *self.witness["window"])
            return f"⟨_, _, {relations.works(self.languages, language, window, False)}⟩"

        def refutation() -> str:
            step = self._against_windows(language)
            return f"{typings.windows_fail(self.languages, language, None, None, step)}.all"

        return self._state(f"∃ k l, {_window_works(language)}", proof, refutation)

    def least_windows(self, language: Language, expected: Sequence[Sequence[int]]) -> Statement:
        """That `least_windows` is this list, which must be sorted and minimal if it is."""
        if self.step.get("value") != expected or self.step.get("bound") is not None:
            raise NotExported("`least_windows` is exported only where it is proved to be a list")
        wide = (
            f"∃ least ∈ ({typings.pairs(expected)} : List (Nat × Nat)), least.1 ≤ k ∧ least.2 ≤ l"
        )
        return Statement(
            f"∀ k l, {_window_works(language)} ↔ {wide}",
            True,
            lambda: typings.staircase(
                self.languages, language, expected, self._against_windows(language)
            ),
        )

    def no_typing(self, language: Language, *argument: Any, **named: Any) -> Statement:
        def proof() -> str:
            step = self._on_rules(language, *argument, **named)
            return f"{typings.separates(self.languages, language, step)}.noTyping"

        def refutation() -> str:
            self.languages.script.modules.add("Windows")
            return f"Dfa.has_typing {self.languages.automaton(language).same}"

        return self._state(f"noTyping {language.text}", proof, refutation)

    def contains_all(self, language: Language, pattern: str, where: str = "") -> Statement:
        return self._contains(language, pattern, where, inside=True)

    def contains_none(self, language: Language, pattern: str, where: str = "") -> Statement:
        return self._contains(language, pattern, where, inside=False)

    def _contains(self, language: Language, pattern: str, where: str, inside: bool) -> Statement:
        family = Family(self.languages.script, read_pattern(pattern, language.alphabet), where)

        def proof() -> str:
            certificate = self._on_rules(language, pattern, where).get("certificate")
            return family.proof(self.languages.grammar(language), certificate, inside)

        def refutation() -> str:
            fact = self.languages.has(language, tuple(self.witness["word"]), not inside)
            values = "".join(f" {self.witness['values'][name]:d}" for name in family.names)
            instance = f"all{values}{f' {CHECK}' if family.is_conditional else ''}"
            no, yes = (fact, f"({instance})") if inside else (instance, fact)
            return f"fun all => {no} (respell {language.text} {yes} {CHECK})"

        return self._state(family.statement(language.text, inside), proof, refutation)


QUESTIONS = (
    *("member", "subset", "equal", "regular", "related", "substitutable", "some_window"),
    *("kl_substitutable", "congruent", "no_typing", "contains_all", "contains_none"),
)


def _window_works(language: Language) -> str:
    return f"substitutable {language.text} (window k l) (empty := false)"


def _require_letters(relation: Relation, alphabet: frozenset[str]) -> None:
    if any(len(word) > 1 and word not in alphabet for word in relation.counted):
        raise NotExported(terms.ONLY_LETTERS)
