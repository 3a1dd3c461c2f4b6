"""Refuses an oversized request by its declared length, before anything spools it to disk."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from ratings.site.errors import error_response
from ratings.sources.limits import MAX_FILE_BYTES, MEGABYTE

SMALL = 4 * MEGABYTE
UPLOAD = MAX_FILE_BYTES + MEGABYTE  # with room for the form around the file


def takes_uploads(path: str) -> bool:
    # The login form is the one part of the admin that reads a stranger's request.
    return path.startswith(("/admin/", "/api/v1/imports/")) and path != "/admin/login/"


class SizeLimitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        declared = request.META.get("CONTENT_LENGTH") or ""
        if declared.isdecimal() and float(declared) > (UPLOAD if takes_uploads(request.path) else SMALL):
            limit = MAX_FILE_BYTES if takes_uploads(request.path) else SMALL
            return error_response(request, 413, f"That is larger than the limit of {limit // MEGABYTE} MB.")
        return self.get_response(request)
