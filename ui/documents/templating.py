"""The Jinja set-up that a saved page and the web page share."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from citewell.rag.answering.layout import describe_years
from citewell.rag.messages import say
from citewell.ui.credits import byline
from citewell.ui.documents.maths import with_maths
from citewell.ui.documents.outline import paragraphs, scope
from citewell.ui.documents.passages import Passages


def environment(*packages: str) -> Environment:
    """Escapes every value. Finds templates in `packages`, then among the documents' own."""
    loaders = [PackageLoader(package) for package in (*packages, "citewell.ui.documents")]
    made = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters.update(maths=with_maths, byline=byline, thousands="{:,}".format)
    made.globals.update(
        say=say,
        scope=scope,
        paragraphs=paragraphs,
        describe_years=describe_years,
        Passages=Passages,
    )
    return made
