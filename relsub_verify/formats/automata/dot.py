"""Automata drawn in DOT: an arrow from nowhere marks the start, and a double ring accepts."""

from __future__ import annotations

import re

from relsub_verify.errors import InputError
from relsub_verify.formats.automata.dot_syntax import Attributes, Digraph, read_digraph
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.nfa import Nfa
from relsub_verify.languages.notation.assembly import NUMBER
from relsub_verify.languages.quoting import EMPTY_SIGNS, QUOTED, quote, unquote
from relsub_verify.phrases import excerpt

# pyformlang writes the phonetic letter ɛ.
_EMPTY = re.compile(rf"[{''.join(EMPTY_SIGNS)}ɛΛ]|(?i:[<\\]?(?:eps|(?:var)?epsilon|lambda)>?)")
_NO_PLAIN_LETTER = re.compile(r"Σ|.*(?:[\s|*+;\[Σ]|\.\.).*|\w-\w|[!¬~^({].*[^)]|[^(]+[)}]")
_LABEL_PART = re.compile(rf"\s*(?:({QUOTED})|([^,\n]*[^,\s]))[^\S\n]*(?:[,\n]|$)")
_NOT_A_LETTER = {
    r",.*(?:->|→|[;/])\s*\S": "a pushdown automaton or a Turing machine",
    r"(?:->|→|/)\s*(?:push|pop)\b": "a pushdown automaton",
    r"\S\s*(?:[/:→]|->)\s*\S": "a transducer",
}


def read_automaton(text: str) -> Automaton:
    graph = read_digraph(text)
    markers = _start_markers(graph)
    nfa = Nfa()
    starts = [target for source, target, _, _ in graph.edges if source in markers]
    bold = [name for name, node in graph.nodes.items() if node.get("style") == "bold"]
    labels = [attributes.get("label", "").strip() for _, _, attributes, _ in graph.edges]
    if bold and not starts:
        labels = _as_openfst_draws(labels)
    for (source, target, attributes, line), label in zip(graph.edges, labels, strict=True):
        if source not in markers and "invis" not in attributes.get("style", ""):
            for letter in _letters(label, line):
                for tail, tip in _drawn(source, target, attributes):
                    nfa.move(nfa.named(tail), letter, nfa.named(tip))
    accepting = [nfa.named(name) for name, node in graph.nodes.items() if _accepts(node)]
    for node in graph.nodes.values():
        has_fields = "record" in node.get("shape", "") and "|" in node.get("label", "")
        if has_fields or (not accepting and re.search(r"\S\s*[|/]\s*\S", node.get("label", ""))):
            raise InputError("This is a transducer (a Moore machine): its states have outputs.")
    if not starts and len(bold) != 1:  # OpenFst draws the start in bold
        raise InputError(
            "No state is marked as the start. Add an arrow from an invisible node: "
            '__start0 [shape=none, label=""]; __start0 -> q0;'
        )
    long = sorted(letter for letter in nfa.letters if len(letter) > 1)
    single = {letter for letter in nfa.letters if len(letter) == 1}
    for letter in long:
        if starts and single.issuperset(letter) and not letter.isdecimal() and letter in labels:
            raise InputError(
                f"The label {letter} can be read in two ways. Draw one edge for each of its "
                "letters, or put it in single quotes if it is one letter."
            )
    notes = []
    if not starts:
        notes.append(f"The bold state, {bold[0]}, was read as the start.")
    if any("α" <= letter <= "ω" for letter in single) and {*labels} & {*EMPTY_SIGNS}:
        raise InputError(
            "Beside other Greek letters, λ and ε can be read in two ways. Write <eps> for an "
            "empty move, or 'λ' for the letter."
        )
    return nfa.as_read([*map(nfa.named, starts or bold)], accepting, notes)


def _as_openfst_draws(labels: list[str]) -> list[str]:
    """Without the weight after a /. With no symbol table, OpenFst draws an empty move as 0."""
    labels = [re.sub(r"^(.+):\1$", r"\1", re.sub(rf"(?<=.)/{NUMBER}$", "", x)) for x in labels]
    if "0" in labels and all(map(str.isdecimal, labels)):
        raise InputError(
            "The label 0 can be read in two ways. Write <eps> for an empty move, or '0' for the "
            "letter."
        )
    return labels


def _drawn(source: str, target: str, attributes: Attributes) -> list[tuple[str, str]]:
    """An edge's ends, in each direction in which it has an arrowhead."""
    forth, back = (source, target), (target, source)
    return {"back": [back], "both": [forth, back]}.get(attributes.get("dir", ""), [forth])


def _accepts(node: Attributes) -> bool:
    return node.get("shape", "").lower().startswith("double") or node.get("peripheries") == "2"


def _start_markers(graph: Digraph) -> set[str]:
    """Nodes that are not drawn as states, that no edge enters, and whose edges read nothing."""
    markers = {
        name
        for name, node in graph.nodes.items()
        if name.startswith("__start")
        or (name.lower() in ("start", "init", "initial") and not _accepts(node))
        or not name
        or node.get("shape", "").lower() in ("none", "point", "plaintext", "plain")
        or "invis" in node.get("style", "")
        or not node.get("label", name).strip()
    }
    for source, target, attributes, _ in graph.edges:
        markers.discard(target)
        if attributes.get("label", "").strip().lower() not in ("", "start"):
            markers.discard(source)
    return markers


def _letters(label: str, line: int) -> list[str]:
    if not label:
        raise InputError("This edge has no label. Give it a letter, or λ for none.", line=line)
    if len(label) == 1 and label != "Σ":
        return ["" if _EMPTY.fullmatch(label) else label]
    label = re.sub(r"^(\w+|<eps>):\1$", r"\1", label)  # an acceptor drawn as a transducer
    unquoted = re.sub(QUOTED, "x", label)
    unquoted = re.sub(r"(?:^|(?<=,))\s*[;/:→]\s*(?=,|$)", "x", unquoted[:200])
    for pattern, machine in _NOT_A_LETTER.items():
        if re.search(pattern, unquoted):
            raise InputError(
                f"This is {machine}: an edge is labelled {excerpt(label)}. Only finite acceptors "
                "can be read. If the label is one letter, put it in single quotes.",
                line=line,
            )
    letters, place = [], 0
    while place < len(label):
        part = _LABEL_PART.match(label, place)
        bare = (part and part[2]) or ""
        if part is None or ((bare[1:] or bare == "Σ") and _NO_PLAIN_LETTER.fullmatch(bare)):
            raise InputError(
                f"The label {excerpt(label)} is not a list of letters. Separate letters with "
                "commas, and put a letter with spaces or signs in single quotes.",
                line=line,
            )
        letters.append("" if _EMPTY.fullmatch(bare) else bare or unquote(part[1], line))
        place = part.end()
    return letters


def write_automaton(automaton: Automaton) -> str:
    labels: dict[tuple[int, int], list[str]] = {}
    for source, letter, target in automaton.shown_moves():
        plain = letter.isalnum() and not _EMPTY.fullmatch(letter) and "Σ" not in letter
        labels.setdefault((source, target), []).append(letter if plain else quote(letter))
    lines = ["rankdir=LR", "node [shape=circle]", '__start0 [shape=none, label=""]']
    lines += [f"q{state} [shape=doublecircle]" for state in sorted(automaton.accepting)]
    lines.append("__start0 -> q0")
    for (source, target), letters in labels.items():
        label = ", ".join(letters).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        lines.append(f'q{source} -> q{target} [label="{label}"]')
    return "digraph {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"
