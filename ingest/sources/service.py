"""HTTP to one service: paced, retried, bounded in size, and failing in plain words."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Self

import httpx
import tenacity

from citewell.ingest import limits
from citewell.rag.errors import InputError
from citewell.rag.progress import Progress

_ATTEMPTS = 5
_FIRST_WAIT, _LONGEST_WAIT = 3, 120  # seconds
_TIMEOUT = httpx.Timeout(60, connect=10)


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    content: bytes

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")


class _Passing(Exception):
    """A failure that another try may not meet."""

    def __init__(self, cause: str, retry_after: int = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Service:
    def __init__(
        self, name: str, base_url: str, seconds_between: float, progress: Progress
    ) -> None:
        if not base_url.startswith(("http://", "https://")):
            raise InputError(f"The address of {name} must start with http:// or https://.")
        self.progress = progress
        self._name = name
        self._base_url = base_url.rstrip("/")
        self._seconds_between = seconds_between
        self._next_request = 0.0
        agent = {"User-Agent": f"citewell/{version('citewell')}"}
        self._client = httpx.Client(headers=agent, timeout=_TIMEOUT, follow_redirects=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def get(
        self,
        path: str,
        parameters: Mapping[str, str | int] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        """The reply, unless it is a failure that may pass: those are retried, then raised."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_Passing),
            stop=tenacity.stop_after_attempt(_ATTEMPTS),
            wait=_wait,
            before_sleep=self._announce,
            reraise=True,
        )
        try:
            return retrying(self._request, f"{self._base_url}{path}", parameters, headers)
        except _Passing as failure:
            raise InputError(f"{failure}, in {_ATTEMPTS} tries; try again later") from failure
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise InputError(f"the request failed: {error}") from error

    def _request(
        self,
        url: str,
        parameters: Mapping[str, str | int] | None,
        headers: Mapping[str, str] | None,
    ) -> Reply:
        if (pause := self._next_request - time.monotonic()) > 0:
            time.sleep(pause)
        content = bytearray()
        try:
            with self._client.stream("GET", url, params=parameters, headers=headers) as response:
                for piece in response.iter_bytes():
                    content += piece
                    if len(content) > limits.WHOLE_FILE_BYTES:
                        raise limits.too_large("the reply", limits.WHOLE_FILE_BYTES, "bytes")
        except httpx.TransportError as error:
            raise _Passing(f"no answer came ({str(error) or 'timed out'})") from error
        finally:
            self._next_request = time.monotonic() + self._seconds_between
        status = response.status_code
        budget_spent = response.headers.get("x-ratelimit-remaining", "").strip() in ("0", "0.0")
        if status >= 500 or (status == 429 and not budget_spent):
            asked = response.headers.get("retry-after", "")
            cause = "it is limiting requests" if status == 429 else "it failed"
            raise _Passing(f"{cause} (HTTP {status})", int(asked) if asked.isdecimal() else 0)
        return Reply(status, response.headers, bytes(content))

    def _announce(self, state: tenacity.RetryCallState) -> None:
        cause = state.outcome and state.outcome.exception()
        self.progress.note(f"{self._name}: {cause}. Trying again in {state.upcoming_sleep:.0f} s.")


def _wait(state: tenacity.RetryCallState) -> float:
    failure = state.outcome and state.outcome.exception()
    asked = failure.retry_after if isinstance(failure, _Passing) else 0
    return min(max(asked, _FIRST_WAIT * 2.0 ** (state.attempt_number - 1)), _LONGEST_WAIT)
