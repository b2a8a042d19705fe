"""Takes the filters out of a question, one mention at a time."""

import re
from collections.abc import Callable, Iterator

from citewell.rag.library.holdings import Selector
from citewell.rag.records import Filters
from citewell.rag.retrieval.filler import PAPERS
from citewell.rag.retrieval.vocabulary import Vocabulary
from citewell.rag.text.patterns import any_of
from citewell.rag.understanding.filters.areas import area_mentions, paired
from citewell.rag.understanding.filters.authors import author_mentions
from citewell.rag.understanding.filters.spans import TAKEN, Stretch
from citewell.rag.understanding.filters.venues import venue_mentions
from citewell.rag.understanding.filters.years import read_years

_ABOUT_PAPERS = any_of(rf"\b(?:{PAPERS}|how many|anything|published)\b", "论文|文章|研究|篇")
_YEAR_RUN_ON = re.compile(r"(?<=[A-Za-z]{3})(?=20[0-4]\d(?!\d))")  # "ICML2023"
_MOST_VALUES = 10

Finder = Callable[[str, bool], Iterator[tuple[Stretch, str]]]


class FilterReader:
    def __init__(self, selector: Selector, vocabulary: Vocabulary) -> None:
        self._selector, self._vocabulary = selector, vocabulary

    def read(self, question: str) -> tuple[Filters, str]:
        """The venues, years and authors, held or not, and the question without them."""
        selector, vocabulary, holdings = self._selector, self._vocabulary, self._selector.holdings()
        question = question.replace(TAKEN, " ")
        venues, text = _taken_out(
            _YEAR_RUN_ON.sub(" ", question),
            lambda text, _: venue_mentions(text, holdings.venues, vocabulary),
        )
        authors, text = _taken_out(
            text if venues else question,
            lambda text, more: author_mentions(text, selector, vocabulary, more),
        )
        years, text = read_years(text, bool(_ABOUT_PAPERS.search(question) or holdings.years))
        return Filters(venues=tuple(venues), years=years, authors=tuple(authors)), _tidy(text)

    def read_areas(self, english: str, question: str) -> tuple[tuple[str, ...], str]:
        """Areas are named in English, so they are read once the question is."""
        holdings = self._selector.holdings()
        names, rest = _taken_out(
            english, lambda text, more: area_mentions(text, question, holdings, more)
        )
        return paired(names, english, holdings), _tidy(rest.replace("·", " ") if names else rest)


def _taken_out(text: str, find: Finder) -> tuple[list[str], str]:
    values: list[str] = []
    while len(values) < _MOST_VALUES and (mention := next(find(text, bool(values)), None)):
        text = mention[0].removed()
        values.append(mention[1])
    return list(dict.fromkeys(values)), text


def _tidy(text: str) -> str:
    return " ".join(text.replace(TAKEN, " ").split())
