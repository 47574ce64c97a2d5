"""A file that holds one regex, over any number of lines."""

from relsub_verify.errors import InputError
from relsub_verify.formats.lines import content_lines
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.notation.regex import regex


def read_regex(text: str) -> Automaton:
    lines = [line for _, line in content_lines(text, comments=("# ",))]
    if not lines:
        raise InputError("The file holds no regex. Write λ for the empty word.")
    return regex(" ".join(lines))
