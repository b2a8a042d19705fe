"""English search text for a Chinese or mixed question, from the glossary and the dictionary."""

import re
from collections.abc import Sequence

from citewell.rag.chinese.dictionary import senses, simplified
from citewell.rag.chinese.glossary import glossary
from citewell.rag.chinese.segmentation import segment
from citewell.rag.chinese.sense_choice import Frequency, likeliest
from citewell.rag.chinese.word_order import Term, english_order
from citewell.rag.text.words import HAN, STOPWORDS

# An ASCII mark between digits or letters belongs to what was typed: "1,000", "3:1".
_CLAUSE_END = re.compile(r"[，。、；：？！?]|[,;:!](?![0-9A-Za-z])|(?<![0-9A-Za-z])[,;:!]")
_ORNAMENT = re.compile(r"[“”‘「」『』《》〈〉【】…—]|’(?![a-z])|(?<=(?:19|20)\d\d) ?年")
_RANGE = re.compile(r"(?<=\d)年? ?[到至] ?(?=\d)")
_FULL_WIDTH_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_RUN = re.compile(f"({HAN.pattern})")
# The dictionary's later senses are seldom meant, however common their English is.
_MOST_SENSES = 4
_NEIGHBOURS_A_SIDE = 2

_PAPERS = "(?:论文|文献|文章|研究|工作|资料)"
_ASKS_FOR_PAPERS = re.compile(
    rf"(?:哪些|哪[一几]?[篇项]|[有些过]什么|有没有|有无|是否有|是否存在)(?:相关的?)?{_PAPERS}"
    rf"|哪[一几]?篇|{_PAPERS}(?:都?有哪些|有什么|吗)\W*$"
    rf"|(?:有没有|是否有|有哪些|推荐|[找搜]|列出).*{_PAPERS}\W*$|^\W*(?:请问)?(?:有没有|是否有)"
    r"|[请能否以我]推荐|推荐(?:一[些下]|几)|[找给来我]几[个种篇]|哪[里儿].*找到"
    r"|有(?:什么|哪些).*(?:方法|算法|技术|模型|数据集|基准|工具|进展)吗?\W*$"
)
_OPENERS = (
    ("why", re.compile("为什么|为何|为啥")),
    ("how many", re.compile(r"(?:多少|(?<![哪好十这那前])几)[个种篇倍张块条层次步轮类项名位台门]")),
    ("how much", re.compile("多少|百分之几|(?<![许很众更最])多[大高快久长]")),
    ("how", re.compile("如何|怎么|怎样")),
    ("which", re.compile("哪|谁")),
    ("what", re.compile("什么|啥|何种")),
)


def translate(question: str, frequency: Frequency) -> str:
    """The question's subject as a short English phrase, which is empty if it is all filler.

    Latin text and numbers stay as typed. `frequency` gives the number of the library's papers
    that hold all the words of a phrase.
    """
    clauses = _CLAUSE_END.split(_ORNAMENT.sub(" ", _RANGE.sub(" to ", question)))
    phrases = (english_order(_terms(clause, frequency)) for clause in clauses)
    return ", ".join(filter(None, phrases))


def question_word(question: str) -> str | None:
    """The English opener of a question that asks for a fact; None if it asks for papers."""
    text = simplified(question)
    if _ASKS_FOR_PAPERS.search(text):
        return None
    return next((opener for opener, pattern in _OPENERS if pattern.search(text)), None)


def _terms(clause: str, frequency: Frequency) -> list[Term]:
    pieces = _pieces(clause.translate(_FULL_WIDTH_TO_ASCII))
    subjects = [
        renderings[0] if renderings and renderings[0] not in STOPWORDS else None
        for _, renderings in pieces
    ]
    terms = []
    for position, (chinese, renderings) in enumerate(pieces):
        before = list(filter(None, subjects[:position]))[-_NEIGHBOURS_A_SIDE:]
        after = list(filter(None, subjects[position + 1 :]))[:_NEIGHBOURS_A_SIDE]
        terms.append(Term(chinese, likeliest(renderings, before + after, frequency)))
    return terms


def _pieces(clause: str) -> list[tuple[str, Sequence[str]]]:
    """Each Chinese term with its possible renderings, and each Latin run as its own rendering."""
    pieces: list[tuple[str, Sequence[str]]] = []
    for run in _RUN.split(clause):
        if HAN.match(run):
            pieces += [(word, _renderings(word)) for word in segment(simplified(run))]
        elif run.strip():
            pieces.append(("", [" ".join(run.split())]))
    return pieces


def _renderings(word: str) -> Sequence[str]:
    return glossary()[word] if word in glossary() else senses(word)[:_MOST_SENSES]
