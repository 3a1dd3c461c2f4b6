"""Finds a known table in a CSV file or a worksheet, and yields its rows by field."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import itemgetter

from ratings.sources.dates import Dates
from ratings.sources.parsing import quoted, squash
from ratings.sources.records import MAX_PROBLEMS, Batch, SourceError

HEADER_WITHIN = 50  # rows
DELIMITERS = ",;\t|"

Row = tuple[int, list[str]]  # a line number and its cells
Grid = Callable[[], Iterator[Row]]  # can be read more than once


@dataclass(frozen=True, eq=False)
class Layout:
    """A kind of table. `columns` gives each field's headings besides its own name, best first."""

    name: str
    columns: dict[str, str]
    marks: tuple[str, ...]  # the fields that identify it; "a|b" is either
    rename: Callable[[list[str]], list[str]] = list  # for headings whose meaning lies in their position

    @cached_property
    def _headings(self) -> dict[str, list[str]]:
        return {
            field: [squash(heading) for heading in (field, *others.split(",")) if heading]
            for field, others in self.columns.items()
        }

    def locate(self, headings: list[str]) -> dict[str, int]:
        """Each field's column, or nothing if these are not this layout's headings."""
        found = {}
        for field, known in self._headings.items():
            if heading := next((heading for heading in known if heading in headings), None):
                found[field] = headings.index(heading)
        return found if all(found.keys() & mark.split("|") for mark in self.marks) else {}


@dataclass(frozen=True)
class Table:
    layout: Layout
    grid: Grid
    line: int  # the header's
    header: list[str]
    headings: list[str]  # squashed
    positions: dict[str, int]
    eight_bit: bool = False  # read as Windows-1252, which may not be what it was saved in

    def has(self, field: str) -> bool:
        return field in self.positions

    def dates(self, order: str, field: str = "date", zone: dt.tzinfo | None = None) -> Dates:
        def column() -> Iterator[str]:
            at = self.positions[field]
            return (cells[at] for line, cells in self.grid() if line > self.line and at < len(cells))

        return Dates(column, order, zone)

    def rows(self, batch: Batch, fields: Sequence[str] = ()) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each row's values for `fields` (by default, the layout's), blank where there is no such column."""
        width, found, note = len(self.header), False, 0
        pick = itemgetter(*(self.positions.get(field, -1) for field in fields or self.layout.columns))
        for line, cells in self.grid():
            if len(batch.problems) >= MAX_PROBLEMS:
                return
            if line <= self.line or cells == self.header:
                continue
            if not "".join(cells[1:]).strip() and _is_note(text := "".join(cells).strip()):
                if text:
                    batch.skipped["notes"] += 1
                    note = note if text.startswith("#") else line
                continue
            if note:
                batch.refuse(note, "a note between rows may be the heading of another table: remove it")
                note = 0
            found = True
            if len(cells) > width and "".join(cells[width:]).strip():
                batch.refuse(line, "the row has more cells than the header: is a comma not in quotes?")
            elif len(cells) < self._least_width:
                batch.refuse(
                    line, f"the row has {len(cells)} of the header's {width} cells: is it cut short?"
                )
            else:
                yield line, pick([*cells, *[""] * (width - len(cells)), ""])
        if not found:
            raise SourceError("The table has a header but no rows.")

    def each(self, batch: Batch, read: Callable[[int, dict[str, str]], None]) -> None:
        """Pass each row to `read`, and list those for which it raises ValueError."""
        for line, values in self.rows(batch):
            try:
                read(line, dict(zip(self.layout.columns, values, strict=True)))
            except ValueError as error:
                batch.refuse(line, str(error))

    @cached_property
    def _least_width(self) -> int:
        """Some programs drop a row's trailing blanks, so only the identifying columns must be there."""
        marks = (mark.split("|") for mark in self.layout.marks)
        return 1 + max(min(self.positions[field] for field in mark if self.has(field)) for mark in marks)


def find_table(grid: Grid, layouts: Sequence[Layout]) -> Table | None:
    """The table under the first row, near the top, that is the header of one of these layouts."""
    for line, cells in islice(grid(), HEADER_WITHIN):
        squashed = [squash(cell.replace("%", "pct")) for cell in cells]
        for layout in layouts:
            headings = layout.rename(squashed)
            if positions := layout.locate(headings):
                for field, at in positions.items():
                    if headings.count(headings[at]) > 1 and field != "notes":
                        raise SourceError(f"Two columns are headed {quoted(cells[at])}. Remove one.")
                return Table(layout, grid, line, cells, headings, positions)
    return None


def _is_note(text: str) -> bool:
    """Whether a row's only cell is empty or prose, rather than a row cut short or split another way."""
    prose = " " in text and not text[0].isdigit() and all(text.count(mark) < 2 for mark in DELIMITERS)
    return not text or text.startswith("#") or prose
