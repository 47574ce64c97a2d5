"""Words are tuples of symbols. This module reads them from strings and shows them."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar
from unicodedata import normalize

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.languages.quoting import EMPTY_SIGNS, SUPERSCRIPTS
from relsub_verify.phrases import excerpt

T = TypeVar("T")
Word = tuple[str, ...]
WordLike = str | Sequence[str]

EMPTY_WORD_SIGNS = ("", "λ", "ε")
_LIKE_EMPTY = (*EMPTY_SIGNS[2:], "Λ", "ɛ", "eps", "epsilon", "lambda", "\\epsilon", "\\lambda")
_LISTING = re.compile(r"(?:[^\s,]++, +)++[^\s,]+")
_POWER = re.compile(rf"(?<=[\w)])(?:\^(?=[\w({{])|[{SUPERSCRIPTS}])")


def as_word(word: WordLike, alphabet: Collection[str] = ()) -> Word:
    """Spaces separate symbols. Without any: one symbol if `alphabet` has it, else characters."""
    limits.WORD_LENGTH.enforce(len(word), "The word")
    if not isinstance(word, str):
        symbols = tuple(normalize("NFC", symbol) for symbol in word)
        if "".join(symbols) in alphabet and not all(symbol in alphabet for symbol in symbols):
            raise cut_symbol(symbols)
        return symbols
    text = normalize("NFC", word).strip()
    if text and text in alphabet:
        return (text,)
    symbols = _split(text, spaced=len(text.split()) > 1)
    if unknown := set(symbols).difference(alphabet):
        _refuse_other_readings(text, unknown, alphabet)
    return symbols


def as_words(words: Sequence[WordLike], alphabet: Collection[str] = ()) -> list[Word]:
    """The words of one call. None is cut into characters if another is spelt in whole words."""
    split = [as_word(word, alphabet) for word in words]
    if any(len(symbol) > 1 and symbol not in alphabet for word in split for symbol in word):
        for text, word in zip(words, split, strict=True):
            _refuse_if_cut(text, word)
    return split


def as_new_words(words: Sequence[WordLike], alphabet: Collection[str]) -> list[Word]:
    """Words that may add symbols to a language. One of whole words gains no cut-up letters."""
    split = as_words(words, alphabet)
    for text, word in zip(words, split, strict=True):
        if separator(alphabet) and not set(word).issubset(alphabet):
            _refuse_if_cut(text, word)
    return split


def _refuse_if_cut(text: WordLike, word: Word) -> None:
    if isinstance(text, str) and len(text.split()) == 1 < len(word):
        raise InputError(
            f"{excerpt(text)} can be read in two ways beside a word of longer symbols. "
            f'Write ["{text}"] for one symbol, or "{" ".join(word)}" for its characters.'
        )


def cut_symbol(word: Word) -> InputError:
    whole = "".join(word)
    return InputError(
        f"{excerpt(whole)} was split into characters, but is one symbol of the language that it "
        f'meets. To keep it whole, quote it in a grammar or regex, write words(["{whole}"], ...), '
        "or start a corpus with the line `# tokens: words`."
    )


def _refuse_other_readings(text: str, unknown: Collection[str], alphabet: Collection[str]) -> None:
    """A string with symbols foreign to the alphabet may have been meant in another way."""
    longest_first = sorted((symbol for symbol in alphabet if symbol in text), key=len, reverse=True)
    parts = re.findall("|".join([*map(re.escape, longest_first), r"\S"]), text)
    if text in _LIKE_EMPTY:
        advice = 'For the empty word, write ""'
    elif any(sign in u for sign in set(_POWER.findall(text)) - {*alphabet} for u in unknown):
        advice = "A word has no powers: write it out, or use a pattern with contains_all"
    elif all(part in alphabet for part in parts) and not (
        len(text.split()) > 1 and separator(alphabet)
    ):
        advice = f"For the language's symbols, write {excerpt(' '.join(parts))}"
    else:
        return
    raise InputError(
        f"The word {excerpt(text)} can be read in two ways. {advice}. For other symbols, "
        "give them as a list."
    )


def split_entries(entries: Iterable[WordLike]) -> list[Word]:
    """The words of a corpus: split on spaces if any entry has one, else into characters."""
    cleaned = [normalize("NFC", e).strip() if isinstance(e, str) else e for e in entries]
    spaced = any(isinstance(entry, str) and len(entry.split()) > 1 for entry in cleaned)
    if not spaced and (signs := [e for e in cleaned if e in _LIKE_EMPTY and len(e) == 1]):
        raise InputError(f"Write λ for the empty word, or a list for the letter {signs[0]}.")
    if len(cleaned) == 1 and isinstance(cleaned[0], str) and _LISTING.fullmatch(cleaned[0]):
        raise InputError(
            f"{excerpt(cleaned[0])} could be several words or one. Give each word an entry or "
            "a line of its own; for one, write a list of symbols or start with `# tokens: words`."
        )
    return [_split(e, spaced) if isinstance(e, str) else as_word(e) for e in cleaned]


def _split(text: str, spaced: bool) -> Word:
    return () if text in EMPTY_WORD_SIGNS else tuple(text.split() if spaced else text)


def as_alphabet(letters: WordLike, known: Collection[str] = ()) -> tuple[str, ...]:
    if isinstance(letters, str) and re.fullmatch(
        r"\{\w+\}|\{?\w+(?:, *\w+)+\}?|\[?\w-\w\]?", letters
    ):
        raise InputError(
            f"The alphabet {excerpt(letters)} can be read in two ways. List its letters with no "
            'signs between them, as in "ab", or write a list such as ["a", ",", "b"].'
        )
    return tuple(sorted(set(as_word(letters, known))))


def by_letter(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """What each letter is paired with."""
    found: dict[str, T] = {}
    for letter, value in pairs:
        if letter.split() != [letter]:
            raise InputError(f"Each pair begins with one letter, and {letter!r} is not one.")
        if found.setdefault(letter, value) != value:
            raise InputError(f"The letter {letter!r} is given two images.")
    return found


def shortlex(word: Word) -> tuple[int, Word]:
    return len(word), word


def separator(alphabet: Iterable[str]) -> str:
    """What to put between symbols so that words over this alphabet read back."""
    return "" if all(len(symbol) == 1 for symbol in alphabet) else " "


def show(word: Sequence[str], alphabet: Iterable[str] | None = None) -> str:
    return separator(word if alphabet is None else alphabet).join(word) if word else "λ"
