"""Finds the formulas in a text, and writes each as plain text where that is faithful."""

import re
from collections import deque
from collections.abc import Iterator

from citewell.ingest import limits
from citewell.ingest.cleaning.symbols import STYLES, accented, script, symbol

_DELIMITED = re.compile(
    r"(?<!\\)\$\$([^$]{1,1000})\$\$|(?<!\\)\$((?:\\.|[^$\\]){1,1000})\$"
    r"|\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]"
)
_TEX = re.compile(r"\\[A-Za-z]|[\^{]")
_NOT_PROSE = re.compile(r"\\[A-Za-z]+|\{[^{}]*\}")
_PROSE_WORD = re.compile(r"(?<!\S)[A-Za-z]{2,}(?=[\s,.;]|$)|[\u3400-\u9fff]{2}")
_TOKEN = re.compile(r"\\\\%|\\[A-Za-z]+|\\.|.")
_DECORATIONS = {
    "hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303", "widetilde": "\u0303",
    "Tilde": "\u0303", "bar": "\u0304", "overline": "\u0304", "dot": "\u0307", "ddot": "\u0308",
    "vec": "\u20d7", "check": "\u030c", "not": "\u0338",
}  # fmt: skip
_DOUBLE_STRUCK = str.maketrans("CNPQRZE", "ℂℕℙℚℝℤ𝔼")
_STACKED = frozenset(
    {"frac", "tfrac", "dfrac", "cfrac", "nicefrac", "over", "binom", "choose", "begin"}
    | {"overset", "underset", "stackrel", "underbrace", "overbrace", "substack"}
)


class _NoPlainForm(Exception):
    """The formula would change its meaning on one line."""


def find_formulas(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and TeX of each formula. Sums of money are not formulas."""
    position = 0
    while match := _DELIMITED.search(text, position):
        tex = match.group(match.lastindex or 0)
        if match.lastindex == 2 and _is_money(match):
            position = match.start() + 1
        else:
            yield match.start(), match.end(), tex
            position = match.end()


def plain_formula(tex: str) -> str | None:
    """The formula on one line of Unicode, or None where that would lose its structure."""
    tokens = deque(_TOKEN.findall(tex))
    try:
        plain = _sequence(tokens, 0, in_script=False)
    except _NoPlainForm:
        return None
    return None if tokens else " ".join(plain.split())


def _is_money(match: re.Match[str]) -> bool:
    text, between = match.string, match[2]
    following = text[match.end() : match.end() + 1]
    before = text[max(0, match.start() - 2) : match.start()]
    if re.match(r" ?\d", between):
        # The second sign opens something of its own: another sum, or a formula.
        opens = following.isdigit() or (between[-1] == " " != between[0] and following.strip())
        if before == "US" or (
            opens and not _TEX.search(between.split()[0]) and not re.search(r"\\\w", between)
        ):
            return True
    if before[-1:].isdigit() and between[0] in " ,.;)/" and not _TEX.search(between):
        return True
    prose = len(_PROSE_WORD.findall(_NOT_PROSE.sub("", between)))
    if _TEX.search(between):
        return prose > 5
    lopsided = between[0].isspace() != between[-1].isspace()
    return prose > 2 or (prose > 0 and (lopsided or between.count(" ") > 6))


def _sequence(tokens: deque[str], depth: int, in_script: bool) -> str:
    plain = ""
    while tokens and tokens[0] != "}":
        is_macro = tokens[0].startswith("\\")
        is_grouping = tokens[0][1:] in STYLES
        piece = _atom(tokens, depth, in_script)
        if is_macro and not is_grouping and len(piece) > 1 and piece.isascii() and piece.isalpha():
            # Named operators stand apart from their neighbours: "n log n".
            before = " " if plain[-1:].isalnum() else ""
            after = " " if tokens and (tokens[0].isalnum() or tokens[0][1:].isalpha()) else ""
            piece = before + piece + after
        plain += piece
    return plain


def _argument(tokens: deque[str], depth: int, in_script: bool) -> str:
    while tokens:
        opening = tokens[0]
        if (piece := _atom(tokens, depth + 1, in_script).strip()) or opening == "{":
            return piece
    raise _NoPlainForm


def _atom(tokens: deque[str], depth: int, in_script: bool) -> str:
    token = tokens.popleft()
    if depth > limits.NESTING or token == "}":
        raise _NoPlainForm
    if token == "{":
        inner = _sequence(tokens, depth + 1, in_script)
        if not tokens:
            raise _NoPlainForm
        tokens.popleft()
        return inner
    if token in ("^", "_"):
        if in_script:
            raise _NoPlainForm
        small = script(_argument(tokens, depth, in_script=True), token)
        runs_on = small.startswith(token) and tokens and tokens[0].isalnum()
        return f"{small} " if runs_on else small
    if token.startswith("\\") and len(token) > 1:
        return _macro(token.lstrip("\\") or "\\", tokens, depth, in_script)
    return token


def _macro(name: str, tokens: deque[str], depth: int, in_script: bool) -> str:
    if name in _STACKED:
        raise _NoPlainForm
    if name in STYLES:
        if name in ("left", "right") and tokens and tokens[0] == ".":
            tokens.popleft()
        return ""
    if name == "mathbb":
        return _argument(tokens, depth, in_script).translate(_DOUBLE_STRUCK)
    if name == "sqrt" or name in _DECORATIONS:
        inner = _argument(tokens, depth, in_script)
        if name == "sqrt" and inner != "[":
            runs_on = tokens and tokens[0].isalnum()
            return f"√{inner}" if len(inner) == 1 and not runs_on else f"√({inner})"
        if name == "sqrt" or len(inner) != 1:
            raise _NoPlainForm
        return accented(inner, _DECORATIONS[name])
    printed = symbol(name)
    if printed is None and tokens and tokens[0] == "{":
        inner = _argument(tokens, depth, in_script)
        return f"{name}({inner})" if inner else name
    return name if printed is None else printed
