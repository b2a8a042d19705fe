"""A paper as a BibTeX entry."""

import re

from citewell.ingest.cleaning.formulas import find_formulas
from citewell.rag.records import Paper
from citewell.ui.bibliography.citation import kind, name_parts, own_abstract

_TYPES = {
    "conference": ("inproceedings", "booktitle"),
    "journal": ("article", "journal"),
    "other": ("misc", "journal"),
}
# BibTeX counts even an escaped brace, so braces are spelt out.
_SPELT_OUT = {
    "\\": "backslash", "{": "braceleft", "}": "braceright", "~": "asciitilde", "^": "asciicircum",
}  # fmt: skip
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%#_$"}
    | {character: f"\\text{name}{{}}" for character, name in _SPELT_OUT.items()}
)


def bibtex_entry(key: str, paper: Paper) -> str:
    entry_type, venue_field = _TYPES[kind(paper)]
    names = [_name(name) for name in paper.authors] + ["others"] * paper.more_authors
    fields = {
        "title": paper.title and f"{{{_escaped(paper.title)}}}",  # inner braces keep its capitals
        "author": " and ".join(names),
        venue_field: _escaped(paper.venue),
        "year": paper.year,
        "doi": _verbatim(paper.doi),
        "url": _verbatim(paper.url),
        "eprint": paper.arxiv_id,
        "archiveprefix": paper.arxiv_id and "arXiv",
        "abstract": _escaped(own_abstract(paper)),
        "area": _escaped(paper.area),
        "subarea": _escaped(paper.subarea),
        "citewellid": re.sub(r"([\\{}%])", r"\\\1", paper.id),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{entry_type}{{{key},\n{lines}}}\n"


def _name(name: str) -> str:
    family, given = map(_escaped, name_parts(name))
    return f"{family}, {given}" if given else f"{{{family}}}"


def _escaped(text: str | None) -> str:
    """Escapes everything but the formulas that cleaning left in TeX."""
    text, escaped, position = text or "", "", 0
    for start, end, formula in find_formulas(text):
        if _is_balanced(formula):
            escaped += text[position:start].translate(_ESCAPES) + text[start:end]
            position = end
    return escaped + text[position:].translate(_ESCAPES)


def _is_balanced(formula: str) -> bool:
    depth = 0
    for brace in re.findall(r"(?<!\\)[{}]", formula):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0 and formula.count("{") == formula.count("}")


def _verbatim(address: str | None) -> str:
    return (address or "").replace("\\", "%5C").replace("{", "%7B").replace("}", "%7D")
