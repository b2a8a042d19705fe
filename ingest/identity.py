"""When two records are one paper.

Keys only find candidates, and `same_paper` decides. The keys are stored in users' libraries, so a
change to how one is spelt or hashed needs a migration.
"""

import hashlib
import re
import unicodedata

from citewell.rag.records import Paper
from citewell.rag.text.words import STOPWORDS, fold, words

_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_ARXIV_DOI = "10.48550/"
_OPENING_LETTERS = 40
_DISTINCTIVE_TITLE_LETTERS = 25
# Shares of content words that two abstracts have in common.
_REVISED, _NEARLY_EQUAL = 0.45, 0.8


def derived_id(paper: Paper, attempt: int = 0) -> str:
    """A short id that is the same in every library. Count `attempt` up while it is taken."""
    content = paper.doi or paper.arxiv_id or _letters(paper.text)
    return _digest(f"{content}{attempt or ''}")[:10]


def record_key(paper: Paper) -> str:
    """Names this very record, so that it finds its paper again whatever was merged since."""
    fields = (paper.id, paper.title, paper.authors, paper.year, paper.doi, paper.arxiv_id)
    return f"record:{_digest(f'{fields!a}{paper.abstract}')}"


def identity_keys(paper: Paper) -> tuple[list[str], list[str]]:
    """The keys to store `paper` under, and the keys under which its other records would be."""
    abstract = _letters(paper.abstract)
    keys = [f"abstract:{_digest(abstract)}"]
    if paper.doi:
        keys.append(f"doi:{paper.doi}")
    if paper.arxiv_id:
        keys.append(f"arxiv:{paper.arxiv_id}")
    if paper.title:
        keys.append(f"title:{_digest(_letters(paper.title))}")
    if not paper.authors:
        return keys, keys
    # A paper with a title and one without meet here even if their abstracts differ a little.
    opening = _digest(_surname(paper.authors[0]) + abstract[:_OPENING_LETTERS])
    own, other = ("titled", "untitled") if paper.title else ("untitled", "titled")
    return [*keys, f"{own}:{opening}"], [*keys, f"{other}:{opening}"]


def share_identifier(one: Paper, other: Paper) -> bool:
    return bool(one.doi and one.doi == other.doi) or bool(
        one.arxiv_id and one.arxiv_id == other.arxiv_id
    )


def same_paper(one: Paper, other: Paper) -> bool:
    """Whether two records describe one paper."""
    overlap = _overlap(one.abstract, other.abstract)
    if share_identifier(one, other):
        # All the abstracts of a conference supplement can carry the supplement's DOI.
        return overlap >= _REVISED or _same_title(one, other) or not _strangers(one, other)
    same_abstract = _letters(one.abstract) == _letters(other.abstract)
    if not (one.title and other.title):
        close = same_abstract or (overlap >= _NEARLY_EQUAL and bool(one.title or other.title))
        return close and not _strangers(one, other) and not _identifiers_differ(one, other)
    if not _same_title(one, other) or _strangers(one, other):
        return False
    if _identifiers_differ(one, other):
        return False
    if overlap >= _REVISED or same_abstract:
        return True
    if one.authors and other.authors:
        years_agree = one.year == other.year or not (one.year and other.year)
        return years_agree and _same_person(one.authors[0], other.authors[0])
    distinctive = len(_letters(one.title)) >= _DISTINCTIVE_TITLE_LETTERS
    return distinctive and one.year is not None and one.year == other.year


def is_revision(stored: Paper, incoming: Paper) -> bool:
    """Whether a record that carries a stored paper's id is that paper, or only reuses its id."""
    if same_paper(stored, incoming):
        return True
    overlap = _overlap(stored.abstract, incoming.abstract)
    if _strangers(stored, incoming):
        return _same_title(stored, incoming) and overlap >= _REVISED
    retitled = stored.title and incoming.title
    return _same_title(stored, incoming) or overlap >= (_NEARLY_EQUAL if retitled else _REVISED)


def _same_title(one: Paper, other: Paper) -> bool:
    return bool(one.title and other.title and _letters(one.title) == _letters(other.title))


def _identifiers_differ(one: Paper, other: Paper) -> bool:
    dois = {doi for doi in (one.doi, other.doi) if doi and not doi.startswith(_ARXIV_DOI)}
    return len(dois) > 1 or len({one.arxiv_id, other.arxiv_id} - {None}) > 1


def _strangers(one: Paper, other: Paper) -> bool:
    """Both name their authors, and neither's first author is among the other's."""
    if not (one.authors and other.authors):
        return False
    return not any(
        _same_person(first.authors[0], name)
        for first, second in ((one, other), (other, one))
        for name in second.authors
    )


def _same_person(one: str, other: str) -> bool:
    # Either may have the family name first.
    return _surname(one) in words(other) or _surname(other) in words(one) or one == other


def _surname(name: str) -> str:
    parts = [word for word in words(name) if len(word) > 1 and word not in ("jr", "ii", "iii")]
    return parts[-1] if parts else name


def _overlap(one: str, other: str) -> float:
    first, second = set(words(one)) - STOPWORDS, set(words(other)) - STOPWORDS
    return len(first & second) / max(1, len(first | second))


def _letters(text: str) -> str:
    """Only the folded letters and digits, which every exporter agrees on."""
    if text.isascii():
        return text.lower().encode().translate(None, _NOT_ALPHANUMERIC).decode()
    # Symbols go before folding, which would spell "×" as "x".
    return re.sub(r"[\W_]+", "", fold(re.sub(r"\W+", "", unicodedata.normalize("NFKC", text))))


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()
