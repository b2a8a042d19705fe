"""BM25 search, in a Tantivy index."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from citewell.rag.library.derived import DerivedIndex
from citewell.rag.library.store import Mark
from citewell.rag.progress import SILENT, Progress
from citewell.rag.records import Paper
from citewell.rag.text.names import method_name, title_name
from citewell.rag.text.words import terms, words

SCHEME = "terms-3"  # the index's fingerprint: change it with `terms` or the fields
_WRITER_MEMORY = 50_000_000
_TITLE_WEIGHT = 0.2
_MOST_NAMESAKES = 20
_IN_ABSTRACT = "~"  # marks a name from an abstract, which counts only if no title has it
_FEW_ENTRIES = 4000  # up to this many, a filter goes into the query; more are sifted afterwards

Phrase = tuple[str, ...]  # index terms that must stand side by side; usually just one


class KeywordIndex(DerivedIndex[tantivy.Index]):
    name = "keywords"

    def search(
        self,
        weights: Mapping[Phrase, float],
        limit: int,
        among: Sequence[int] | None = None,
        progress: Progress = SILENT,
    ) -> dict[int, float]:
        """The best entries for the weighted phrases, with their scores, best first."""

        def run(index: tantivy.Index) -> dict[int, float]:
            clauses = [
                (Occur.Should, Query.boost_query(_match(index, field, phrase), weight * share))
                for phrase, weight in weights.items()
                for field, share in (("text", 1.0), ("title", _TITLE_WEIGHT))
            ]
            query, searcher = Query.boolean_query(clauses), index.searcher()
            if among is None:
                return _top(searcher, query, limit)
            if len(among) <= _FEW_ENTRIES:
                allowed = Query.term_set_query(index.schema, "entry", list(among))
                both = [(Occur.Must, query), (Occur.Must, Query.const_score_query(allowed, 0))]
                return _top(searcher, Query.boolean_query(both), limit)
            wanted, depth = set(among), 2 * limit * (searcher.num_docs // len(among) + 1)
            while True:
                found = _top(searcher, query, depth)
                kept = [(entry, score) for entry, score in found.items() if entry in wanted]
                if len(kept) >= limit or len(found) < depth:
                    return dict(kept[:limit])
                depth *= 4

        return self.read(run, progress) if weights else {}

    def holding(self, phrases: Sequence[Phrase], field: str = "text") -> list[int]:
        """Every entry whose `text` (title and abstract) or `title` has all the phrases."""

        def run(index: tantivy.Index) -> list[int]:
            searcher = index.searcher()
            return list(_top(searcher, _all_of(index, field, phrases), searcher.num_docs))

        return self.read(run, SILENT)

    def named(self, names: Sequence[str]) -> dict[str, list[int]]:
        """For each text that is some paper's title or its name for its own work, those entries."""

        def run(index: tantivy.Index) -> dict[str, list[int]]:
            searcher = index.searcher()
            found = {}
            for name in names:
                keys = (name_key(name), _IN_ABSTRACT + name_key(name)) if name_key(name) else ()
                if key := next((key for key in keys if searcher.doc_freq("name", key)), None):
                    found[name] = list(
                        _top(searcher, _match(index, "name", (key,)), _MOST_NAMESAKES)
                    )
            return found

        return self.read(run, SILENT)

    def frequencies(self, groups: Sequence[Sequence[Phrase]]) -> list[int]:
        """For each group of phrases, the number of papers that have them all."""

        def run(index: tantivy.Index) -> list[int]:
            searcher = index.searcher()
            queries = [_all_of(index, "text", phrases) for phrases in groups]
            return [searcher.search(query, 1).count for query in queries]  # type: ignore[attr-defined]

        return self.read(run, SILENT)

    def holds_exactly(self, entries: set[int]) -> bool:
        def compare(index: tantivy.Index) -> bool:
            searcher = index.searcher()
            return set(_top(searcher, Query.all_query(), searcher.num_docs)) == entries

        return self.passes(compare)

    def _open(self, build: str) -> tantivy.Index:
        schema = tantivy.SchemaBuilder()
        schema.add_integer_field("entry", indexed=True, fast=True)
        for field in ("title", "text", "name"):
            schema.add_text_field(field, tokenizer_name="whitespace")
        index = tantivy.Index(schema.build(), str(self._folder / build))
        index.config_reader(reload_policy="manual")
        return index

    def _apply(self, handle: tantivy.Index, since: Mark, until: Mark, progress: Progress) -> None:
        writer = handle.writer(_WRITER_MEMORY, 1)
        for entry, _, _ in self._store.retired_between(since, until):
            writer.delete_documents_by_query(Query.term_query(handle.schema, "entry", entry))
        entries, done = self._store.entries_between(since, until), 0
        for page in self._store.in_pages(entries):
            for entry, paper in page.items():
                document = tantivy.Document()
                document.add_integer("entry", entry)
                document.add_text("title", " ".join(terms(paper.title or "")))
                document.add_text("text", " ".join(terms(paper.text)))
                document.add_text("name", " ".join(_name_keys(paper)))
                writer.add_document(document)
            done += len(page)
            progress.advance("Indexing keywords", done, len(entries))
        writer.commit()
        writer.wait_merging_threads()
        handle.reload()

    def _signature(self, handle: tantivy.Index) -> str:
        return str(handle.searcher().num_docs)

    def _files(self, build: str) -> Iterable[Path]:
        return (self._folder / build).glob("[!.]*")


def name_key(name: str) -> str:
    return "".join(words(name.replace("+", " plus")))


def _name_keys(paper: Paper) -> list[str]:
    in_title = [name_key(name) for name in (paper.title, title_name(paper.title)) if name]
    method = method_name(paper.abstract)
    return [*in_title, _IN_ABSTRACT + name_key(method)] if method else in_title


def _match(index: tantivy.Index, field: str, phrase: Phrase) -> Query:
    if len(phrase) == 1:
        return Query.term_query(index.schema, field, phrase[0], "freq")
    return Query.phrase_query(index.schema, field, list(phrase))


def _all_of(index: tantivy.Index, field: str, phrases: Sequence[Phrase]) -> Query:
    clauses = [(Occur.Must, _match(index, field, phrase)) for phrase in phrases if phrase]
    return Query.boolean_query(clauses)


def _top(searcher: tantivy.Searcher, query: Query, limit: int) -> dict[int, float]:
    hits = searcher.search(query, max(limit, 1), count=False).hits
    entries = searcher.fast_field_values("entry", [address for _, address in hits])
    return {int(entry or 0): score for entry, (score, _) in zip(entries, hits, strict=True)}
