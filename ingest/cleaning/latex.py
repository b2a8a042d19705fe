"""LaTeX outside formulas: accents, styles, escapes and symbols."""

import re

from citewell.ingest import limits
from citewell.ingest.cleaning.symbols import ACCENTS, STYLES, accented, script, symbol

_LETTER = r"(\\[ij](?![A-Za-z]) ?|[^\W\d_])"
_ACCENT = re.compile(
    rf"\\([`'’^~=.\"]|[urHvdck](?![A-Za-z]))(?: ?\{{{_LETTER}\}}|(?:(?<=[a-zH]) )?{_LETTER})"
)
_INNERMOST_GROUP = re.compile(r"(?:\\([A-Za-z]+)\*?(\[[^\[\]]{0,80}\])?)?\{([^{}]*)\}")
_LINK = re.compile(r"\\(?:href|hyperlink)\{([^{}]*)\}\{((?:[^{}]|\{[^{}]*\})*)\}")
_LAYOUT = re.compile(r"\\(?:begin|end|label|[hv]space\*?|color|textcolor)\{[^{}]*\}")
_MACRO = re.compile(r"\\([A-Za-z]+)( ?)|\\{1,2}([%&#_$])|\\([ ,;:!/@|*\\-])")
_TIE = re.compile(r"~(?=\\(?:cite|ref|eqref))|(?<=[A-Za-z]\.)~(?=\w)")
_RUN_ON_ARROW = re.compile(r"\\((?:left)?rightarrow)(?=[A-Za-z])")
_SPECIAL_LETTERS = frozenset({"ss", "o", "O", "l", "L", "ae", "AE", "oe", "OE", "aa", "AA", "i"})
# Braces that must be printed wait under these noncharacters while groups are resolved.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_STYLED = "\ufdd4"  # left where a style was, so that the braces around it are known for TeX's
_LEADING_MACRO = re.compile(r"\\([A-Za-z]+|.)")
# Databases drop the dollar signs of a formula, and keep BibTeX's braces around one character.
_BARE_SCRIPT = re.compile(r"(?<=[\w)}])([\^_])\{([^{}\\]{1,30})\}")
_BRACED_CHARACTER = re.compile(r"(?<![\\^_])\{([–—‘’“”\u00c0-\u017f])\}|(?<=\d)\{(,)\}(?=\d)")


def plain_latex(text: str, *, braces_group: bool) -> str:
    """`text` without its macros. One that is not known leaves its name."""
    text = text.replace("\\{", _OPEN).replace("\\}", _CLOSE)
    text = _RUN_ON_ARROW.sub(r"\\\1{}", _TIE.sub(" ", _LAYOUT.sub("", text)))
    text = _LINK.sub(lambda link: link[1] if link[1] == link[2] else f"{link[2]} ({link[1]})", text)
    text = re.sub(rf"\{{({_ACCENT.pattern})\}}", _keep_argument, text)
    text = _BARE_SCRIPT.sub(lambda bare: script(bare[2], bare[1]), _ACCENT.sub(_accent, text))
    for _ in range(limits.NESTING):
        text, found = _INNERMOST_GROUP.subn(lambda group: _group(group, braces_group), text)
        if not found:
            break
    text = _MACRO.sub(_macro, text).replace(_OPEN, "{").replace(_CLOSE, "}").replace(_STYLED, "")
    return _BRACED_CHARACTER.sub(lambda braced: braced[1] or braced[2], text)


def _keep_argument(braced: re.Match[str]) -> str:
    r"""Drops the braces of `{\"o}`, unless they hold the argument of a macro."""
    before = braced.string[max(0, braced.start() - 20) : braced.start()]
    return braced[0] if re.search(r"\\[A-Za-z]+$", before) else braced[1]


def _accent(match: re.Match[str]) -> str:
    return accented((match[2] or match[3]).strip("\\ "), ACCENTS[match[1].replace("’", "'")])


def _group(match: re.Match[str], braces_group: bool) -> str:
    name, option, raw = match[1], match[2] or "", match[3]
    inner = _MACRO.sub(_macro, raw)
    if name is None:
        macro = _LEADING_MACRO.match(raw)
        is_tex = raw.startswith(_STYLED) or (macro and (macro[1] in STYLES or macro[0] == raw))
        grouping = braces_group or is_tex
        return inner if grouping else f"{_OPEN}{inner}{_CLOSE}"
    if name in STYLES:
        return _STYLED + inner
    if name in ("textsuperscript", "textsubscript"):
        return script(inner, "^" if name == "textsuperscript" else "_")
    if name.startswith("cite"):
        return f"[{inner}]{option}"
    if name == "footnote":
        return f" ({inner})"
    if (printed := symbol(name)) is not None:
        return printed.replace("{", _OPEN).replace("}", _CLOSE) + option + inner
    return f"{name}{option}({inner})" if inner else name + option


def _macro(match: re.Match[str]) -> str:
    name = match[1]
    if name is None:
        return match[3] or symbol(match[4]) or ""
    if name in STYLES:
        return ""
    printed = symbol(name)
    if printed is None:
        return (" " if match.string[: match.start()][-1:].isalnum() else "") + name + match[2]
    printed = printed.replace("{", _OPEN).replace("}", _CLOSE)
    return printed if name in _SPECIAL_LETTERS else printed + match[2]
