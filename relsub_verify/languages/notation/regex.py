"""Regular expressions, read into a tree and then laid out as an automaton."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from unicodedata import category

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.nfa import Nfa
from relsub_verify.languages.quoting import (
    EMPTY_SIGNS,
    QUOTED,
    QUOTES,
    SUPERSCRIPTS,
    cleaned,
    unquote,
)

_TOKEN = re.compile(rf"{QUOTED}|\{{[^{{}}]*\}}|\\.|\S")
_COUNTS = re.compile(r"\{\s*+([0-9]*+)\s*+(,?)\s*+([0-9]*+)\s*+\}")
_REPEATS = {**dict.fromkeys("*∗⋆＊", (0, None)), "+": (1, None), "⁺": (1, None), "?": (0, 1)}
# Other notations give these a meaning, so taking them as letters would be a silent misreading.
# They are matched where each quoted or escaped letter is one q, and each class is [q].
_FOREIGN = {
    r"\.": "There is no wildcard: list the letters, as in [abc]",
    r"\^|\$(?=\s*(?:[|)]|$))": "There are no anchors, and a power is written a{3}",
    rf"[{SUPERSCRIPTS.replace('⁺', '')}]": "A power is written a{3}",
    r"[∪∨│｜¦]|(?<=\s)(?:U|or)(?=\s+\S)|(?<=\(\w),(?=\s*\w(?:,\s*\w)*\))": "Union is written |",
    r"[∩∧]|(?<=[\w)\]*+?\s])&(?=\s*[\w(\[])": "Intersect regexes with regex(r) & regex(s)",
    r"[~!¬](?=[(\[])|(?<=[*)]\s)-(?=\s+\S)": "Subtract regexes with regex(r) - regex(s)",
    r"(?:(?<![^(|])|^)(?:[0-9]-[0-9]|[a-z]-[a-z]|[A-Z]-[A-Z])(?![^|)])": "A range is written [a-z]",
    r"^/(?=.+/[a-z]*$)|^`(?=.+`$)": "A regex has no slashes or marks around it",
    r"(?<=[^\W\d_])_(?=[0-9])": "A letter with a subscript is quoted, as in 'a_1'",
    r"[·⋅∘•]": "Concatenation needs no sign",
    "Σ": "There is no sign for the alphabet: list the letters, as in [abc]",
    r"(?i:\b(?:eps|epsilon|lambda)\b)|[Λɛ∈]": "The empty word is written λ",
    "[ØøΦϕ⌀]": "The empty language is written ∅",
}
_LAZY = re.compile(r"(?:[+⁺]|\{\s*0*[1-9][^{}]*\})\?|[*∗⋆＊+?}]\+")
_PLUS_AS_REPEAT = re.compile(r"\+(?!\s*[^\s)*∗⋆＊+?{])")


@dataclass(frozen=True, eq=False)
class Node:
    """A choice among sequences, taken from `least` to `most` times (None: any number)."""

    choices: list[list[Node | str]]
    size: int  # with its repeats written out
    least: int = 1
    most: int | None = 1


def regex(text: str) -> Automaton:
    """A regular language, such as "(a|b)* a b{2,3}". `+` means one or more."""
    nfa = Nfa()
    start, end = nfa.state(), nfa.state()
    add_regex(nfa, start, text, end)
    signs = re.sub(rf"{QUOTED}|\\.", "q", cleaned(text)).strip()
    notes = _check_signs(re.sub(r"\[[^]]*\]", "[q]", signs))
    return replace(nfa.determinised([start], [end]), notes=notes)


def _check_signs(signs: str) -> tuple[str, ...]:
    """Refuses the signs that other notations read in another way."""
    for pattern, advice in _FOREIGN.items():
        if match := re.search(pattern, signs):
            raise InputError(f"{advice}. For {match[0]} itself, write '{match[0]}'.")
    for sign in signs:
        if not sign.isascii() and category(sign) in ("Sm", "No", "Pd") and sign not in "∗⋆⁺∣∅":
            raise InputError(f"A regex has no operator {sign}. For the letter, write '{sign}'.")
    has_union = "|" in signs or "∣" in signs
    if "+" in signs and not has_union and not _PLUS_AS_REPEAT.search(signs):
        raise InputError(
            "The + in this regex can be read in two ways. For a union, write a|b. For one or "
            "more, write (a+)b or a{1,}b."
        )
    if lazy := _LAZY.search(signs):
        raise InputError(
            f"{lazy[0]} can be read in two ways. For a lazy or possessive repeat, leave out the "
            "last sign; for a repeat of a repeat, use brackets, as in (a+)?; for a union, write |."
        )
    is_like_union = re.search(r"\S\s+\+\s+[^\s|)]|\(\w+\+\w[\w+]*\)", signs)
    return ("+ was read as one or more; union is written |.",) if is_like_union else ()


def add_regex(nfa: Nfa, source: int, text: str, target: int) -> None:
    """Lead from `source` to `target` by the words of a regex. No move enters `source` or leaves
    `target`, which is why the parts of a choice can share them."""
    pending: list[tuple[int, Node | str, int]] = [(source, parse_regex(text, nfa.letters), target)]
    while pending:
        source, node, target = pending.pop()
        nfa.effort.spend(10)
        if isinstance(node, str):
            nfa.move(source, node, target)
        elif (node.least, node.most) == (1, 1):
            for sequence in node.choices:
                stops = [source, *(nfa.state() for _ in sequence[1:]), target]
                pending += zip(stops, sequence or [""], stops[1:], strict=False)
        else:
            once = Node(node.choices, 0)
            for done in range(node.least - 1 if node.most is None else node.most):
                if done >= node.least:
                    nfa.move(source, "", target)
                pending.append((source, once, source := nfa.state()))
            if node.most is None:
                if node.least == 0:
                    nfa.move(source, "", target)
                nfa.move(source, "", loop := nfa.state())
                pending.append((loop, once, source := nfa.state()))
                nfa.move(source, "", loop)
            nfa.move(source, "", target)


def parse_regex(text: str, letters: set[str]) -> Node:
    """The tree of a regex. Its letters are added to `letters`, even those repeated 0 times."""
    groups: list[list[list[Node | str]]] = [[[]]]
    tokens = iter(_TOKEN.findall(cleaned(text)))
    for token in tokens:
        sequence = groups[-1][-1]
        if token == "(":
            limits.NESTING.enforce(len(groups), "The regex")
            groups.append([[]])
        elif token == ")":
            if len(groups) == 1:
                raise InputError("The regex has a ) that closes nothing.")
            closed = _choice(groups.pop())
            groups[-1][-1].append(closed)
        elif token in "|∣":
            groups[-1].append([])
        elif token in _REPEATS or token[0] == "{":
            if not sequence:
                raise InputError(
                    f"The regex has nothing to repeat before {token}. Quote it if it is a letter."
                )
            sequence.append(_repeated(sequence.pop(), token))
        elif token == "[":
            members = []
            while (member := next(tokens, None)) != "]":
                if member is None:
                    raise InputError("The regex has a [ that is never closed.")
                members.append(member)
            chosen = _class_letters(members)
            letters.update(filter(None, chosen))
            sequence.append(_choice([[letter] for letter in chosen]))
        elif token == "∅":
            sequence.append(_choice([]))
        elif token in "]}":
            raise InputError(f"The regex has a {token} that closes nothing.")
        else:
            sequence.append(letter := _letter(token))
            letters.update(filter(None, [letter]))
    if len(groups) > 1:
        raise InputError("The regex has a ( that is never closed.")
    return _choice(groups[0])


def _letter(token: str) -> str:
    if token in QUOTES:
        raise InputError(f"The regex has a {token} that is never closed.")
    if token[0] == "\\":
        if len(token) == 1 or token[1].isalnum():
            raise InputError(f"A regex has no escape {token}. List the letters, as in [0-9].")
        return token[1]
    if token[0] == "{" and len(token) > 1:
        raise InputError("Quote the braces inside [ ], as in ['{' '}'].")
    if len(token) > 1:
        return unquote(token)
    return "" if token in EMPTY_SIGNS else token


def _class_letters(members: list[str]) -> list[str]:
    if members[:1] == ["^"]:
        raise InputError("A regex has no negated classes: list the letters that are allowed.")
    inner = "".join(member if len(member) == 1 else "q" for member in members)
    if sign := re.search(r"(?<=\w)(?:[–—−‐‑]|\.\.+|…|[,|](?=\w[,|-]|\w$))(?=\w)", inner):
        raise InputError(
            f"The {sign[0]} inside [ ] can be read in two ways. Write a class as [ab] or [a-c], "
            f"and '{sign[0][0]}' for the letter."
        )
    letters: list[str] = []
    for place, member in enumerate(members):
        if member == "-" and 0 < place < len(members) - 1:
            first, last = _letter(members[place - 1]), _letter(members[place + 1])
            letters += letter_range(first, last)
            limits.REGEX_POSITIONS.enforce(len(letters), "The regex")
        else:
            letters.append(_letter(member))
    return list(dict.fromkeys(letters))


def letter_range(first: str, last: str, line: int | None = None) -> list[str]:
    """The characters from `first` to `last`."""
    if len(first) != 1 or len(last) != 1 or first > last:
        raise InputError(f"{first}-{last} is not a range. Write '-' for the letter.", line=line)
    limits.REGEX_POSITIONS.enforce(ord(last) - ord(first), "The range")
    letters = map(chr, range(ord(first), ord(last) + 1))
    return [letter for letter in letters if category(letter) != "Cs"]


def _size(node: Node | str) -> int:
    return 1 if isinstance(node, str) else node.size


def _choice(choices: list[list[Node | str]]) -> Node:
    size = sum(max(1, sum(map(_size, sequence))) for sequence in choices)
    limits.REGEX_POSITIONS.enforce(size, "The regex")
    return Node(choices, max(1, size))


def _repeated(node: Node | str, token: str) -> Node:
    least, most = _REPEATS.get(token) or _counts(token)
    size = _size(node) * max(1, least if most is None else most)
    limits.REGEX_POSITIONS.enforce(size, "The regex")
    return Node([[node]], size, least, most)


def _counts(token: str) -> tuple[int, int | None]:
    match = _COUNTS.fullmatch(token)
    if match is None or not (match[1] or match[3]):
        raise InputError(f"{token} is not a repeat such as {{3}}, {{2,5}} or {{2,}}.")
    # Twelve digits are already far past the limit, and `int` refuses thousands.
    least, most = (int(digits.lstrip("0")[:12] or 0) for digits in (match[1], match[3]))
    if not match[3]:
        return least, None if match[2] else least
    if least > most:
        raise InputError(f"The repeat {token} has its larger number first.")
    return least, most
