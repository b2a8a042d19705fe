"""Writes papers to a stream, one at a time, in each format."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import Any, TextIO

from citewell.ingest.authors import ET_AL
from citewell.ingest.readers.notes import note_lines
from citewell.rag.errors import InputError
from citewell.rag.records import Paper
from citewell.ui.bibliography.bibtex_entry import bibtex_entry
from citewell.ui.bibliography.citation import family_first, keyed, kind, name_parts, own_abstract

_SUFFIXES = {".bib": "bibtex", ".ris": "ris", ".json": "csl-json", ".csv": "csv", ".jsonl": "jsonl"}
_RIS_TYPES = {"conference": "CPAPER", "journal": "JOUR", "other": "GEN"}
_CSL_TYPES = {"conference": "paper-conference", "journal": "article-journal", "other": "article"}
_CSV_DETAILS = ("venue", "year", "area", "subarea", "doi", "arxiv_id", "url")
_RUNS_AS_FORMULA = re.compile(r"^(?='*[=+@-])")


def write_papers(papers: Iterable[Paper], format: str, stream: TextIO) -> None:  # noqa: A002
    """Writes in one of `FORMATS`. A file should be opened as UTF-8."""
    if format not in _WRITERS:
        raise InputError(f'There is no format "{format}". Choose from: {", ".join(FORMATS)}.')
    _WRITERS[format](papers, stream)


def bibtex(papers: Iterable[Paper]) -> str:
    stream = io.StringIO()
    _write_bibtex(papers, stream)
    return stream.getvalue()


def format_for(path: PurePath) -> str | None:
    """The format that a file's suffix names."""
    return _SUFFIXES.get(path.suffix.lower())


def _write_bibtex(papers: Iterable[Paper], stream: TextIO) -> None:
    for number, (key, paper) in enumerate(keyed(papers)):
        stream.write("\n" * (number > 0) + bibtex_entry(key, paper))


def _write_ris(papers: Iterable[Paper], stream: TextIO) -> None:
    for key, paper in keyed(papers):
        tags = [
            ("TY", _RIS_TYPES[kind(paper)]),
            ("ID", key),
            ("TI", paper.title),
            *(("AU", name) for name in _sorting_names(paper)),
            ("T2", paper.venue),
            ("PY", paper.year),
            ("DO", paper.doi),
            ("UR", paper.url),
            ("AB", own_abstract(paper)),
            *(("N1", line) for line in note_lines(paper)),
        ]
        stream.writelines(f"{tag}  - {' '.join(str(text).split())}\n" for tag, text in tags if text)
        stream.write("ER  - \n\n")


def _write_csl(papers: Iterable[Paper], stream: TextIO) -> None:
    stream.write("[")
    for number, (key, paper) in enumerate(keyed(papers)):
        names = [_csl_name(name) for name in paper.authors]
        item = {
            "id": key,
            "type": _CSL_TYPES[kind(paper)],
            "citation-key": key,
            "title": paper.title,
            "author": names + [{"literal": ET_AL}] * paper.more_authors,
            "container-title": paper.venue,
            "issued": paper.year and {"date-parts": [[paper.year]]},
            "DOI": paper.doi,
            "URL": paper.url,
            "abstract": own_abstract(paper),
            "note": "\n".join(note_lines(paper)),
        }
        filled = {name: value for name, value in item.items() if value}
        stream.write(f"{',' * (number > 0)}\n  {_json(filled)}")
    stream.write("\n]\n")


def _write_csv(papers: Iterable[Paper], stream: TextIO) -> None:
    stream.write("\ufeff")  # without it, Excel reads UTF-8 as the system's code page
    # Every cell is quoted, so that a spreadsheet set to semicolons cannot start a cell inside one.
    writer = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow(("citewell_id", "title", "authors", "abstract", *_CSV_DETAILS))
    for paper in papers:
        names = _sorting_names(paper)
        # The semicolon tells a reader that a lone name's commas and "and" are its own.
        authors = f"{names[0]};" if len(paper.authors) == len(names) == 1 else "; ".join(names)
        details = (getattr(paper, name) for name in _CSV_DETAILS)
        cells = (paper.id, paper.title, authors, own_abstract(paper), *details)
        writer.writerow(_RUNS_AS_FORMULA.sub("'", str(cell or "")) for cell in cells)


def _write_jsonl(papers: Iterable[Paper], stream: TextIO) -> None:
    for paper in papers:
        stream.write(f"{_json(paper.to_json() | {'arxiv_id': paper.arxiv_id})}\n")


def _sorting_names(paper: Paper) -> list[str]:
    return [family_first(name) for name in paper.authors] + [ET_AL] * paper.more_authors


def _csl_name(name: str) -> dict[str, str]:
    family, given = name_parts(name)
    return {"family": family, "given": given} if given else {"literal": family}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


_WRITERS: dict[str, Callable[[Iterable[Paper], TextIO], None]] = {
    "bibtex": _write_bibtex,
    "ris": _write_ris,
    "csl-json": _write_csl,
    "csv": _write_csv,
    "jsonl": _write_jsonl,
}
FORMATS = tuple(_WRITERS)
