"""Which format a file is in, from its content where that is plain and else from its extension."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from relsub_verify.errors import InputError
from relsub_verify.formats.corpora import competitions
from relsub_verify.formats.corpora.sentences import WORDS_MARK
from relsub_verify.formats.lines import content_lines
from relsub_verify.languages.notation.assembly import ARROW, NUMBER

BY_EXTENSION = {
    ".att": "att",
    ".fst": "att",
    ".fsa": "att",
    ".dot": "dot",
    ".gv": "dot",
    ".jff": "jflap",
    ".cnf": "dimacs",
    ".dimacs": "dimacs",
    ".cfg": "cfg",
    ".pcfg": "cfg",
    ".grammar": "grammar",
    ".bnf": "bnf",
    ".ebnf": "ebnf",
    ".gram": "ebnf",
    **dict.fromkeys([".y", ".yy", ".ypp", ".yxx", ".yacc", ".bison"], "yacc"),
    ".g4": "antlr",
    ".lark": "lark",
    ".lt": "johnson",
    ".regex": "regex",
    ".conllu": "conllu",
    ".conll": "conllu",
    ".mrg": "treebank",
    ".ptb": "treebank",
    ".abbadingo": "abbadingo",
    ".pautomac": "pautomac",
}
_CORPUS_EXTENSIONS = ("", ".txt", ".text", ".corpus", ".tsv", ".csv", ".yld")
_UNREAD_EXTENSIONS = {
    ".fcfg": "a feature grammar",
    ".mly": "an OCaml parser",
    ".jj": "a JavaCC grammar",
    ".cup": "a CUP grammar",
    ".gr": "a grammar in columns",
    ".ne": "a nearley grammar",
    ".abnf": "an ABNF grammar",
    ".jsgf": "a JSGF grammar",
    **dict.fromkeys([".dfa", ".nfa", ".fa", ".timbuk"], "an automaton in a format of its own"),
    ".hoa": "an automaton on infinite words",
    **dict.fromkeys([".peg", ".pegjs", ".peggy", ".pest"], "a parsing expression grammar"),
    ".wcnf": "a weighted formula",
    ".qdimacs": "a quantified formula",
    ".toml": "a TOML file, such as a theory for `relsub check`",
    ".json": "a JSON file",
    ".jsonl": "a JSON file",
}
_UNREAD_STARTS = {
    r"I: \(state\)": "a PAutomaC model",
    "##foma-net": "foma's own format (save it with `write att`)",
    "#JSGF": "a JSGF grammar",
    "#ABNF": "an ABNF grammar",
    r"(?:;.*\s+)*+[\w-]+\s*=(?:[^'\"]|\"[^\"\n]*\")*?"
    r"(?:\s%[xd][0-9A-F]|\n[\w-]+ *=/)": "an ABNF grammar",
    r"(?:#.*\s+)*+\w+\s*(?:<-|←)\s": "a parsing expression grammar",
}
_COMMENTS = re.compile(r"\A(?:\s+|(?:#|//|;|%).*|/\*[\s\S]*?\*/|\(\*[\s\S]*?\*\))*+")
_RULE_NUMBER = r"(?:\[[0-9]+[a-z]?\]\s*)?"
_COLON_HEAD = r"[^][\s;:\"]++\s*(?:\[[^][]*\]\s*)?:(?!:?=)"
# How each format starts, after its comments. The first that fits is taken.
_STARTS = {
    "jflap": r"<\?xml|<!--|<!DOCTYPE|<structure",
    "dot": r"(?i)(?:strict\s+)?(?:digraph(?:\s+(?:\w+|\"[^\"]*\"))?\s*\{|graph(?:\s+\S+)?\s*\{)",
    "conllu": r"(?m)[0-9]+(?:-[0-9]+)?(?:\t[^\t\n]*){9}$",
    "treebank": r"(?:\(\s*)?\([A-Z][\w-]*\s+\([A-Z]",
    "dimacs": r"(?i)(?:\s+|c\b.*|c[^\s\w].*)*+p\s+w?cnf\s",
}
# What marks a parser generator's file, anywhere in it.
_MARKS = {
    "antlr": r"(?m)(?:^|\*/)[ \t]*+(?:parser\s+|lexer\s+)?grammar\s+\w+\s*;(?=[\s\S]*:)",
    "yacc": r"(?m)^[ \t]*%%(?>\s+|/\*[\s\S]*?\*/|//.*)*+[\w.]+\s*:|^%token\b",
    "lark": r"(?m)^%(?:import|ignore|declare) |^\?\w+ *:",
}
_GRAMMAR_STARTS = {
    "johnson": rf"(?:{NUMBER}(?<!\.)\s+){{1,3}}\S+?\s*-->",
    "cfganalyzer": rf"""{_COLON_HEAD}(?:\s|[\w<>$'-]++|"[^"]*")*+;""",
    "bnf": rf"{_RULE_NUMBER}[<⟨〈][^<>\n]*[>⟩〉]\s*:{{0,2}}=",
    "ebnf": rf"{_RULE_NUMBER}\w[\w \t-]*+\s*(?:::=.*\[\S+-\S+\]|:?=(?!>))|\[[0-9]+[a-z]?\].*::="
    r"|\w+\s*:(?![:=])",
}
# A line that is a rule in some notation: an arrow near its start, or `a = b | c` and `a = "b";`.
_LIKE_RULE = re.compile(
    r"(?m)^[ \t]*+(?!#)(?:"
    rf"(?:\S++[ \t]++){{0,4}}?\S{{0,80}}?(?:{ARROW}|=>|[⇒⟹↦]|\\(?:to|(?:long)?rightarrow)\b)"
    r"|[\w<][\w <>-]{0,80}+(?::?=|:)\s*+(?:.*[ \t]\|[ \t]|.*\n[ \t]*\|[ \t])"
    r"""|[\w<][\w <>-]{0,80}+:?=(?=.*["']).*[;.][ \t]*$"""
    r"|([A-Z])[ \t]*(?::?=|:|>)[ \t]*\w{0,9}(?:\||[ \t\w]{0,9}\1\b|[a-z01]?\1[a-z01]?(?:$| ?[+/]))"
    r"|Grammar with [0-9]+ prod)"
)
_OPENING = 200_000  # characters that are searched for rules
_ATT_LINE = re.compile(rf"[0-9]+(?:\s+[0-9]+(?:\s+\S+){{1,3}}|\s+(?:{NUMBER}|Infinity))?")


def detect(extension: str, text: str) -> str:
    """The name of the format. Text that fits no other one, and holds no rule, is a corpus."""
    signed = (kind for start, kind in _UNREAD_STARTS.items() if re.match(rf"\s*{start}", text))
    if unread := _UNREAD_EXTENSIONS.get(extension) or next(signed, None):
        raise InputError(
            f"This is {unread}, which cannot be read as a language or a formula. If it is "
            "something else, name its format."
        )
    if text.startswith(WORDS_MARK):
        return "corpus"
    content = _COMMENTS.sub("", text.replace("\u00a0", " "))
    named = _fitting(_STARTS, content) or BY_EXTENSION.get(extension)
    if named in (None, "grammar", "bnf", "ebnf"):
        named = next(
            (name for name, mark in _MARKS.items() if re.search(mark, text[:_OPENING])), named
        )
    if named == "bnf" and re.match(r"\w[\w-]*\s*::=", content) and re.search("['\"]", content):
        return "ebnf"
    if named in ("cfg", "bnf", "grammar") or (named is None and _has_rules(content)):
        return _fitting(_GRAMMAR_STARTS, content) or _plain_rules(named, content)
    return named or _table_format(extension, text)


def _fitting(starts: dict[str, str], content: str) -> str | None:
    return next((name for name, start in starts.items() if re.match(start, content)), None)


def _has_rules(content: str) -> bool:
    return bool(
        _LIKE_RULE.search(content[:_OPENING]) or re.match(_GRAMMAR_STARTS["cfganalyzer"], content)
    )


def _plain_rules(named: str | None, content: str) -> str:
    if named == "bnf" and content.startswith("<"):
        return "bnf"
    return "grammar" if named == "grammar" else "cfg"


def _table_format(extension: str, text: str) -> str:
    lines = [line for _, line in content_lines(text)]
    if lines and competitions.is_header(header := lines[0].split()):
        rows = [line.split() for line in islice(lines, 1, 1000)]
        is_likely = int(header[0]) == len(lines) - 1 or len(rows) > 4 or extension == ".dat"
        if rows and is_likely and (name := _competition(rows)):
            if len(rows) == 1:
                raise InputError(f"This fits both `{name}` and `corpus`. Name its format.")
            return name
    if all(map(_ATT_LINE.fullmatch, lines)):
        rows = [line.split() for line in lines]
        sizes = {len(row) for row in rows}
        has_letters = any(len(row) > 2 and not row[2].isdecimal() for row in rows)
        is_tabbed = "\t" in "".join(lines) and sizes in ({1, 3}, {1, 4})
        if is_tabbed or (has_letters and min(sizes) <= 2):
            return "att"
    separator = {".csv": ",", ".tsv": "\t"}.get(extension)
    unlabelled = (
        line for line in lines if not re.search(r'(?i)(?:(?:true|false)"?|\t[01])$', line)
    )
    if separator and any(separator in line for line in unlabelled):
        raise InputError(
            "This is a table with several columns. A corpus has one sentence a line, which "
            "may end in a column of TRUE or FALSE."
        )
    signs = "[|*]" if extension in _CORPUS_EXTENSIONS else "[|*:={<]"
    if (
        lines
        and re.search(signs, lines[0])
        and (not lines[1:] or extension not in _CORPUS_EXTENSIONS)
    ):
        raise InputError("This may be no corpus. Name its format, such as `corpus` or `regex`.")
    return "corpus"


def _competition(rows: Sequence[Sequence[str]]) -> str | None:
    """Most rows decide, so that a damaged one is reported by the reader."""
    labelled = sum(map(competitions.is_abbadingo_row, rows))
    plain = sum(map(competitions.is_pautomac_row, rows))
    if max(labelled, plain) < 0.66 * len(rows):
        return None
    if labelled == plain:
        raise InputError("This fits both `abbadingo` and `pautomac`. Name its format.")
    return "abbadingo" if labelled > plain else "pautomac"
