"""Proofs about relations: related words, counterexamples, and regular languages that have none."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import product
from typing import Any

from relsub_verify.lean import terms
from relsub_verify.lean.automata import Dfa
from relsub_verify.lean.languages import Languages
from relsub_verify.lean.script import CHECK, NotExported, Word, listed, mask, store, vector
from relsub_verify.lean.terms import Language, Relation
from relsub_verify.replay.kernel import values
from relsub_verify.replay.recompute import relations as plain
from relsub_verify.replay.recompute.automata import reachable
from relsub_verify.replay.recompute.substitutability import RegularLanguage

_Action = tuple[tuple[int, int], ...]  # where a word takes each state that it does not kill


def tests(languages: Languages, relation: Relation) -> tuple[str, int]:
    """Lean's way to decide the relation, and about how many steps that takes for each letter."""
    script = languages.script
    script.modules.add("Relations")
    if relation.kind == "product":
        (left, first), (right, second) = (tests(languages, part) for part in relation.arguments)
        return f"(Tests.product {left} {right})", first + second
    if relation.kind == "syntactic":
        dfa, same = languages.automaton(*relation.arguments)
        if not dfa.final:
            raise NotExported("the syntactic congruence of the empty language is not exported")
        lefts, rights = _prefixes(dfa), _suffixes(dfa)
        contexts = " ".join(listed(map(script.word, side)) for side in (lefts, rights))
        return f"(Tests.syntactic {same} {contexts})", 3 * len(lefts) * len(rights)
    if relation.kind == "table":
        return f"(Tests.{relation.text[1:]}", 10 + len(relation.arguments[0])
    return ("Tests.trivial" if relation.kind == "trivial" else f"(Tests.{relation.text[1:]}"), 10


def _prefixes(dfa: Dfa) -> list[Word]:
    """A word that leads to each state."""
    words: dict[int, Word] = {1: ()}
    for state in (pending := [1]):
        for letter in dfa.letters:
            if (target := dfa.step(state, letter)) not in words:
                words[target] = (*words[state], letter)
                pending.append(target)
    return list(words.values())


def _suffixes(dfa: Dfa) -> list[Word]:
    """Words that tell all states apart."""
    kept: list[Word] = []
    marks = [() for _ in dfa.states]
    pending: list[Word] = [()]
    for word in pending:
        finer: Any = [(*marks[p], dfa.run(p, word) in dfa.final) for p in dfa.states]
        if len(set(finer)) > len(set(marks)):
            marks = finer
            kept.append(word)
            pending += [(letter, *word) for letter in dfa.letters]
    return kept


def reader(languages: Languages, relation: Relation) -> values.Relation:
    arguments = relation.arguments
    if relation.kind == "product":
        arguments = tuple(reader(languages, part) for part in arguments)
    elif relation.kind == "syntactic":
        arguments = (languages.automaton(*arguments).dfa.automaton,)
    built: values.Relation = getattr(plain, relation.kind)(languages.script.meter, *arguments)
    return built


def relates(languages: Languages, relation: Relation, x: Word, y: Word, truth: bool = True) -> str:
    script, (test, cost) = languages.script, tests(languages, relation)
    image = reader(languages, relation).image
    if (image(x) == image(y)) != truth:
        raise NotExported("the words of its evidence are not related as it says")
    script.spend(cost * (len(x) + len(y)))
    name = "related" if truth else "unrelated"
    return f"(Tests.{name} {test} {script.word(x)} {script.word(y)} {CHECK})"


def four_words(languages: Languages, language: Language, witness: Mapping[str, Any]) -> str:
    """The two contexts of a counterexample, then the proofs that they take all but one word."""
    x, y, contexts = witness["x"], witness["y"], (witness["shared"], witness["separating"])
    words = [(*u, *factor, *v) for u, v in contexts for factor in (x, y)]
    facts = (languages.has(language, word, inside=n < 3) for n, word in enumerate(words))
    return " ".join(facts)


def contexts_of(languages: Languages, witness: Mapping[str, Any]) -> str:
    return " ".join(map(languages.script.word, (*witness["shared"], *witness["separating"])))


def counterexample(
    languages: Languages,
    language: Language,
    relation: Relation,
    empty: bool,
    witness: Mapping[str, Any],
) -> str:
    x, y = tuple(witness["x"]), tuple(witness["y"])
    if not (empty or (x and y)):
        raise NotExported("it was refuted by an empty factor, which now needs empty=True")
    factors = " ".join(map(languages.script.word, (x, y)))
    return (
        f"not_substitutable {factors} {contexts_of(languages, witness)} {CHECK} "
        f"{relates(languages, relation, x, y)} {four_words(languages, language, witness)}"
    )


def works(languages: Languages, language: Language, relation: Relation, empty: bool) -> str:
    """That the relation makes the language substitutable, by the coarsest part that does."""
    script = languages.script
    statement = substitutability(language, relation, empty)
    if name := script.known(statement):
        return name
    if relation.text == f"(syntactic {language.text})":
        return script.lemma(statement, "substitutable_syntactic _ _", "Relations")
    if languages.find_automaton(language) is None:
        raise NotExported("substitutability is exported only where the language is regular")
    regular = RegularLanguage(languages.automaton(language).dfa.automaton, script.meter)
    for coarser, reason in _coarser(languages, relation):
        if _is_working(regular, reader(languages, coarser), empty):
            proof = works(languages, language, coarser, empty) + reason
            return script.lemma(statement, proof, "Windows")
    return script.lemma(statement, _by_classes(languages, language, relation, empty), "Regular")


def _is_working(regular: RegularLanguage, relation: values.Relation, empty: bool) -> bool:
    if relation.window and any(relation.window):
        return regular.window_works(*relation.window)
    return regular.works(relation, empty)


def substitutability(language: Language, relation: Relation, empty: bool) -> str:
    return f"substitutable {language.text} {relation.text} (empty := {str(bool(empty)).lower()})"


def _coarser(languages: Languages, relation: Relation) -> Iterator[tuple[Relation, str]]:
    if relation.kind == "product":
        yield relation.arguments[0], ".finer fun _ _ => And.left"
        yield relation.arguments[1], ".finer fun _ _ => And.right"
    elif relation.kind == "window":
        k, l = relation.arguments
        for sides in ((k // 2, l // 2), (k - 1, l), (k, l - 1)):
            if min(sides) >= 0 and sides != (k, l):
                yield terms.window(languages.script, *sides), f".wider {k} {l} (by decide)"


def _by_classes(languages: Languages, language: Language, relation: Relation, empty: bool) -> str:
    script, (dfa, same) = languages.script, languages.automaton(language)
    (test, cost), classes = tests(languages, relation), reader(languages, relation)
    script.spend(len(dfa.states) ** 2 * (2 + 3 * len(dfa.letters)))
    words: dict[Hashable, Word] = {classes.start: ()} if empty else {}

    def longer(entry: tuple[Hashable, _Action]) -> Iterator[tuple[Hashable, _Action]]:
        image, action = entry
        for letter in dfa.letters:
            script.spend(5 * len(action))
            if later := tuple((p, r) for p, q in action if (r := dfa.step(q, letter))):
                target = classes.step(image, letter)
                words.setdefault(target, (*words.get(image, ()), letter))
                yield target, later

    first = classes.start, tuple((p, p) for p in dfa.states[1:])
    actions: dict[Hashable, list[_Action]] = {}
    for image, action in reachable([first] if empty else [*longer(first)], longer, script.meter):
        actions.setdefault(image, []).append(action)
    numbers = {image: number for number, image in enumerate(actions)}

    def after(image: Hashable) -> str:
        targets = (a in language.alphabet and classes.step(image, a) for a in dfa.letters)
        return listed(numbers.get(target, 0) for target in targets)

    rows = []
    for image, own in actions.items():
        script.spend(len(own) ** 2 * (2 + 3 * len(dfa.letters)) + len(actions))
        script.spend(cost * (1 + len(words[image])) * (1 + 2 * len(dfa.letters)))
        rows.append(f"⟨{script.word(words[image])}, {listed(map(listed, own))}, {after(image)}⟩")
    return (
        f"Dfa.substitutable_of {same} {test} _ {vector(_common_suffixes(dfa))} "
        f"{after(classes.start)} {store(rows or ['⟨[], [], []⟩'])} {CHECK}"
    )


def _common_suffixes(dfa: Dfa) -> list[int]:
    """For each state, those that accept some word that it accepts too."""
    pairs, size = set(product(dfa.final, repeat=2)), -1
    while size != (size := len(pairs)):
        pairs |= {
            (p, q)
            for p, q in product(dfa.states, repeat=2)
            if any((dfa.step(p, a), dfa.step(q, a)) in pairs for a in dfa.letters)
        }
    return [mask(q for q in dfa.states if (p, q) in pairs) for p in dfa.states]
