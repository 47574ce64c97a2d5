"""Whether a language lies within w1*…wk*, and if so within which words and loops.

Ginsburg and Spanier: a trimmed grammar's language is bounded exactly when, for each nonterminal A,
the words u with A ⇒* uAv are all powers of one word, and so are the words v.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from relsub_verify.effort import Effort
from relsub_verify.languages.grammars.dependencies import recursive_components
from relsub_verify.languages.grammars.grammar import START, Grammar, Symbol
from relsub_verify.languages.words import Word

Skeleton = tuple[str | Word, ...]  # letters, and words that repeat any number of times

_COPIES_THAT_MAKE_A_LOOP = 4
_LONGEST_GUESSED_LOOP = 8


class _Side(NamedTuple):
    """What a recursion leaves on one side: stretches of `root` repeated, read outside in."""

    root: Word
    phases: dict[int, int]

    def between(self, outer: int, inner: int) -> Skeleton:
        if not self.root:
            return ()
        begin = self.phases[outer]
        turned = self.root[begin:] + self.root[:begin]
        return (turned, *turned[: (self.phases[inner] - begin) % len(turned)])


def skeletons(grammar: Grammar, effort: Effort) -> list[Skeleton] | None:
    """Skeletons that together match every word of a trimmed grammar; None if it is unbounded."""
    bodies = [[grammar.rules[number].body for number in numbers] for numbers in grammar.rules_of]
    mirrored = [[body[::-1] for body in choices] for choices in bodies]
    groups = recursive_components(grammar)
    samples = sample_words(grammar, effort)
    mirrored_samples = [word[::-1] for word in samples]
    sides = []
    for group in groups:
        left = _side(group, bodies, samples, effort)
        right = left and _side(group, mirrored, mirrored_samples, effort)
        if left is None or right is None:
            return None
        sides.append((left, right))

    found: dict[int, list[Skeleton]] = {}
    for group, (left, right) in zip(groups, sides, strict=True):
        exits = [
            (inner, middle)
            for inner in group
            for body in bodies[inner]
            if set(group).isdisjoint(body)
            for middle in _of_body(body, found, effort)
        ]
        for outer in group:
            wholes = (
                left.between(outer, inner) + middle + _mirror(right.between(outer, inner))
                for inner, middle in exits
            )
            found[outer] = list(dict.fromkeys(_folded(whole, effort) for whole in wholes))
    return found[START]


def primitive_root(word: Word) -> Word:
    size = len(word)
    lengths = (n for n in range(1, size) if size % n == 0 and word[n:] == word[:-n])
    return word[: next(lengths, size)]


def sample_words(grammar: Grammar, effort: Effort) -> list[Word]:
    """A word of each nonterminal of a trimmed grammar, non-empty where it has such a word."""
    samples: dict[Symbol, Word] = {letter: (letter,) for letter in grammar.alphabet}
    changed = True
    while changed:
        changed = False
        effort.spend(len(grammar.rules))
        for head, body in reversed(grammar.rules):
            if not samples.get(head) and all(symbol in samples for symbol in body):
                effort.spend(sum(len(samples[symbol]) for symbol in body))
                word = tuple(letter for symbol in body for letter in samples[symbol])
                changed |= samples.get(head) != word
                samples[head] = word
    return [samples.get(number, ()) for number in range(len(grammar.names))]


def _side(
    group: list[int], bodies: list[list[tuple[Symbol, ...]]], samples: list[Word], effort: Effort
) -> _Side | None:
    """Guess the left side's root from one cycle, then check every rule against it."""

    def spelt(symbols: Sequence[Symbol]) -> Word:
        word = tuple(x for s in symbols for x in (samples[s] if isinstance(s, int) else (s,)))
        effort.spend(len(word) + 1)
        return word

    members = set(group)
    edges = {
        head: [
            (body[:place], symbol)
            for body in bodies[head]
            for place, symbol in enumerate(body)
            if isinstance(symbol, int) and symbol in members
        ]
        for head in group
    }

    def paths_from(source: int) -> dict[int, Word]:
        paths: dict[int, Word] = {source: ()}
        queue = [source]
        for head in queue:
            for before, target in edges[head]:
                if target not in paths:
                    paths[target] = paths[head] + spelt(before)
                    effort.spend(len(paths[target]))
                    queue.append(target)
        return paths

    growing = ((h, word, t) for h in group for before, t in edges[h] if (word := spelt(before)))
    if (edge := next(growing, None)) is None:
        return _Side((), {})
    source, word, target = edge
    root = primitive_root(word + paths_from(target)[source])
    phases = {head: len(path) % len(root) for head, path in paths_from(source).items()}

    duties = [(before, phases[h], phases[t]) for h in group for before, t in edges[h]]
    seen = set()
    for symbols, phase, end in duties:
        effort.spend(len(symbols) + 1)
        for symbol in symbols:
            if isinstance(symbol, str):
                if root[phase] != symbol:
                    return None
                phase = (phase + 1) % len(root)
                continue
            after = (phase + len(samples[symbol])) % len(root)
            if (symbol, phase) not in seen:
                seen.add((symbol, phase))
                duties += [(body, phase, after) for body in bodies[symbol]]
            phase = after
        if phase != end:
            return None
    return _Side(root, phases)


def _of_body(
    body: Sequence[Symbol], found: dict[int, list[Skeleton]], effort: Effort
) -> list[Skeleton]:
    partial: list[Skeleton] = [()]
    for symbol in body:
        if isinstance(symbol, str):
            partial = [(*begun, symbol) for begun in partial]
        else:
            joined = (_folded(begun + end, effort) for begun in partial for end in found[symbol])
            partial = list(dict.fromkeys(joined))
    return partial


def _mirror(skeleton: Skeleton) -> Skeleton:
    return tuple(part if isinstance(part, str) else part[::-1] for part in reversed(skeleton))


def _folded(skeleton: Skeleton, effort: Effort) -> Skeleton:
    """A short skeleton that matches at least as much: long repeats become loops."""
    effort.spend(4 * len(skeleton) + 1)
    parts: list[str | Word] = []
    pending = list(reversed(skeleton))
    while pending:
        part = pending.pop()
        if isinstance(part, tuple):
            while parts and parts[-1] == part[-1]:  # x(wx)* is (xw)*x
                pending.append(parts.pop())
                part = (part[-1], *part[:-1])
            if parts[-1:] != [part]:
                parts.append(part)
            continue
        parts.append(part)
        last = next((n for n in range(len(parts)) if isinstance(parts[~n], tuple)), len(parts))
        tail = tuple(map(str, parts[len(parts) - last :]))
        if last < len(parts) and parts[~last] == tail:
            del parts[-last:]
            continue
        for size in range(1, min(_LONGEST_GUESSED_LOOP, last // _COPIES_THAT_MAKE_A_LOOP) + 1):
            repeats = tail[-size:] * _COPIES_THAT_MAKE_A_LOOP
            if tail[-len(repeats) :] == repeats:
                del parts[-len(repeats) :]
                pending.append(tail[-size:])
                break
    return tuple(parts)
