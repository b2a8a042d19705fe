"""Puts records into a library that is open for writing, each paper once."""

from dataclasses import dataclass, replace
from itertools import count

from citewell.ingest import identity
from citewell.ingest.merging import merge
from citewell.ingest.papers import to_paper
from citewell.ingest.records import Record, Skipped
from citewell.ingest.report import AddReport
from citewell.rag.library.batch import Batch
from citewell.rag.records import Paper


@dataclass(frozen=True, slots=True)
class Intake:
    """Counts into `report`. `venue` and `year` fill those in where a paper lacks them."""

    batch: Batch
    report: AddReport
    venue: str | None = None
    year: int | None = None

    def take(self, record: Record | Skipped, *, may_revise: bool = True) -> None:
        """Adds or merges one record. One with a stored paper's id revises it, if it may."""
        paper = to_paper(record) if isinstance(record, Record) else record
        if isinstance(paper, Skipped):
            self.report.skipped.append(paper)
            return
        has_own_id = isinstance(record, Record) and bool(record.id)
        record_key = identity.record_key(paper)
        keys, sought = identity.identity_keys(paper)
        keys = [*keys, record_key]
        holder = self.batch.get(paper.id)
        known = self.batch.find([record_key])
        stored = known[0] if known else self._match(paper, sought, holder if has_own_id else None)
        if stored is None:
            if holder is not None:
                paper = replace(paper, id=self._free_id(paper))
            self.batch.put(self._with_defaults(paper), keys)
            self.report.added += 1
            return
        if has_own_id and holder is None:
            keys.append(f"id:{paper.id}")
        revise = may_revise and has_own_id and stored.id == paper.id
        merged = self._with_defaults(merge(stored, paper, revise=revise))
        if merged != stored or not known:
            self.batch.put(merged, keys)
        if merged == stored:
            self.report.unchanged += 1
        else:
            self.report.updated += 1

    def _match(self, paper: Paper, keys: list[str], holder: Paper | None) -> Paper | None:
        if holder is not None and identity.is_revision(holder, paper):
            return holder
        matches = [found for found in self.batch.find(keys) if identity.same_paper(found, paper)]
        return max(matches, key=lambda found: identity.share_identifier(found, paper), default=None)

    def _free_id(self, paper: Paper) -> str:
        ids = (identity.derived_id(paper, attempt) for attempt in count())
        return next(paper_id for paper_id in ids if self.batch.get(paper_id) is None)

    def _with_defaults(self, paper: Paper) -> Paper:
        if not (self.venue or self.year):
            return paper
        return replace(paper, venue=paper.venue or self.venue, year=paper.year or self.year)
