"""AT&T text: lines of `source target letter`, and lines that name an accepting state."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from relsub_verify.errors import InputError
from relsub_verify.formats.lines import content_lines
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.nfa import Nfa
from relsub_verify.languages.graph_search import reachable
from relsub_verify.languages.notation.assembly import NUMBER
from relsub_verify.languages.quoting import EMPTY_SIGNS
from relsub_verify.phrases import excerpt

_SPECIAL = {
    **dict.fromkeys(
        ["<eps>", "<epsilon>", "<EPS>", "<e>", "<E>", "eps", "epsilon", "@0@", *EMPTY_SIGNS], ""
    ),
    "@_EPSILON_SYMBOL_@": "",
    "@_SPACE_@": " ",
    "@_TAB_@": "\t",
}
# Between tabs, foma writes a space as it is.
_SPACE_LABEL = re.compile(r"(?m)^[0-9]+\t[0-9]+\t(?: \t[^\t\n]+|\S+\t (?=\t|$)|(\S+ [^\t\n]+)\t\1)")
# Two tabs in a row, with a weight after them, leave the label of an empty move blank.
_BLANK_LABEL = re.compile(rf"(?m)^([0-9]+\t[0-9]+)(\t\t?)(?=\t{NUMBER} *$)")
_WEIGHT = re.compile(rf"{NUMBER}|inf(?:inity)?", re.IGNORECASE)
_UNSUPPORTED = re.compile(r"@_(?:IDENTITY|UNKNOWN)_SYMBOL_@|@[PNRDCU]\..*@|<(?:sigma|rho|phi)>")


def read_numbered(text: str, start: str | None = None) -> Automaton:
    """As OpenFst writes it without a symbol table: the label 0 is the empty word."""
    return read_automaton(text, start, zero_is_empty=True)


def read_automaton(text: str, start: str | None = None, zero_is_empty: bool = False) -> Automaton:
    """The start is the first line's state. Weights only say whether a move or an end exists."""
    text = _BLANK_LABEL.sub(lambda move: move[1] + "\t<eps>" * len(move[2]), text)
    text = _SPACE_LABEL.sub(_named_spaces, text)
    if blank := re.search(r"(?m)^[0-9]+\t[0-9]+\t+$", text):
        problem = "This move has no label. Write <eps> for an empty move."
        raise InputError(problem, line=text.count("\n", 0, blank.start()) + 1)
    rows = [(number, _fields(line)) for number, line in content_lines(text)]
    if not rows:
        raise InputError("The file holds no move and no state.")
    weight_column = 3 if _fourth_is_weight([row for _, row in rows]) else 4
    labels = {row[2] for _, row in rows if len(row) > 2}
    _refuse_unclear_empty_sign(labels)
    nfa = Nfa()
    accepting = []
    weighted = False
    for number, row in rows:
        is_move = len(row) > 2
        weights = row[weight_column if is_move else 1 :]
        states = row[: 2 if is_move else 1]
        if (
            not all(map(str.isdecimal, states))
            or len(weights) > 1
            or not all(map(_WEIGHT.fullmatch, weights))
        ):
            raise InputError(
                f"{excerpt(' '.join(row))} is neither a move (source, target, letter) nor an "
                "accepting state. States are numbers, and a file holds one automaton.",
                line=number,
            )
        source, *targets = [nfa.named(state.lstrip("0")) for state in states]
        if weights and weights[0].lower().startswith("inf"):
            continue
        weighted = weighted or bool(weights and weights[0].strip("0."))
        if is_move:
            letter = _letter(row[2:weight_column], number)
            nfa.move(source, "" if zero_is_empty and letter == "0" else letter, targets[0])
        else:
            accepting.append(source)
    notes = ["The weights were ignored."] if weighted else []
    first = _start([row for _, row in rows], start)
    return nfa.as_read([nfa.named(first.lstrip("0"))], accepting, notes)


def refuse_numbered_labels(text: str) -> None:
    """For a file whose format was not named."""
    rows = (line.split() for _, line in content_lines(text))
    labels = {row[2] for row in rows if len(row) > 2}
    if "0" in labels and all(map(str.isdecimal, labels)):
        raise InputError(
            "The label 0 can be read in two ways. Name the format: in `att` it is a letter, and "
            "in `openfst` it is the empty word."
        )


def _refuse_unclear_empty_sign(labels: Collection[str]) -> None:
    is_greek = any("α" <= label <= "ω" and label not in EMPTY_SIGNS for label in labels)
    signs = [label for label in labels if label in EMPTY_SIGNS]
    if signs and (is_greek or sum(_SPECIAL.get(label) == "" for label in labels) > 1):
        raise InputError(
            f"The label {min(signs)} can be read in two ways. Write <eps> for an empty move. For "
            "the letter, use DOT, and put it in single quotes."
        )


def _start(rows: Sequence[Sequence[str]], given: str | None) -> str:
    """OpenFst starts in the first line's state, and foma and HFST start in 0."""
    targets: dict[str, list[str]] = {
        state: [] for row in rows for state in row[: 1 + (len(row) > 2)]
    }
    for row in rows:
        targets[row[0]] += row[1:2] if len(row) > 2 else []
    if given is not None and given not in targets:
        raise InputError(f"The file has no state {given}.")
    first, least = rows[0][0], min(targets, key=lambda state: (len(state), state))
    if given is None and least not in reachable([first], targets.__getitem__):
        raise InputError(
            f"The start is in doubt: the first line's state is {first}, which does not lead to "
            f'{least}. Give start="{least}" or start="{first}"; on the command line, '
            "--start-symbol."
        )
    return given or first


def _named_spaces(move: re.Match[str]) -> str:
    return move[0].replace(" ", "@_SPACE_@")


def _fields(line: str) -> list[str]:
    """A # after the letter starts a comment, unless it is that letter again."""
    fields = line.split()
    for place, field in enumerate(fields if "#" in line else ()):
        is_letter = (place == 2 and fields[1].isdecimal()) or (place == 3 and field == fields[2])
        if field[0] == "#" and not is_letter and (place != 3 or len(fields) > 4):
            return fields[:place]
    return fields


def _fourth_is_weight(rows: Sequence[Sequence[str]]) -> bool:
    """Four fields are an input and an output letter, or a letter and a weight."""
    fourths = [row for row in rows if len(row) == 4]
    if not all(_WEIGHT.fullmatch(row[3]) for row in fourths) or any(len(row) > 4 for row in rows):
        return False
    return any(len(row) == 3 for row in rows) or not all(
        row[3].isdecimal() for row in fourths if row[2] != row[3]
    )


def _letter(labels: Sequence[str], line: int) -> str:
    letter, output = _SPECIAL.get(labels[0], labels[0]), _SPECIAL.get(labels[-1], labels[-1])
    if letter != output:
        hint = f" If {output} is a weight, write {output}.0." if output.isdecimal() else ""
        raise InputError(
            f"This is a transducer: it reads {labels[0]} and writes {labels[-1]}. "
            f"Only acceptors can be read.{hint}",
            line=line,
        )
    if len(labels) == 1 and re.fullmatch(r"[^:]+:[^:]+", letter):
        raise InputError(
            f"This is a transducer: a move is labelled {letter}. Only acceptors can be read. "
            "If that is one letter, write it twice on the line.",
            line=line,
        )
    if letter[:1] in "@<" and _UNSUPPORTED.fullmatch(letter):
        raise InputError(
            f"{letter} is a wildcard or a flag, not a letter. List the letters.", line=line
        )
    return letter.replace("@_SPACE_@", " ")


def write_automaton(automaton: Automaton) -> str:
    names = {letter: name for name, letter in _SPECIAL.items()}
    labels = {
        letter: names.get(letter, letter.replace(" ", "@_SPACE_@")) for letter in automaton.alphabet
    }
    for letter, label in labels.items():
        is_special = letter in _SPECIAL or "@_" in letter or _UNSUPPORTED.fullmatch(letter)
        if is_special or label.split() != [label]:
            raise InputError(f"AT&T text has no way to write the letter {letter!r}. DOT has.")
    moves = automaton.shown_moves()
    lines = [f"{p}\t{q}\t{labels[letter]}\t{labels[letter]}" for p, letter, q in moves]
    lines += map(str, sorted(automaton.accepting))
    if "0" in labels and all(map(str.isdecimal, labels)):
        lines.append("0\t0\t<eps>\t<eps>")  # so that 0 is plainly a letter
    return "\n".join(lines or ["0\t0\t<eps>\t<eps>"]) + "\n"
