"""Automata as Lean has them, and the evidence that compares them with grammars and each other."""

from relsub_verify.lean.charts import Chart
from relsub_verify.lean.grammars import KnownGrammar
from relsub_verify.lean.script import CHECK, NotExported, Script, Word, mask, packed, store
from relsub_verify.replay.kernel.values import Automaton
from relsub_verify.replay.recompute.automata import minimal, reachable


class Dfa:
    """State 0 is dead and state 1 is the start. Letters have the numbers that the script gives."""

    def __init__(self, script: Script, automaton: Automaton) -> None:
        self.automaton = automaton = minimal(automaton, script.meter)
        live = [
            state
            for state, row in enumerate(automaton.moves)
            if state == 0 or state in automaton.accepting or set(row) - {state}
        ]
        numbers: dict[int | None, int] = {state: number for number, state in enumerate(live, 1)}
        count = max((script.letter(a) + 1 for a in automaton.alphabet), default=0)
        self.letters = list(script.letters)[:count]
        self.states = range(len(live) + 1)
        self.final = {numbers[state] for state in automaton.accepting}
        self._moves = [
            {a: numbers.get(automaton.step(state, a), 0) for a in self.letters}
            for state in (None, *live)
        ]
        moves = packed([list(row.values()) for row in self._moves])
        value = f"⟨{len(self.states)}, {count}, {moves}, {mask(self.final):#x}, by decide⟩"
        script.modules.add("Automata")
        self.name = script.define("D", "Dfa", value)

    def step(self, state: int, letter: str) -> int:
        return self._moves[state].get(letter, 0)

    def run(self, state: int, word: Word) -> int:
        for letter in word:
            state = self.step(state, letter)
        return state


def above(script: Script, dfa: Dfa, known: KnownGrammar) -> str:
    """That the automaton accepts every word of the grammar."""
    chart = Chart(script, known.rules, 1, dfa.step)
    if not chart.ends(1) <= dfa.final:
        raise NotExported("the automaton rejects a word of the grammar")
    proof = f"{dfa.name}.above {chart.text(len(dfa.states))} {CHECK}"
    return script.lemma(f"subset (grammar {known.name}) {dfa.name}.language", proof)


def combined(script: Script, rule: str, *automata: Dfa) -> str:
    """That the third automaton's answer is always what a Lean function gives for the others'."""
    letters = max((dfa.letters for dfa in automata), key=len)

    def after(states: tuple[int, ...]) -> list[tuple[int, ...]]:
        script.spend(len(letters) * (30 + len(letters)))
        return [tuple(map(Dfa.step, automata, states, [a] * 3)) for a in letters]

    start: tuple[int, ...] = (1, 1, 1)
    numbers = {states: n for n, states in enumerate(reachable([start], after, script.meter))}
    rows = [str((*states, [numbers[later] for later in after(states)])) for states in numbers]
    left, right, result = (dfa.name for dfa in automata)
    return f"({left}.combined ({rule}) {right} {result} {store(rows)} {len(letters)} {CHECK})"
