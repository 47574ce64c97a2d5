"""Arithmetic and word patterns, read from a claim's text and evaluated by their definitions."""

import ast
import operator
import re
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any
from unicodedata import normalize

from relsub_verify.replay.kernel.outcome import Meter, Rejected, require
from relsub_verify.replay.kernel.parser import Word

Pattern = list[tuple[Word, ast.expr | None]]  # words, each with its exponent if it has one

OPERATIONS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: pow,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_SPELLINGS = str.maketrans({"^": "**", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "·": "*"})
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)+'|"(?:[^"\\]|\\.)+"|[^\s()^'"]+|\S|\s+""")


def read(text: str) -> ast.expr:
    """The syntax tree, with numbers as exact fractions. No text is the condition 0 == 0."""
    source = " ".join(text.translate(_SPELLINGS).split()) or "0 == 0"
    source = re.sub(r"(?<![<>=!])=(?!=)", "==", source)
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise Rejected("the arithmetic cannot be read") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            digits = source.encode()[node.col_offset : node.end_col_offset].decode()
            require(re.fullmatch(r"[\d_.]+([eE][-+]?\d{1,3})?", digits), "not a number")
            node.value = Fraction(digits)  # type: ignore[assignment]
    return tree


def names_in(*trees: ast.expr | None) -> list[str]:
    nodes = (node for tree in trees if tree for node in ast.walk(tree))
    return sorted({node.id for node in nodes if isinstance(node, ast.Name)})


def evaluate(node: ast.expr, values: Mapping[str, int], meter: Meter) -> Any:
    """A fraction or a truth value."""

    def of(part: ast.expr) -> Any:
        return evaluate(part, values, meter)

    match node:
        case ast.Constant(number):
            return number
        case ast.Name(name):
            return Fraction(values[name])
        case ast.UnaryOp(ast.Not(), part):
            return not of(part)
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, part):
            return -of(part) if isinstance(sign, ast.USub) else of(part)
        case ast.BoolOp(sign, parts):
            return (all if isinstance(sign, ast.And) else any)(map(of, parts))
        case ast.Compare(first, signs, rest):
            links = zip(signs, [first, *rest], rest, strict=False)
            return all(OPERATIONS[type(sign)](of(a), of(b)) for sign, a, b in links)
        case ast.BinOp(first, sign, second):
            left, right = of(first), of(second)
            size = _bits(left) + _bits(right)
            if isinstance(sign, ast.Pow):
                require(right.denominator == 1, "an exponent is not a whole number")
                size = 0 if left in (-1, 0, 1) else _bits(left) * abs(int(right))
            meter.spend(1 + (size // 1000) ** 2)
            try:
                return Fraction(OPERATIONS[type(sign)](left, right))
            except ZeroDivisionError:
                raise Rejected("the arithmetic divides by zero") from None
    raise Rejected("the text is not arithmetic")


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def read_pattern(text: str, alphabet: Collection[str]) -> Pattern:
    text = normalize("NFC", text)
    blocks: Pattern = []
    opened: list[int] = []
    place = 0
    while token := _TOKEN.match(text, place):
        run, place = token[0], token.end()
        if run == "(":
            opened.append(len(blocks))
        elif run == ")":
            group = blocks[opened[-1] :]
            require(group and not any(e for _, e in group), "a group is empty or has a power")
            blocks[opened.pop() :] = [(tuple(x for word, _ in group for x in word), None)]
        elif run == "^":
            require(blocks[-1][1] is None, "a power of a power")
            exponent = _exponent(text[place:], alphabet)
            blocks[-1] = (blocks[-1][0], read(exponent.replace("{", "(").replace("}", ")")))
            place += len(exponent)
        elif run[0] in "'\"":
            require(len(run) > 2, "a quote is not closed")
            blocks.append(((re.sub(r"\\(.)", r"\1", run[1:-1]),), None))
        elif not run.isspace() and (run in alphabet or run not in ("λ", "ε")):
            has_words = any(len(symbol) > 1 for symbol in alphabet)
            is_one = run in alphabet or (has_words and not set(run) <= set(alphabet))
            blocks += [((symbol,), None) for symbol in ([run] if is_one else run)]
    require(not opened, "a bracket is not closed")
    return blocks


def _exponent(text: str, alphabet: Collection[str]) -> str:
    """The exponent that the text begins with. In a^nb^n the first one is n."""
    if bare := re.match(r"[0-9]+|[^\W\d](\w*)", text):
        return text[0] if bare[1] and set(bare[1]) <= set(alphabet) else bare[0]
    depth = 0
    for end, sign in enumerate(text, 1):
        depth += (sign in "({") - (sign in ")}")
        if depth <= 0:
            return text[:end]
    raise Rejected("an exponent is not closed")
