"""Bounds on what is read, all well above the largest real file."""

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 256 * MEGABYTE  # packed or unpacked
# JSON, pages and workbooks are parsed whole, into many times their size.
MAX_DOCUMENT_BYTES = 16 * MEGABYTE
MAX_WORKBOOK_BYTES = 128 * MEGABYTE  # unpacked
MAX_WORKBOOK_CELLS = 10_000_000
MAX_PAGE_TAGS = 50_000
MAX_ROWS = 2_000_000  # of CSV; a worksheet cannot hold as many
MAX_LINE_CHARACTERS = 100_000

MAX_ID = 64
MAX_NAME = 120
MAX_TEAM = 60
