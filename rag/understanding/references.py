"""Resolves "it", "the second one" and "[3]" against the chat so far."""

import re
from collections.abc import Sequence

from citewell.rag.answers import Answer
from citewell.rag.errors import InputError
from citewell.rag.messages import say
from citewell.rag.records import Paper
from citewell.rag.retrieval.filler import asks_for_papers
from citewell.rag.text.asking import subject_terms
from citewell.rag.text.patterns import any_of
from citewell.rag.text.words import terms

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
_PLACES = {word: place for own in (_ORDINALS, "一二三四五六七八") for place, word in enumerate(own)}
_PLACES |= {"former": 0, "latter": -1, "last": -1, "最后一": -1}
_ORDINAL = "|".join([*_ORDINALS, "last", "former", "latter", r"\d(?=st|nd|rd|th)"])
_NUMBERED = any_of(
    r"[\[【](\d{1,3})[\]】]",
    r"(?:\bpaper |\bnumber |#)(\d{1,2})\b",
    rf"\b(?:the )?({_ORDINAL})(?:st|nd|rd|th)? (?:one|paper|method|result)s?\b(?! (?:to|that)\b)",
    rf"\bthe ({_ORDINAL})(?:st|nd|rd|th)?(?= (?:and|with|vs|or) (?:the )?(?:{_ORDINAL})|\W*$)",
    rf"(?<=and )({_ORDINAL})(?:st|nd|rd|th)?(?=\W*$)",
    r"(?:第([一二三四五六七八\d])|(最后一))[篇个](?:论文|方法)?",
)
_ALL_OF_THEM = any_of(r"\b(?:them|both|these|those|the two|each)\b", "[它他]们|这[两几些]|两者")
PRONOUN = any_of(
    r"\b(?:its?|they|their|them)\b",
    r"\b(?:this|that)(?= one\b|\W*$| (?:is|was|do|does|work|use)\b)",
    r"\b(?:this|that|the same|the) (?:paper|method|model|approach|work|study|framework|authors)\b",
    "它|该(?:方法|论文|模型|工作)|[这那][篇个项]|他们|(?<![尤及与])其(?![他它中])",
)
ELLIPSIS = any_of(
    r"^\W*(?:(?:and|but|so|then|also|ok|what about|how about)\b[\s,]*)+", r"^那么?|呢\W*$"
)
_PREPOSITION = any_of(r"(?:on|in|for|with|at|under|without|against|when|compared)\b")
_ABOUT_A_KNOWN_THING = any_of(r"^(?:how|what|which|why|is|was|does|did)\b.*\bthe\b")
_EVERYWHERE = frozenset(terms("neural network deep learning language large"))
_OWN_SUBJECT = 3  # new content words, before a pronoun, that give it something else to stand for


def last_papers(history: Sequence[Answer]) -> tuple[Paper, ...]:
    """What the latest reply that was not small talk showed."""
    for answer in reversed(history):
        if answer.status != "chat":
            return answer.papers or (answer.nearest[:1] if answer.status == "not_stated" else ())
    return ()


def numbered_papers(text: str, history: Sequence[Answer]) -> tuple[list[Paper], str]:
    """The papers that `text` refers to by number or place, and the text with "it" for each."""
    places = [_place(match) for match in _NUMBERED.finditer(text)]
    lists = [answer.papers or answer.nearest for answer in reversed(history)]
    if not places or not any(lists):
        return [], text
    # After "more about [2]", whose reply lists one paper, "[3]" still means the earlier list.
    papers = next((own for own in lists if len(own) > max(*places, 0)), None)
    if papers is None:
        raise InputError(say("no_such_number", history[-1].language, number=max(places) + 1))
    return [papers[place] for place in places], " ".join(_NUMBERED.sub(" it ", text).split())


def means_all(text: str) -> bool:
    return _ALL_OF_THEM.search(text) is not None


def continues(text: str, english: str, papers: Sequence[Paper]) -> bool:
    """Whether a question that names no other paper is still about `papers`."""
    known = {term for paper in papers for term in terms(paper.text)}
    subject = subject_terms(english) - _EVERYWHERE
    new = subject - known
    pronoun = PRONOUN.search(text)
    if asks_for_papers(text):
        return bool(pronoun) and len(subject) < 2  # "is there code for it?"
    if pronoun:
        earlier = text[: pronoun.start()]
        # A Chinese word makes about three index terms.
        return len(subject_terms(earlier) - known) < _OWN_SUBJECT * (1 if earlier.isascii() else 3)
    if ELLIPSIS.search(text):
        asks_for_a_measure = len(new) <= 2 and set(terms(english)) != subject_terms(english)
        elsewhere = _PREPOSITION.match(ELLIPSIS.sub("", text))
        return len(new) < len(subject) / 2 or not new or asks_for_a_measure or bool(elsewhere)
    about_it = _ABOUT_A_KNOWN_THING.match(text) and len(new) <= min(2, len(subject) / 2)
    return len(subject) < 4 and (not new or bool(about_it))


def keeps_subject(text: str, names: Sequence[str], papers: Sequence[Paper]) -> bool:
    """In "is it faster than BERT?" and "and on SQuAD?", the name is not the subject."""
    if PRONOUN.search(text[: min(text.find(name) for name in names)]):
        return True
    elsewhere = _PREPOSITION.match(ELLIPSIS.sub("", text))
    mentioned = all(name in papers[0].text for name in names)
    return bool(ELLIPSIS.search(text)) and (mentioned or bool(elsewhere))


def _place(match: re.Match[str]) -> int:
    word = next(group for group in match.groups() if group).lower()
    return max(int(word), 1) - 1 if word.isdigit() else _PLACES[word]
