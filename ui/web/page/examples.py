"""Questions to start with, drawn from the library so that each has an answer."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from citewell.rag import Library, Paper
from citewell.rag.answers import Language
from citewell.rag.text.names import method_name, title_name
from citewell.rag.text.words import terms
from citewell.ui.web.strings import text

_LOOKED_AT = 200  # the newest papers
_SHORT_NAME = range(3, 21)  # characters


def example_questions(library: Library, language: Language) -> list[tuple[str, str]]:
    """Each example's kind, which names its string, and its question."""
    papers = list(library.papers(offset=max(0, len(library) - _LOOKED_AT)))
    names = _names(papers)
    topics = _topics(papers)
    subjects = {
        "fact": names[:1],
        "find": topics[1:2] or topics[:1],
        "summary": names[1:2] or [paper.title for paper in papers if paper.title][:1],
        "compare": names[2:4] if len(names) > 3 else names[:2] if len(names) > 1 else [],
        "survey": topics[:1],
    }
    examples = [
        (kind, text(language, f"example_{kind}", first=own[0], second=own[-1]))
        for kind, own in subjects.items()
        if own
    ]
    return [*examples, ("count", text(language, "example_count"))]


def _names(papers: Sequence[Paper]) -> list[str]:
    """Methods' names. One that opens a title is the less likely to be another paper's too."""
    found = (
        *(title_name(paper.title) for paper in papers),
        *(method_name(paper.abstract) for paper in papers),
    )
    short = (name for name in found if name and len(name) in _SHORT_NAME and " " not in name)
    return list(dict.fromkeys(short))


def _topics(papers: Sequence[Paper]) -> list[str]:
    """Two-word phrases that several titles share or, without titles, the commonest subareas."""
    phrases: Counter[str] = Counter()
    for paper in papers:
        # A phrase ends where its run of words does: "language models", not "large language".
        runs = groupby((paper.title or "").lower().split(), _is_word)
        endings = (list(words)[-2:] for are_words, words in runs if are_words)
        phrases.update(" ".join(ending) for ending in endings if len(ending) == 2)
    subareas = Counter(p.subarea.lower() for p in papers if p.subarea and "," not in p.subarea)
    ranked = [*phrases.most_common(2), *subareas.most_common(4)]
    return [topic for topic, count in ranked if count > 1 and not topic.endswith(("else", "other"))]


def _is_word(word: str) -> bool:
    return bool(re.fullmatch("[a-z-]{3,}", word) and terms(word))
