"""What every request passes before any route sees it, and the headers on every response."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citewell.ingest.limits import MEGABYTE, PDF_BYTES
from citewell.ui.web.access import Access

UPLOAD_BYTES = PDF_BYTES
_BODY_BYTES = 10 * MEGABYTE  # room for a pasted listing
# Gradio starts from inline scripts and compiles templates; handlers in attributes stay off.
_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; script-src-attr 'none'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; "
    "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}
# Gradio also has routes that serve uploads back, redirect and proxy. The page needs none of them.
_ROUTES = re.compile(
    r"/(?:api/.+|mcp|page/.+)|(?:/zh)?/(?:config|theme\.css|favicon\.ico|manifest\.json"
    r"|(?:assets|static|svelte)/.+"
    r"|gradio_api/(?:info|app_id|queue/join|queue/data|upload|upload_progress|heartbeat/\w+))?"
)


class Guard:
    """Puts the user's name, or "" where there are no logins, in `request.state.user`."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if not re.match("(/zh)?/(assets|static)/", scope["path"]):
                    headers.setdefault("Cache-Control", "no-store")
            await send(message)

        is_upload = scope["path"].endswith("/gradio_api/upload")
        limit = UPLOAD_BYTES if is_upload else _BODY_BYTES
        app = self._refusal(scope, limit) or RequestBodyLimitMiddleware(self._app, limit)
        return await app(scope, receive, with_headers)

    def _refusal(self, scope: Scope, limit: int) -> Response | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._access.allows_host(host):
            return _error(403, "This host name is not served. `serve --allow-host` adds one.")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return _error(403, "Requests from other sites are refused.")
        user = self._access.user(headers.get("authorization", ""))
        if user is None:
            challenge = {"WWW-Authenticate": 'Basic realm="Citewell", charset="UTF-8"'}
            return _error(401, "Log in with your name and password.", challenge)
        if not _ROUTES.fullmatch(scope["path"]):
            return _error(404, "There is nothing at this address.")
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            return _error(413, f"The request is over the limit of {limit // MEGABYTE} MB.")
        scope.setdefault("state", {})["user"] = user
        return None


def _error(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"error": message}, status, headers)
