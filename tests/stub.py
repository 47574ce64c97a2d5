"""Writes `relsub_verify/__init__.pyi` from the vocabulary: `python -m tests.stub`.

The package makes its names on first use, and each takes more than its function does: options, and
arguments that are converted. Type checkers and editors learn all that from the stub.
"""

import inspect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import relsub_verify as rv
from relsub_verify.algebra.relation import Relation
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language
from relsub_verify.languages.sample import Sample
from relsub_verify.theory.exports import OTHERS
from relsub_verify.theory.expressions.calling import entry
from relsub_verify.theory.vocabulary import MODULE_OF, PYTHON_ONLY
from relsub_verify.training.reductions.formula import Formula

PATH = Path(rv.__file__).with_suffix(".pyi")
MAY_BE_BOUNDED = ("least_windows", "least_typing")  # their values then stay wrapped
PREAMBLE = '''
class _Options(TypedDict, total=False):
    bound: int
    engine: str
    timeout: float

class _FileContent(PublicGrammar, PublicAutomaton, PublicSample, Formula):
    """Whichever of these the file holds."""

infinity: float
range = builtins.range
'''


class Stub:
    def __init__(self):
        self.imports = defaultdict(set)
        self.imports["typing"] |= {"Literal", "TypedDict", "Unpack", "overload"}

    def named(self, kind, name=None):
        if kind.__module__ != "builtins":
            self.imports[kind.__module__].add(name or kind.__name__)
        return name or kind.__name__

    def public(self, name):
        self.imports["relsub_verify.languages.public"].add(f"Public{name}")
        return f"Public{name}"

    def text(self, kind, given):
        """An annotation as it is for an argument that is `given`, or else for a result."""
        origin, parts = get_origin(kind), get_args(kind)
        if kind in (NoneType, ..., Any):
            return {NoneType: "None", ...: "...", Any: self.named(Any)}[kind]
        if kind == Language | Formula and not given:
            return "_FileContent"
        if origin is Literal:
            return f"Literal[{', '.join(map(repr, parts))}]"
        if origin in (Union, UnionType):
            is_language = set(parts) >= set(get_args(Language))
            rest = [part for part in parts if not is_language or part not in get_args(Language)]
            first = [self.text(Grammar, True) if given else self.public("Language")] * is_language
            return " | ".join([*first, *(self.text(part, given) for part in rest)])
        if origin is not None:
            inner = ", ".join(self.text(part, given) for part in parts)
            listed = f"{self.named(origin)}[{inner}]"
            if given and origin is Sequence and get_origin(parts[0]) is tuple:
                key, value = get_args(parts[0])
                keys = Any if get_args(key) else key  # a mapping's keys are invariant
                return f"{listed} | {self.text(Mapping[keys, value], given)}"
            return listed
        if given and kind is Grammar:
            self.imports["relsub_verify.languages.language"].add("Language")
            return "Language"
        if given and kind is Sample:
            return f"{self.named(Sample)} | {self.text(Sequence[str | Sequence[str]], given)}"
        if given and kind in (Fraction, Relation):
            return f"{self.named(kind)} | {'float' if kind is Fraction else 'Finding[Relation]'}"
        if kind in get_args(Language):
            return self.public(kind.__name__)
        return kind.__name__ if kind.__name__ in OTHERS else self.named(kind)

    def function(self, name):
        function, signature, annotations = entry(name)
        listed, star = [], ["*"]
        for parameter in signature.parameters.values():
            is_rest = parameter.kind is parameter.VAR_POSITIONAL
            if parameter.kind is parameter.KEYWORD_ONLY or is_rest:
                listed, star = listed + star * (not is_rest), []
            default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
            kind = self.text(annotations[parameter.name], True)
            listed.append(f"{'*' * is_rest}{parameter.name}: {kind}{default}")
            if parameter.kind is parameter.POSITIONAL_ONLY:
                listed = [text for text in listed if text != "/"] + ["/"]
        summary = " ".join(inspect.getdoc(function).split()).replace("\\", "\\\\")

        def definition(result, *explain):
            parameters = ", ".join([*listed, *explain, "**options: Unpack[_Options]"])
            return f"def {name}({parameters}) -> {result}:\n    '''{summary} '''"

        returned = annotations["return"]
        if returned is object:  # an alias that only type checkers see in full
            return definition(self.named(function, signature.return_annotation))
        if get_origin(returned) is not rv.Finding:
            return definition(self.text(returned, False))
        value = self.text(get_args(returned)[0], False)
        plain = f"{value} | Finding[{value}]" if name in MAY_BE_BOUNDED else value
        ways = [
            definition(plain, *star, "explain: Literal[False] = False"),
            definition(f"Finding[{value}]", *star, "explain: Literal[True]"),
        ]
        return "\n".join(f"@overload\n{way}" for way in ways)


def stub_text():
    stub = Stub()
    functions = [stub.function(name) for name in [*MODULE_OF, *PYTHON_ONLY]]
    stub.named(Formula), stub.public("Automaton"), stub.public("Sample")
    aliases = []
    for name, place in OTHERS.items():
        module, attribute = place.split(":")
        stub.imports[f"relsub_verify.{module}"].add(attribute)
        aliases += [f"{name} = {attribute}"] * (name != attribute)
    lines = [
        "# Written by `make stub` from the vocabulary. Do not edit.",
        "# ruff: noqa",
        "# fmt: off",
        "import builtins",
        *(f"from {m} import {', '.join(sorted(stub.imports[m]))}" for m in sorted(stub.imports)),
        PREAMBLE + "\n".join(aliases),
        f"__all__ = {rv.__all__}",
        *functions,
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(stub_text(), encoding="utf-8")
