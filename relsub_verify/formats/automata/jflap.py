"""JFLAP's XML files: finite automata, context-free grammars and regular expressions."""

from __future__ import annotations

import re
from unicodedata import normalize
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.nfa import Nfa
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language
from relsub_verify.languages.notation.assembly import Terminal, WrittenRule, assemble
from relsub_verify.languages.notation.regex import add_regex
from relsub_verify.languages.quoting import EMPTY_SIGNS, quote
from relsub_verify.phrases import excerpt, listed

_OTHER_MACHINES = {
    "pda": "a pushdown automaton",
    "turing": "a Turing machine",
    "turingbb": "a Turing machine",
    "mealy": "a transducer (a Mealy machine)",
    "moore": "a transducer (a Moore machine)",
    "lsystem": "an L-system",
}
_OPERATORS = {"+": "|", "*": "*", "(": "(", ")": ")", "∅": "∅", "ø": "∅", "Ø": "∅"}
_OPERATORS |= dict.fromkeys(["!", *EMPTY_SIGNS], "λ")


def read_structure(text: str, start: str | None = None) -> Language:
    try:
        root = ElementTree.fromstring(text.strip())
    except DefusedXmlException:
        raise InputError("The file declares XML entities, which are never expanded.") from None
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"This is not well-formed XML: {error}.") from None
    kind = _text(root, "type")
    if start is not None and kind != "grammar":
        raise InputError("This JFLAP file holds no grammar, so it takes no start symbol.")
    if kind == "fa":
        return _automaton(root)
    if kind == "grammar":
        return _grammar(root, start)
    if kind == "re":
        nfa = Nfa()
        add_regex(nfa, nfa.named(0), _translated(_text(root, "expression")), nfa.named(1))
        return nfa.as_read([nfa.named(0)], [nfa.named(1)])
    found = _OTHER_MACHINES.get(kind, "not a JFLAP file of a known type")
    raise InputError(
        f"This is {found}. Only finite automata, context-free grammars and regular expressions "
        "can be read."
    )


def _text(parent: Element, tag: str) -> str:
    return normalize("NFC", parent.findtext(tag, "")).strip()


def _translated(expression: str) -> str:
    """JFLAP's regex in our notation. Its + is union and its ! is the empty word."""
    if "|" in expression:
        raise InputError(f"JFLAP writes union as +, so the | in {excerpt(expression)} is unclear.")
    return " ".join(_OPERATORS.get(sign) or quote(sign) for sign in "".join(expression.split()))


def _automaton(root: Element) -> Automaton:
    nfa = Nfa()
    states = {state.get("id", "").strip(): state for state in root.iter("state")}
    if len(states) < len(list(root.iter("state"))):
        raise InputError("Two states have the same id.")
    readings: dict[str, dict[str, None]] = {}
    for transition in root.iter("transition"):
        ends = [_text(transition, "from"), _text(transition, "to")]
        if unknown := [end for end in ends if end not in states]:
            raise InputError(f"A transition names the state {unknown[0]!r}, which does not exist.")
        source, target = map(nfa.named, ends)
        label = _text(transition, "read") or ("" if transition.findtext("read") != " " else " ")
        if len(label) <= 1:
            nfa.move(source, "" if label in EMPTY_SIGNS else label, target)
        else:
            reading, expression = _long_label(label)
            readings.setdefault(reading, {})[excerpt(label)] = None
            add_regex(nfa, source, expression, target)
    starts, accepting = (
        [nfa.named(name) for name, state in states.items() if state.find(mark) is not None]
        for mark in ("initial", "final")
    )
    if not starts:
        raise InputError("No state is marked as initial.")
    notes = [f"Labels read as {how}: {listed(labels)}." for how, labels in readings.items()]
    return nfa.as_read(starts, accepting, notes)


def _long_label(label: str) -> tuple[str, str]:
    """How a label of several characters is read, and the regex for it."""
    parts = [part.strip() for part in label.split(",")]
    if len(parts) > 1 and all(len(part) == 1 for part in parts):
        return "a choice of letters", "|".join(p if p in EMPTY_SIGNS else quote(p) for p in parts)
    if re.fullmatch(r"\[\w-\w\]", label):
        return "a range of letters", label
    if len(parts) > 1 or "[" in label:
        raise InputError(f"The label {excerpt(label)} is unclear. Use one transition a letter.")
    if _OPERATORS.keys().isdisjoint(label):
        return "letters in a row", _translated(label)
    return "regexes, with + for union", _translated(label)


def _grammar(root: Element, start: str | None) -> Grammar:
    """Capital letters are nonterminals, and the first rule gives the start."""
    rules = []
    for production in root.iter("production"):
        left, right = _text(production, "left"), _text(production, "right")
        if len(left) != 1 or not left.isupper():
            raise InputError(
                f"This grammar is not context-free: the left side {excerpt(left)} is not one "
                "capital letter."
            )
        if "|" in right:
            raise InputError(
                f"The | in {excerpt(right)} is a terminal to JFLAP. Give each alternative a "
                "production of its own, or use the format `grammar` and write '|'."
            )
        signs = [sign for sign in right if not sign.isspace() and sign not in EMPTY_SIGNS]
        rules.append(WrittenRule(left, [s if s.isupper() else Terminal(s) for s in signs]))
    return assemble(rules, start)
