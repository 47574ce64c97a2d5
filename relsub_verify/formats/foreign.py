"""Objects of NLTK, pyformlang and automata-lib, read by their attributes with no import."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any
from unicodedata import normalize

from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.nfa import Nfa
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language
from relsub_verify.languages.notation.assembly import Terminal, WrittenRule, assemble, read_weight
from relsub_verify.languages.notation.printing import distinct_names
from relsub_verify.training.treebanks.treebank import ROOT, Treebank, View
from relsub_verify.training.treebanks.trees import Node, Tree

_REFUSED = {
    "nltk.FeatureGrammar": "a feature grammar",
    "pyformlang.FCFG": "a feature grammar",
    "pyformlang.IndexedGrammar": "an indexed grammar",
    "pyformlang.FST": "a transducer",
    "pyformlang.PDA": "a pushdown automaton",
    "automata.PDA": "a pushdown automaton",
    "automata.TM": "a Turing machine",
    "automata.GNFA": "an automaton with regexes as labels",
}


def from_foreign(value: object) -> Language | None:
    """The language of another library's grammar, automaton or regex; None for anything else."""
    for name in _class_names(value):
        if name in _REFUSED:
            raise InputError(
                f"This is {_REFUSED[name]}. Only context-free grammars, finite automata and "
                "regexes can be read."
            )
        if name in _READERS:
            return _READERS[name](value)
    return None


def as_corpus(value: Any) -> Treebank | Sequence[object] | None:
    """NLTK's trees as a treebank; the entries of any other ordered collection; or None."""
    if _is_tree(value):
        value = [value]
    elif isinstance(value, Iterator) or "nltk.AbstractLazySequence" in _class_names(value):
        value = list(value)
    if not isinstance(value, list | tuple):
        return None
    if not any(map(_is_tree, value)):
        return value
    if not all(map(_is_tree, value)):
        raise InputError("Some entries of this corpus are NLTK's trees, and some are not.")
    return Treebank((), written=tuple((0, _nltk_tree(tree)) for tree in value)).viewed(View())


def _class_names(value: object) -> list[str]:
    return [f"{c.__module__.partition('.')[0]}.{c.__name__}" for c in type(value).__mro__]


def _is_tree(value: object) -> bool:
    return hasattr(value, "leaves") and "nltk.Tree" in _class_names(value)


def _nltk_tree(tree: Any) -> Tree:
    backwards: list[str | Node] = []
    pending = [tree]
    while pending:
        if isinstance(item := pending.pop(), str):
            backwards.append(normalize("NFC", item))
        elif isinstance(item, list) and hasattr(item, "label"):
            backwards.append((normalize("NFC", str(item.label())) or ROOT, len(item)))
            pending.extend(item)
        else:
            raise InputError(f"A tree's leaves must be strings, and {item!r} is not one.")
    return tuple(reversed(backwards))


class _Letters:
    """Other libraries allow any value as a letter. Ours are strings, and must stay distinct."""

    def __init__(self) -> None:
        self._sources: dict[str, object] = {}

    def __call__(self, value: object) -> str:
        letter = normalize("NFC", str(value))
        if (earlier := self._sources.setdefault(letter, value)) != value:
            raise InputError(f"The letters {earlier!r} and {value!r} are spelled alike.")
        return letter


def _grammar(
    start: Hashable, rules: list[tuple[Hashable, list[Hashable], Fraction | None]]
) -> Grammar:
    symbols = [start, *(s for head, body, _ in rules for s in (head, *body))]
    variables = list(dict.fromkeys(s for s in symbols if not isinstance(s, Terminal)))
    names = dict(zip(variables, distinct_names([*map(str, variables)], str), strict=True))
    written = [
        WrittenRule(names[head], [s if isinstance(s, Terminal) else names[s] for s in body], weight)
        for head, body, weight in rules
    ]
    return assemble(written, declared=[names[start]])


def _nltk_grammar(grammar: Any) -> Grammar:
    letter, nonterminal = _Letters(), type(grammar.start())
    rules: list[tuple[Hashable, list[Hashable], Fraction | None]] = [
        (
            rule.lhs(),
            [s if isinstance(s, nonterminal) else Terminal(letter(s)) for s in rule.rhs()],
            read_weight(str(float(rule.prob()))) if hasattr(rule, "prob") else None,
        )
        for rule in grammar.productions()
    ]
    return _grammar(grammar.start(), rules)


def _pyformlang_grammar(grammar: Any) -> Grammar:
    letter = _Letters()

    def symbol(part: Any) -> Hashable:
        kinds = {ancestor.__name__ for ancestor in type(part).__mro__}
        if "Terminal" not in kinds:
            return part.value  # type: ignore[no-any-return]
        return Terminal("" if "Epsilon" in kinds else letter(part.value))

    rules: list[tuple[Hashable, list[Hashable], Fraction | None]] = [
        (rule.head.value, [*map(symbol, rule.body)], None) for rule in grammar.productions
    ]
    start = "S" if grammar.start_symbol is None else grammar.start_symbol.value
    # The rules are a set there, so they are sorted to come out the same on every run.
    return _grammar(start, sorted(rules, key=repr) if grammar.start_symbol is not None else [])


def _automaton(
    alphabet: Iterable[object],
    moves: Iterable[tuple[Hashable, object, Hashable]],
    starts: Iterable[Hashable],
    accepting: Iterable[Hashable],
) -> Automaton:
    nfa, letter = Nfa(), _Letters()
    nfa.letters.update(filter(None, map(letter, alphabet)))
    for source, label, target in moves:
        nfa.move(nfa.named(source), letter(label), nfa.named(target))
    return nfa.as_read([*map(nfa.named, starts)], [*map(nfa.named, accepting)])


def _pyformlang_automaton(automaton: Any) -> Automaton:
    def label(symbol: Any) -> object:
        return "" if type(symbol).__name__ == "Epsilon" else symbol.value

    moves = [(source, label(symbol), target) for source, symbol, target in automaton]
    alphabet = map(label, automaton.symbols)
    return _automaton(alphabet, moves, automaton.start_states, automaton.final_states)


def _automata_lib(automaton: Any, targets: Callable[[Any], Iterable[Hashable]]) -> Automaton:
    moves = [
        (source, label, target)
        for source, row in automaton.transitions.items()
        for label, entry in row.items()
        for target in targets(entry)
    ]
    return _automaton(
        automaton.input_symbols, moves, [automaton.initial_state], automaton.final_states
    )


_READERS: dict[str, Callable[[Any], Language]] = {
    "nltk.CFG": _nltk_grammar,
    "pyformlang.CFG": _pyformlang_grammar,
    "pyformlang.FiniteAutomaton": _pyformlang_automaton,
    "pyformlang.Regex": lambda regex: _pyformlang_automaton(regex.to_epsilon_nfa()),
    "automata.DFA": lambda automaton: _automata_lib(automaton, lambda target: [target]),
    "automata.NFA": lambda automaton: _automata_lib(automaton, iter),
}
