"""Resolves "it", "the second one" and "[3]" against the chat so far."""

import re
from collections.abc import Sequence

from citewell.rag.answers import Answer
from citewell.rag.errors import InputError
from citewell.rag.messages import say
from citewell.rag.records import Paper
from citewell.rag.retrieval.filler import asks_for_papers
from citewell.rag.text.asking import subject_terms
from citewell.rag.text.words import terms

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
_CHINESE_NUMERALS = "一二三四五六七八"
_ORDINAL = "|".join([*_ORDINALS, "last", "former", "latter", r"\d(?:st|nd|rd|th)"])
_NUMBERED = re.compile(
    rf"[\[【](?P<number>\d{{1,3}})[\]】]|\b(?:paper|number|#) ?(?P<named>\d{{1,2}})\b"
    rf"|\b(?:the )?(?P<ordinal>{_ORDINAL})(?: (?:one|paper|method|result)s?\b(?! (?:to|that|which)\b)"
    rf"|(?= (?:and|with|vs|or) (?:the )?(?:{_ORDINAL})\b|\W*$))"
    rf"|第(?P<chinese>[{_CHINESE_NUMERALS}\d])[篇个](?:论文|方法)?|(?P<final>最后一[篇个])",
    re.IGNORECASE,
)
_ALL_OF_THEM = re.compile(
    r"\b(?:them|both|these|those|the two)(?: (?:two|papers|methods|ones))?\b|[它他]们|这[两几些][篇个]?(?:论文|方法)?|两者",
    re.IGNORECASE,
)
PRONOUN = re.compile(
    r"\b(?:its?|they|their|them|(?:this|that)(?= one\b|\W*$| (?:is|was|do|does|work|use)\b)"
    r"|(?:this|that|the same|the)(?= (?:paper|method|model|approach|work|study|framework|authors)\b))\b"
    r"|它|该(?:方法|论文|模型|工作)|这[篇个项]|那[篇个项]|他们|其(?![他它])",
    re.IGNORECASE,
)
ELLIPSIS = re.compile(
    r"^\W*(?:(?:and|but|so|then|also|ok|what about|how about)\b[\s,]*)+|^那么?|呢\W*$", re.I
)
_PREPOSITION = re.compile(r"(?:on|in|for|with|at|under|without|against|when|compared)\b", re.I)
_CHINESE_SEARCH = re.compile(r"有没有|有哪些|是否有|推荐|找|相关(?:论文|工作|研究)")
_OWN_SUBJECT = 3  # new content words, before a pronoun, that give it something else to stand for


def last_papers(history: Sequence[Answer]) -> tuple[Paper, ...]:
    """What the latest reply that was not small talk showed."""
    for answer in reversed(history):
        if answer.status != "chat":
            return answer.papers or (answer.nearest[:1] if answer.status == "not_stated" else ())
    return ()


def numbered_papers(text: str, history: Sequence[Answer]) -> tuple[list[Paper], str]:
    """The papers that `text` refers to by number or place, and the text with "it" in their stead."""
    matches = list(_NUMBERED.finditer(text))
    lists = [answer.papers or answer.nearest for answer in reversed(history)]
    if not matches or not any(lists):
        return [], text
    places = [_place(match) for match in matches]
    # After "more about [2]", whose reply lists one paper, "[3]" still means the earlier list.
    papers = next((own for own in lists if len(own) > max(*places, 0)), None)
    if papers is None:
        raise InputError(say("no_such_number", history[-1].language, number=max(places) + 1))
    return [papers[place] for place in places], _NUMBERED.sub(" it ", text)


def means_all(text: str) -> bool:
    return _ALL_OF_THEM.search(text) is not None


def continues(text: str, english: str, papers: Sequence[Paper]) -> bool:
    """Whether a question that names no other paper is still about `papers`."""
    if asks_for_papers(text) or _CHINESE_SEARCH.search(text):
        return False
    known = {term for paper in papers for term in terms(paper.text)}
    subject = subject_terms(english)
    new = subject - known
    if pronoun := PRONOUN.search(text):
        earlier = text[: pronoun.start()]
        return len(subject_terms(earlier) - known) < _OWN_SUBJECT * (1 if earlier.isascii() else 3)
    if ELLIPSIS.search(text):
        asks_for_a_measure = len(new) <= 2 and set(terms(english)) != subject
        overlaps = len(new) <= len(subject) / 2
        return overlaps or asks_for_a_measure or bool(_PREPOSITION.match(ELLIPSIS.sub("", text)))
    return not new and len(subject) < 4


def _place(match: re.Match[str]) -> int:
    word = (match["ordinal"] or match["chinese"] or "").lower()
    if match["final"] or word in ("last", "latter"):
        return -1
    if word in _ORDINALS or word == "former":
        return _ORDINALS.index(word) if word in _ORDINALS else 0
    if word and word in _CHINESE_NUMERALS:
        return _CHINESE_NUMERALS.index(word)
    return max(int(match["number"] or match["named"] or word[0]), 1) - 1
