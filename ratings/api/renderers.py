"""Rows are dataclasses, and go out as they are: unrounded, in JSON or CSV."""

import csv
import datetime as dt
import json
from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse
from rest_framework.negotiation import DefaultContentNegotiation

from ratings.selectors.rows import as_dict, columns, spreadsheet_cells


class AlwaysJson(DefaultContentNegotiation):
    """The address alone picks the format, so that one address is one cache entry."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


def _plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, dt.date) else as_dict(value)


def json_reply(data: Any, status: int = 200) -> HttpResponse:
    text = json.dumps(data, default=_plain, separators=(",", ":"), allow_nan=False)
    return HttpResponse(text, "application/json", status)


def csv_reply(name: str, row_type: type, rows: Iterable[Any]) -> HttpResponse:
    disposition = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    reply = HttpResponse(content_type="text/csv; charset=utf-8", headers=disposition)
    writer = csv.writer(reply)
    writer.writerow(columns(row_type))
    writer.writerows(spreadsheet_cells(as_dict(row).values()) for row in rows)
    return reply
