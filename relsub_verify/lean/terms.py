"""Languages and relations as the Lean terms that a statement is about."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from unicodedata import normalize

from relsub_verify.languages.notation.regex import Node, parse_regex
from relsub_verify.lean.script import NotExported, Script, Word, listed
from relsub_verify.replay.kernel import values
from relsub_verify.replay.kernel.values import Grammar, Sample, split_words
from relsub_verify.replay.recompute.automata import grammar_of

ONLY_LETTERS = "the definitions count letters, and not longer words"


@dataclass(frozen=True, eq=False)
class Language:
    """A grammar, a list of words, or an operation that Lean's definitions have under `kind`."""

    kind: str
    text: str
    alphabet: frozenset[str]
    operands: tuple["Language", ...] = ()
    grammar: Grammar | None = None  # of the first two kinds
    entries: tuple[Word, ...] = ()
    images: Mapping[str, Word] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Relation:
    kind: str
    text: str
    arguments: tuple[Any, ...]
    counted: tuple[str, ...] = ()  # taken as single letters, which only an alphabet can confirm


def given(script: Script, language: values.Language, source: str) -> Language:
    """What a reader made of a text. An automaton is stated as its right-linear grammar."""
    for letter in language.alphabet:
        script.letter(letter)
    if isinstance(language, Sample):
        return _named(script, _listing(script, language.entries), source)
    grammar = grammar_of(language)
    names = ", ".join(f"{number} = {name}" for number, name in enumerate(grammar.names))
    name = script.grammar(grammar, f"{source}, with the nonterminals {names}")
    return Language("grammar", f"(grammar {name})", frozenset(grammar.alphabet), grammar=grammar)


def words(script: Script, *entries: str | Sequence[str]) -> Language:
    return _listing(script, split_words(entries))


def _listing(script: Script, entries: Sequence[Word]) -> Language:
    sample = Sample(tuple(dict.fromkeys(entries)))
    text = f"(words {listed(map(script.word, sample.entries))})"
    alphabet = frozenset(sample.alphabet)
    return Language("words", text, alphabet, grammar=grammar_of(sample), entries=sample.entries)


def _named(script: Script, language: Language, source: str) -> Language:
    return replace(language, text=script.define("L", "Language", language.text[1:-1], source))


def operation(script: Script, kind: str, *operands: Language) -> Language:
    text = f"({kind} {' '.join(operand.text for operand in operands)})"
    script.meter.spend(len(text))
    return Language(kind, text, frozenset().union(*(o.alphabet for o in operands)), operands)


def _joined(script: Script, kind: str, operands: Sequence[Language]) -> Language:
    """By halves, so that long lists nest little."""
    if len(operands) == 1:
        return operands[0]
    half = len(operands) // 2
    halves = (_joined(script, kind, part) for part in (operands[:half], operands[half:]))
    return operation(script, kind, *halves)


def concat(script: Script, left: Any, right: Any = None, *more: Any) -> Language:
    parts = [part for part in (left, right, *more) if part is not None]
    letters = {a for part in parts if isinstance(part, Language) for a in part.alphabet}
    operands = [
        part if isinstance(part, Language) else _listing(script, [values.read_word(part, letters)])
        for part in parts
    ]
    return _joined(script, "concat", operands)


def image(script: Script, language: Language, pairs: Sequence[Any]) -> Language:
    images = values.by_letter((a, values.read_word(w, language.alphabet)) for a, w in pairs)
    written = listed(f"({script.letter(a)}, {script.word(word)})" for a, word in images.items())
    alphabet = frozenset(symbol for letter in language.alphabet for symbol in images[letter])
    text = f"(image {language.text} {written})"
    return Language("image", text, alphabet, (language,), images=images)


def regex(script: Script, text: str) -> Language:
    """Operator by operator, so that Lean itself checks the step to an automaton."""
    letters: set[str] = set()
    tree = parse_regex(text, letters)
    for letter in sorted(letters):
        script.letter(letter)
    language = replace(_expression(script, tree), alphabet=frozenset(letters))
    return _named(script, language, f"the regex {text}")


def _expression(script: Script, node: Node | str) -> Language:
    if isinstance(node, str):
        return _listing(script, [(node,) if node else ()])
    choices = [_sequence(script, [_expression(script, n) for n in nodes]) for nodes in node.choices]
    once = _choice(script, choices)
    if node.most is None:
        further = [operation(script, "star", once)]
    else:
        further = [_choice(script, [once, _listing(script, [()])])] * (node.most - node.least)
    return _sequence(script, [once] * node.least + further)


def _sequence(script: Script, parts: list[Language]) -> Language:
    if all(len(part.entries) == 1 for part in parts):
        return _listing(script, [tuple(a for part in parts for a in part.entries[0])])
    return _joined(script, "concat", parts)


def _choice(script: Script, parts: list[Language]) -> Language:
    if all(part.kind == "words" for part in parts):
        return _listing(script, [word for part in parts for word in part.entries])
    return _joined(script, "union", parts)


def window(script: Script, k: int, l: int) -> Relation:
    return Relation("window", f"(window {k:d} {l:d})", (k, l))


def _counting(script: Script, kind: str, a: str | list[str], number: int) -> Relation:
    if not isinstance(a, str) and len(a) != 1:
        raise NotExported(ONLY_LETTERS)
    letter = normalize("NFC", a if isinstance(a, str) else a[0])
    text = f"({kind} {script.letter(letter)} {number:d})"
    return Relation(kind, text, ([letter], number), (letter,) if isinstance(a, str) else ())


def table(script: Script, rows: list[list[int]], images: list[tuple[str, int]]) -> Relation:
    pairs = (f"({script.letter(normalize('NFC', a))}, {element:d})" for a, element in images)
    matrix = listed(listed(f"{entry:d}" for entry in row) for row in rows)
    return Relation("table", f"(table {matrix} {listed(pairs)})", (rows, images))


def syntactic(script: Script, language: Language) -> Relation:
    return Relation("syntactic", f"(syntactic {language.text})", (language,))


def product(script: Script, left: Relation, right: Relation) -> Relation:
    text = f"(product {left.text} {right.text})"
    return Relation("product", text, (left, right), left.counted + right.counted)


LANGUAGES: dict[str, Callable[..., Language]] = {
    "regex": regex,
    "words": words,
    "concat": concat,
    "image": image,
    "star": lambda script, language: operation(script, "star", language),
    "reverse": lambda script, language: operation(script, "reverse", language),
    "union": lambda script, *operands: operation(script, "union", *operands),
    "intersection": lambda script, *operands: operation(script, "intersection", *operands),
    "difference": lambda script, *operands: operation(script, "difference", *operands),
}
RELATIONS: dict[str, Callable[..., Relation]] = {
    "trivial": lambda script: Relation("trivial", "trivialRelation", ()),
    "window": window,
    "count": lambda script, a, d: _counting(script, "count", a, d),
    "modulo": lambda script, a, m: _counting(script, "modulo", a, m),
    "length": lambda script, m: Relation("length", f"(length {m:d})", (m,)),
    "table": table,
    "syntactic": syntactic,
    "product": product,
}
