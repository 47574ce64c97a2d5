"""Whether `aSb` is three symbols or one: the textbook spelling, the spaced one, and mixes."""

import re
from collections.abc import Collection, Sequence

from relsub_verify.errors import InputError
from relsub_verify.languages.notation.assembly import Terminal
from relsub_verify.languages.notation.tokens import Alternative
from relsub_verify.languages.notation.undefined import refuse_word_for_empty
from relsub_verify.languages.quoting import QUOTES, SUBSCRIPT, quote

PRIMES = "'’′″"
_NAME = re.compile(rf"\w(?:{SUBSCRIPT}|_[^\W_])?[{PRIMES}]*|.")
_LETTER = re.compile(rf"\w(?:{SUBSCRIPT})?[{PRIMES}]*|.")
_NUMBERED_LETTER = re.compile(rf".(?:_?[0-9]+|{SUBSCRIPT}|_\w)?[{PRIMES}]*")
_QUOTES_INSIDE = re.compile(r"""'[^']+'|"[^"]+"|‘[^’]+’|“[^”]+”|«.+»|`.+[`']""")
_SIGN_ATTACHED = re.compile(r"\w[]()[{}+*=]|[]()[{}+*=]\w|\w,(?![0-9])|\w\\$")
_TEXTBOOK_LETTERS = re.compile(r"[a-d]+|[x-z]+|[0-2]+")


def spelled_out(found: Sequence[Alternative], heads: Collection[str]) -> list[Alternative]:
    """The alternatives with one token a symbol, if the grammar is in the textbook spelling."""
    if _is_spaced(found) or not all(map(_NAME.fullmatch, heads)):
        return list(found)
    return [_letters(a, heads) if a.tokens and a.tokens[0] != Terminal("") else a for a in found]


def _is_spaced(found: Sequence[Alternative]) -> bool:
    return any(
        len(a.tokens) > 1 or (isinstance(t, Terminal) and t.text) for a in found for t in a.tokens
    )


def _letters(alternative: Alternative, heads: Collection[str]) -> Alternative:
    """Its characters, where a prime or a subscript belongs to the letter before it."""
    text = str(alternative.tokens[0])
    refuse_word_for_empty(text, alternative.line)
    letters: list[str | Terminal] = []
    for name in _NAME.findall(text):
        letters += [name] if name in heads else _LETTER.findall(name)
    if any(letter in [*QUOTES] for letter in letters):
        raise InputError(f"Put spaces around the quoted symbols in {text}.", line=alternative.line)
    return alternative._replace(tokens=letters, joined=range(1, len(letters)))


def refuse_mixes(found: Sequence[Alternative], heads: Collection[str]) -> None:
    """Refuses a token of several characters that may as well be several symbols."""
    bare = [(t, a) for a in found for t in a.tokens if isinstance(t, str) and t not in heads]
    suspects = {t: alternative for t, alternative in reversed(bare) if not _LETTER.fullmatch(t)}
    if not suspects:
        return
    spaced = _is_spaced(found)
    letters = {token for token, _ in bare if token not in suspects}.union(heads)
    short_names = all(map(_NUMBERED_LETTER.fullmatch, heads))
    # Textbook alphabets are small, so many different letters mean that the terminals are words.
    has_words = len({c for token in suspects for c in token if c.islower()}) > 5
    sizes = sorted({len(head) for head in heads}, reverse=True)
    for token, alternative in reversed(suspects.items()):
        if _QUOTES_INSIDE.search(token) and token.strip(PRIMES):
            raise InputError(
                f"Put spaces between the symbols in {token}, or put it in plain quotes.",
                line=alternative.line,
            )
        pieces = _pieces(token, heads, sizes)
        inside = [piece for piece in pieces if piece in heads]
        rest = [piece for piece in pieces if piece not in heads]
        alone = len(alternative.tokens) == 1
        is_word = (token.isupper() and len({c for c in rest if c.isupper()}) > 1) or (
            has_words and len(token) > 2 and token.istitle() and token.isalpha()
        )
        hides_nonterminal = any(name[0].isupper() or (alone and short_names) for name in inside)
        is_letters = letters.issuperset(pieces) or _TEXTBOOK_LETTERS.fullmatch(token)
        is_token = spaced and not short_names and token.isupper() and token.isalpha()
        if not is_token and (
            (inside and not any(c.isalnum() or c in PRIMES or c == "_" for c in rest))
            or (hides_nonterminal and not is_word and (short_names or not spaced))
            or (hides_nonterminal and not has_words and not token[0].isupper())
            or (short_names and letters.issuperset(pieces) and (alone or token.isalnum()))
            or (is_letters and not has_words and token.isalnum() and len(letters) < len(heads) + 11)
            or _SIGN_ATTACHED.search(token)
        ):
            raise InputError(
                f"{token} can be read in two ways: as the {len(pieces)} symbols "
                f"{' '.join(pieces)}, or as the one terminal {quote(token)}. Write the one you "
                "mean, or use no space or quote in any alternative and one letter a nonterminal.",
                line=alternative.line,
            )


def _pieces(token: str, heads: Collection[str], sizes: Sequence[int]) -> list[str]:
    """The token cut into the longest nonterminals that fit, and single characters."""
    pieces, place = [], 0
    while place < len(token):
        fits = (token[place : place + size] for size in sizes)
        pieces.append(next((piece for piece in fits if piece in heads), token[place]))
        place += len(pieces[-1])
    return pieces
