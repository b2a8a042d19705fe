"""Who wrote a paper, and where and when it appeared, in one line."""

from citewell.rag import Paper


def author_list(paper: Paper, most: int | None = 3) -> str:
    shown = paper.authors[:most]
    cut_short = len(shown) < len(paper.authors) or paper.more_authors
    return ", ".join(shown) + (" et al." if shown and cut_short else "")


def byline(paper: Paper, most_authors: int | None = 3) -> str:
    published = " ".join(str(part) for part in (paper.venue, paper.year) if part)
    area = " / ".join(part for part in (paper.area, paper.subarea) if part)
    return " · ".join(part for part in (author_list(paper, most_authors), published, area) if part)
