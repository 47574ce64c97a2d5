"""Unquoted names with no rule. Each is a terminal, unless it may as well be a slip."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

from relsub_verify.errors import InputError
from relsub_verify.languages.notation.assembly import Terminal
from relsub_verify.languages.notation.tokens import Alternative
from relsub_verify.languages.quoting import SUBSCRIPT, quote
from relsub_verify.phrases import listed

_STYLE = re.compile(
    rf"(?P<angled><.+>)|(?P<letter>[A-ZΑ-ΩА-Я](?:[0-9]+|{SUBSCRIPT})?['’′″]*)"
    r"|(?P<capitals>[A-Z][A-Z0-9_-]+'*)|(?P<capitalised>[A-Z][\w-]+'*)|(?P<small>[a-z][\w-]+'*)"
)
_WORDS_FOR_EMPTY = re.compile(r"(?i:[\\<]?(?:eps|(?:var)?epsilon|lambda|empty)>?)|[Λɛ∈∊єЄℇ𝛆Øø]")
# Each of these means the empty word too, unless the grammar also has one of its companions.
_COMPANIONS = {
    **dict.fromkeys(["e", "E"], ("d", "f", "D", "F", "W")),
    **dict.fromkeys(["null", "nil"], ("true", "cons")),
}
# These do where they alone end a recursion.
_SIGNS_FOR_EMPTY = ("^", "_", "-", "{}", "NULL", "None", "nothing")
_MOST_COMPARISONS = 100_000


def check_undefined(
    found: Sequence[Alternative], heads: Collection[str], quotes_terminals: bool = False
) -> list[str]:
    """Refuses a likely nonterminal or empty word. Returns a note on names that may be tokens."""
    rules_of = Counter(dict.fromkeys(heads, 0))
    rules_of.update(alternative.head for alternative in found)
    uses: dict[str, list[Alternative]] = {}
    for alternative in found:
        for token in dict.fromkeys(alternative.tokens):
            if isinstance(token, str):
                uses.setdefault(token, []).append(alternative)
    names = [name for name in uses if name not in heads]
    styles = {_style(head) for head in heads}
    # Where all other terminals are quoted, a name close to any head may be misspelt.
    spellings = [head for head in list(heads)[1:] if quotes_terminals or head not in uses]
    if len(spellings) * len(names) > _MOST_COMPARISONS:
        spellings = []
    # Capitals may be the custom for tokens, unless other terminals are words in another style.
    words = (t for a in found for t in a.tokens if t not in heads)
    has_others = quotes_terminals or any(_is_plain_word(word) for word in words)
    for name in names:
        is_alone = all(len(alternative.tokens) == 1 for alternative in uses[name])
        if is_alone:
            is_suspect = uses.keys().isdisjoint(_COMPANIONS.get(name, [name])) or (
                name in _SIGNS_FOR_EMPTY and _ends_recursion(uses[name][0], found)
            )
            refuse_word_for_empty(name, uses[name][0].line, is_suspect)
        alike = [head for head in spellings if _style(head) == _style(name)] if name[2:] else []
        near = get_close_matches(name, alike, 1, 0.85) or _bracketed(name, uses[name], rules_of)
        if near or _is_styled_as_head(name, styles, is_alone, has_others):
            advice = f"write {near[0]}" if near else f"give it rules, or write {name} -> ∅"
            raise InputError(
                f"{name} has no rule, but looks like a nonterminal. If it is one, {advice}. "
                f"For a terminal, write {quote(name)}.",
                line=uses[name][0].line,
            )
    tokens = [name for name in names if _style(name) in styles - {None}]
    return [f"Read as terminals, since they have no rule: {listed(tokens)}."] if tokens else []


def refuse_word_for_empty(alternative: str, line: int, is_suspect: bool = False) -> None:
    """An alternative that is only `epsilon` seldom means a terminal of that name."""
    if is_suspect or _WORDS_FOR_EMPTY.fullmatch(alternative):
        problem = f"Write λ for the empty word, or {quote(alternative)} for a terminal."
        raise InputError(problem, line=line)


def _ends_recursion(base: Alternative, found: Sequence[Alternative]) -> bool:
    others = [a for a in found if a.head == base.head and a is not base]
    return bool(others) and all(base.head in other.tokens for other in others)


def _is_plain_word(token: str | Terminal) -> bool:
    if isinstance(token, Terminal):
        return token.text.isalnum()
    return token[0].islower() or token[0].isdecimal()


def _style(name: str) -> str | None:
    match = _STYLE.fullmatch(name)
    return match and match.lastgroup


def _bracketed(name: str, uses: Sequence[Alternative], rules_of: Mapping[str, int]) -> list[str]:
    """The head that differs from the name by angle brackets, unless it would be idle or endless
    in the name's place, as in `<a> ::= a | b` and `<if> ::= if <test>`."""
    head = name[1:-1] if _style(name) == "angled" else f"<{name}>"
    is_own_word = all(len(use.tokens) == 1 and (use.head == head or not name[1:]) for use in uses)
    is_endless = [use.head for use in uses] == [head] * rules_of.get(head, 0)
    return [head] if head in rules_of and not is_own_word and not is_endless else []


def _is_styled_as_head(
    name: str, styles: Collection[str | None], is_alone: bool, has_others: bool
) -> bool:
    """Small words are tokens by custom, and so is a word alone, as in `Name -> John | I`."""
    match _style(name):
        case "letter":
            is_pronoun = (
                name == "I" and is_alone and ("capitals" in styles or "capitalised" in styles)
            )
            return not is_pronoun and any(
                s in styles for s in ("letter", "capitals", "capitalised")
            )
        case "capitalised":
            return "capitalised" in styles and has_others and not is_alone
        case "capitals":
            return "capitals" in styles and has_others
        case "angled":
            return "angled" in styles
    return False
