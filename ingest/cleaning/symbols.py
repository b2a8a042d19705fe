"""The characters that TeX macros and scripts stand for."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306",
    ".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323",
    "c": "\u0327", "k": "\u0328",
}  # fmt: skip

# Macros that only style or size what follows them.
_STYLES = """
emph text textit textbf texttt textsc textrm textsf textsl textup textmd textnormal underline uline
mbox hbox makebox ensuremath smash mathcal mathbf mathrm mathsf mathtt mathit mathscr mathfrak
mathnormal mathop mathbin mathrel boldsymbol bm pmb bold operatorname em it bf rm sf sl sc tt cal
itshape bfseries scshape ttfamily normalfont boldmath tiny scriptsize footnotesize small normalsize
large Large left right middle mleft mright big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr limits
nolimits displaystyle textstyle scriptstyle noindent xspace relax protect url nolinkurl path
"""
STYLES = frozenset(_STYLES.split())

_SPACES = (
    "quad",
    "qquad",
    "space",
    "par",
    "newline",
    "item",
    "thinspace",
    " ",
    ",",
    ";",
    ":",
    "\\",
)
_OVERRIDES = dict.fromkeys(_SPACES, " ") | {
    "!": "", "-": "", "/": "", "@": "", "|": "‖", "sim": "~", "ast": "*", "star": "*",
    "setminus": "∖", "backslash": "∖", "textbackslash": "\\", "mid": "|", "vert": "|", "lvert": "|",
    "rvert": "|", "Vert": "‖", "lVert": "‖", "rVert": "‖", "colon": ":", "eps": "ε",
    "epsilon": "ε", "le": "≤", "ge": "≥", "ne": "≠", "neq": "≠", "lt": "<", "gt": ">",
    "textless": "<", "textgreater": ">", "textasciitilde": "~", "textasciicircum": "^",
    "textunderscore": "_", "textbar": "|", "textbraceleft": "{", "textbraceright": "}",
    "textdollar": "$", "textquotesingle": "'", "textquotedbl": '"', "lbrace": "{", "rbrace": "}",
    "ie": "i.e.", "eg": "e.g.", "etal": "et al.", "LaTeX": "LaTeX", "TeX": "TeX",
}  # fmt: skip

_SUPERSCRIPTS = dict(zip("0123456789+-−=()nT∘′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿᵀ°′", strict=True))
_SUBSCRIPTS = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))


@lru_cache(maxsize=4096)
def symbol(name: str) -> str | None:
    """What the macro `name` prints when it takes no argument, or None if it is not known."""
    if name in _OVERRIDES:
        return _OVERRIDES[name]
    if not name.isalpha():
        return name
    known = _macros().get_macro_spec(name)
    printed = known.simplify_repl if known else None
    return printed if isinstance(printed, str) and printed and "%" not in printed else None


def accented(letter: str, mark: str) -> str:
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + mark)


def script(text: str, mark: str) -> str:
    """`text` raised (`^`) or lowered (`_`): in small characters, or else behind the mark."""
    small = _SUPERSCRIPTS if mark == "^" else _SUBSCRIPTS
    text = text.strip()
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    if mark == "^" and text in ("st", "nd", "rd", "th", "®", "™", "©"):
        return text
    bare = len(text) == 1 or (mark == "_" and re.fullmatch(r"\w+", text))
    return f"{mark}{text}" if bare else f"{mark}({text})"


@cache
def _macros() -> Any:
    # Only the table is used: pylatexenc's converter drops unknown macros and all after a bare %.
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()
