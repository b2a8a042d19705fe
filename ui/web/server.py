"""Puts the page, the API and the MCP tools into one application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.types import ASGIApp

from citewell.ui.web.access import Access
from citewell.ui.web.api import add_api
from citewell.ui.web.desk import Desk
from citewell.ui.web.guard import Guard
from citewell.ui.web.mcp_tools import mcp_server
from citewell.ui.web.operations import Operations
from citewell.ui.web.page.downloads import download_routes
from citewell.ui.web.page.language import LanguageChoice
from citewell.ui.web.page.mounting import mount_page


def create_app(desk: Desk, access: Access) -> ASGIApp:
    operations = Operations(desk)
    tools = mcp_server(operations)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with tools.session_manager.run():
            yield

    app = FastAPI(
        title="Citewell",
        version=version("citewell"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # both viewers load their scripts from elsewhere
        redoc_url=None,
        lifespan=lifespan,
    )
    add_api(app, operations)
    app.router.routes.extend(tools.streamable_http_app().routes)
    app.include_router(download_routes(desk), include_in_schema=False)
    mount_page(app, desk, access)  # last, because it takes every path that is left
    return Guard(LanguageChoice(app), access)
