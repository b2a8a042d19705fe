"""Any OpenAI-compatible endpoint, with a deadline, bounded retries and plain causes of failure."""

import queue
import threading
import time
from collections.abc import Iterator
from contextvars import copy_context
from typing import Any
from urllib.parse import urlsplit

import openai
from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langsmith import tracing_context

from citewell.rag.errors import ModelError
from citewell.rag.settings import Settings

_OPENAI = "https://api.openai.com/v1"
_RETRY_WAITS = (0.5, 2.0)
_MOST_TOKENS = 4000  # room for a reasoning model to think before it writes


class Endpoint:
    def __init__(self, settings: Settings) -> None:
        if not settings.has_endpoint:
            raise ModelError("No endpoint is set. Set OPENAI_API_KEY or OPENAI_BASE_URL.")
        self._settings = settings
        url = settings.base_url or _OPENAI
        self._host = urlsplit(url).netloc.rpartition("@")[2]
        # OpenAI's reasoning models refuse the old name of this limit, and Ollama knows no other.
        limit = "max_completion_tokens" if url == _OPENAI else "max_tokens"
        self.chat_model: BaseChatModel = init_chat_model(
            settings.model,
            model_provider="openai",
            base_url=url,
            # Left out, the key would be taken from the environment and sent to any server.
            api_key=settings.api_key or "none",
            timeout=settings.deadline,
            max_retries=0,
            use_responses_api=False,
            extra_body={limit: _MOST_TOKENS},
        )

    def stream(self, messages: list[BaseMessage]) -> Iterator[BaseMessage]:
        """The reply in pieces. Keep-alive bytes defeat a read timeout, hence the reading thread."""
        pieces: queue.Queue[Any] = queue.Queue()
        abandoned = threading.Event()
        reading = (self._read, messages, pieces, abandoned)
        with tracing_context(enabled=False):  # the thread inherits the switch
            context = copy_context()
        threading.Thread(target=context.run, args=reading, daemon=True).start()
        deadline = time.monotonic() + self._settings.deadline
        try:
            while (piece := pieces.get(timeout=max(0, deadline - time.monotonic()))) is not None:
                if isinstance(piece, Exception):
                    raise ModelError(self._cause(piece)) from None
                yield piece
        except queue.Empty:
            raise ModelError(self._too_slow()) from None
        finally:
            abandoned.set()

    def _read(
        self, messages: list[BaseMessage], pieces: queue.Queue[Any], abandoned: threading.Event
    ) -> None:
        deadline = time.monotonic() + self._settings.deadline
        for wait in (*_RETRY_WAITS, None):
            started = False
            try:
                for piece in self.chat_model.stream(messages):
                    if abandoned.is_set():
                        return
                    if time.monotonic() > deadline:
                        raise TimeoutError
                    started = True
                    pieces.put(piece)
                pieces.put(None)
                return
            except Exception as error:  # whatever a server sends, the user gets the quoted answer
                if started or wait is None or not _may_pass(error) or abandoned.wait(wait):
                    pieces.put(error)
                    return

    def _too_slow(self) -> str:
        seconds = self._settings.deadline
        return f"{self._host} did not finish within {seconds:g} s (the `deadline` setting)."

    def _cause(self, error: Exception) -> str:
        """Never the server's own words: they can hold part of the key."""
        host, status, detail = self._host, getattr(error, "status_code", None), str(error).lower()
        if isinstance(error, openai.APITimeoutError | TimeoutError):
            return self._too_slow()
        if isinstance(error, openai.APIConnectionError):
            return (
                f"Could not reach the server at {host}. Check that it is running, and the base URL."
            )
        if _quota_is_spent(error):
            return f"The quota of the key for {host} is spent. Check the account's billing."
        if status in (401, 403):
            return f"{host} rejected the API key. Check OPENAI_API_KEY or the key in the settings."
        if status == 429:
            return f"{host} is limiting the rate of requests. Try again shortly."
        if "context" in detail and status in (400, 413):
            return "The prompt is too long for this model. Lower the `prompt_tokens` setting."
        if status in (400, 404) and "model" in detail:
            return f"{host} does not know the model {self._settings.model!r}. Set CITEWELL_MODEL."
        if status == 404:
            return f"{host} has no chat API at that address. Most base URLs end in /v1."
        if status:
            return f"{host} failed with HTTP status {status}."
        return f"{host} sent a reply that is not a chat completion."


def _quota_is_spent(error: Exception) -> bool:
    status = getattr(error, "status_code", None)
    return status == 402 or (status in (403, 429) and "quota" in str(error).lower())


def _may_pass(error: Exception) -> bool:
    passing = openai.APIConnectionError | openai.RateLimitError | openai.InternalServerError
    return isinstance(error, passing) and not _quota_is_spent(error)
