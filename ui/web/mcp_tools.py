"""The operations as MCP tools, over streamable HTTP."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any

from mcp.server.fastmcp import FastMCP
from mcp.server.fastmcp.exceptions import ToolError
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import ToolAnnotations
from starlette.concurrency import run_in_threadpool

from citewell.ui.web.failures import explain
from citewell.ui.web.operations import Json, Operations


def mcp_server(operations: Operations) -> FastMCP:
    server = FastMCP(
        "citewell",
        log_level="WARNING",
        stateless_http=True,
        json_response=True,
        # The guard checks Host and Origin for every route, and knows the names that are allowed.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    for operation in operations.all():
        server.add_tool(_tool(operation), annotations=ToolAnnotations(readOnlyHint=True))
    return server


def _tool(operation: Callable[..., Json]) -> Callable[..., Awaitable[Json]]:
    """In a thread: FastMCP would run a plain function on the event loop, and stall every chat."""

    @functools.wraps(operation)
    async def tool(**arguments: Any) -> Json:
        try:
            return await run_in_threadpool(operation, **arguments)
        except Exception as error:
            raise ToolError(explain(error)) from None

    return tool
