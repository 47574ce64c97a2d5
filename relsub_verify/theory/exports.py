"""What `import relsub_verify` offers: the vocabulary, and the types and runners around it."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from relsub_verify.errors import suggestion
from relsub_verify.theory.vocabulary import CONSTANTS, MODULE_OF, PYTHON_ONLY, QUANTIFIERS

OTHERS = {
    "check": "theory.running.runner:check",
    "ask": "theory.running.runner:ask",
    "write": "formats.files:write",
    "using": "theory.expressions.calling:using",
    "Verdict": "verdict:Verdict",
    "Finding": "verdict:Finding",
    "Status": "verdict:Status",
    "Undecided": "verdict:Undecided",
    "InputError": "errors:InputError",
    "LimitError": "errors:LimitError",
    "all": "theory.python_quantifiers:for_all",
    "any": "theory.python_quantifiers:for_some",
    "__version__": "version:VERSION",
}


def export(name: str) -> Any:
    if name in MODULE_OF or name in PYTHON_ONLY:
        from relsub_verify.theory.expressions.calling import python_function

        return python_function(name)
    if name in OTHERS:
        module, attribute = OTHERS[name].split(":")
        return getattr(import_module(f"relsub_verify.{module}"), attribute)
    if name in CONSTANTS:
        return CONSTANTS[name]
    if name == "range":
        return range
    names = [*MODULE_OF, *PYTHON_ONLY, *CONSTANTS, *OTHERS]
    if name == "__all__":  # `import *` must not replace Python's own `all` and `any`
        return [known for known in names if known not in (*QUANTIFIERS, "__version__")]
    raise AttributeError(f"relsub_verify has no name {name!r}.{suggestion(name, names)}")
