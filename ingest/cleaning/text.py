"""The order in which a title or an abstract is cleaned."""

import re
import unicodedata

from citewell.ingest.cleaning.formulas import find_formulas, plain_formula
from citewell.ingest.cleaning.latex import plain_latex
from citewell.ingest.cleaning.web import plain_emphasis, plain_html, plain_links

_MARKUP = re.compile(r"[\\$<&*_`{]|--|\]\(")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]"
    r"|[\xad\u200b\u2060\ufeff\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]"
)
_LIGATURE = re.compile(r"[\ufb00-\ufb06]")
_VERBATIM = re.compile(r"(?:https?://|www\.)(?:\\[_%&#~]|[^\s{}<>\\\"“”`*\ufdd2])+|\b[A-Z]:\\\w\S+")
_HELD = re.compile("\ufdd2(\\d+)\ufdd3")
_DOUBLE_QUOTED = re.compile(r"``([^`]{0,500}?)(?:''|\"|”|’’)")
_SINGLE_QUOTED = re.compile(r"(?<![\w`])`([^`']{1,200})'(?!\w)")
_DASH = re.compile(r"(?<!-)---(?!-)|(?<=\w)--(?=\w)|(?<= )--(?= )")
_STOP_THEN_CAPITAL = re.compile(r"[.?!](?=[A-Z])")
_SENTENCE_END = re.compile(r"(?:\w[^\W_]|[)\]%”’\"\d])$")
_SENTENCE_START = re.compile(r"(?:[A-Z][a-z]+|A|I)(?:[ ,:’'-]|$)")
_NAME_START = re.compile(r"(?!(?:AI|NET|JS|IO|COM|ORG)\b)[A-Z][\w-]+,? [a-z]")
_CODE_OR_ADDRESS = re.compile(r"(?:\b(?:torch|nn|np|pd|tf|jax)|(?://|www\.|@)\S*)$")
_PASSES = 20


def clean(text: str, *, tex: bool = False) -> str:
    """Readable plain text with every number and formula kept. Cleaning it again changes nothing.

    With `tex`, bare braces are grouping and are dropped.
    """
    text = _plain_characters(text)
    # Markup nests (`&lt;i&gt;`, `*$x$*`), so each layer gets a pass.
    for _ in range(_PASSES):
        before = text
        if _MARKUP.search(text):
            text = _plain_characters(_without_markup(text, tex))
        text, tex = _STOP_THEN_CAPITAL.sub(_part_sentences, text), False
        if text == before:
            break
    return text


def _plain_characters(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", text)
        text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def _without_markup(text: str, tex: bool) -> str:
    held: list[str] = []

    def hold(verbatim: str) -> str:
        """A stand-in that the later steps leave alone."""
        if verbatim not in held:
            held.append(verbatim)
        return f"\ufdd2{held.index(verbatim)}\ufdd3"

    text = plain_links(_plain_characters(plain_html(text)))
    pieces, position = [], 0
    for start, end, formula in find_formulas(text):
        plain = plain_formula(formula)
        pieces += [text[position:start], hold(f"${formula.strip()}$" if plain is None else plain)]
        position = end
    text = "".join(pieces) + text[position:]
    text = _VERBATIM.sub(lambda match: hold(re.sub(r"\\(?=[_%&#~])", "", match[0])), text)
    if "{" in text or "\\" in text:
        text = plain_latex(text, braces_group=tex)
    text = plain_emphasis(_DOUBLE_QUOTED.sub(r"“\1”", text))
    text = _SINGLE_QUOTED.sub(r"‘\1’", text)
    text = _DASH.sub(lambda dash: "—" if len(dash[0]) == 3 else "–", text)
    return _HELD.sub(lambda match: held[int(match[1])], text)


def _part_sentences(stop: re.Match[str]) -> str:
    """Puts the space into `performance.To`, but not into `Ph.D` or `torch.Tensor`."""
    text, after = stop.string, stop.end()
    before = text[max(0, stop.start() - 200) : stop.start()].rpartition(" ")[2]
    if not _SENTENCE_END.search(before) or _CODE_OR_ADDRESS.search(before):
        return stop[0]
    after_word = len(before) > 3 and before[-3:].islower()
    opens = _SENTENCE_START.match(text, after) or (after_word and _NAME_START.match(text, after))
    return f"{stop[0]} " if opens else stop[0]
