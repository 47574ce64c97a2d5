"""Auxiliary nonterminals that describe each inner one by a few forms of the outer grammar.

The inner rules are run on forms in place of words, and each factor that lies within an outer
nonterminal is folded into it. If that ends, it has found bounds such as A ⊆ S a S.
"""

from __future__ import annotations

from functools import cache
from itertools import product

from relsub_verify.inclusion.joint import Form, JointGrammar
from relsub_verify.inclusion.sampling import Samples, members

_MOST_FORMS = 40
_LONGEST_FORM = 9
_WIDEST_FACTOR = 5


def add_outlines(grammar: JointGrammar) -> None:
    """Adds one for each inner nonterminal, or none."""
    for head, forms in _outlines(grammar).items():
        grammar.add_outline(head, forms)


def _outlines(grammar: JointGrammar) -> dict[str, dict[Form, None]]:
    samples = Samples(grammar)
    outer = sum(1 << ord(head) for head in grammar.used_by(grammar.outer[0]))

    def generality(head: str) -> int:
        return -samples.bounds(head, outer).bit_count()

    @cache
    def folded(form: Form) -> Form:
        for width in range(2, _WIDEST_FACTOR + 1):
            for start in range(len(form) - width + 1):
                if bounds := samples.bounds(factor := form[start : start + width], outer):
                    least = min(map(chr, members(bounds)), key=generality)
                    grammar.folds[form] = start, factor, least
                    return folded(form[:start] + least + form[start + width :])
        return form

    forms: dict[str, dict[Form, None]] = {head: {} for head in grammar.used_by(grammar.inner[0])}
    known = -1
    while known != (known := sum(map(len, forms.values()))):
        for head, found in reversed(forms.items()):
            for body in grammar.alternatives[head]:
                for parts in product(*(forms.get(symbol, symbol) for symbol in body)):
                    grammar.effort.spend(10)
                    form = folded("".join(parts))
                    if len(found) > _MOST_FORMS or len(form) > _LONGEST_FORM:
                        return {}
                    if form not in found:
                        found.update(dict.fromkeys(filter(None, grammar.variants(form))))
    return forms
