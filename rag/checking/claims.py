"""The verdict on one sentence of a model's reply: shown with its citations, or withheld."""

import re

from citewell.rag.answers import Sentence, Withheld
from citewell.rag.checking.checker import Checker
from citewell.rag.checking.counterparts import agrees_with
from citewell.rag.checking.naming import LINK
from citewell.rag.messages import say
from citewell.rag.text.quantities import figures
from citewell.rag.text.words import is_chinese, terms
from citewell.rag.writing.briefs import Brief
from citewell.rag.writing.replies import Claim

_FRAMING = frozenset(
    terms("""
    paper work study source abstract library following relevant related summary overview answer key
    main finding result approach method way several two three four describe discuss address say
    report found based provided according list brief short conclusion background comparison detail
    exist topic question
    """)
)
_CHINESE_FRAMING = re.compile(
    r"(?:以下|下面|相关|主要|根据|总结|论文|文献|研究|方法|结果|如下|工作|摘要|[是的有，：:])+"
)
_LONGEST_HEADING = 3  # terms, for one with no framing word


def judge(claim: Claim, brief: Brief, checker: Checker) -> Sentence | Withheld:
    def withheld(key: str, **values: object) -> Withheld:
        return Withheld(claim.text, say(key, brief.language, **values))

    papers = [passage.paper for passage in brief.passages]
    cited = list(dict.fromkeys(papers[n - 1] for n in claim.marked if 0 < n <= len(papers)))
    if claim.cut_off:
        return withheld("cut_off")
    if LINK.search(claim.text):
        return withheld("has_link")
    checked = claim.text
    if claim.english and not any(is_chinese(paper.abstract) for paper in cited):
        if brief.language != "zh" or not agrees_with(claim.text, claim.english):
            return withheld("counterpart_differs")
        checked = claim.english
    # A sentence for one cell or theme must not wander to another's paper.
    citations, reason = checker.cite(checked, cited, papers if brief.question else [])
    if citations:
        is_quote = len(citations) == 1 and claim.text == citations[0].quote
        return Sentence(claim.text, "quoted" if is_quote else "supported", tuple(citations))
    if reason:
        return Withheld(claim.text, reason)
    return (
        withheld("unknown_source", number=claim.marked[0]) if claim.marked else withheld("uncited")
    )


def claims_nothing(claim: Claim, brief: Brief) -> bool:
    """A heading or lead-in may hold only framing words, and the question's own."""
    if not (claim.heading or claim.text.endswith((":", "："))) or claim.marked:
        return False
    if is_chinese(claim.text):
        return _CHINESE_FRAMING.fullmatch(claim.text) is not None
    held = set(terms(claim.text))
    if held - _FRAMING - set(terms(brief.question or "")):
        return False
    if any(figure.text[0].isdigit() for figure in figures(claim.text)):
        return False
    return bool(held & _FRAMING) or (claim.heading and len(held) <= _LONGEST_HEADING)
