"""Makes an endpoint of a function that calls a selector: query checks, paging, CSV, age and schema."""

import datetime as dt
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from ratings.api.errors import Error
from ratings.api.renderers import csv_reply, json_reply
from ratings.api.schema import hints_of, shape, shape_of
from ratings.engine.sports import NHL
from ratings.selectors.freshness import freshness
from ratings.selectors.moment import reading
from ratings.selectors.rows import Invalid, as_dict
from ratings.views import queries
from ratings.views.base import PAGE_SIZE, paged

LARGEST_PAGE = 1000
MOST_CSV_ROWS = 100_000
FILTERS: set[str] = set()  # every endpoint's parameters
ERRORS = dict.fromkeys((400, 404, 429), shape_of(Error))


@dataclass(frozen=True)
class DataAge:
    updated_at: dt.datetime | None
    results_through: dt.date | None
    stale: bool
    updating: bool
    sample: bool  # the athletes are invented


@dataclass(frozen=True)
class Listing:
    rows: Sequence[Any]
    sport: str = ""  # whose age to report; blank for the whole site's
    about: dict[str, Any] = field(default_factory=dict)  # goes beside `results`
    row_type: type | None = None  # where an endpoint has more than one


@dataclass(frozen=True)
class Detail:
    row: Any
    sport: str = ""
    about: dict[str, Any] = field(default_factory=dict)


def data_age(sport: str = "") -> DataAge:
    found = [each for each in freshness().values() if sport in ("", each.sport)]
    return DataAge(
        max(filter(None, (each.updated_at for each in found)), default=None),
        max(filter(None, (each.results_through for each in found)), default=None),
        *(any(getattr(each, name) for each in found) for name in ("stale", "updating", "sample")),
    )


def listing(
    tag: str, row_type: Any, about: dict[str, Any] | None = None, /, **fields: serializers.Field
) -> Callable:
    """For a function of the query's values that returns a Listing. Its docstring describes the endpoint."""
    fields |= {
        "page": queries.page(),
        "page_size": serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=LARGEST_PAGE),
        "format": queries.choice(("json", "csv"), default="json", help_text="CSV has every row, unpaged."),
    }
    hints = {
        "count": int,
        "next": str | None,
        "previous": str | None,
        **(about or {}),
        "results": list[row_type],
    }

    def answer(select: Callable[..., Listing], request: Request, asked: dict[str, Any]) -> HttpResponse:
        number, size, format = asked.pop("page"), asked.pop("page_size"), asked.pop("format")
        found = select(**asked)
        age = data_age(found.sport)
        if format == "csv":
            if len(found.rows) > MOST_CSV_ROWS:
                raise Invalid(
                    f"A download holds at most {MOST_CSV_ROWS:,} rows. Ask for one season at a time."
                )
            name = "-".join(
                filter(None, (found.sport, select.__name__.replace("_", "-"), "sample-data" * age.sample))
            )
            return dated(csv_reply(name, found.row_type or row_type, found.rows), age)
        body = found.about | {"freshness": age} | page_of(found.rows, request, number, size)
        return dated(json_reply(body), age)

    return _endpoint(tag, fields, hints, answer, {(200, "text/csv"): str})


def detail(
    tag: str, row_type: type, about: dict[str, Any] | None = None, /, **fields: serializers.Field
) -> Callable:
    """For a function that returns a Detail."""

    def answer(select: Callable[..., Detail], request: Request, asked: dict[str, Any]) -> HttpResponse:
        found = select(**asked)
        age = data_age(found.sport)
        return dated(json_reply({**as_dict(found.row), **found.about, "freshness": age}), age)

    return _endpoint(tag, fields, hints_of(row_type) | (about or {}), answer, {})


def page_of(rows: Sequence[Any], request: Request, number: int, size: int = PAGE_SIZE) -> dict[str, Any]:
    page, url = paged(rows, number, size), request.build_absolute_uri()
    return {
        "count": page.paginator.count,
        "next": replace_query_param(url, "page", number + 1) if page.has_next() else None,
        "previous": replace_query_param(url, "page", number - 1) if page.has_previous() else None,
        "results": list(page),
    }


def dated(reply: HttpResponse, age: DataAge) -> HttpResponse:
    if age.updated_at:
        reply["X-Data-Updated"] = age.updated_at.isoformat()
    return reply


def _refuse_misplaced(request: Request, fields: Collection[str], hockey: bool) -> None:
    """A filter that works only on other endpoints would otherwise seem to have worked here."""
    true_anyway = {("format", "json"), ("sport", NHL if hockey else "")}
    for name, value in request.GET.items():
        if value and name in FILTERS and name not in fields and (name, value) not in true_anyway:
            raise queries.BadQuery({name: f"This endpoint takes {', '.join(fields) or 'no parameters'}."})


def _endpoint(
    tag: str, fields: dict[str, serializers.Field], hints: dict[str, Any], answer: Callable, more: dict
) -> Callable:
    FILTERS.update(fields)

    def decorate(select: Callable) -> Callable:
        title = select.__name__.title().replace("_", "")
        query = queries.query_type(f"{title}Query", fields)
        reply = shape(f"{title}Reply", hints | {"freshness": DataAge})

        @wraps(select)
        def view(request: Request, **path: Any) -> HttpResponse:
            _refuse_misplaced(request, fields, hockey=tag in ("nhl", "odds"))
            with reading():
                response = answer(select, request, queries.validated(query, request) | path)
            response.public = True
            return response

        responses = {(200, "application/json"): reply, **more, **ERRORS}
        described = extend_schema(
            methods=["GET"],
            operation_id=select.__name__,
            tags=[tag],
            parameters=[query] if fields else [],
            responses=responses,
        )
        return extend_schema(methods=["HEAD"], exclude=True)(described(api_view(["GET", "HEAD"])(view)))

    return decorate
