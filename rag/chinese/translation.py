"""English search text for a Chinese or mixed question, from the glossary and the dictionary."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from citewell.rag.chinese.dictionary import senses, simplified
from citewell.rag.chinese.glossary import glossary
from citewell.rag.chinese.segmentation import segment
from citewell.rag.chinese.word_order import Term, english_order
from citewell.rag.text.words import HAN

Frequency = Callable[[str], int]

# An ASCII mark between digits or letters belongs to what was typed: "1,000", "3:1".
_CLAUSE_END = re.compile(r"[。、?]|[,;:!](?![0-9A-Za-z])|(?<![0-9A-Za-z])[,;:!]")
_QUOTATION_MARK = re.compile(r"[“”‘’「」『』《》〈〉【】…—]")
_RUN = re.compile(f"({HAN.pattern})")
# The dictionary's later senses are seldom meant, however common their English is.
_MOST_SENSES = 4

_PAPERS = "(?:论文|文献|文章|研究|工作|资料)"
_ASKS_FOR_PAPERS = re.compile(
    rf"(?:哪些|哪[一几]?[篇项]|[有些]什么|有没有|有无|是否有|是否存在)(?:相关的?)?{_PAPERS}"
    rf"|哪[一几]?篇|{_PAPERS}(?:都?有哪些|有什么|吗)\W*$"
    rf"|(?:有没有|是否有|有哪些|推荐|[找搜]|列出).*{_PAPERS}\W*$|^\W*(?:请问)?(?:有没有|是否有)"
    r"|(?:请|能|能否|可以|我)推荐"
)
_OPENERS = (
    ("why", re.compile("为什么|为何|为啥")),
    ("how many", re.compile(r"(?:多少|(?<![哪好十这那前])几)[个种篇倍张块条层次步轮类项名位台门]")),
    ("how much", re.compile("多少|百分之几|(?<![许很众更最])多[大高快久长]")),
    ("how", re.compile("如何|怎么|怎样")),
    ("which", re.compile("哪")),
    ("what", re.compile("什么|啥|何种")),
)


def translate(question: str, frequency: Frequency) -> str:
    """The question's subject as a short English phrase. Latin text and numbers stay as typed.

    `frequency` gives the number of the library's papers that hold all the words of a phrase.
    """
    text = _QUOTATION_MARK.sub(" ", unicodedata.normalize("NFKC", question))
    clauses = (english_order(_terms(clause, frequency)) for clause in _CLAUSE_END.split(text))
    return ", ".join(filter(None, clauses))


def question_word(question: str) -> str | None:
    """The English opener of a question that asks for a fact; None if it asks for papers."""
    text = simplified(question)
    if _ASKS_FOR_PAPERS.search(text):
        return None
    return next((opener for opener, pattern in _OPENERS if pattern.search(text)), None)


def _terms(clause: str, frequency: Frequency) -> list[Term]:
    terms = []
    for run in _RUN.split(clause):
        if HAN.match(run):
            terms += [Term(word, _render(word, frequency)) for word in segment(simplified(run))]
        elif run.strip():
            terms.append(Term("", " ".join(run.split())))
    return terms


def _render(word: str, frequency: Frequency) -> str:
    if word in glossary():
        return _first_in_use(glossary()[word], frequency)
    return _first_in_use(senses(word)[:_MOST_SENSES], frequency)


def _first_in_use(renderings: Sequence[str], frequency: Frequency) -> str:
    if len(renderings) < 2:
        return "".join(renderings)
    return next((english for english in renderings if frequency(english)), renderings[0])
