"""Counts, lists and shortened text, as messages and reports give them."""

from collections.abc import Iterable, Mapping

NEXT_PART = "\n- "  # within a reason, begins the reason for one part of the statement


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Iterable[str], most: int = 8) -> str:
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def show_values(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def restricted_to(where: str) -> str:
    """Such as " with k ≥ 1" for the condition of a statement, or nothing if it has none."""
    condition = " ".join(where.split()).replace(">=", "≥").replace("<=", "≤").replace("!=", "≠")
    return condition and f" with {condition}"


def clipped(text: str, most: int, mark: str = "…") -> str:
    return text if len(text) <= most else text[: most - len(mark)] + mark


def excerpt(text: str) -> str:
    """Enough of the user's text for a message."""
    return f"`{text}`" if len(text) <= 50 else f"`{text[:50]}...`"
