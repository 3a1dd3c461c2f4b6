"""The import desk, for programs."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from ratings import dispatch
from ratings.api.authentication import BearerToken
from ratings.api.endpoints import DataAge, data_age, page_of
from ratings.api.errors import Error
from ratings.api.renderers import json_reply
from ratings.api.schema import hints_of, shape, shape_of
from ratings.models import Import
from ratings.selectors.rows import Invalid, NotFound, Rows, as_dict
from ratings.services import imports, undo
from ratings.services.report import Report
from ratings.views import queries as q


@dataclass(frozen=True)
class ImportRow:
    id: int
    name: str
    state: str
    made_at: dt.datetime
    finished_at: dt.datetime | None
    report: Report
    url: str


class Facts(serializers.Serializer):
    """Used only where the file does not say."""

    date_order = serializers.ChoiceField(("dmy", "mdy"), required=False)
    date = q.DateField(required=False)

    def get_fields(self) -> dict[str, Any]:
        return {
            name: serializers.CharField(required=False, max_length=120) for name in imports.FACTS
        } | super().get_fields()


class Upload(Facts):
    file = serializers.FileField()
    preview = serializers.BooleanField(default=False, help_text="Stop at a report, and wait to be confirmed.")


class MayImport(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        return request.user.has_perm(
            f"ratings.{'view' if request.method in ('GET', 'HEAD') else view.verb}_import"
        )


IMPORT = shape("ImportReply", hints_of(ImportRow) | {"freshness": DataAge})
PAGE = shape(
    "ImportsReply",
    {
        "count": int,
        "next": str | None,
        "previous": str | None,
        "freshness": DataAge,
        "results": list[ImportRow],
    },
)
PAGING = q.query_type("ImportsQuery", {"page": q.page()})


def described(name: str, status: int, reply: Any = IMPORT, **options: Any) -> Callable:
    errors = dict.fromkeys((400, 401, 403, 404, 415, 429), shape_of(Error))
    return extend_schema(
        operation_id=name,
        tags=["imports"],
        responses={status: reply, **errors},
        **{"request": None, **options},
    )


class Desk(APIView):
    authentication_classes = [BearerToken]
    permission_classes = [MayImport]
    parser_classes = [MultiPartParser]
    verb = "change"

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response["Cache-Control"] = "no-store"
        return super().finalize_response(request, response, *args, **kwargs)


class Imports(Desk):
    verb = "add"

    @described("import_list", 200, PAGE, parameters=[PAGING])
    def get(self, request: Request) -> HttpResponse:
        """Imports, latest first."""
        rows = Rows(Import.objects.defer("undo").order_by("-pk"), lambda chosen: list(map(_row, chosen)))
        return json_reply(
            page_of(rows, request, q.validated(PAGING, request)["page"]) | {"freshness": data_age()}
        )

    @described("import_upload", 202, request=Upload)
    def post(self, request: Request) -> HttpResponse:
        """Uploads a file. Poll its `url` until `state` is no longer `checking` or `queued`."""
        given = _given(Upload, request)
        file, preview = given.pop("file"), given.pop("preview")
        record = imports.receive(
            file, request.user, "api", {name: str(value) for name, value in given.items()}, preview=preview
        )
        dispatch.start_work()
        return _reply(record.pk, 202)


class OneImport(Desk):
    @described("import", 200)
    def get(self, request: Request, id: int) -> HttpResponse:
        """An import's state and report."""
        return _reply(id)


class Answer(Desk):
    @described("import_answer", 202, request=Facts)
    def post(self, request: Request, id: int) -> HttpResponse:
        """Supplies what `report.needs` lists, for an import that is `asking`. It then stops at a preview."""
        facts = {name: str(value) for name, value in _given(Facts, request).items()}
        return _moved_on(id, imports.answer(_find(id).pk, facts), "is not asking for anything")


class Confirm(Desk):
    @described("import_confirm", 202)
    def post(self, request: Request, id: int) -> HttpResponse:
        """Stores an import that is in `preview`."""
        return _moved_on(id, imports.confirm(_find(id).pk), "is not waiting to be confirmed")


class Undo(Desk):
    @described("import_undo", 202)
    def post(self, request: Request, id: int) -> HttpResponse:
        """Takes back an import that is `done`."""
        undo.undo(_find(id).pk)
        dispatch.start_work()
        return _reply(id, 202)


def _given(kind: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    found = kind(data=request.data)
    found.is_valid(raise_exception=True)
    return dict(found.validated_data)


def _find(pk: int) -> Import:
    if record := Import.objects.defer("undo").filter(pk=pk).first():
        return record
    raise NotFound("There is no such import.")


def _moved_on(pk: int, moved: bool, otherwise: str) -> HttpResponse:
    if not moved:
        raise Invalid(f"That import {otherwise}.")
    dispatch.start_work()
    return _reply(pk, 202)


def _row(record: Import) -> ImportRow:
    url = f"/api/v1/imports/{record.pk}/"
    return ImportRow(
        record.pk, record.name, record.state, record.made_at, record.finished_at, Report(**record.report), url
    )


def _reply(pk: int, status: int = 200) -> HttpResponse:
    return json_reply(as_dict(_row(_find(pk))) | {"freshness": data_age()}, status)
