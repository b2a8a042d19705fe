"""Builds the sample in the cache folder, so that it never mixes with the user's papers."""

import hashlib
import json
from importlib.resources import files

from citewell.ingest.sample.apart import apart_folder, open_apart
from citewell.rag import Library
from citewell.rag.progress import SILENT, Progress
from citewell.rag.records import Paper
from citewell.rag.settings import Settings


def sample_papers() -> list[Paper]:
    records = (json.loads(line) for line in _sample_file().splitlines())
    return [
        Paper(**record | {"authors": tuple(record["authors"])}, source="sample", model_summary=True)
        for record in records
    ]


def sample_library(settings: Settings, progress: Progress = SILENT) -> Library:
    """The sample under the user's models and writer. It is embedded once for each embedder."""
    folder = apart_folder("sample", hashlib.sha256(_sample_file()).hexdigest(), settings, progress)
    library = open_apart(folder, settings, progress)
    papers = sample_papers()
    if len(library) != len(papers):  # new, or left unfinished
        with library.writing(progress) as batch:
            for paper in papers:
                batch.put(paper)
    return library


def library_to_ask(library: Library, progress: Progress = SILENT) -> Library:
    """The user's library, or the sample while that is empty."""
    return library if len(library) else sample_library(library.settings, progress)


def _sample_file() -> bytes:
    return files("citewell.ingest.sample").joinpath("papers.jsonl").read_bytes()
