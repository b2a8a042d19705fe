"""Text as HTML: formulas become MathML, which browsers draw unaided, and the rest is escaped."""

import html
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from citewell.ingest.cleaning.formulas import find_formulas

_TAGS = frozenset(
    {"math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle"}
    | {"msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"}
)
# Nothing that links, colours, sizes or positions: TeX can ask for all four.
_ATTRIBUTES = frozenset({"mathvariant", "stretchy", "fence", "form", "accent", "linethickness"})


def with_maths(text: str) -> Markup:
    parts, position = [], 0
    for start, end, tex in find_formulas(text):
        if drawn := _formula(tex):
            parts += [escape(text[position:start]), drawn]
            position = end
    return Markup().join([*parts, text[position:]])


@lru_cache(maxsize=1024)
def _formula(tex: str) -> Markup | None:
    try:
        return _allowed_part(convert_to_element(tex))
    except Exception:  # the converter fails in many ways; the TeX is then shown as typed
        return None


def _allowed_part(element: Element) -> Markup:
    tag = element.tag if element.tag in _TAGS else "mrow"
    attributes = Markup().join(
        Markup(' {}="{}"').format(name, value)
        for name, value in element.attrib.items()
        if name in _ATTRIBUTES
    )
    text = html.unescape(element.text or "")  # the converter writes symbols as entities
    children = Markup().join(map(_allowed_part, element))
    return Markup("<{0}{1}>{2}{3}</{0}>").format(tag, attributes, text, children)
