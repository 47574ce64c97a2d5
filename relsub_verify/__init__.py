"""Prove, refute or check up to a bound: claims about formal languages and grammar learning.

The names of theory files are the names of this package. Each is imported on first use, and
`__init__.pyi` gives their types.
"""


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name.startswith("_") and name not in ("__all__", "__version__"):
        raise AttributeError(name)
    value = import_module("relsub_verify.theory.exports").export(name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__getattr__("__all__")})
