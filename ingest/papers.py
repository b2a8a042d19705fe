"""A record becomes a clean paper, or is skipped with the reason."""

import re
from dataclasses import replace

from citewell.ingest import limits
from citewell.ingest.authors import ET_AL
from citewell.ingest.cleaning import clean
from citewell.ingest.identifiers import find_arxiv_id, find_doi, find_url, find_year
from citewell.ingest.identity import derived_id
from citewell.ingest.records import Record, Skipped
from citewell.rag.records import Paper

_EMPTY = r"n/?a|nan|none|null|unknown|undefined|无|暂无"
_NO_VALUE = re.compile(
    rf"[\[(]?(?:{_EMPTY}|-+|untitled|anonymous|no (?:title|authors?)(?: name)? \w+)[\])]?",
    re.IGNORECASE,
)
_NO_ABSTRACT = re.compile(
    rf"\W*(?:{_EMPTY}|tb[ad]|abstract|not available|unavailable|(?:暂无|无|没有)摘要|摘要"
    r"|(?:an? |the )?(?:abstract|summary) (?:is )?(?:not|un|missing).{0,60}"
    r"|(?:there is )?no (?:abstract|summary)\b.{0,60}|(?:this \w+ has no|without) abstract"
    r"|(?:publisher: )?abstract available from the publisher"
    r"|this \w+ does not have an abstract.{0,40})?\W*",
    re.IGNORECASE,
)
# Without a colon, the word may be the abstract's own: "Abstract Meaning Representation is ...".
_OPENERS = "The|This|We|In|An?|Background|Objectives?|Purpose|Introduction|Aims?|Although|Recent"
_HEADING = re.compile(
    rf"^(?:(?:Abstract\s?[:.—–]|ABSTRACT\b[:.—–]?|Abstract(?= (?i:{_OPENERS})\b)(?= [A-Z])"
    r"|摘\s?要[:：]|<正>)\s*)+"
)
_TITLE_IN_MESSAGE = 80


def to_paper(record: Record) -> Paper | Skipped:
    """The cleaned paper, under the record's own id or else one derived from its content."""
    if excess := _over_limit(record):
        return Skipped(record.source, excess)
    title = _field(record.title, record.tex)
    abstract = _HEADING.sub("", clean(record.abstract, tex=record.tex))
    if _NO_ABSTRACT.fullmatch(abstract):
        reason = f'a placeholder ("{abstract[:80]}") for an abstract' if abstract else "no abstract"
        named = f'"{title[:_TITLE_IN_MESSAGE]}" has ' if title else "the record has "
        return Skipped(record.source, named + reason)
    names = (_field(name, record.tex) for name in record.authors if name != ET_AL)
    url = find_url(clean(record.url) if not record.url.isprintable() else record.url)
    doi = find_doi(clean(record.doi) if not record.doi.isprintable() else record.doi)
    paper = Paper(
        id=" ".join(record.id.split()) if record.id.isprintable() else "",
        abstract=abstract,
        title=title,
        authors=tuple(filter(None, names)),
        more_authors=ET_AL in record.authors,
        area=_field(record.area, record.tex),
        subarea=_field(record.subarea, record.tex),
        venue=_field(record.venue, record.tex),
        year=find_year(record.date),
        doi=doi or (find_doi(url) if url and "doi.org/" in url else None),
        arxiv_id=find_arxiv_id(record.arxiv_id, record.url, record.doi, record.venue),
        url=url,
        original=_original(record.abstract, abstract),
        source=record.source,
    )
    return paper if paper.id else replace(paper, id=derived_id(paper))


def _field(text: str, tex: bool) -> str | None:
    cleaned = clean(text, tex=tex) if text else ""
    return cleaned if cleaned and not _NO_VALUE.fullmatch(cleaned) else None


def _original(arrived: str, cleaned: str) -> str | None:
    # JSON can spell half of a surrogate pair, which cannot be stored.
    return None if arrived.strip() == cleaned else arrived.encode(errors="replace").decode()


def _over_limit(record: Record) -> str | None:
    short = (record.title, record.id, record.venue, record.area, record.subarea, *record.authors)
    for what, size, limit, unit in (
        ("the abstract", len(record.abstract), limits.ABSTRACT_CHARACTERS, "characters"),
        ("the author list", len(record.authors), limits.AUTHORS, "names"),
        ("a title, name or id", max(map(len, short)), limits.FIELD_CHARACTERS, "characters"),
    ):
        if size > limit:
            return str(limits.too_large(what, limit, unit))
    return None
