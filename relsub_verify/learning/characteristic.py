"""The characteristic sample of a typed grammar (Clark and Eyraud 2007), and measures of size."""

from heapq import heappop, heappush

from relsub_verify import limits, settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import START, Grammar, Rule
from relsub_verify.languages.grammars.shortest import least_words, shortest_lengths
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word, shortlex
from relsub_verify.learning.typing import spelled, typed


def characteristic(grammar: Grammar, r: Relation, per: str = "rule") -> Sample:
    """For each rule of `typed(grammar, r)`, its least word in its head's least context.

    With `per="nonterminal"` only the least word of each nonterminal is taken.
    """
    if per not in ("rule", "nonterminal"):
        raise InputError(f'`per` is "rule" or "nonterminal", not {per!r}.')
    source = typed(grammar, r)
    if not source.rules:
        return Sample(())
    least = least_words(source, range(len(source.names)))
    contexts = _least_contexts(source, least)
    rules = source.rules if per == "rule" else [Rule(head, (head,)) for head in contexts]
    found = set()
    for head, body in rules:
        settings.checkpoint()
        before, after = contexts[head]
        word = before + spelled(body, least) + after
        limits.WORD_LENGTH.enforce(len(word), "A word of the characteristic sample")
        found.add(word)
    return Sample(tuple(sorted(found, key=shortlex)))


def _least_contexts(grammar: Grammar, least: dict[int, Word]) -> dict[int, tuple[Word, Word]]:
    """Dijkstra's algorithm. Contexts go by total length, then by each side in shortlex order."""
    contexts: dict[int, tuple[Word, Word]] = {}
    queue: list[tuple[int, int, Word, Word, int]] = [(0, 0, (), (), START)]
    while queue:
        settings.checkpoint()
        width, _, before, after, head = heappop(queue)
        if head in contexts:
            continue
        limits.WORD_LENGTH.enforce(width, "A word of the characteristic sample")
        contexts[head] = before, after
        for number in grammar.rules_of[head]:
            body = grammar.rules[number].body
            for place, child in enumerate(body):
                if isinstance(child, int) and child not in contexts:
                    left = before + spelled(body[:place], least)
                    right = spelled(body[place + 1 :], least) + after
                    heappush(queue, (len(left) + len(right), len(left), left, right, child))
    return contexts


def sample_size(sample: Sample) -> int:
    """The number of distinct words in a sample."""
    return len(sample.distinct)


def total_length(sample: Sample) -> int:
    """The number of symbols in all the distinct words of a sample."""
    return sum(map(len, sample.distinct))


def thickness(grammar: Grammar) -> int:
    """The greatest length of a useful nonterminal's shortest word."""
    return max(length or 0 for length in shortest_lengths(trimmed(grammar)))
