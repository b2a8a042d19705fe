"""What every format needs of a paper: a unique key, its kind, and names in sorting order."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from anyascii import anyascii

from citewell.ingest.authors import family_and_given
from citewell.rag.records import Paper
from citewell.rag.text.names import method_name
from citewell.rag.text.words import STOPWORDS

Kind = Literal["conference", "journal", "other"]

_CONFERENCE = re.compile(
    r"(?i:conference|workshop|symposium|meeting|^proceedings of (?!the (?:national|royal|ieee)))"
    r"|^(?:[A-Z]*ACL|EMNLP|COLING|LREC|ICML|ICLR|AISTATS|COLT|UAI|ACML|AAAI|IJCAI|CVPR|[IE]CCV|KDD)\b"
    r"|^(?i:neurips|nips|corl|conll|semeval|findings)\b"
)
_ORGANISATION = re.compile(
    r"[,;|]|\b(?:and|for|of|the|group|team|consortium|collaboration|investigators)\b", re.IGNORECASE
)


def keyed(papers: Iterable[Paper]) -> Iterator[tuple[str, Paper]]:
    """Each paper with a key such as `doe2024moss`. A repeat gets `-2`, `-3` and so on."""
    used: Counter[str] = Counter()
    for paper in papers:
        family = name_parts(paper.authors[0])[0] if paper.authors else ""
        subject = paper.title or method_name(paper.abstract) or paper.abstract[:100]
        word = next((word for word in subject.lower().split() if word not in STOPWORDS), "")
        key = f"{_key_letters(family)}{paper.year or ''}{_key_letters(word)}" or "paper"
        used[key] += 1
        yield (key if used[key] == 1 else f"{key}-{used[key]}"), paper


def kind(paper: Paper) -> Kind:
    if not paper.venue or paper.venue == "arXiv":
        return "other"
    return "conference" if _CONFERENCE.search(paper.venue) else "journal"


def own_abstract(paper: Paper) -> str | None:
    """A model's summary must not pass into a bibliography as the authors' words."""
    return None if paper.model_summary else paper.abstract


def name_parts(name: str) -> tuple[str, str]:
    """The family and given names. An organisation's name is not parted."""
    return (name, "") if _ORGANISATION.search(name) else family_and_given(name)


def family_first(name: str) -> str:
    return ", ".join(filter(None, name_parts(name)))


def _key_letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", anyascii(text).lower())[:20]
