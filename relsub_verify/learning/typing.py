"""Typing a grammar by a finite monoid (Kuriyama 2014, Lemma 2).

With A_pq → B_p C_q for each rule A → B C, and A_h(a) → a for each rule A → a, the nonterminal A_p
derives exactly the words of A whose image is p. The rules S′ → S_p then give the whole language.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

from relsub_verify import settings
from relsub_verify.algebra.listing import Element
from relsub_verify.algebra.relation import Relation
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import START, Grammar, GrammarBuilder, Symbol
from relsub_verify.languages.grammars.shortest import least_words
from relsub_verify.languages.words import Word, show
from relsub_verify.learning.normal_form import chomsky_form
from relsub_verify.verdict import Status, Verdict


def typed(grammar: Grammar, r: Relation, start_rules: bool = True) -> Grammar:
    """An equivalent grammar in which the words of each nonterminal but the start are all related.

    With `start_rules=False` the new start has no rule, as in the printed proof of Lemma 2.
    """
    normal = chomsky_form(grammar)
    builder = GrammarBuilder("start", "Start")
    multiply = cache(r.multiply)
    numbers: dict[Element, int] = {}
    nonterminals: dict[tuple[int, Element], int] = {}
    found: list[tuple[int, Element]] = []

    def add(head: int, image: Element, body: tuple[Symbol, ...]) -> None:
        if (head, image) not in nonterminals:
            name = f"{normal.names[head]}_{numbers.setdefault(image, len(numbers) + 1)}"
            nonterminals[head, image] = builder.nonterminal((head, image), name)
            found.append((head, image))
            if head == START and start_rules:
                builder.add(START, [nonterminals[head, image]])
        builder.add(nonterminals[head, image], body)

    uses: list[list[tuple[int, int, bool]]] = [[] for _ in normal.names]
    for head, body in normal.rules:
        match body:
            case (str(letter),):
                add(head, r.letter(letter), body)
            case (int(left), int(right)):
                uses[left].append((head, right, True))
                uses[right].append((head, left, False))
            case () if start_rules:
                builder.add(START, ())

    # Bottom-up, so that only the elements that a nonterminal really derives are met.
    images: list[list[Element]] = [[] for _ in normal.names]
    for child, image in found:  # grows as it is read
        settings.checkpoint()
        images[child].append(image)
        for head, sibling, is_left in uses[child]:
            for other in images[sibling]:
                sides = (child, image), (sibling, other)
                first, second = sides if is_left else sides[::-1]
                add(
                    head, multiply(first[1], second[1]), (nonterminals[first], nonterminals[second])
                )
    return trimmed(builder.build(grammar.alphabet))


def well_typed(grammar: Grammar, r: Relation) -> Verdict:
    """Whether the words of a nonterminal are all related, for each that occurs in a useful body.

    By induction on derivations it is enough that each rule's least word has its head's type.
    """
    grammar = trimmed(grammar)
    heads = {s for _, body in grammar.rules for s in body if isinstance(s, int)}
    least = least_words(grammar, sorted(heads))
    for head, body in grammar.rules:
        if head in heads and r.image(word := spelled(body, least)) != r.image(least[head]):
            name = grammar.names[head]
            x, y = (show(w, grammar.alphabet) for w in (least[head], word))
            return Verdict(
                Status.REFUTED,
                reason=f"{name} derives {x} and {y}, which are not related.",
                method="induction on rules",
                witness={"nonterminal": name, "x": list(least[head]), "y": list(word)},
            )
    reason = "Each rule's least word is related to its head's."
    return Verdict(Status.PROVED, reason=reason, method="induction on rules")


def spelled(body: Sequence[Symbol], least: Mapping[int, Word]) -> Word:
    """The body with each nonterminal replaced by its least word."""
    word: list[str] = []
    for symbol in body:
        word += (symbol,) if isinstance(symbol, str) else least[symbol]
    return tuple(word)
