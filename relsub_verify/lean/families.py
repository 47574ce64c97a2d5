"""Families of words: their statements, and their certificates in the form that Lean checks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from relsub_verify.lean import cases
from relsub_verify.lean.arithmetic import condition, term, variables
from relsub_verify.lean.grammars import KnownGrammar
from relsub_verify.lean.script import CHECK, NotExported, Script, bodies_of, listed
from relsub_verify.replay.certificates.word_families import CountedPattern
from relsub_verify.replay.kernel.arithmetic import Pattern, names_in, read


def blocks(script: Script, pattern: Pattern, names: Sequence[str]) -> str:
    """The argument of `powers`."""
    return listed(
        f"({script.word(part)}, {term(exponent, names).text if exponent else 1})"
        for word, exponent in pattern
        for part in ([word] if exponent else zip(word))
    )


class Family:
    def __init__(self, script: Script, pattern: Pattern, where: str) -> None:
        self._script, self._pattern, self._where = script, pattern, where
        self.names = names_in(read(where), *(exponent for _, exponent in pattern))
        self.is_conditional = bool(where.strip())
        self._condition = condition(read(where), self.names)
        self._variables = " ".join(variables(self.names))

    def statement(self, language: str, inside: bool) -> str:
        word = f"{language} (powers {blocks(self._script, self._pattern, self.names)})"
        return (
            (f"∀ {self._variables} : Nat, " if self.names else "")
            + (f"{self._condition.text} → " if self.is_conditional else "")
            + (word if inside else f"¬ {word}")
        )

    def proof(self, known: KnownGrammar, certificate: Any, inside: bool) -> str:
        script = self._script
        if not certificate or ("trees" not in certificate and "invariant" not in certificate):
            raise NotExported(
                "its proof for a family of words left no certificate that Lean checks"
            )
        counted = CountedPattern(self._pattern, read(self._where), self.names, script.meter)
        before = script.meter.left
        counted.check(known.rules, certificate, inside)
        script.spend((before - script.meter.left) * (10 + 5 * len(counted.exponents)))
        if inside:
            trees = _trees(script, counted, known, certificate)
            evidence = f"all_inside {known.same} {trees} {cases.written(certificate['cases'])}"
        else:
            invariant = _invariant(script, counted, known, certificate["invariant"])
            leaves = (self._separation(counted, one) for one in certificate["separations"])
            pieces = cases.written(certificate["pieces"], leaves.__next__)
            evidence = f"none_inside {known.same} {invariant} {pieces}"
        script.modules.add("AllInside" if inside else "NoneInside")
        proof = f"{self._define(counted)}.{evidence} {CHECK}"
        proof += f" {listed(variables(self.names))} rfl"
        proof += "" if self.is_conditional else " rfl"
        return f"fun {self._variables} => {proof}" if self.names else proof

    def _separation(self, counted: CountedPattern, separation: Any) -> str:
        exponents = [term(exponent, self.names).text for exponent in counted.exponents]
        splits = cases.with_natural_exponents(
            separation["cases"], self._where, exponents, self.names, self._script.meter
        )
        sums = listed(f"({list(w)}, {modulus:d})" for w, modulus in separation["conditions"])
        return f"({sums}, {cases.written(splits)})"

    def _define(self, counted: CountedPattern) -> str:
        script, numbers = self._script, iter(range(len(counted.exponents)))
        pattern = listed(
            f".power {script.letter(part[0])} {script.word(part[1:])} {next(numbers)}"
            if exponent
            else f".letter {script.letter(part[0])}"
            for word, exponent in self._pattern
            for part in ([word] if exponent else zip(word))
        )
        arcs: list[list[Any]] = [[] for _ in range(1 + sum(len(w) for w, _ in self._pattern))]
        for (state, letter), targets in counted.moves.items():
            for target, turn in targets.items():
                unit = list(turn[: turn.index(1) + 1]) if any(turn) else []
                arcs[state].append((script.letter(letter), unit, target))
        script.spend(20 * len(arcs) * sum(map(len, arcs)))
        rows = listed(listed(sorted(row, key=lambda arc: arc[2])) for row in arcs)
        exponents = listed(term(exponent, self.names).data for exponent in counted.exponents)
        value = f"⟨{pattern}, {exponents}, {len(self.names)}, {self._condition.data}, {rows}⟩"
        return script.define("F", "Family", value)


def _trees(script: Script, counted: CountedPattern, known: KnownGrammar, certificate: Any) -> str:
    rules, trees, bodies = known.rules.rules, certificate["trees"], bodies_of(known.rules)
    spans: list[tuple[int, int, int]] = []  # each tree's nonterminal, first and last state
    for rule, source, parts in trees:
        head, body = rules[rule]
        end = source if not body else spans[parts[-1]][2] if type(body[-1]) is int else parts[-1]
        spans.append((head, source, end))

    def written(tree: int, pumps: list[Any], holes: list[int]) -> str:
        """A function of the rest of the form. Each pump, and the hole, is used once."""
        script.spend(100 + 20 * len(counted.exponents))
        if tree in holes:
            holes.clear()
            return ".hole"
        for outer, inner in pumps:
            if spans[outer] == spans[tree]:
                pumps.remove([outer, inner])
                pump = written(outer, [], [inner])
                return f".pumped ({pump} .nil) ({written(tree, pumps, holes)} .nil)"
        rule, _, parts = trees[tree]
        head, body = rules[rule]
        children = [
            written(part, pumps, holes) if isinstance(symbol, int) else f".letter {part:d}"
            for symbol, part in zip(body, parts, strict=True)
        ]
        return f".rule {bodies[head].index(body)} ({' <| '.join([*children, '.nil'])})"

    wholes = (written(tree, list(map(list, pumps)), []) for tree, pumps in certificate["pumped"])
    return listed(f"{whole} .nil" for whole in wholes)


def _invariant(script: Script, counted: CountedPattern, known: KnownGrammar, invariant: Any) -> str:
    def ends(row: list[Any]) -> Iterator[str]:
        for end, *counts in row:
            linear = counts and f"some ⟨{list(counts[0])}, {list(map(list, counts[1]))}⟩"
            yield f"({end:d}, {linear or 'none'})"

    script.spend(_walks(counted, known, invariant) * (50 + 20 * len(counted.exponents)))
    return listed(f"(({head:d}, {state:d}), {listed(ends(row))})" for head, state, row in invariant)


def _walks(counted: CountedPattern, known: KnownGrammar, invariant: list[Any]) -> int:
    """Lean follows every way through each body, without merging those that meet."""
    ends = {(head, state): [end for end, *_ in row] for head, state, row in invariant}
    bodies, total = bodies_of(known.rules), 0
    for head, source in ends:
        for body in bodies[head]:
            ways = Counter([source])
            for s in body:
                earlier, ways = ways, Counter()
                for state, number in earlier.items():
                    for end in ends[s, state] if isinstance(s, int) else counted.moves[state, s]:
                        ways[end] += number
                total += 1 + ways.total()
    return total
