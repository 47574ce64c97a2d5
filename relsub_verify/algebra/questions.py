"""Questions about relations: their size, what they relate, refinement and aperiodicity."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import count as naturals

from relsub_verify.algebra.factor_classes import FactorClasses
from relsub_verify.algebra.generated import Merged
from relsub_verify.algebra.listing import Element, Listing
from relsub_verify.algebra.monoid import monoid_of
from relsub_verify.algebra.relation import Product, Relation, product
from relsub_verify.algebra.relations import Count, Ends, Modulo, Window
from relsub_verify.algebra.syntactic import Syntactic
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.words import Word, WordLike, as_alphabet, as_words, show
from relsub_verify.verdict import Status, Verdict, as_verdict


def size(r: Relation, alphabet: WordLike | None = None) -> int:
    """The number of classes of words over `alphabet`, that of the empty word included."""
    if alphabet is not None:
        return _size_over(r, _read_alphabet(alphabet, r))
    if r.alphabet is not None:
        if not _quotient_grows(r):
            return _size_over(r, r.letters)
    elif not tells_all_letters_apart(r):
        # Every letter that the relation does not name has the same image, so one stands for all.
        named, other = r.letters, _another_letter(r)
        most = _size_over(r, [*named, other])
        if not named or most == _size_over(r, named):
            return most
    raise InputError(f'The size of {r} depends on the alphabet. Give one, as in size(r, "ab").')


def related(r: Relation, x: WordLike, y: WordLike) -> Verdict:
    """The words x and y are in the same class."""
    first, second = as_words([x, y], r.letters)
    holds = r.image(first) == r.image(second)
    letters = first + second
    return as_verdict(
        holds,
        reason=f"{show(first, letters)} and {show(second, letters)} are "
        f"{'in the same class' if holds else 'in different classes'} of {r}.",
        method="definition",
        witness={"x": list(first), "y": list(second)},
    )


def refines(r: Relation, s: Relation, alphabet: WordLike) -> Verdict:
    """Any two words over `alphabet` that r relates, s relates too."""
    letters = _read_alphabet(alphabet, r, s)
    for letter in letters:
        (r & s).letter(letter)  # a table refuses a letter that it lacks; a shortcut would not ask
    for factor in s.factors:
        if (pair := _split_pair(r, factor, letters)) is not None:
            x, y = pair
            return Verdict(
                Status.REFUTED,
                reason=f"{r} relates {show(x, letters)} and {show(y, letters)}; {s} does not.",
                method="finite monoid",
                witness={"x": list(x), "y": list(y)},
            )
    reason = f"Each class of {r} lies within one class of {s}."
    return Verdict(Status.PROVED, reason=reason, method="finite monoid")


def aperiodic(r: Relation, alphabet: WordLike | None = None) -> Verdict:
    """The powers of every word end up in one class: the monoid holds no group but trivial ones."""
    letters = letters_for(r, alphabet)
    # Each factor's monoid is a quotient of the whole, which in turn lies within their product.
    for factor in r.factors:
        if (word := _periodic_word(factor, letters)) is not None:
            return Verdict(
                Status.REFUTED,
                reason=f"The powers of {show(word, letters)} go round more than one class forever.",
                method="finite monoid",
                witness={"word": list(word)},
            )
    reason = "The powers of every word end up in one class."
    return Verdict(Status.PROVED, reason=reason, method="finite monoid")


def letters_for(r: Relation, alphabet: WordLike | None) -> tuple[str, ...]:
    """The given alphabet, or the relation's own, or its letters and one to stand for all others."""
    if alphabet is not None:
        return _read_alphabet(alphabet, r)
    if _quotient_grows(r):
        raise no_alphabet(r)
    return r.letters if r.alphabet is not None else (*r.letters, _another_letter(r))


def no_alphabet(r: Relation) -> InputError:
    return InputError(f'The answer for {r} depends on the alphabet. Give one, as in alphabet="ab".')


def is_open_quotient(r: Relation) -> bool:
    """Its alphabet is only the letters that it happens to name."""
    return r.alphabet is not None and _unmerged(r).alphabet is None


def _quotient_grows(r: Relation) -> bool:
    if not is_open_quotient(r):
        return False
    finer, more = _unmerged(r), sorted([*r.letters, _another_letter(r)])
    return tells_all_letters_apart(finer) or _size_over(finer, more) > _size_over(finer, r.letters)


def _unmerged(r: Relation) -> Relation:
    return reduce(product, (_unmerged(f.finer) if isinstance(f, Merged) else f for f in r.factors))


def tells_all_letters_apart(r: Relation) -> bool:
    return r.alphabet is None and any(isinstance(f, Window) and f.index for f in r.factors)


def _another_letter(r: Relation) -> str:
    return next(letter for letter in map(chr, naturals(ord("a"))) if letter not in r.letters)


def _read_alphabet(alphabet: WordLike, *relations: Relation) -> tuple[str, ...]:
    return as_alphabet(alphabet, [a for r in relations for a in r.letters])


def _size_over(r: Relation, alphabet: Sequence[str]) -> int:
    if isinstance(r, Syntactic) and tuple(alphabet) == r.alphabet and _is_sparse(r.automaton):
        return FactorClasses(r.automaton).monoid_size()
    return r.size_by_formula(alphabet) or monoid_of(r, alphabet).size


def _is_sparse(automaton: Automaton) -> bool:
    """Nearly every move is to the dead state, as for a corpus."""
    moves = len(automaton.alphabet) * len(automaton.moves)
    live = moves - sum(row.count(automaton.dead_state) for row in automaton.moves)
    return 16 * live < moves


def _split_pair(r: Relation, s: Relation, alphabet: Sequence[str]) -> tuple[Word, Word] | None:
    """Two words that r relates and s, which is no product, does not."""
    if s.size_by_formula(alphabet) == 1 or any(_plainly_refines(f, s) for f in r.factors):
        return None
    if isinstance(r, Window) and isinstance(s, Window) and len(alphabet) > 1:
        # Words that differ only just past r's prefix, and just before its suffix.
        a, b = alphabet[:2]
        return (a,) * (r.index + 1), (a,) * r.k + (b,) + (a,) * r.l
    listing = Listing(Product((r, s)), alphabet)
    listing.refuse_if_too_large(r.factors)
    first_in_class: dict[Element, int] = {}
    for number, (image, _) in enumerate(listing):
        if (first := first_in_class.setdefault(image, number)) != number:
            return listing.word(first), listing.word(number)
    return None


def _plainly_refines(r: Relation, s: Relation) -> bool:
    match r, s:
        case Window(), Ends():
            return r.k >= s.k and r.l >= s.l
        case Count(), Count():
            return r.symbol == s.symbol and r.most >= s.most
        case Modulo(), Modulo():
            return r.symbol == s.symbol and r.modulus % s.modulus == 0
    return r.is_spelt_as(s)


def _periodic_word(r: Relation, alphabet: Sequence[str]) -> Word | None:
    """The least word whose powers go round more than one class."""
    if isinstance(r, Ends | Count):
        return None
    listing = Listing(r, alphabet)
    for number, element in enumerate(listing):
        power = element
        for _ in range(r.index.bit_length()):
            power = r.multiply(power, power)
        if r.multiply(power, element) != power:
            return listing.word(number)
    return None
