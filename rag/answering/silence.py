"""Tells when a paper is the right one but its abstract does not hold the answer."""

import re

from citewell.rag.checking.naming import mentions, spells_out
from citewell.rag.models.reader import Span
from citewell.rag.records import Paper
from citewell.rag.text.asking import subject_terms
from citewell.rag.text.names import distinctive_names
from citewell.rag.text.quantities import figures
from citewell.rag.text.words import terms

_WANTS_A_DETAIL = re.compile(
    r"\b(?:what|whats|which|who|where|how (?:many|much|long|big|large|often|fast))\b", re.IGNORECASE
)
_HOW_MANY = re.compile(r"\bhow many (?!times)", re.IGNORECASE)
_YES_OR_NO = re.compile(r"(?:is|are|was|were|does|do|did|can|has|have)\b", re.IGNORECASE)
# Details of the set-up, which abstracts leave out and the reader then fills with something else.
_SET_UP = re.compile(
    r"\b(?:learning rate|batch size|epochs?|optimi[sz]er|gpus?|tpus?|random seeds?|licen[sc]e"
    r"|hyper-?parameters?|tokeni[sz]er|vocabulary|context (?:length|window)|hidden size|dropout"
    r"|embedding (?:model|size|dimension)|weight decay|temperature|latency|funding|funded"
    r"|programming language)\b",
    re.IGNORECASE,
)
# The reader's margins below which it is believed, with and without a word that the abstract lacks.
_DOUBT, _STRONG_DOUBT = -6.5, -11.5
_EXTRA_DOUBT = 3.5  # asked of it for a paper that was only described, or for glossed Chinese
_SURE = 5.0


def asks_about_the_set_up(question: str) -> bool:
    return _SET_UP.search(question) is not None


def is_silent(
    paper: Paper, question: str, text: str, span: Span | None, named: bool, glossed: bool
) -> bool:
    """`span` is the reader's best guess in `text`. A `glossed` question came from Chinese."""
    margin = span.margin if span else 0
    held = terms(paper.text)
    if named and any(
        " ".join(terms(each)) not in " ".join(held) for each in _SET_UP.findall(question)
    ):
        return True
    if (
        named
        and margin < _SURE
        and not all(mentions(paper.text, n) for n in distinctive_names(question))
    ):
        return True
    if not span or (glossed and not named):
        return False
    if not _WANTS_A_DETAIL.search(question) and not _YES_OR_NO.match(question):
        return False
    if _HOW_MANY.search(question) and not glossed and not figures(text[span.start : span.end]):
        return True
    missing = [t for t in subject_terms(question) - set(held) if not spells_out(paper.text, t)]
    if _YES_OR_NO.match(question):  # no span answers these, so only the missing words can tell
        return named and len(missing) > len(subject_terms(question)) / 2
    extra = _EXTRA_DOUBT if glossed or not named else 0
    return margin < (_DOUBT if missing else _STRONG_DOUBT) - extra
