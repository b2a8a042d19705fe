"""The papers and the queries that a benchmark runs on."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from citewell.eval.sets.lines import read_queries
from citewell.ingest.files import files_under
from citewell.ingest.pipeline import read_papers
from citewell.ingest.report import AddReport
from citewell.ingest.sample import sample_papers
from citewell.rag import Library
from citewell.rag.errors import InputError
from citewell.rag.records import Paper
from citewell.rag.text.sentences import split_sentences

_QUERY_WORDS = 20


def choose_papers(paths: Sequence[Path], library: Library, count: int) -> list[Paper]:
    """The first `count` different papers of the files, else of the library, else of the sample."""
    source = _read(paths) if paths else iter(library.papers() if len(library) else sample_papers())
    papers = list(islice(_distinct(source), count))
    if not papers:
        raise InputError(f"There are no papers in {', '.join(map(str, paths))}.")
    return papers


def choose_queries(file: Path | None, papers: Sequence[Paper], count: int) -> list[str]:
    """Up to `count` queries, none twice: a file's, or the opening words of some of the papers."""
    if file:
        return list(dict.fromkeys(read_queries(file).values()))[:count]
    spread = papers[:: max(1, len(papers) // count)]
    openings = (split_sentences(paper.abstract)[0].split()[:_QUERY_WORDS] for paper in spread)
    return list(dict.fromkeys(map(" ".join, openings)))[:count]


def _read(paths: Sequence[Path]) -> Iterator[Paper]:
    for path in paths:
        for file in files_under(path, AddReport()):
            yield from (record for record in read_papers(file) if isinstance(record, Paper))


def _distinct(papers: Iterator[Paper]) -> Iterator[Paper]:
    # Citewell would merge a repeated paper, and so do less work than the default stack.
    seen = set()
    for paper in papers:
        if paper.abstract not in seen:
            seen.add(paper.abstract)
            yield paper
