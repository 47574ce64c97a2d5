"""Checks an argument against its parameter's annotation, in words that a user knows."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from numbers import Integral
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin
from unicodedata import normalize

from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language
from relsub_verify.languages.public import unwrapped
from relsub_verify.languages.sample import Sample, words
from relsub_verify.languages.words import WordLike
from relsub_verify.phrases import excerpt

_NAMES = {
    "Language": "a language",
    "Grammar": "a grammar",
    "Automaton": "a regular language",
    "Sample": "a corpus of words",
    "Relation": "a relation",
    "Formula": "a formula",
    "Problem": "a training problem",
    "Family": "a family of instances",
    "Verdict": "a statement",
    "str": "a string",
    "bool": "True or False",
    "int": "a whole number",
    "Fraction": "a number",
    "float": "a number",
    "object": "a value",
    "tuple": "a tuple",
    "list": "a list",
    "range": "a range",
    "NoneType": "None",
    "PathLike": "a path",
}
_HOW_TO_MAKE = {
    "Language": "grammar(...), regex(...), words(...) or file(...)",
    "Grammar": "grammar(...) or file(...)",
    "Sample": "words(...) or file(...)",
    "Relation": "window(...), count(...), syntactic(...) or the like",
    "Formula": "formula(...) or file(...)",
    "Problem": "problem(...) or reduction(...)",
}


class WrongKind(Exception):
    """Its argument is the value, or the entry within it, that does not fit."""


def kind_of(value: object) -> str:
    names = (_NAMES.get(ancestor.__name__) for ancestor in type(value).__mro__[:-1])
    kind = next(filter(None, names), f"a {type(value).__name__}")
    if isinstance(value, float | Fraction):
        return "infinity" if value == float("inf") else f"the number {value}"
    if isinstance(value, str):
        return f"the string {excerpt(value)}"
    if isinstance(value, bool | NoneType) or (isinstance(value, int) and abs(value) < 10**12):
        return f"the number {value}" if type(value) is int else str(value)
    if isinstance(value, list | tuple):
        return f"{kind} of length {len(value)}"
    return kind


def _taken_apart(annotation: Any) -> tuple[Any, tuple[Any, ...]]:
    """An annotation's origin and parts. `Language` is a union, but counts as one kind."""
    if annotation == Language:
        return None, ()
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType) and set(get_args(Language)) <= set(parts):
        parts = tuple(dict.fromkeys(Language if p in get_args(Language) else p for p in parts))
    return origin, parts


def describe(annotation: Any) -> str:
    origin, parts = _taken_apart(annotation)
    if origin in (Union, UnionType):
        return " or ".join(dict.fromkeys(describe(p) for p in parts if p is not NoneType))
    if origin is Literal:
        return "one of " + ", ".join(map(repr, parts))
    if origin is tuple and ... not in parts:
        return f"a tuple ({', '.join(map(describe, parts))})"
    if origin in (Sequence, list, tuple):
        return f"a list in which each entry is {describe(parts[0])}"
    name = "Language" if annotation == Language else (origin or annotation).__name__
    maker = f", made with {_HOW_TO_MAKE[name]}" if name in _HOW_TO_MAKE else ""
    return _NAMES.get(name, name) + maker


def convert(value: Any, annotation: Any) -> Any:
    """The value as the annotation wants it. Raises WrongKind if it cannot be that."""
    if annotation in (Any, object):
        return value
    origin, parts = _taken_apart(annotation)
    if origin is None:
        return _convert_to_class(unwrapped(value), annotation)
    if origin in (Union, UnionType):
        for part in parts:
            try:
                return convert(value, part)
            except WrongKind:
                continue
    elif origin is Literal:
        if value in parts:
            return value
    elif origin is os.PathLike:
        return _convert_to_class(value, origin)
    elif isinstance(value, Mapping) and get_origin(parts[0]) is tuple:
        return convert(list(value.items()), annotation)
    elif isinstance(value, list | tuple | range):
        if origin is not tuple or ... in parts:
            return tuple(convert(entry, parts[0]) for entry in value)
        if len(value) == len(parts):
            return tuple(map(convert, value, parts))
    raise WrongKind(value)


def _convert_to_class(value: Any, wanted: Any) -> Any:
    if isinstance(value, bool) and wanted in (int, Fraction, float):
        raise WrongKind(value)
    if isinstance(value, wanted) and wanted is not int:
        return normalize("NFC", value) if isinstance(value, str) else value
    if wanted in (int, Fraction, float) and isinstance(value, Integral | Fraction):
        if wanted is not int or value.denominator == 1:
            with suppress(OverflowError):
                return wanted(value)
    elif wanted is Fraction and isinstance(value, float):
        return _exact(value)
    elif wanted is Sample and not isinstance(value, Language):
        from relsub_verify.formats.foreign import as_corpus

        if (corpus := as_corpus(value)) is not None:
            is_read = isinstance(corpus, Sample)
            return corpus if is_read else words(*convert(corpus, Sequence[WordLike]))
    elif wanted == Language or issubclass(wanted, Language):
        if not isinstance(given := value, Language):
            from relsub_verify.formats.foreign import from_foreign

            value = from_foreign(value)
        if wanted is Grammar and value is not None:
            return value.to_grammar()
        if isinstance(value, wanted):
            return value
        value = given
    raise WrongKind(value)


def _exact(number: float) -> Fraction:
    """A float stands for the short decimal that it prints as; a long one was already rounded."""
    if float(f"{number:.12g}") != number or abs(number) == float("inf"):
        raise InputError(f"The float {number} is not exact. Write it as Fraction(p, q).")
    return Fraction(repr(number))
