"""A relation's words are read against the symbols of the call that uses it."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from relsub_verify.replay.kernel.values import Relation, read_word


def read_against(relation: Relation, symbols: frozenset[str]) -> Relation:
    return relation if relation.against is None else relation.against(symbols)


def apply(function: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
    """Calls a check or a builder, with its relations read against its other arguments."""
    relations = [value for value in (*args, *keywords.values()) if isinstance(value, Relation)]
    if not any(r.against for r in relations) or signature(function).return_annotation is Relation:
        return function(*args, **keywords)
    call = signature(function).bind(*args, **keywords)
    symbols = named = frozenset(letter for relation in relations for letter in relation.named)
    for key, value in call.arguments.items():
        if key in ("x", "y", "alphabet"):
            symbols = symbols.union(read_word(value or (), named))
        elif not isinstance(value, Relation):
            symbols = symbols.union(getattr(value, "alphabet", ()))
    for key, value in call.arguments.items():
        if isinstance(value, Relation):
            call.arguments[key] = read_against(value, symbols)
    return function(*call.args, **call.kwargs)
