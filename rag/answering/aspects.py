"""Finds the sentences of an abstract that state its problem, method, data and results."""

import re
from dataclasses import dataclass

from citewell.rag.records import Paper
from citewell.rag.text.instructions import findings
from citewell.rag.text.names import distinctive_names, own_names
from citewell.rag.text.patterns import any_of
from citewell.rag.text.quantities import figures

_US = (
    r"\b(?:we|the authors|"
    r"(?:this|our|the present) (?:\w+ )?(?:paper|work|study|article|survey|review))"
)
_PROPOSES = any_of(
    rf"{_US},? (?:\w+ ){{0,3}}?"
    "(?:propos|introduc|present|develop|design|describ|buil[dt]|creat|releas|put forward|devis)",
    r"\b(?:is|are) (?:proposed|introduced|presented)\b",
    "提出|构建|设计",
)
_A_FURTHER_STEP = any_of(r"\(?\d\)|(?:next|then|second|finally|further|moreover|also|in addition)")
_STUDIES = any_of(rf"{_US}\b|^here\b", "本文|本研究")
_PROBLEM = any_of(
    r"\b(?:however|but|yet|although|despite|unfortunately|cannot|too|hard|gap|few|little)\b",
    r"\b(?:challeng|limit|lack|suffer|struggl|fail|difficult|expensive|costly|slow|problem|issue)",
    r"\b(?:remain|unclear|hinder|ignor|overlook|ineffective|prohibitive)",
    "然而|问题|不足|难以",
)
_RESULT = any_of(
    r"\b(?:outperform|achiev|surpass|reach|empirical|demonstrat|experiment|result|speedup)",
    r"\b(?:improv(?:es|ed|ements?)|beats?|state[- ]of[- ]the[- ]art|shows?|faster)\b",
    r"\b(?:we|results) (?:\w+ )?(?:find|found|prove|reveal|indicate)\b",
    "结果|表明|优于|提高",
)
_MEANS = any_of(
    r"\b(?:by \w+ing|us(?:es|ing)|leverag\w+|consists?|based on|employs?|combin\w+|via|through)\b",
    r"\b(?:key (?:idea|insight)|specifically|first|learns?|trains?)\b",
    "通过|采用|利用",
)
_DATA = any_of(r"\b(?:data ?sets?|benchmarks?|corpus|corpora|treebanks?)\b", "数据集")
_TRIED_ON = re.compile(
    r"\b(?:[Oo]n|across) (?:the |both )?(?:[A-Z][\w-]*[A-Z\d]|(?:\w+ ){1,2}tasks)"
)
_HOUSEKEEPING = any_of(
    r"https?://|www\.|github|©",
    r"\b(?:code|data|models?)\b.{0,30}\b(?:is|are|be) (?:\w+ ){0,2}(?:available|released)\b",
)
_MEASURED = 3  # the strength that a figure gives a result


@dataclass(frozen=True, slots=True)
class Aspects:
    contribution: str
    background: tuple[str, ...]  # all that comes before the contribution
    problem: str | None
    method: str | None  # how it works, where a sentence other than the contribution says so
    data: str | None
    results: tuple[str, ...]  # the headline first, and at most one more


def substance(paper: Paper) -> list[str]:
    """The abstract's sentences, less those about where the code is, unless it has no others."""
    sentences = findings(paper.abstract)
    kept = [each for each in sentences if not _HOUSEKEEPING.search(each) or figures(each)]
    return kept or sentences


def aspects_of(paper: Paper) -> Aspects | None:
    """None for an abstract with no sentence that may be shown."""
    if not (sentences := substance(paper)):
        return None
    names = own_names(paper)
    tests = (
        lambda sentence: _PROPOSES.search(sentence) and not _A_FURTHER_STEP.match(sentence),
        lambda sentence: any(name in sentence for name in names),
        _STUDIES.search,
    )
    found = (at for test in tests for at, sentence in enumerate(sentences) if test(sentence))
    pivot = next(found, min(1, len(sentences) - 1))
    before, after = sentences[:pivot], sentences[pivot + 1 :]
    outcomes = [each for each in after if _RESULT.search(each) or figures(each)]
    ranked = sorted(outcomes, key=_strength)[::-1]  # of two alike, the later
    results = (*ranked[:1], *(each for each in ranked[1:2] if _strength(each) >= _MEASURED))
    steps = [each for each in after if each not in results and _strength(each) < 2]
    tried = [each for each in sentences[pivot:] if _DATA.search(each) or _TRIED_ON.search(each)]
    return Aspects(
        contribution=sentences[pivot],
        background=tuple(before),
        problem=max(reversed(before), key=lambda s: len(_PROBLEM.findall(s)), default=None),
        method=next((each for each in steps[:2] if _MEANS.search(each)), next(iter(steps), None)),
        data=max(tried, key=lambda s: len({*distinctive_names(s)} - {*names}), default=None),
        results=results,
    )


def states_a_problem(sentence: str) -> bool:
    return _PROBLEM.search(sentence) is not None


def _strength(sentence: str) -> int:
    """How much a sentence reads like the headline result."""
    measured = sum(found.unit != "plain" or found.step < 1 for found in figures(sentence))
    return min(len(_RESULT.findall(sentence)), 3) + (_MEASURED + (measured > 1) if measured else 0)
