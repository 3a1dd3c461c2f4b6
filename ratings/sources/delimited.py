"""Rows of delimited text, with the line on which each begins."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from ratings.sources.content import check_rows, encoding_of
from ratings.sources.limits import MAX_LINE_CHARACTERS
from ratings.sources.records import SourceError
from ratings.sources.tables import DELIMITERS, HEADER_WITHIN, Layout, Row, Table, find_table


def text_table(data: bytes, layouts: Sequence[Layout]) -> Table | None:
    """The delimiter is the one that makes a known header of some line; a title would mislead a sniffer."""
    check_rows(max(data.count(b"\n"), data.count(b"\r")))
    encoding = encoding_of(data)
    head = list(islice(_lines(data, encoding), HEADER_WITHIN))
    for delimiter in DELIMITERS:
        if table := find_table(partial(_header_rows, head, delimiter), layouts):
            grid = partial(_csv_rows, data, encoding, delimiter, table.line)
            return replace(table, grid=grid, eight_bit=encoding == "cp1252")
    return None


def _lines(data: bytes, encoding: str) -> Iterator[str]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace", newline="")
    for number, line in enumerate(iter(partial(text.readline, MAX_LINE_CHARACTERS), ""), 1):
        if len(line) == MAX_LINE_CHARACTERS:
            raise SourceError(f"Line {number} is longer than {MAX_LINE_CHARACTERS:,} characters.")
        yield line


def _header_rows(head: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        yield from ((reader.line_num, cells) for cells in reader)


def _csv_rows(data: bytes, encoding: str, delimiter: str, after: int) -> Iterator[Row]:
    lines = islice(_lines(data, encoding), after, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = after + 1
    try:
        for cells in reader:
            yield line, cells
            line = after + reader.line_num + 1
    except csv.Error as error:
        raise SourceError(f"Line {line} is not valid CSV ({error}). Check its quotation marks.") from error
