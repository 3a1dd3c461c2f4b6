"""Prints rows as a plain table, CSV or JSON."""

import csv
import io
import json
from collections.abc import Collection, Iterable
from typing import Any

from ratings.selectors.rows import as_dict, columns, spreadsheet_cells

FORMATS = ("table", "csv", "json")


def written(format: str, row_type: type, rows: Iterable[Any], hidden: Collection[str], exact: bool) -> str:
    """CSV and JSON have every column, unrounded. The plain table lacks the `hidden` ones."""
    names, found = columns(row_type), [as_dict(row) for row in rows]
    if format == "json":
        return json.dumps(found, default=str, ensure_ascii=False, indent=1)
    if format == "csv":
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            [names, *(spreadsheet_cells(row.values()) for row in found)]
        )
        return text.getvalue()
    shown = [_column(name, [row[name] for row in found], exact) for name in names if name not in hidden]
    return "\n".join("  ".join(line).rstrip() for line in zip(*shown, strict=True))


def _column(name: str, values: list[Any], exact: bool) -> list[str]:
    large = any(isinstance(value, float) and abs(value) > 9 for value in values)
    number = "g" if exact else ".1f" if large else ".4f"

    def cell(value: Any) -> str:
        return "" if value is None else format(value, number) if isinstance(value, float) else str(value)

    cells = [name, *map(cell, values)]
    align, width = (
        str.ljust if any(isinstance(value, str) for value in values) else str.rjust,
        max(map(len, cells)),
    )
    return [align(text, width) for text in cells]
