"""BibTeX and BibLaTeX, parsed a stretch of entries at a time."""

import logging
import re
from collections.abc import Iterator

from citewell.ingest import limits
from citewell.ingest.authors import listed_authors, split_authors
from citewell.ingest.documents import Document
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError
from citewell.rag.text.words import has_chinese

ENTRY_START = re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(]", re.MULTILINE)
_STRETCH_CHARACTERS = 2 * limits.MEGABYTE
_AND = r"\s+(?i:and)\s+"

_Fields = dict[str, str]


def read(document: Document) -> Iterator[Record | Skipped]:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    # It logs each broken entry, which the report names already.
    logging.getLogger("bibtexparser").setLevel(logging.ERROR)
    strings: _Fields = {}
    parents: dict[str, _Fields] = {}
    volume: _Fields = {}
    has_entries = False
    for first_line, stretch in _stretches(document):
        entries = []
        for block in parse_string(stretch, parse_stack=[]).blocks:
            source = f"{document.name}, line {first_line + (block.start_line or 0)}"
            # An entry that only repeats a key or a field is whole.
            while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
                block = block.ignore_error_block
            if isinstance(block, model.ParsingFailedBlock):
                yield Skipped(
                    source, "the entry is cut short, or a brace, quote or comma is missing"
                )
            elif isinstance(block, model.String):
                strings[block.key.lower()] = _value(block.value, strings)
            elif isinstance(block, model.Entry):
                has_entries = True
                fields = {_key(one.key): _value(one.value, strings) for one in block.fields[::-1]}
                is_volume = block.entry_type.lower() == "proceedings"
                if is_volume or block.entry_type.lower() in ("book", "collection"):
                    parents[block.key.lower()] = fields
                if is_volume:
                    # PMLR's files open with the volume, and leave its details out of the papers.
                    volume = fields if "shortname" in fields else {}
                if not is_volume or fields.get("abstract"):
                    entries.append((source, fields, volume))
        for source, fields, opened in entries:
            yield _record(source, fields, parents.get(fields.get("crossref", "").lower(), opened))
    if not has_entries:
        raise InputError("it holds no whole BibTeX entry")


def _stretches(document: Document) -> Iterator[tuple[int, str]]:
    first_line, size = 1, 0
    lines: list[str] = []
    for number, line in enumerate(document.lines(), 1):
        if size > _STRETCH_CHARACTERS and ENTRY_START.match(line):
            yield first_line, "".join(lines)
            first_line, size, lines = number, 0, []
        lines.append(line)
        size += len(line)
        if size > _STRETCH_CHARACTERS + limits.RECORD_CHARACTERS:
            what = f"the entry around line {number}"
            raise limits.too_large(what, limits.RECORD_CHARACTERS, "characters")
    yield first_line, "".join(lines)


def _key(raw: str) -> str:
    """A comment line above a field arrives as part of its name."""
    return raw.rpartition("\n")[2].strip().lower()


def _value(raw: str, strings: _Fields) -> str:
    """Joins the braced, quoted and named pieces of `"Proc. " # acl`."""
    pieces = (piece.strip() for piece in (_split(raw, "#") if "#" in raw else [raw]))
    value = ""
    for piece in pieces:
        value += piece[1:-1] if piece[:1] in ("{", '"') else strings.get(piece.lower(), piece)
        if len(value) > limits.RECORD_CHARACTERS:
            raise limits.too_large("a BibTeX field", limits.RECORD_CHARACTERS, "characters")
    return value


def _split(text: str, separator: str) -> list[str]:
    """Splits outside braces and quotes."""
    parts, start, depth, quoted = [], 0, 0, False
    for token in re.finditer(rf'\\.|[{{}}"]|({separator})', text):
        if token[1] and depth == 0 and not quoted:
            parts.append(text[start : token.start()])
            start = token.end()
        depth += (token[0] == "{") - (token[0] == "}")
        quoted ^= token[0] == '"' and depth == 0
    return [*parts, text[start:]]


def _authors(field: str) -> tuple[str, ...]:
    names = [name.strip().replace(" ~", " ") for name in _split(field, _AND)]
    names = [re.sub(r"(?<!\\)~", " ", name) for name in names]
    if len(names) == 1 and not field.startswith("{"):
        # Hand-written files and some exporters part the names with commas or semicolons.
        commas = field.count(",")
        whole_names = commas and all(" " in part.strip() for part in field.split(","))
        if ";" in field or has_chinese(field) or commas > 2 or (whole_names and commas > 1):
            return split_authors(names[0])
    # A comma inside braces belongs to the name, so it waits under a noncharacter.
    guarded = [
        ",".join(part.replace(",", "\ufdd5") for part in _split(name, ",")) for name in names
    ]
    return tuple(name.replace("\ufdd5", ",") for name in listed_authors(guarded))


def _record(source: str, fields: _Fields, parent: _Fields) -> Record:
    def first(*names: str, among: _Fields = fields) -> str:
        return next((among[name] for name in names if among.get(name, "").strip()), "")

    venue = first("journal", "journaltitle", "booktitle", "eventtitle")
    if venue.split() in ([], parent.get("booktitle", "").split()):
        venue = first("shortname", "booktitle", "title", among=parent)
    is_arxiv = "arxiv" in (first("archiveprefix", "eprinttype") or "arxiv").lower()
    return Record(
        source=source,
        tex=True,
        id=re.sub(r"\\(?=\W|_)", "", first("citewellid")),
        title=first("title"),
        abstract=first("abstract", "abstractnote", "summary"),
        authors=_authors(first("author", "authors")),
        area=first("area"),
        subarea=first("subarea"),
        venue=venue,
        date=first("year", "date") or first("year", "date", among=parent),
        doi=first("doi"),
        arxiv_id=first("eprint", "arxivid") if is_arxiv else "",
        url=first("url", "link", "howpublished"),
    )
