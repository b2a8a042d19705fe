"""What the page fetches outside Gradio: files, and further pages of an answer's papers."""

import io
import re
import tempfile
from pathlib import PurePath
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse, Response, StreamingResponse
from pydantic import ValidationError
from starlette.background import BackgroundTask

from citewell.rag import Answer
from citewell.rag.answers import Language
from citewell.ui.bibliography import format_for, write_papers
from citewell.ui.documents.saving import document_text
from citewell.ui.web.desk import Desk
from citewell.ui.web.operations import Narrowing
from citewell.ui.web.page.language import PAGE_PATHS
from citewell.ui.web.page.rendering import View
from citewell.ui.web.strings import text

_FILE = "application/octet-stream"
_NAME_LENGTH = 60
_CHUNK_BYTES = 1 << 20


def download_routes(desk: Desk) -> APIRouter:
    router = APIRouter(prefix="/page")
    views = {language: View(language) for language in PAGE_PATHS}

    def saved_answer(request: Request, chat: str, turn: int) -> Answer:
        answers = desk.chats(request.state.user).answers(chat)
        if turn not in range(len(answers)):
            raise HTTPException(404, text("en", "chat_gone"))
        return answers[turn]

    @router.get("/chats/{chat}/{turn}/answer.{suffix}")
    def answer_file(request: Request, chat: str, turn: int, suffix: str) -> Response:
        answer = saved_answer(request, chat, turn)
        content = document_text(answer, f".{suffix}").encode(errors="replace")
        name = "-".join(re.findall(r"\w+", answer.question.lower()))[:_NAME_LENGTH] or "answer"
        return Response(content, headers=_attachment(f"{name}.{suffix}"), media_type=_FILE)

    @router.get("/chats/{chat}/{turn}/papers")
    def cards(request: Request, chat: str, turn: int, language: Language, page: int) -> Response:
        parts = {"answer": saved_answer(request, chat, turn), "page": max(page, 1)}
        return HTMLResponse(views[language].render("sources.html", **parts))

    @router.get("/library.{suffix}")
    def library_file(suffix: str, filters: str = "{}") -> Response:
        name = f"library.{suffix}"
        try:
            narrowed = Narrowing.model_validate_json(filters).filters()
        except ValidationError:
            raise HTTPException(400, text("en", "bad_request")) from None
        # Through a file, because a large library would not fit in memory twice.
        scratch = tempfile.TemporaryFile()  # noqa: SIM115 (closed once it has been sent)
        stream = io.TextIOWrapper(scratch, encoding="utf-8", newline="")
        papers = desk.assistant().library.papers(narrowed)
        write_papers(papers, format_for(PurePath(name)) or suffix, stream)
        stream.seek(0)
        return StreamingResponse(
            iter(lambda: scratch.read(_CHUNK_BYTES), b""),
            headers=_attachment(name),
            media_type=_FILE,
            background=BackgroundTask(stream.close),
        )

    return router


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
