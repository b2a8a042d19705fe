"""Sends a browser to the page in its language."""

import re

from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from citewell.rag.answers import Language

# A page for each language, so that every label is right from the first paint.
PAGE_PATHS: dict[Language, str] = {"zh": "/zh", "en": ""}
_COOKIE = "citewell-language"  # set by the switch in the page's header


class LanguageChoice:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and scope["path"] == "/":
            request = Request(scope)
            if path := PAGE_PATHS[_preferred(request)]:
                app = RedirectResponse(f"{path}/?{request.url.query}".rstrip("?"))
        await app(scope, receive, send)


def _preferred(request: Request) -> Language:
    """The switch's choice or else the browser's, which lists its languages best first."""
    wanted = f"{request.cookies.get(_COOKIE, '')},{request.headers.get('accept-language', '')}"
    first = re.search(r"\b(en|zh)\b", wanted.lower())
    return "zh" if first and first[1] == "zh" else "en"
