"""Languages as text. A grammar is printed so that it reads back."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from unicodedata import category, normalize

from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.language import Language
from relsub_verify.languages.notation.assembly import ARROW, rival_starts, show_rounded, show_weight
from relsub_verify.languages.notation.tokens import BARS
from relsub_verify.languages.quoting import EMPTY_SIGNS, QUOTES, quote
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import show

NO_RULE = "∅"
_RESERVED = {*EMPTY_SIGNS, NO_RULE, *QUOTES, *BARS, *"Λɛ∈∊єЄℇ𝛆Øø;#→⟶➔➝\\"}
_NOT_IN_A_NAME = re.compile(
    rf"""[\s{BARS};#"“”„‘<=\\⟩〉›]|_\{{|{ARROW}|^['’%/$]|\[(?=[-+]|[^]]*$|[-+0-9./,eE]+\])|^\("""
)


def distinct_names(names: Sequence[str], legal: Callable[[str], str]) -> list[str]:
    """Names that a notation can hold. Those that `legal` leaves alone are kept."""
    taken = {name for name in names if legal(name) == name}
    result: dict[str, None] = {}
    for number, name in enumerate(names):
        changed = legal(name)
        while changed in result or (changed != name and changed in taken):
            changed = legal(f"{changed}_{number}")
        result[changed] = None
    return list(result)


def _legal_name(name: str) -> str:
    if name.isascii() and name.isidentifier() and name not in _RESERVED:
        return name
    if re.fullmatch(r"<[^\W\d][\w -]*(?<![ -])>", name):
        return name.replace(" ", "-")
    name = "".join(c if c.isprintable() else "_" for c in normalize("NFC", name))
    name = _NOT_IN_A_NAME.sub("_", name)
    return f"N{name}" if not name or name in _RESERVED else name


@lru_cache(maxsize=4)  # so that showing each rule in turn takes linear time
def _spellings(grammar: Grammar) -> dict[int | str, str]:
    names = distinct_names(grammar.names, _legal_name)
    taken = _RESERVED.union(names, (name[1:-1] for name in names if name[0] == "<"))
    signs = _plain_signs(grammar)
    spellings: dict[int | str, str] = dict(enumerate(names))
    for letter in grammar.alphabet:
        is_small = letter.isdecimal() or (category(letter[0]) in ("Ll", "Lo") and letter != "e")
        plain = len(letter) == 1 and (is_small or letter in signs) and letter not in taken
        spellings[letter] = letter if plain else quote(letter)
    return spellings


def _plain_signs(grammar: Grammar) -> set[str]:
    """The signs that cannot be taken for shorthand in this grammar, and e if it is beside d."""
    signs = set("+*-=<>()[]{}&@:¬∧e" if "d" in grammar.alphabet else "+*-=<>()[]{}&@:¬∧")
    if signs.isdisjoint(grammar.alphabet):
        return signs
    if any(name[0] == "<" for name in grammar.names):
        signs -= {*"[]{}<>"}
    for head, body in grammar.rules:
        is_postfix = body[-1:] in (("+",), ("*",)) and isinstance(body[-2:][0], str) and body[1:]
        if is_postfix or len(grammar.rules_of[head]) == 1:
            signs -= {"+", "*"}.intersection(body)
        for opener, closer in "()", "[]", "{}":
            if body.count(opener) != body.count(closer):
                signs -= {opener, closer}
        if body == ("-",) or (body[1:2] == ("-",) and isinstance(body[0], str)):
            signs.discard("-")
    return signs


def _show_body(grammar: Grammar, number: int) -> str:
    body = " ".join(map(_spellings(grammar).__getitem__, grammar.rules[number].body)) or "λ"
    return body if grammar.weights is None else f"{body} [{show_weight(grammar.weights[number])}]"


def show_rule(grammar: Grammar, number: int) -> str:
    """One rule, with its weight if it has one."""
    return f"{_spellings(grammar)[grammar.rules[number].head]} → {_show_body(grammar, number)}"


def show_grammar(grammar: Grammar) -> str:
    """One line a nonterminal. `grammar` reads it back with the same rules and weights."""
    return _start_line(grammar) + "\n".join(
        f"{_spellings(grammar)[head]} → "
        + (" | ".join(_show_body(grammar, number) for number in numbers) or NO_RULE)
        for head, numbers in enumerate(grammar.rules_of)
    )


def _start_line(grammar: Grammar) -> str:
    return f"%start {_spellings(grammar)[START]}\n" if rival_starts(grammar) else ""


def _show_with_decimals(grammar: Grammar, weights: Sequence[Fraction]) -> str:
    """One line a rule, with a fraction's decimal as a comment, so that it still reads back."""
    lines = []
    for head, numbers in enumerate(grammar.rules_of):
        lines += [] if numbers else [f"{_spellings(grammar)[head]} → {NO_RULE}"]
        for number in numbers:
            comment = f"  # {show_rounded(weights[number])}" * _is_shown_as_fraction(
                weights[number]
            )
            lines.append(show_rule(grammar, number) + comment)
    return _start_line(grammar) + "\n".join(lines)


def _is_shown_as_fraction(weight: Fraction) -> bool:
    return "/" in show_weight(weight)


def show_language(language: Language) -> str:
    if isinstance(language, Sample):
        return "{" + ", ".join(show(word, language.alphabet) for word in language.entries) + "}"
    grammar = language.to_grammar()
    if grammar.weights and any(map(_is_shown_as_fraction, grammar.weights)):
        return _show_with_decimals(grammar, grammar.weights)
    return show_grammar(grammar)
