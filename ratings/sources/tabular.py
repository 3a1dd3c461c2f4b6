"""The known tables in a file, whether it is CSV or a workbook."""

from collections.abc import Iterator, Sequence

from ratings.sources.content import PADDING, opening
from ratings.sources.delimited import text_table
from ratings.sources.records import SourceError
from ratings.sources.tables import Layout, Table, find_table

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"From: <Saved": "a web page saved as a single file (MHTML)",
    b"bplist": "a Safari web archive",
}


def tables_in(data: bytes, layouts: Sequence[Layout]) -> Iterator[tuple[str, Table | None]]:
    """Each sheet's name and its table, if it has one. A CSV file is one sheet with no name."""
    if not opening(data) and not data.strip(PADDING):
        raise SourceError("The file is empty.")
    for mark, kind in _OTHER_FORMATS.items():
        if data.startswith(mark):
            raise SourceError(f"The file is {kind}. Save it as xlsx, CSV or plain HTML.")
    if data.startswith(b"PK\x03\x04"):
        from ratings.sources.workbooks import sheets

        yield from ((name, find_table(grid, layouts)) for name, grid in sheets(data))
    else:
        yield "", text_table(data, layouts)


def only_table(data: bytes, layout: Layout) -> Table:
    tables = [table for _, table in tables_in(data, [layout]) if table]
    if len(tables) != 1:
        raise SourceError(f"Expected one {layout.name}, with the columns {', '.join(layout.marks)}.")
    return tables[0]
