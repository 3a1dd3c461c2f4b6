"""Caches public pages in each process, under the version of the data that they were made from."""

import gzip
import hashlib
from collections.abc import Callable
from typing import NamedTuple

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from lab.selectors.posts import seconds_to_next
from ratings.selectors.freshness import version

PRIVATE = ("/admin/", "/static/", "/healthz")
LONGEST_SECONDS = 300  # pages also change with the date
LARGEST_BYTES = 200_000  # compressed


class Entry(NamedTuple):
    headers: dict[str, str]
    compressed: bytes


def seconds_valid() -> float:
    """How long a page made now stays right if nothing is published."""
    due = seconds_to_next()
    # The entry's life starts once the page is made, so leave time for making it.
    return LONGEST_SECONDS if due is None else min(max(due - 5, 0), LONGEST_SECONDS)


class PageCacheMiddleware:
    """Keeps only what a view marked as `public`, and never a reply that read a session or set a cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or request.path.startswith(PRIVATE):
            return self.get_response(request)
        asked = (version(), request.scheme, request.META.get("HTTP_HOST"), request.get_full_path())
        key, pages = hashlib.sha256(repr(asked).encode()).hexdigest(), caches["pages"]
        if not (entry := pages.get(key)):
            seconds = seconds_valid()
            response = self.get_response(request)
            personal = response.cookies or "cookie" in response.get("Vary", "").lower()
            if personal or response.status_code != 200 or not getattr(response, "public", False):
                return response
            entry = _entry(response)
            if len(entry.compressed) <= LARGEST_BYTES:
                pages.set(key, entry, seconds)
        return _reply(request, entry)


def _entry(response: HttpResponse) -> Entry:
    response["ETag"] = f'W/"{hashlib.sha256(response.content).hexdigest()[:24]}"'
    # Any cache may keep the page, but must ask before each use. That is what makes a scheduled post punctual.
    response["Cache-Control"] = "public, no-cache"
    response["Vary"] = "Accept-Encoding"
    return Entry(dict(response.headers), gzip.compress(response.content, 5))


def _reply(request: HttpRequest, entry: Entry) -> HttpResponse:
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        response = HttpResponse(entry.compressed, headers=entry.headers | {"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(entry.compressed), headers=entry.headers)
    response["Content-Length"] = len(response.content)
    return get_conditional_response(request, etag=entry.headers["ETag"], response=response) or response
