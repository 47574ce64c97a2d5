"""Grammars that Lean knows to have a given language, and several of them joined into one."""

from dataclasses import dataclass

from relsub_verify.languages.grammars import grammar as product
from relsub_verify.lean.script import CHECK, Form, Script, bodies_of
from relsub_verify.replay.kernel.values import Grammar

WHOLE = "<whole>"  # stands for a joint grammar in proofs, until it is complete and has a name


@dataclass(frozen=True)
class KnownGrammar:
    rules: Grammar
    name: str
    same: str  # a proof that the language is `grammar name`

    def for_provers(self, alphabet: frozenset[str] = frozenset()) -> product.Grammar:
        rules = tuple(product.Rule(*rule) for rule in self.rules.rules)
        letters = tuple(sorted(alphabet.union(self.rules.alphabet)))
        return product.Grammar(self.rules.names, rules, letters)


class Joint:
    def __init__(self, script: Script) -> None:
        self._script = script
        self.bodies: list[list[Form]] = []
        script.modules.add("Constructions")

    def copy(self, part: KnownGrammar) -> tuple[int, str]:
        """The nonterminal that has the part's language, and the proof of that."""
        offset = len(self.bodies)
        self.bodies += [
            [tuple(s + offset if isinstance(s, int) else s for s in body) for body in bodies]
            for bodies in bodies_of(part.rules)
        ]
        return offset, f"(copy_eq {WHOLE} {offset} {part.same} {CHECK})"

    def grammar(self) -> Grammar:
        rules = tuple((head, body) for head, own in enumerate(self.bodies) for body in own)
        letters = sorted({s for _, body in rules for s in body if isinstance(s, str)})
        return Grammar(tuple(letters), tuple(f"N{n}" for n in range(len(self.bodies))), rules)
