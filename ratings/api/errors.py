"""The API's one error shape."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from rest_framework.exceptions import APIException, ValidationError

from ratings.api.renderers import json_reply
from ratings.engine.league import NoOdds
from ratings.selectors.rows import Invalid, NotFound


@dataclass(frozen=True)
class Problem:
    status: int
    code: str
    message: str
    fields: dict[str, str]


@dataclass(frozen=True)
class Error:
    error: Problem


def error_reply(status: int, message: str, fields: dict[str, str] | None = None) -> HttpResponse:
    return json_reply(Error(Problem(status, HTTPStatus(status).name.lower(), message, fields or {})), status)


def handle(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    if isinstance(error, NotFound | NoOdds):
        return error_reply(404, str(error))
    if isinstance(error, Invalid):
        return error_reply(400, str(error), getattr(error, "fields", None))
    if isinstance(error, ValidationError) and isinstance(error.detail, dict):
        fields = {str(name): " ".join(map(str, causes)) for name, causes in error.detail.items()}
        return error_reply(400, " ".join(f"{name}: {cause}" for name, cause in fields.items()), fields)
    if isinstance(error, APIException):
        reply = error_reply(error.status_code, str(error.detail))
        if challenge := getattr(error, "auth_header", None):
            reply["WWW-Authenticate"] = challenge
        return reply
    return None
