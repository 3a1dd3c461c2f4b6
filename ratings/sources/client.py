"""A patient HTTP client for undocumented JSON services."""

import datetime as dt
import time
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime
from typing import Self

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from ratings.sources.content import opening
from ratings.sources.documents import Node, parse_json
from ratings.sources.limits import MAX_DOCUMENT_BYTES
from ratings.sources.records import SourceError

MAX_REDIRECTS = 5
MAX_WAIT = 120.0  # seconds; a service that asks for more is left until the next sync


class _Passing(SourceError):
    """A fault that may be gone on the next try."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class JsonClient:
    """Requests are `pace` seconds apart, and retries wait twice as long each time."""

    service = "The service"

    def __init__(
        self,
        base_url: str,
        *,
        pace: float = 1.0,
        timeout: float = 20.0,
        attempts: int = 4,
        max_bytes: int = MAX_DOCUMENT_BYTES,
        headers: dict[str, str] | None = None,
    ) -> None:
        self._pace, self._timeout, self._attempts, self._max_bytes = pace, timeout, attempts, max_bytes
        self._next_request = 0.0
        headers = {"Accept": "application/json", "User-Agent": "Frostrank", **(headers or {})}
        try:
            self._http = httpx.Client(base_url=base_url, timeout=timeout, headers=headers)
        except httpx.InvalidURL:
            raise SourceError(f"{self.service} has a base URL that is not valid.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, **query: str) -> Node:
        retrying = Retrying(
            retry=retry_if_exception_type(_Passing),
            stop=stop_after_attempt(self._attempts),
            wait=self._back_off,
            reraise=True,
        )
        try:
            return retrying(self._try, self._http.build_request("GET", path, params=query))
        except SourceError as error:
            tries = retrying.statistics["attempt_number"]
            after = f", after {tries} tries" if tries > 1 else ""
            raise SourceError(f"{self.service} {error} (asked for {path}{after}).") from None

    def _back_off(self, state: RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "retry_after", 0)
        return float(max(asked, min(self._pace * 2**state.attempt_number, MAX_WAIT)))

    def _try(self, request: httpx.Request) -> Node:
        # The messages are our own because httpx's can quote a header, and a header can hold the key.
        try:
            body = self._download(request)
        except httpx.TimeoutException:
            raise _Passing(f"did not answer within {self._timeout:g} seconds") from None
        except httpx.ConnectError:
            raise _Passing("could not be reached") from None
        except (httpx.UnsupportedProtocol, httpx.LocalProtocolError, httpx.InvalidURL):
            raise SourceError("cannot be asked: check its base URL and key") from None
        except httpx.HTTPError:
            raise _Passing("broke off its reply") from None
        if opening(body) == b"<":
            raise _Passing("sent an HTML page instead of JSON")
        try:
            return parse_json(body)
        except SourceError:
            raise _Passing("sent JSON that is damaged or cut short") from None

    def _download(self, request: httpx.Request) -> bytes:
        # Redirects are followed here, so that each is paced and none carries the key to another host.
        for _ in range(MAX_REDIRECTS + 1):
            time.sleep(max(0, self._next_request - time.monotonic()))
            self._next_request = time.monotonic() + self._pace
            with closing(self._http.send(request, stream=True)) as response:
                if response.next_request is None:
                    _check_status(response)
                    return self._body(response)
                old, new = request.url, response.next_request.url
                if new.netloc != old.netloc or new.scheme not in (old.scheme, "https"):
                    raise SourceError(
                        f"redirects to another site, {new.host}: change its base URL if it has moved"
                    )
                request = response.next_request
        raise SourceError(f"redirected more than {MAX_REDIRECTS} times")

    def _body(self, response: httpx.Response) -> bytes:
        # httpx times each read alone, so a trickle would otherwise never time out.
        body, deadline = bytearray(), time.monotonic() + self._timeout
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > self._max_bytes:
                raise SourceError(f"sent more than the limit of {self._max_bytes:,} bytes")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("the reply is too slow")
        return bytes(body)


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    cause = f"answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status == 429 or status >= 500:
        wait = _retry_after(response.headers.get("Retry-After", ""))
        if wait > MAX_WAIT:
            raise SourceError(f"{cause} and asks for a wait of {wait:.0f} seconds")
        raise _Passing(cause, wait)
    if status in (401, 403):
        raise SourceError(f"{cause}: it may need a key, or no longer accept the one that is set")
    if status != 200:
        raise SourceError(cause)


def _retry_after(text: str) -> float:
    if text.isdecimal():
        return float(text)
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(text) - dt.datetime.now(dt.UTC)).total_seconds()
    return 0
