"""A retrieval set in BEIR's layout, indexed apart from the user's library."""

import hashlib
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from citewell.eval.sets.cases import Question
from citewell.eval.sets.lines import find_file, read_lines, read_queries
from citewell.ingest.pipeline import read_papers
from citewell.ingest.sample.apart import apart_folder, open_apart
from citewell.rag import Library, Settings
from citewell.rag.errors import InputError
from citewell.rag.progress import Progress
from citewell.rag.records import Paper

_FINISHED = "corpus.sha256"


def is_beir(path: Path) -> bool:
    return (path / "qrels").is_dir()


class BeirSet:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._corpus = self._required("corpus.jsonl")

    @cached_property
    def digest(self) -> str:
        with self._corpus.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def questions(self, split: str, queries: Path | None = None) -> list[Question]:
        """The queries that have a relevant paper in `split`."""
        if queries and not queries.exists() and (self._folder / queries).exists():
            queries = self._folder / queries
        queries = queries or self._required("queries.jsonl")
        judgments = self._judgments(split)
        questions = [
            Question.model_validate(
                {"id": name, "kind": "search", "question": text}
                | {"papers": list(judgments[name]), "grades": list(judgments[name].values())}
            )
            for name, text in read_queries(queries).items()
            if name in judgments
        ]
        if not questions:
            raise InputError(f"No query in {queries} has a relevant paper in the {split} split.")
        return questions

    def library(self, settings: Settings, index: Path | None, progress: Progress) -> Library:
        """The corpus as a library. An interrupted run's work is kept, a finished one's reused."""
        folder = index or apart_folder("beir", self.digest, settings, progress)
        library = open_apart(folder, settings, progress)
        try:
            marker = library.path / _FINISHED
            finished = marker.is_file() and marker.read_text() == self._marker(library)
            if not finished:
                self._fill(library, progress)
                marker.write_text(self._marker(library))
        except BaseException:
            library.close()
            raise
        return library

    def _marker(self, library: Library) -> str:
        return f"{self.digest} {len(library)}"

    def _fill(self, library: Library, progress: Progress) -> None:
        papers: dict[str, Paper] = {}
        for read, record in enumerate(read_papers(self._corpus), 1):
            progress.advance("Reading the corpus", read, None)
            if isinstance(record, Paper):
                papers[record.id] = record
        if not papers:
            raise InputError(f"{self._corpus} holds no papers.")
        if any(paper.id not in papers for paper in library.papers()):
            raise InputError(f"{library.path} holds other papers. Give --index an empty folder.")
        if skipped := read - len(papers):
            progress.note(f"{skipped:,} records of the corpus are unusable or repeat an id.")
        with library.writing(progress) as batch:
            for done, paper in enumerate(papers.values(), 1):
                batch.put(paper)
                progress.advance("Indexing the corpus", done, len(papers))

    def _judgments(self, split: str) -> dict[str, dict[str, int]]:
        folder = self._folder / "qrels"
        path = find_file(folder, f"{split}.tsv")
        if not path:
            splits = sorted({file.name.partition(".")[0] for file in folder.glob("*.tsv*")})
            raise InputError(
                f"{self._folder} has no {split} split. "
                f"Choose one with --split: {', '.join(splits) or 'its qrels folder is empty'}."
            )
        judgments: dict[str, dict[str, int]] = defaultdict(dict)
        for place, (number, line) in enumerate(read_lines(path)):
            try:
                query, paper, grade = (field.strip() for field in line.split("\t"))
                if not paper:
                    raise ValueError(line)
                if int(grade) > 0:
                    judgments[query][paper] = int(grade)
            except ValueError:
                if place:  # the first line may be a heading
                    raise InputError(
                        f"{path}, line {number}: expected a query id, a paper id and a whole "
                        "number, separated by tabs."
                    ) from None
        return judgments

    def _required(self, name: str) -> Path:
        if path := find_file(self._folder, name):
            return path
        raise InputError(f"{self._folder} has a qrels folder but no {name}.")
