"""A proof of inclusion for people: its lemmas as lines of text, and the induction as a table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from relsub_verify.figures import Table
from relsub_verify.inclusion.proof import Lemma, Proof, Step, Symbols
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation.printing import show_grammar
from relsub_verify.languages.quoting import quote
from relsub_verify.phrases import clipped, counted, listed

BY_LEMMAS = "by induction on length, with lemmas on non-empty words:"

_MOST_LINES = 12
_MOST_ROWS = 80
_WIDEST = 400


def lemma_lines(proof: Proof) -> list[str]:
    """The lemmas with their numbers, then the rules of the auxiliary nonterminals."""
    lemmas = [f"({n}) {_statement(proof, lemma)}" for n, lemma in _numbered(proof)]
    lines = lemmas + [
        f"where {proof.names[head]} → {' | '.join(_form(proof, body) for body in bodies)}"
        for head, bodies in proof.auxiliary.items()
    ]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"… of {counted(len(lemmas), 'lemma')} in all"]
    if proof.via is not None:
        lines.append(f"where the automaton of this grammar has all those words: {_via(proof.via)}")
    return [f"  {clipped(line, _WIDEST)}" for line in lines]


def induction_table(proof: Proof, title: str) -> Table:
    """A row for each case of each lemma, with the chain of inclusions that settles it."""
    rows = list(islice(_rows(proof), _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        rows[-1] = ["…", "", "The certificate has the other cases."]
    caption = (
        f"{title}, by induction on word length. Each symbol stands for its non-empty words, so a "
        "case may lack symbols that derive λ. A step is by a rule or by the lemma named: any lemma "
        "on a proper factor, whose word is shorter, and an earlier one on the whole form."
    )
    return Table(caption, ["lemma", "case", "proof"], rows)


def _numbered(proof: Proof) -> list[tuple[int, Lemma]]:
    """If not all can be shown, those about longer forms come first, since they carry the idea."""
    lemmas = list(enumerate(proof.lemmas, 1))
    if len(lemmas) > _MOST_LINES:
        lemmas.sort(key=lambda entry: len(entry[1].form) == 1)
    return lemmas


def _rows(proof: Proof) -> Iterator[list[str]]:
    numbers = {(lemma.form, lemma.within): n for n, lemma in enumerate(proof.lemmas, 1)}

    def chain(form: Symbols, steps: list[Step]) -> str:
        text = _form(proof, form)
        for start, stop, symbol in steps:
            number = numbers.get((form[start:stop], symbol))
            form = (*form[:start], symbol, *form[stop:])
            text += f" ⊆ {_form(proof, form)}" + ("" if number is None else f" by ({number})")
        return text

    for number, lemma in _numbered(proof):
        form, place = lemma.form, lemma.split
        heads = listed(_form(proof, (head,)) for head in (form[place], *lemma.through))
        if form.count(form[place]) > 1:
            heads += f" (symbol {place + 1})"
        label = f"({number}) {_statement(proof, lemma)}"
        for body, steps in lemma.cases:
            case = f"{heads} → {_form(proof, body)}"
            yield [label, case, chain(form[:place] + body + form[place + 1 :], steps)]
            label = ""
    if proof.via is not None:
        yield ["where", "", f"the automaton of this grammar has all the words: {_via(proof.via)}"]
    if proof.conclusion:
        yield ["hence", "", chain((0,), proof.conclusion)]
    for head, bodies in proof.auxiliary.items():
        yield ["where", f"{proof.names[head]} →", " | ".join(_form(proof, b) for b in bodies)]


def _via(grammar: Grammar) -> str:
    return "; ".join(show_grammar(grammar).splitlines())


def _statement(proof: Proof, lemma: Lemma) -> str:
    return f"{_form(proof, lemma.form)} ⊆ {_form(proof, (lemma.within,))}"


def _form(proof: Proof, form: Symbols) -> str:
    def spelt(letter: str) -> str:
        is_plain = letter.isprintable() and not {*letter} & {*" |⊆→"} and letter not in proof.names
        return letter if is_plain else quote(letter)

    return " ".join(spelt(s) if isinstance(s, str) else proof.names[s] for s in form)
