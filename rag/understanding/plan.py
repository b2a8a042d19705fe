"""What a question asks for, in a form that the later steps can act on."""

from dataclasses import dataclass, field
from typing import Literal

from citewell.rag.answers import Language
from citewell.rag.records import Filters, Paper
from citewell.rag.retrieval.search import Query
from citewell.rag.text.words import has_chinese

Intent = Literal[
    "chat",  # a greeting, or a request for help
    "fact",  # one thing that one paper should state
    "find",  # what several papers may say
    "list",
    "count",
    "holdings",  # which venues, years or areas there are
    "authors",  # who has the most papers
    "unclear",  # it names no paper where it must, or a name that several have
    "summarize",
    "compare",
    "similar",
    "survey",
    "topic_count",
    "trend",
]
Facet = Literal["venues", "years", "areas", "subareas", "authors"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    question: str
    language: Language
    intent: Intent
    english: str = ""  # the question in English, less its filters, for models that read no other
    search_text: str = ""
    filters: Filters = field(default_factory=Filters)
    papers: tuple[Paper, ...] = ()  # the ones that it names, or refers back to
    refers_back: bool = False
    facets: tuple[Facet, ...] = ()
    columns: tuple[str, ...] = ()  # a comparison's, beyond the usual four
    most: int = 5  # similar papers
    notices: tuple[str, ...] = ()

    @property
    def query(self) -> Query:
        return Query(
            self.search_text, self.filters, self.question if has_chinese(self.question) else ""
        )
