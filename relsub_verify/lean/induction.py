"""The certificate of an inclusion by induction, with what Lean's checker wants spelt out."""

from collections.abc import Callable
from typing import Any

from relsub_verify.inclusion.prover import prove_inclusion
from relsub_verify.lean.grammars import WHOLE, Joint, KnownGrammar
from relsub_verify.lean.script import CHECK, Form, NotExported, Script, listed, mask, store
from relsub_verify.replay.recompute.automata import productive_bodies


def by_induction(
    script: Script, inner: KnownGrammar, outer: KnownGrammar, certificate: Any = None
) -> str:
    """A proof that the first language lies in the second. Without a certificate, one is sought."""
    certificate = certificate or _search(inner, outer)
    joint = Joint(script)
    (_, left), (start, right) = joint.copy(inner), joint.copy(outer)
    joint.bodies += [list(map(tuple, bodies)) for _, bodies in certificate["auxiliary"]]
    productive = productive_bodies(joint.grammar(), script.meter)
    nullable = _heads(script, productive, lambda body, found: all(s in found for s in body))
    live = _heads(script, productive, lambda b, found: any(type(s) is str or s in found for s in b))
    lemmas = certificate["lemmas"]
    numbers = {(tuple(lemma["form"]), lemma["within"]): n for n, lemma in enumerate(lemmas)}

    def rewrites(form: Form, steps: list[Any]) -> str:
        written = []
        for first, last, head in steps:
            script.spend(100 + 10 * len(form) + head)
            factor, bodies = form[first:last], enumerate(joint.bodies[head])
            own = (f".body {n}" for n, body in bodies if _shortens(body, factor, nullable))
            ground = next(own, None) or f".lemma {numbers[factor, head]}"
            written.append(f"⟨{first}, {last - first}, {head}, {ground}⟩")
            form = (*form[:first], head, *form[last:])
        return listed(written)

    rows = []
    for rank, lemma in enumerate(lemmas):
        form, place = tuple(lemma["form"]), lemma["split"]
        script.spend(5 * len(lemma["cases"]) ** 2)
        cases = listed(
            f"({script.form(body)}, {rewrites((*form[:place], *body, *form[place + 1 :]), steps)})"
            for body, steps in lemma["cases"]
        )
        cycle = listed([form[place], *lemma["through"]])
        rows.append(f"⟨{rank}, {script.form(form)}, {lemma['within']}, {place}, {cycle}, {cases}⟩")
    name = script.grammar(joint.grammar())
    script.spend(sum(map(len, joint.bodies)) * (20 + 2 * len(nullable)))
    # A store has at least one entry, and a nonterminal with no rule needs no case.
    unused = len(joint.bodies)
    rows = rows or [f"⟨0, [.n {unused}], 0, 0, [{unused}], []⟩"]
    script.modules.add("Induction")
    value = f"⟨{name}, {listed(reversed(nullable))}, {mask(live):#x}, {store(rows)}⟩"
    conclusion = rewrites((0,), certificate["conclusion"]) if 0 in live else "[]"
    proof = f"{script.define('I', 'Induction', value)}.sound (inner := 0) (outer := {start})"
    return f"{proof} {left} {right} {len(rows)} {conclusion} {CHECK}".replace(WHOLE, name)


def _search(inner: KnownGrammar, outer: KnownGrammar) -> Any:
    if (proof := prove_inclusion(inner.for_provers(), outer.for_provers())) is None:
        raise NotExported("no proof by induction was found for an inclusion")
    return proof.to_json()


def _heads(
    script: Script, bodies: dict[int, list[Form]], fits: Callable[[Form, dict[int, None]], bool]
) -> dict[int, None]:
    """The least set that has each nonterminal with a body that fits it, in the order found."""
    found: dict[int, None] = {}
    while new := [h for h in bodies if h not in found and any(fits(b, found) for b in bodies[h])]:
        script.meter.spend(len(bodies))
        found |= dict.fromkeys(new)
    return found


def _shortens(body: Form, factor: Form, nullable: dict[int, None]) -> bool:
    """Whether the factor is the body without some of its nullable symbols."""
    for symbol in body:
        if factor[:1] == (symbol,):
            factor = factor[1:]
        elif symbol not in nullable:
            return False
    return not factor
