"""The markup of web pages: HTML, publishers' XML, and Markdown."""

import html
import re

from citewell.ingest.cleaning.symbols import script

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_TAG = re.compile(
    r"""<(/?)(?:([a-z]{2,10}):)?([a-z][a-z0-9-]*)(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>""",
    re.IGNORECASE,
)
_SCRIPT = re.compile(r"<((?:jats:)?(sup|sub|inf))(?: [^<>]*)?>([^<>]*)</\1>", re.IGNORECASE)
_ANCHOR = re.compile(r"""<a [^<>]*?href=["'](https?://[^"'<>]+)["'][^<>]*>([^<>]*)</a>""")
_HEADING_END = re.compile(r"(?<=\w)\s?(?=</(?:h[1-6]|(?:jats:)?title)>)", re.IGNORECASE)
_INLINE_TAGS = """
a b i u em strong span font small tt code sup sub inf italic bold sc scp underline monospace math mi
mo mn mrow mtext inline-formula tex-math ext-link uri named-content styled-content fixed-case
"""
_BLOCK_TAGS = "p br div ul ol li h1 h2 h3 h4 h5 h6 sec title list list-item abstract abstracttext"
_INLINE, _BLOCK = frozenset(_INLINE_TAGS.split()), frozenset(_BLOCK_TAGS.split())

_LINK = re.compile(r"\[([^\[\]]{1,300})\]\((https?://[^\s()]+)\)")
_STRONG = re.compile(r"(?<![\w^*])(\*?)\*\*(?=[^\s*),.;])([^*]{1,300})(?<=[^\s^])\*\*")
_STRONG_LETTERS = re.compile(r"(?<=[A-Za-z])\*\*([A-Za-z]{1,20})\*\*")
_EMPHASIS = re.compile(r"(?<![\w^*)\]])(\*{1,2})(?=[^\s*),.;])([^*]{1,300})(?<=[^\s^(])\1(?!\d)")
_UNDERSCORED = re.compile(r"(?<![^\s(“\"])_(?=[^\s_])([^_]{1,300})(?<=\S)_(?!\w)")
_CODE = re.compile(r"(?<![`\w])`([^`'\s](?:[^`']{0,100}[^`'\s])?)`(?!`)")


def plain_html(text: str) -> str:
    """Decodes entities and drops known tags. Tokens such as `<mask>` stay."""
    text = _ENTITY.sub(_entity, text)
    if "<" not in text:
        return text
    text = _ANCHOR.sub(lambda link: _link(link[2], link[1]), text)
    text = _SCRIPT.sub(lambda tag: script(tag[3], "^" if tag[2].lower() == "sup" else "_"), text)
    text = _HEADING_END.sub(":", text)
    closed = {tag[3].lower() for tag in _TAG.finditer(text) if tag[1]} | {"br", "p"}

    def without(tag: re.Match[str]) -> str:
        name = tag[3].lower()
        if not tag[2] and (name not in closed or name not in _INLINE | _BLOCK):
            return tag[0]
        return " " if name in _BLOCK else ""

    return _TAG.sub(without, text)


def plain_links(text: str) -> str:
    """A Markdown link becomes its words, then its address in brackets."""
    return _LINK.sub(lambda link: _link(link[1], link[2]), text)


def plain_emphasis(text: str) -> str:
    """Drops Markdown's emphasis. `A*`, `2*3*4` and snake_case stay."""
    if "*" in text:
        text = _STRONG_LETTERS.sub(r"\1", _STRONG.sub(r"\1\2", text))
        text = _EMPHASIS.sub(r"\2", text)
    return _CODE.sub(r"\1", _UNDERSCORED.sub(r"\1", text))


def _entity(match: re.Match[str]) -> str:
    decoded = html.unescape(match[0])
    # html.unescape reads "&notebook;" as "¬ebook;".
    return decoded if len(decoded) <= 2 else match[0]


def _link(words: str, address: str) -> str:
    return address if words in address else f"{words} ({address})"
