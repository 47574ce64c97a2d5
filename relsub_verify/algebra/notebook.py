"""Monoids and relations as HTML, for notebooks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import escape
from itertools import islice

from relsub_verify.algebra.listing import Listing, Morphism
from relsub_verify.errors import InputError
from relsub_verify.languages.words import show

_MOST_SHOWN = 32


def monoid_html(
    alphabet: Sequence[str],
    size: int,
    name: Callable[[int], str],
    multiply: Callable[[int, int], int],
) -> str:
    heading = f"<p>Monoid of size {size:,} over {escape(', '.join(alphabet))}</p>"
    names = [escape(name(element)) for element in range(min(size, _MOST_SHOWN))]
    if size > _MOST_SHOWN:
        return f"{heading}<p>Least words: {', '.join(names)}, …</p>"
    rows = ["".join(f"<th>{text}</th>" for text in ["·", *names])]
    for row in range(size):
        cells = (f"<td>{names[multiply(row, column)]}</td>" for column in range(size))
        rows.append(f"<th>{names[row]}</th>{''.join(cells)}")
    return f"{heading}<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def morphism_html(morphism: Morphism, alphabet: Sequence[str] | None) -> str:
    """With its table, if it has an alphabet of its own and few elements over that."""
    heading = f"<p><code>{escape(repr(morphism))}</code></p>"
    if alphabet is None:
        return heading
    try:
        listing = Listing(morphism, alphabet)
        found = list(islice(listing, _MOST_SHOWN + 1))
    except InputError as error:  # the parts of a product have different alphabets
        return f"{heading}<p>{escape(str(error))}</p>"
    if len(found) > _MOST_SHOWN:
        return f"{heading}<p>More than {_MOST_SHOWN} classes.</p>"
    return heading + monoid_html(
        alphabet,
        len(found),
        lambda element: show(listing.word(element), alphabet),
        lambda left, right: found.index(morphism.multiply(found[left], found[right])),
    )
