"""Claims about relations: refuted by words, and proved by listing the classes."""

from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, Recorded, recorded_word, require
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.values import Relation, read_word
from relsub_verify.replay.recompute.relations import classes, product

_SHORT_TRY = 20_000


def check_size(recorded: Recorded, r: Relation, alphabet: Any = None) -> None:
    meter = recorded.meter
    if type(recorded.value) is int and recorded.value > meter.left:
        meter = Meter(_SHORT_TRY, meter)  # cannot be confirmed, so other steps get the allowance
    size = len(classes(r, letters_for(alphabet, r), meter))
    if alphabet is None and r.alphabet is None:
        require(
            not any(any(part.window or ()) for part in r.parts or [r])
            and (not r.named or size == len(classes(r, r.named, recorded.meter))),
            "the size depends on the alphabet",
        )
    require(type(recorded.value) is int and recorded.value == size, f"there are {size} classes")


def check_related(recorded: Recorded, r: Relation, x: Any, y: Any) -> None:
    first, second = read_word(x, r.named), read_word(y, r.named)
    recorded.meter.spend(len(first) + len(second))
    require(recorded.witness == {"x": [*first], "y": [*second]}, "the witness has other words")
    recorded.require_answer(r.image(first) == r.image(second))


def check_refines(recorded: Recorded, r: Relation, s: Relation, alphabet: Any) -> None:
    both = product(recorded.meter, r, s)
    letters = letters_for(alphabet, both)
    if recorded.verdict == "proved":
        sizes = [len(classes(relation, letters, recorded.meter)) for relation in (r, both)]
        require(sizes[0] == sizes[1], "the second relation splits a class of the first")
        return
    x, y = witness_words(recorded, letters, "x", "y")
    require(r.image(x) == r.image(y), "the first relation does not relate the words")
    require(s.image(x) != s.image(y), "the second relation relates the words too")


def check_aperiodic(recorded: Recorded, r: Relation, alphabet: Any = None) -> None:
    letters = letters_for(alphabet, r)
    if recorded.verdict == "proved":
        words = classes(r, letters, recorded.meter).values()
        require(not any(_is_periodic(r, w, recorded.meter) for w in words), "a word is periodic")
        return
    if alphabet is None and r.alphabet is None:  # then the claim is about every alphabet
        letters = recorded.word()
    [word] = witness_words(recorded, letters, "word")
    require(_is_periodic(r, word, recorded.meter), "the powers of the word end up in one class")


def _is_periodic(r: Relation, word: Word, meter: Meter) -> bool:
    state, powers = r.start, set()
    while state not in powers:
        meter.spend(1 + len(word))
        powers.add(before := state)
        for letter in word:
            state = r.step(state, letter)
    return state != before


def letters_for(alphabet: Any, r: Relation) -> Word:
    """With no alphabet given or owned: the named letters, and one that stands for all others."""
    if alphabet is not None:
        return tuple(set(read_word(alphabet, r.named)))
    return (*r.named, "".join(r.named) + "'") if r.alphabet is None else r.named


def witness_words(recorded: Recorded, letters: Word, *keys: str) -> list[Word]:
    witness = recorded.witness or {}
    require(recorded.verdict == "refuted" and set(witness) == set(keys), "the witness is missing")
    words = [recorded_word(witness[key]) for key in keys]
    recorded.meter.spend(sum(map(len, words)))
    require(set().union(*words) <= set(letters), "the witness leaves the alphabet")
    return words
