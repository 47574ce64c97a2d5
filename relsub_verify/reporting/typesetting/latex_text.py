"""Any Unicode text as ASCII that pdflatex sets with the LaTeX kernel's own fonts."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

from relsub_verify.phrases import clipped
from relsub_verify.reporting.terminal import one_line, printable

# TeX reads a line into a buffer of 200,000 bytes, and one character may take forty.
_LONGEST_TEXT = 3000


def _pairs(table: str) -> dict[str, str]:
    return {entry[0]: entry[1:] for entry in table.split()}


_MATHS = _pairs(r"""
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa
    λ\lambda μ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi
    ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega
    ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX
    →\to ←\gets ↔\leftrightarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ↦\mapsto
    ⟹\Rightarrow ⟺\Leftrightarrow ↑\uparrow ↓\downarrow ≤\le ≥\ge ⩽\le ⩾\ge ≠\ne ≡\equiv ≈\approx
    ∼\sim ≃\simeq ≅\cong ≺\prec ≼\preceq ≪\ll ≫\gg ∈\in ∉\notin ∋\ni ⊂\subset ⊆\subseteq ⊃\supset
    ⊇\supseteq ⊊\subset_{\ne} ∪\cup ∩\cap ⋃\bigcup ⋂\bigcap ∖\setminus ∅\emptyset ∀\forall ∃\exists
    ¬\neg ∧\wedge ∨\vee ⊢\vdash ⊨\models ⊤\top ⊥\bot ∞\infty ∑\sum ∏\prod √\surd ×\times ÷\div
    ±\pm −- ·\cdot ⋅\cdot ⋯\cdots ∘\circ •\bullet ∗\ast ⋆\star ⊕\oplus ⊗\otimes ′{}^\prime
    ″{}^{\prime\prime} °{}^\circ ⟨\langle ⟩\rangle ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ∣\mid ‖\| ⁄/
    ℓ\ell ℵ\aleph §\mathsection ¶\mathparagraph †\dagger ‡\ddagger ✓\surd ✗\times ♯\sharp
""")
_TEXT = _pairs(r"""
    \\textbackslash{} {\textbraceleft{} }\textbraceright{} #\# %\% &\& _\_ <\textless{}
    >\textgreater{} |\textbar{} ~\ensuremath{\sim} ^\^{} ${\upshape\char36} "\texttt{\char34}
    `\`{} [{[} ]{]} –\textendash{} —\textemdash{} ‑- ‐- …\dots{} ‘`{} ’'{} “``{}
    ”\textquotedblright{} ß\ss{} æ\ae{} Æ\AE{} œ\oe{} Œ\OE{} ø\o{} Ø\O{} ł\l{} Ł\L{} ı\i{}
""")
_ACCENTS = {
    "\u0300": "`",
    "\u0301": "'",
    "\u0302": "^",
    "\u0303": "~",
    "\u0304": "=",
    "\u0306": "u",
    "\u0307": ".",
    "\u0308": '"',
    "\u030a": "r",
    "\u030b": "H",
    "\u030c": "v",
    "\u0323": "d",
    "\u0327": "c",
}
_SCRIPTS = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}
# The typewriter font has these at their ASCII places in every common encoding.
_TYPEWRITER = {c: rf"\char{ord(c)}{{}}" for c in '\\{}#%&_<>|~^$"'} | {" ": "\\ "}
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_LONG_WORD = re.compile(r"[^ ]{26}(?=[^ ]{10})")


def prose(text: str) -> str:
    """Running text. Lines may break inside a long word."""
    return _breakable(clipped(one_line(text), _LONGEST_TEXT), typewriter=False)


def code(text: str) -> str:
    """One line in the typewriter font, with its spaces kept."""
    line = clipped(printable(text).expandtabs(4), _LONGEST_TEXT).replace("\n", " ")
    return rf"\texttt{{{_breakable(line, typewriter=True)}}}"


def _breakable(text: str, typewriter: bool) -> str:
    pieces = _LONG_WORD.sub("\\g<0>\n", text).split("\n")
    return r"\allowbreak{}".join(_spelt(piece, typewriter) for piece in pieces)


def _spelt(text: str, typewriter: bool) -> str:
    return _LIGATURE.sub(r"\1{}", "".join([_character(c, typewriter) for c in text]))


@cache
def _character(character: str, typewriter: bool) -> str:
    if typewriter and character in _TYPEWRITER:
        return _TYPEWRITER[character]
    if character in _TEXT:
        return _TEXT[character] if character.isascii() else rf"\textrm{{{_TEXT[character]}}}"
    if character in _MATHS:
        return rf"\ensuremath{{{{{_MATHS[character]}}}}}"
    if character.isascii():
        return character
    base, *marks = list(unicodedata.normalize("NFD", character))
    if marks == ["\u0338"] and base in _MATHS:
        return rf"\ensuremath{{{{\not{_MATHS[base]}}}}}"
    if len(marks) == 1 and marks[0] in _ACCENTS and base.isascii() and base.isalpha():
        letter = r"\i" if base == "i" and marks[0] < "\u0320" else base
        return rf"\textrm{{\{_ACCENTS[marks[0]]}{{{letter}}}}}"
    tag = unicodedata.decomposition(character).partition(" ")[0]
    plain = unicodedata.normalize("NFKC", character)
    if plain != character and len(plain) <= 3:
        spelt = _spelt(plain, typewriter)
        return f"{_SCRIPTS[tag]}{{{spelt}}}" if tag in _SCRIPTS else spelt
    return f"{{[U+{ord(character):04X}]}}"
