"""That a grammar derives every word which a pushdown automaton accepts.

A claim says: each non-empty word of this kind that leaves this stack is derived by that
nonterminal. It holds, by induction on length, if each such word can be cut into the letters and
claimed nonterminals of a sentential form, other than one nonterminal alone.

The cuts are read off the word's run. If a piece takes the stack from p to the stack of p·x, and is
of the kind of x, then p cancels: the piece alone leaves the stack of x. So cuts are made at
finitely many stacks, and a subset construction follows all ways of cutting along all runs. Claims
that fail are dropped until those that are left bear each other out.

A nonterminal may derive only part of a class. Then it is replaced by its rules, or its claim is
only about words whose runs avoid some stacks on the way. A piece avoids s if the run avoids p·s.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import Any, NamedTuple

from relsub_verify.replay.certificates.inclusion import Form, Symbol, alternatives
from relsub_verify.replay.certificates.rewriting.classes import Examples
from relsub_verify.replay.certificates.rewriting.machine import Machine, Step
from relsub_verify.replay.kernel.outcome import recorded_word, require
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.values import Grammar
from relsub_verify.replay.recompute.automata import reachable


class Model(NamedTuple):
    """`cancels(p, x)` says that p may be cancelled from the stack of p·x."""

    grammar: Grammar
    machine: Machine
    examples: Examples
    cancels: Callable[[Word, Word], bool]


def require_derivations(cuts: dict[str, Any], model: Model) -> None:
    """The start derives each non-empty word with the kind and the stack of one of its examples.

    `cuts` says which nonterminals are replaced by their rules, how long a form may grow by that,
    and what each nonterminal avoids. Any choice is sound.
    """
    normal = model.machine.system.normal
    avoided = {head: [normal(recorded_word(s)) for s in stacks] for head, stacks in cuts["avoided"]}
    require(0 not in avoided, "the claim about the start is narrowed")
    _Claims(model, dict.fromkeys(cuts["expanded"], cuts["longest"]), avoided).thin_out()


class _Cutting(NamedTuple):
    """What is left of a form. Its first symbol began at `origin` and has read `piece`."""

    form: Form
    origin: Word
    piece: Word


class _Claims:
    def __init__(
        self, model: Model, longest: dict[Symbol, int], avoided: dict[Symbol, list[Word]]
    ) -> None:
        self.machine, self.avoided = model.machine, avoided
        self.longest = longest | {_loop(head): limit for head, limit in longest.items()}
        self.meter, self.cancels = model.machine.system.meter, cache(model.cancels)
        self.bodies = _with_loops(alternatives(model.grammar.rules, self.meter))
        self.claims: dict[Symbol, dict[Hashable, Word]] = {
            head: dict(examples) for head, examples in model.examples.items()
        }
        self.promising = {h: self.machine.beginnings(words) for h, words in self.claims.items()}
        self.expansions, self.barred = cache(self._expansions), cache(self._barred)

    def thin_out(self) -> None:
        steps, size = self.machine.steps(self._stacks()), -1
        while size != (size := sum(map(len, self.claims.values()))):
            for head, claims in self.claims.items():
                for kind in self._failing(head, steps) if claims else ():
                    require(head != 0, "some word may have no derivation")
                    del claims[kind]

    def _expansions(self, form: Form, whole: bool = False) -> list[Form]:
        """The form, and what it derives from the left. A `whole` word needs more than one claim."""

        def expanded(form: Form) -> Iterator[Form]:
            for body in self.bodies.get(form[0], ()) if form else ():
                if len(body + form[1:]) <= self.longest.get(form[0], 0) or (
                    whole and len(form) == 1
                ):
                    yield body + form[1:]

        forms = reachable([form], expanded, self.meter)
        return [form for form in forms if not whole or len(form) > 1 or isinstance(form[0], str)]

    def _barred(self, symbol: Symbol, origin: Word) -> set[Word]:
        return {self.machine.system.normal(origin + s) for s in self.avoided.get(symbol, ())}

    def _stacks(self) -> dict[Word, None]:
        """Those at which a cut is made or barred, and their prefixes."""
        after = self.machine.after

        def later(cut: tuple[Word, Form]) -> Iterator[tuple[Word, Form]]:
            stack, form = cut
            for symbol in form[:1]:
                words = (
                    [(symbol,)] if isinstance(symbol, str) else self.claims.get(symbol, {}).values()
                )
                for word in words:
                    yield from ((after(stack, word), rest) for rest in self.expansions(form[1:]))

        starts: list[tuple[Word, Form]] = [((), (head,)) for head in self.claims]
        starts += [((), form) for head in self.claims for form in self.expansions((head,), True)]
        cuts = reachable(starts, later, self.meter)
        stacks = {stack for stack, _ in cuts}.union(*(self.barred(f[0], s) for s, f in cuts if f))
        return dict.fromkeys(s[:cut] for s in sorted(stacks) for cut in range(len(s) + 1))

    def _failing(self, head: Symbol, steps: dict[Word, list[Step]]) -> Iterator[Hashable]:
        """The kinds for which the claim about `head` has a run that cannot be cut."""
        machine = self.machine
        start = {_Cutting(form, (), ()) for form in self.expansions((head,), True)}
        pending: list[tuple[Word, Word, set[_Cutting]]] = [((), (), start)]
        met: dict[tuple[Word, Word], list[set[_Cutting]]] = {}
        for stack, before, earlier in pending:
            for step in steps[stack]:
                self.meter.spend()
                if (read := machine.join(before, step.word)) not in self.promising[head]:
                    continue
                cuttings = {later for one in earlier for later in self._advanced(one, step)}
                example = self.claims[head].get(kind := machine.kind(read))
                claimed = example is not None and machine.after((), example) == step.target
                if claimed and _Cutting((), step.target, ()) not in cuttings:
                    yield kind
                others = met.setdefault((step.target, read), [])
                self.meter.spend(4 + 3 * len(earlier) + len(cuttings) + len(others))
                covered = any(other <= cuttings for other in others)  # which would fail first
                if not covered and step.target not in self.barred(head, ()):
                    others.append(cuttings)
                    pending.append((step.target, read, cuttings))

    def _advanced(self, cutting: _Cutting, step: Step) -> Iterator[_Cutting]:
        machine, (form, origin, piece) = self.machine, cutting
        ends = form[:1] == step.word
        if form and (claims := self.claims.get(form[0])):
            piece = machine.join(piece, step.word)
            if piece in self.promising[form[0]] and step.target not in self.barred(form[0], origin):
                yield _Cutting(form, origin, piece)
            if (x := claims.get(machine.kind(piece))) is not None:
                ends = machine.after(origin, x) == step.target and self.cancels(origin, x)
        if ends:
            yield from (_Cutting(rest, step.target, ()) for rest in self.expansions(form[1:]))


def _loop(head: Symbol) -> int:
    return -1 - int(head)


def _with_loops(bodies: dict[Symbol, set[Form]]) -> dict[Symbol, list[Form]]:
    """Beside A -> A β | α, also A -> α B and B -> β B | β, which forms of bounded length follow."""
    extended: dict[Symbol, set[Form]] = {}
    for head, own in bodies.items():
        loop = _loop(head)
        steps = {body[1:] for body in own if body[0] == head and len(body) > 1}
        extended[head] = own | {(*body, loop) for body in own if steps and body[0] != head}
        extended[loop] = steps | {(*step, loop) for step in steps}
    return {head: sorted(own, key=repr) for head, own in extended.items()}
