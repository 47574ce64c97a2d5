"""The one way into the vocabulary, for theory files and Python programs alike."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cache, partial, wraps
from importlib import import_module
from typing import Any, NamedTuple, get_type_hints

from relsub_verify import limits, settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.errors import InputError, suggestion
from relsub_verify.languages.language import Language
from relsub_verify.languages.public import unwrapped, wrapped
from relsub_verify.languages.splitting import refuse_unlike_splitting
from relsub_verify.languages.words import EMPTY_WORD_SIGNS
from relsub_verify.replay.calls import spelt_out
from relsub_verify.theory.expressions.argument_types import WrongKind, convert, describe, kind_of
from relsub_verify.theory.options import Options
from relsub_verify.theory.vocabulary import BUILT_IN, MODULE_OF, OPERATORS, PYTHON_ONLY
from relsub_verify.verdict import Finding, Undecided, Verdict, tighter

SEARCH_KEYWORDS = {"bound": int, "engine": str, "timeout": float}
_WORDS_BESIDE_RELATIONS = ("x", "y", "alphabet")


class Entry(NamedTuple):
    function: Callable[..., Any]
    signature: inspect.Signature
    annotations: dict[str, Any]

    @property
    def is_statement(self) -> bool:
        return self.annotations["return"] is Verdict

    @property
    def is_lazy(self) -> bool:
        return getattr(self.annotations["return"], "__name__", None) == "Family"


@cache
def entry(name: str) -> Entry:
    homes = MODULE_OF | OPERATORS | BUILT_IN | PYTHON_ONLY
    module = import_module(f"relsub_verify.{homes[name]}")
    function = getattr(module, f"{name}_of" if name in BUILT_IN else name)
    return Entry(function, inspect.signature(function), get_type_hints(function))


def usage(name: str) -> str:
    """Such as `substitutable(language, relation, empty=False)`."""
    parameters = entry(name).signature.parameters.values()
    plain = (parameter.replace(annotation=inspect.Parameter.empty) for parameter in parameters)
    return f"{name}({', '.join(map(str, plain))})"


def using(
    *,
    bound: int | None = None,
    engine: str | None = None,
    timeout: float | None = None,
    seed: int | None = None,
) -> AbstractContextManager[settings.Settings]:
    """Set options for the calls inside a `with` block."""
    return settings.using(**Options(bound, engine, timeout, seed=seed).given())


@limits.long_numbers()
def invoke(
    name: str, args: Sequence[Any], keywords: Mapping[str, Any], supervised: bool = True
) -> Any:
    """Check the arguments and call. A statement that cannot be decided comes back as unknown.

    Unless this process is `supervised`, a call with a deadline runs in one that can be stopped.
    """
    function, signature, annotations = entry(name)
    keywords = spelt_out(keywords, function)
    own = {key: value for key, value in keywords.items() if key in signature.parameters}
    search = {key: value for key, value in keywords.items() if key not in own}
    for key, value in search.items():
        if key not in SEARCH_KEYWORDS:
            hint = suggestion(key, [*signature.parameters, *SEARCH_KEYWORDS])
            raise InputError(f"{usage(name)} has no argument {key!r}.{hint}")
        search[key] = _argument(name, key, value, SEARCH_KEYWORDS[key])
    try:
        call = signature.bind(*args, **own)
    except TypeError as mismatch:
        raise InputError(f"The call does not fit {usage(name)}: {mismatch}.") from None
    for key, value in call.arguments.items():
        if signature.parameters[key].kind is inspect.Parameter.VAR_POSITIONAL:
            call.arguments[key] = tuple(_argument(name, key, v, annotations[key]) for v in value)
        else:
            call.arguments[key] = _argument(name, key, value, annotations[key])
    if annotations["return"] is not Relation:
        call.arguments.update(_relations_in_use(call.arguments))
    refuse_unlike_splitting([*call.args, *call.kwargs.values()])
    try:
        with using(**search) if search else nullcontext():
            if supervised or settings.seconds_left() is None or entry(name).is_lazy:
                return function(*call.args, **call.kwargs)
            from relsub_verify.theory.timed_calls import call_by_deadline

            return call_by_deadline(partial(function, *call.args, **call.kwargs))
    except Undecided as undecided:
        if entry(name).is_statement:
            return undecided.verdict
        raise


def _argument(name: str, parameter: str, value: Any, annotation: Any) -> Any:
    try:
        return convert(value, annotation)
    except WrongKind as wrong:
        culprit = wrong.args[0]
        verb = "is" if unwrapped(culprit) is unwrapped(value) else "holds"
        raise InputError(
            f"{usage(name)} needs {parameter} to be {describe(annotation)}, "
            f"but it {verb} {kind_of(culprit)}."
        ) from None


def _relations_in_use(arguments: Mapping[str, Any]) -> dict[str, Relation]:
    """The call's relations, read against the symbols of its languages, words and relations."""
    relations = {key: value for key, value in arguments.items() if isinstance(value, Relation)}
    named = frozenset(letter for relation in relations.values() for letter in relation.letters)
    symbols = set(named)
    for key, value in arguments.items() if relations else ():
        if isinstance(value, Language):
            symbols.update(value.alphabet)
        elif key in _WORDS_BESIDE_RELATIONS and isinstance(value, str):
            symbols.update(_symbols_of(value.strip(), named))
        elif key in _WORDS_BESIDE_RELATIONS:
            symbols.update(value or ())
    return {key: relation.against(frozenset(symbols)) for key, relation in relations.items()}


def _symbols_of(text: str, named: frozenset[str]) -> Sequence[str]:
    if len(text.split()) > 1 or text in named:
        return text.split()
    return () if text in EMPTY_WORD_SIGNS else text


def python_function(name: str) -> Callable[..., Any]:
    """A vocabulary function for Python. Values come plain, unless they hold only up to a bound."""

    @wraps(entry(name).function)
    def call(*args: Any, explain: bool = False, **keywords: Any) -> Any:
        given = [*args, *keywords.values()]
        keywords = {key: _plain(value) for key, value in keywords.items()}
        result = invoke(name, [*map(_plain, args)], keywords, supervised=False)
        for value in given:
            if isinstance(value, Finding):
                result = _resting_on(value, result, keeps_floor=name == "size" and len(given) == 1)
        if isinstance(result, Finding) and result.bound is None and not explain:
            result = result.value
        elif isinstance(result, Finding):
            result = replace(result, value=wrapped(result.value))
        elif isinstance(result, Verdict):
            result = _with_notes_of([*args, *keywords.values()], result)
        for note in getattr(result, "notes", ()):  # from a reader, or training that was cut short
            warnings.warn(note, RuntimeWarning, stacklevel=2)
        return wrapped(result)

    return call


def _resting_on(finding: Finding[Any], result: Any, keeps_floor: bool) -> Any:
    """A result holds no further than the argument that it was worked out from."""
    if isinstance(result, Verdict):
        return finding.qualify(result)
    if finding is tighter(finding, result if isinstance(result, Finding) else None):
        is_floor = finding.is_floor and keeps_floor
        return Finding(_plain(result), is_floor, bound=finding.bound, basis=finding.basis)
    if isinstance(result, Finding) and finding.bound is not None:
        return replace(result, is_floor=False)
    return result


def _with_notes_of(arguments: Iterable[Any], verdict: Verdict) -> Verdict:
    notes = dict.fromkeys(f"Note: {n}" for value in arguments for n in getattr(value, "notes", ()))
    return replace(verdict, details=(*verdict.details, *notes)) if notes else verdict


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, Finding) else value
