"""Hybrid search: BM25 and vectors are fused by paper, then blended with a reranker's view."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from citewell.rag.library.keywords import Phrase
from citewell.rag.library.shelf import Shelf
from citewell.rag.records import Filters, Paper
from citewell.rag.retrieval.ranking import blend, fuse, passage
from citewell.rag.retrieval.vocabulary import Vocabulary
from citewell.rag.text.words import is_chinese, terms

Method = Literal["dense", "keywords"]
CERTAIN = 10.0  # the relevance of a paper that was asked for by name
_POOL = 100  # papers that each method proposes
_DENSE_SHARE = 0.45
_RERANK_DEPTH = 20
_RERANK_SHARE = 0.6
_PASSAGE_WORDS = 80  # ranks as well as the whole abstract, in two thirds of the time


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    filters: Filters = field(default_factory=Filters)
    chinese: str = ""  # the question as typed, for abstracts in Chinese


@dataclass(frozen=True, slots=True)
class Candidate:
    paper: Paper
    score: float
    similarity: float  # cosine with the query
    relevance: float | None = None  # the reranker's logit, for those near enough the top


class Searcher:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.vocabulary = Vocabulary(shelf)

    def search(
        self, query: Query, k: int, only: Method | None = None, rerank: bool = True
    ) -> list[Candidate]:
        """The best `k` papers. One whose title or name is the whole query comes first."""
        among = self.shelf.selector.entries(query.filters) if query.filters else None
        if among == [] or not self.shelf.store.count():
            return []
        candidates = self._fused(query, max(k, _RERANK_DEPTH), among, only)
        if only:
            return candidates[:k]
        if rerank:
            candidates = self._reranked(query, candidates)
        exact = self.vocabulary.papers_called(query.text)
        if exact and among is not None:
            allowed = set(among)
            exact = [p for p in exact if allowed & {*self.shelf.store.entries_of([p.id])}]
        best = candidates[0].score if candidates else 0
        first = [Candidate(paper, best + 1, 1.0, CERTAIN) for paper in exact]
        return [*first, *(each for each in candidates if each.paper not in exact)][:k]

    def similarities(
        self, query: Query, limit: int, among: Sequence[int] | None, also: Sequence[int] = ()
    ) -> dict[int, float]:
        """The cosine of the `limit` nearest entries in each space, and of those in `also`."""
        shelf = self.shelf
        scores: dict[int, float] = {}
        for space in shelf.spaces():
            text = query.chinese if space is shelf.chinese_space and query.chinese else query.text
            vector = space.embedder.embed_query(text)
            nearest = shelf.vectors.nearest(space.id, vector, limit, among, shelf.progress)
            scores |= shelf.vectors.similarities(space.id, vector, list({*nearest, *also}))
        return scores

    def relevance(self, query: Query, papers: Sequence[Paper]) -> list[float]:
        """A reranker logit for each paper, from its title and its most telling sentences."""
        rarity = self.vocabulary.rarity(terms(query.text))
        english = [paper for paper in papers if not is_chinese(paper.abstract)]
        passages = [passage(paper, rarity, _PASSAGE_WORDS) for paper in english]
        logits = iter(self.shelf.models.reranker.relevance(query.text, passages).tolist())
        return [
            self._chinese_relevance(query, paper) if is_chinese(paper.abstract) else next(logits)
            for paper in papers
        ]

    def _chinese_relevance(self, query: Query, paper: Paper) -> float:
        """The reranker reads only English, so meaning and shared words are put on its scale."""
        space, text = self.shelf.chinese_space, query.chinese or query.text
        entries = self.shelf.store.entries_of([paper.id])
        cosines = self.shelf.vectors.similarities(
            space.id, space.embedder.embed_query(text), entries
        )
        asked = {term for term in terms(text) if self.vocabulary.frequency(term)}
        shared = len(asked & set(terms(paper.text))) / max(len(terms(text)), 1)
        return 20 * sum(cosines.values()) + 8 * shared - 14

    def _fused(
        self, query: Query, limit: int, among: Sequence[int] | None, only: Method | None
    ) -> list[Candidate]:
        pool = max(_POOL, limit)
        weights: dict[Phrase, float] = {
            (term,): 1.0 for term in terms(f"{query.text} {query.chinese}")
        }
        index = self.shelf.keywords
        keywords = (
            {} if only == "dense" else index.search(weights, pool, among, self.shelf.progress)
        )
        cosines = (
            {} if only == "keywords" else self.similarities(query, pool, among, list(keywords))
        )
        # Each paper that either method proposed is scored by both.
        if (
            not only
            and len(keywords) == pool
            and (others := [e for e in cosines if e not in keywords])
        ):
            keywords |= index.search(weights, len(others), others)
        fused = (keywords or cosines) if only else fuse(keywords, cosines, _DENSE_SHARE, pool)
        order = sorted(fused, key=fused.__getitem__, reverse=True)[:limit]
        papers = self.shelf.store.by_entry(order)
        return [Candidate(papers[e], fused[e], cosines.get(e, 0)) for e in order if e in papers]

    def _reranked(self, query: Query, candidates: list[Candidate]) -> list[Candidate]:
        head, tail = candidates[:_RERANK_DEPTH], candidates[_RERANK_DEPTH:]
        logits = self.relevance(query, [each.paper for each in head])
        scores = blend(logits, [each.score for each in head], _RERANK_SHARE)
        head = [
            replace(each, score=score, relevance=logit)
            for each, score, logit in zip(head, scores, logits, strict=True)
        ]
        floor = min(scores, default=0) - 1
        tail = [replace(each, score=floor + each.score - 1) for each in tail]
        return sorted(head, key=lambda each: -each.score) + tail
