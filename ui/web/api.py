"""The HTTP API: each operation at `POST /api/NAME`, with its arguments as a JSON object."""

import inspect
from collections.abc import Callable
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, create_model
from starlette.exceptions import HTTPException

from citewell.rag import CitewellError
from citewell.rag.errors import InputError
from citewell.ui.web.failures import explain
from citewell.ui.web.operations import Json, Operations
from citewell.ui.web.strings import text


class Failure(BaseModel):
    error: str


def add_api(app: FastAPI, operations: Operations) -> None:
    for operation in operations.all():
        name = operation.__name__
        app.post(
            f"/api/{name}",
            name=name,
            operation_id=name,
            description=operation.__doc__,
            responses={"default": {"model": Failure, "description": "What went wrong."}},
        )(_route(operation))
    app.add_route("/api/{name:path}", _unknown, ["GET", "POST", "PUT", "PATCH", "DELETE"])
    for kind in (RequestValidationError, HTTPException, CitewellError, Exception):
        app.add_exception_handler(kind, _failure)


def _route(operation: Callable[..., Json]) -> Callable[[BaseModel], Json]:
    """A route whose body has a field for each of the operation's parameters."""
    fields: dict[str, Any] = {
        name: (each.annotation, ... if each.default is each.empty else each.default)
        for name, each in inspect.signature(operation).parameters.items()
    }

    def route(body: BaseModel) -> Json:
        return operation(**dict(body))

    route.__annotations__["body"] = create_model(operation.__name__.title(), **fields)
    return route


def _unknown(request: Request) -> JSONResponse:
    return JSONResponse({"error": "No such operation. GET /api/openapi.json lists them."}, 404)


def _failure(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        status, message = 400, f"The request is wrong ({_faults(error)})."
    elif isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, CitewellError):
        status, message = 400 if isinstance(error, InputError) else 503, explain(error)
    else:  # Starlette goes on to log it
        status, message = 500, text("en", "unexpected")
    return JSONResponse({"error": message}, status)


def _faults(error: RequestValidationError) -> str:
    def describe(place: tuple[object, ...], fault: str) -> str:
        if not place or isinstance(place[0], int):
            return "send a JSON object, with Content-Type: application/json"
        return f"{'.'.join(map(str, place))}: {fault}".encode(errors="replace").decode()

    return "; ".join(describe(fault["loc"][1:], fault["msg"]) for fault in error.errors()[:5])
