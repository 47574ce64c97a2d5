"""Puts the theory's names into an engine's grounds.

An engine sees only values, so it writes "the language", or "the left language" and "the right
language". Here those become what the claim calls them.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import msgspec

from relsub_verify.algebra.relation import Relation
from relsub_verify.languages.language import Language
from relsub_verify.theory.expressions.trace import Made, shortened
from relsub_verify.verdict import Grounds

_LONGEST_NAME = 80
_WRITTEN_OUT = ("grammar", "regex", "words", "file")

_Result = TypeVar("_Result", bound=Grounds)


def with_names(result: Any, arguments: list[Any]) -> Any:
    if not isinstance(result, Grounds):
        return result
    made = [argument for argument in arguments if isinstance(argument, Made)]
    names = _language_names([one for one in made if isinstance(one.call.value, Language)])
    for one in made:
        if isinstance(one.call.value, Relation) and _is_readable(one):
            names[str(one.call.value)] = one.text
    return renamed(result, names)


def sides_named(left: str, right: str) -> dict[str, str]:
    """The phrases of a comparison, each with what takes its place."""
    return {
        f"{article} {side} language": name
        for side, name in (("left", left), ("right", right))
        for article in ("the", "The")
    }


def renamed(result: _Result, names: dict[str, str]) -> _Result:
    if not (names := {phrase: name for phrase, name in names.items() if phrase != name}):
        return result
    rename = _renamer(names)
    return replace(
        result,
        reason=rename(result.reason),
        details=tuple(map(rename, result.details)),
        figures=tuple(
            msgspec.structs.replace(figure, caption=rename(figure.caption))
            for figure in result.figures
        ),
    )


def _language_names(languages: list[Made]) -> dict[str, str]:
    """By the phrase that each replaces. None if a word of a language could hold that phrase."""
    if any("language" in symbol for one in languages for symbol in one.call.value.alphabet):
        return {}
    match languages:
        case [only] if _is_readable(only):
            is_in_view = only.call.name in _WRITTEN_OUT and only.text == only.call.text
            return {} if is_in_view else dict.fromkeys(("the language", "The language"), only.text)
        case [left, right]:
            first, second = _brief(left), _brief(right)
            if first == second and left.text != right.text:
                first, second = f"{first} on the left", f"{second} on the right"
            return sides_named(first, second)
    return {}


def _brief(made: Made) -> str:
    """A name that fits in a sentence."""
    if len(made.text) > _LONGEST_NAME and made.text.startswith(f"{made.call.name}("):
        return f"{made.call.name}(…)"
    text = shortened(made.text, _LONGEST_NAME)
    return f"({text})" if made.is_bare_rules else text


def _is_readable(made: Made) -> bool:
    return len(made.text) <= _LONGEST_NAME and not made.is_bare_rules


def _renamer(names: dict[str, str]) -> Callable[[str], str]:
    def rename(text: str) -> str:
        present = sorted((phrase for phrase in names if phrase in text), key=len, reverse=True)
        if not present:
            return text
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, present))})(?!\w)"
        return re.sub(pattern, lambda match: names[match[0]], text)

    return rename
