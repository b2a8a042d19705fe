"""An answer as one HTML file that needs nothing else."""

from functools import cache

from jinja2 import Template

from citewell.rag import Answer
from citewell.ui.bibliography import bibtex
from citewell.ui.documents.templating import environment


def html_page(answer: Answer) -> str:
    return _template().render(answer=answer, bibtex=bibtex(answer.papers))


@cache
def _template() -> Template:
    return environment().get_template("document.html")
