"""What selectors have in common: their errors, and rows that are built only for the page asked for."""

import dataclasses
import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar, overload

from django.db.models import QuerySet

T = TypeVar("T")
CHUNK = 2000
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class NotFound(Exception):
    """There is no such thing. The message is for readers."""


class Invalid(Exception):
    """The question cannot be answered as put. The message is for readers."""


def for_pages() -> Any:
    """A field that pages draw with, and that the API and commands leave out."""
    return dataclasses.field(repr=False)


@cache
def columns(row_type: type) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(row_type) if field.repr)


def as_dict(row: Any) -> dict[str, Any]:
    return {name: getattr(row, name) for name in columns(row.__class__)}


def day(ordinal: int) -> dt.date:
    return dt.date.fromordinal(ordinal)


class Rows(Sequence[T]):
    """A long list whose rows are made by `build` from one slice of `source` at a time."""

    def __init__(self, source: Any, build: Callable[[Any], list[T]]) -> None:
        self.source = source
        self.build = build

    @cached_property
    def size(self) -> int:
        return self.source.count() if isinstance(self.source, QuerySet) else len(self.source)

    def __len__(self) -> int:
        return self.size

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return self.build(self.source[index])
        return self[index : index + 1][0]

    def __iter__(self) -> Iterator[T]:
        for start in range(0, len(self), CHUNK):
            yield from self[start : start + CHUNK]


def spreadsheet_cells(values: Iterable[Any]) -> list[Any]:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    cells = (" ".join(map(str, value)) if isinstance(value, list) else value for value in values)
    return [
        f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell for cell in cells
    ]
