"""The visible sheets of an xlsx workbook, as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from ratings.sources.content import check_size
from ratings.sources.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS
from ratings.sources.parsing import cell_text
from ratings.sources.records import SourceError
from ratings.sources.tables import Grid, Row

_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})["'][^<>/]{0,200}>""")


def sheets(data: bytes) -> Iterator[tuple[str, Grid]]:
    try:
        _check_limits(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.height:
                    yield about.name, partial(_rows, sheet)
    except _DAMAGED as error:
        raise SourceError("The workbook is damaged or cut short. Save it again as xlsx or CSV.") from error


def _check_limits(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise SourceError("This zip file is not an xlsx workbook. Unpack it, or save it as xlsx or CSV.")
        parts = archive.infolist()
        check_size(sum(part.file_size for part in parts), MAX_WORKBOOK_BYTES, "Unpacked, the workbook")
        for part in parts:
            with archive.open(part) as file:
                # A sheet is loaded as a full rectangle, so one far-off cell could take all the memory.
                if _area(file.read(part.file_size)) > MAX_WORKBOOK_CELLS:
                    raise SourceError(
                        f"A sheet spans more than {MAX_WORKBOOK_CELLS:,} cells. "
                        "Clear any stray cells far from the table, or save it as CSV."
                    )


def _area(xml: bytes) -> int:
    height, columns = 0, set()
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    widths = (sum((letter - 64) * 26**at for at, letter in enumerate(name.upper()[::-1])) for name in columns)
    return height * max(widths, default=0)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    rows: Iterator[Any] = sheet.iter_rows(preserve_errors=True)
    for line, cells in enumerate(rows, 1):
        yield line, [cell.value if isinstance(cell, CellError) else cell_text(cell) for cell in cells]
