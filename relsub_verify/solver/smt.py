"""The little SMT-LIB that the proofs write."""

from collections.abc import Iterable


def number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def joined(sign: str, parts: Iterable[str], neutral: str) -> str:
    kept = [part for part in parts if part != neutral]
    return f"({sign} {' '.join(kept)})" if len(kept) > 1 else "".join(kept) or neutral


def all_of(parts: Iterable[str]) -> str:
    return joined("and", parts, "true")


def any_of(parts: Iterable[str]) -> str:
    return joined("or", parts, "false")


def total(parts: Iterable[str]) -> str:
    return joined("+", parts, "0")


def times(parts: Iterable[str]) -> str:
    return joined("*", parts, "1")


def combination(constant: int, weights: Iterable[int], terms: Iterable[str]) -> str:
    scaled = (times([number(w), term]) for w, term in zip(weights, terms, strict=True) if w)
    return total([number(constant), *scaled])


def script(names: Iterable[str], sort: str, assertions: Iterable[str]) -> str:
    lines = [f"(declare-const {name} {sort})" for name in names]
    return "\n".join([*lines, *(f"(assert {assertion})" for assertion in assertions), ""])
