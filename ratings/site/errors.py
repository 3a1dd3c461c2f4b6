"""Errors outside any view, as a page or in the API's one shape."""

from django.http import HttpRequest, HttpResponse

from ratings.api.errors import error_reply
from ratings.views.base import error_page


def error_response(request: HttpRequest, status: int, message: str) -> HttpResponse:
    return error_reply(status, message) if request.path.startswith("/api/") else error_page(status, message)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 400, "That request could not be understood.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    return error_response(request, 500, "Something went wrong on our side. Try again in a moment.")
