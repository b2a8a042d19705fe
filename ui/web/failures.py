"""What a browser or a program may be told of a failure."""

import logging

from citewell.rag import CitewellError
from citewell.rag.answers import Language
from citewell.ui.web.strings import text


def explain(error: Exception, language: Language = "en") -> str:
    """Our own errors are written for the user. Any other goes to the server's log alone."""
    if isinstance(error, CitewellError):
        return str(error)
    logging.getLogger("citewell").error("Unexpected failure", exc_info=error)
    return text(language, "unexpected")
