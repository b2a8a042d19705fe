"""The page's HTML, from templates that escape every value."""

from functools import partial
from typing import Any

from citewell.rag import Paper
from citewell.rag.answers import Language
from citewell.ui.bibliography import bibtex
from citewell.ui.documents.plain import plain_text
from citewell.ui.documents.templating import environment
from citewell.ui.web.page.asks import Ask
from citewell.ui.web.strings import text

_CARDS_A_PAGE = 10


class View:
    def __init__(self, language: Language) -> None:
        self.language: Language = language
        self.text = partial(text, language)
        self._templates = environment("citewell.ui.web")
        self._templates.filters.update(bibtex=_entry, plain_text=plain_text)
        self._templates.globals.update(
            language=language, t=self.text, ask_behind=Ask.behind, cards_a_page=_CARDS_A_PAGE
        )

    def render(self, template: str, **values: Any) -> str:
        return self._templates.get_template(template).render(values).strip()

    def note(self, message: str, *, ok: bool) -> str:
        return self.render("note.html", message=message, ok=ok)


def _entry(paper: Paper) -> str:
    return bibtex([paper])
