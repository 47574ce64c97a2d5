"""Word families such as a^j b^i (ab)^(2*i+1): read, shown and filled in."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple
from unicodedata import normalize

from relsub_verify import limits
from relsub_verify.arithmetic.semilinear.constraints import Affine, affine
from relsub_verify.arithmetic.semilinear.linear_sets import plus
from relsub_verify.arithmetic.terms import Term, read_number, variables
from relsub_verify.errors import InputError
from relsub_verify.languages.words import EMPTY_WORD_SIGNS, Word, separator

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)+'|"(?:[^"\\]|\\.)+\"""")
_PLAIN = re.compile(r"""[^\s()^'"]+""")
_BARE_EXPONENT = re.compile(r"[0-9]+|[^\W\d]\w*")


class Block(NamedTuple):
    word: Word
    exponent: Affine | None = None  # None: the word stands once


Pattern = tuple[Block, ...]
Written = list[tuple[Word, Term | None]]


def read_pattern(text: str, alphabet: Collection[str]) -> Written:
    text = normalize("NFC", text)
    limits.WORD_LENGTH.enforce(len(text), "The pattern")

    def refuse(complaint: str) -> InputError:
        return InputError(f"In the pattern {text[:80]!r}, {complaint}.")

    blocks: Written = []
    opened: int | None = None
    place, after_exponent = 0, -1
    while place < len(text):
        sign = text[place]
        end = place + 1
        if quoted := _QUOTED.match(text, place):
            blocks.append(((re.sub(r"\\(.)", r"\1", quoted[0][1:-1]),), None))
            end = quoted.end()
        elif plain := _PLAIN.match(text, place):
            for symbol in _symbols(plain[0], alphabet):
                is_name = symbol.isalnum() and normalize("NFKC", symbol) == symbol
                if symbol not in alphabet and (place == after_exponent or not is_name):
                    raise refuse(
                        f"{symbol!r} is not a symbol of the language; "
                        "write a repeat as a^n or (ab)^(2*n+1)"
                    )
                blocks.append(((symbol,), None))
            end = plain.end()
        elif sign == "(" and opened is None:
            opened = len(blocks)
        elif sign == ")" and opened is not None and blocks[opened:]:
            blocks[opened:] = [(tuple(x for word, _ in blocks[opened:] for x in word), None)]
            opened = None
        elif sign == "^":
            if opened is not None:
                raise refuse("^ cannot stand inside brackets; a bracket symbol is '('")
            if not blocks or blocks[-1][1] is not None:
                raise refuse("^ must follow a symbol or a bracketed word")
            exponent, end = _exponent(text, end, alphabet)
            if not exponent:
                raise refuse("^ needs an exponent, such as n or (2*n+1)")
            blocks[-1], after_exponent = (blocks[-1][0], read_number(exponent)), end
        elif not sign.isspace():
            raise refuse(f"{sign} is out of place; as a symbol it needs quotes")
        place = end
    if opened is not None:
        raise refuse("a bracket is not closed; as a symbol it needs quotes")
    return blocks


def _symbols(run: str, alphabet: Collection[str]) -> Sequence[str]:
    if run not in alphabet and run in EMPTY_WORD_SIGNS:
        return []
    is_one = run in alphabet or (separator(alphabet) and not set(run) <= set(alphabet))
    return [run] if is_one else run


def _exponent(text: str, start: int, alphabet: Collection[str]) -> tuple[str, int]:
    """The exponent that begins at `start`, and where it ends."""
    if bare := _BARE_EXPONENT.match(text, start):
        runs_on = not bare[0].isdigit() and set(bare[0][1:]) <= set(alphabet)  # as in a^nb^n
        return (bare[0][0], start + 1) if runs_on else (bare[0], bare.end())
    depth = 0
    for end in range(start, len(text)):
        depth += (text[end] in "({") - (text[end] in ")}")
        if depth <= 0:
            return text[start + 1 : end], end + 1
    return "", start


def parameters(written: Written) -> list[str]:
    return variables(*(exponent for _, exponent in written if exponent is not None))


def over(written: Written, names: Sequence[str]) -> Pattern:
    """The pattern with its exponents as linear forms in these parameters."""
    return tuple(Block(word, None if e is None else affine(e, names)) for word, e in written)


def literal(word: Word) -> Pattern:
    return tuple(Block((letter,)) for letter in word)


def joined_runs(pattern: Pattern) -> Pattern:
    """The same words, with each power taking in the copies and powers of its word beside it."""
    blocks = list(pattern)
    for _ in range(2):  # what stands before a power, and then, in the mirror, what stands after it
        kept: list[Block] = []
        for word, exponent in blocks:
            while exponent is not None and kept:
                if tuple(kept[-len(word) :]) == literal(word):
                    del kept[-len(word) :]
                    exponent = Affine(exponent.constant + 1, exponent.weights)
                elif kept[-1].word == word and (other := kept[-1].exponent) is not None:
                    del kept[-1]
                    weights = plus(exponent.weights, other.weights)
                    exponent = Affine(exponent.constant + other.constant, weights)
                else:
                    break
            kept.append(Block(word, exponent))
        blocks = list(mirrored(tuple(kept)))
    return tuple(blocks)


def mirrored(pattern: Pattern) -> Pattern:
    return tuple(Block(word[::-1], exponent) for word, exponent in reversed(pattern))


def exponents(pattern: Pattern) -> list[Affine]:
    return [block.exponent for block in pattern if block.exponent is not None]


def length_at(pattern: Pattern, point: Sequence[int]) -> int:
    return sum(len(word) * (1 if e is None else e.at(point)) for word, e in pattern)


def word_at(pattern: Pattern, point: Sequence[int]) -> Word:
    return tuple(x for word, e in pattern for x in word * (1 if e is None else e.at(point)))


def filled_in(pattern: Pattern, point: Sequence[int]) -> Pattern:
    return tuple(Block(word, e and Affine(e.at(point), ())) for word, e in pattern)


def show_pattern(pattern: Pattern, names: Sequence[str], alphabet: Collection[str]) -> str:
    """Text that reads back as the same pattern."""

    def symbol(text: str) -> str:
        is_plain = text in alphabet and _PLAIN.fullmatch(text)
        return text if is_plain else "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"

    def power(form: Affine) -> str:
        terms = [*zip(form.weights, names, strict=False), (form.constant, "")]
        parts = [f"{n:+}*{name}".rstrip("*") for n, name in terms if n]
        text = re.sub(r"(?<![\w])1\*", "", "".join(parts)).lstrip("+") or "0"
        return f"^{text}" if text.isdigit() or len(text) == 1 else f"^({text})"

    shown = []
    for word, exponent in pattern:
        text = separator(alphabet).join(map(symbol, word))
        shown.append(
            (text if len(word) == 1 else f"({text})") + (power(exponent) if exponent else "")
        )
    return " ".join(shown) or ("" if "λ" in alphabet else "λ")
