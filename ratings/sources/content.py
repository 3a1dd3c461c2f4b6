"""A file's bytes and their encoding, within the limits."""

import gzip
import math
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from ratings.sources.limits import MAX_FILE_BYTES, MAX_ROWS, MEGABYTE
from ratings.sources.records import SourceError

_ENCODINGS = {"utf_8": "utf_8_sig", "utf_16": "utf_16", "cp1252": "cp1252"}
PADDING = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"  # byte-order marks and spaces, in any of them


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise SourceError(f"{what} is larger than the limit of {limit // MEGABYTE} MB. Split it into parts.")


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise SourceError(f"The file has more than {MAX_ROWS:,} rows. Split it into parts.")


def load(path: Path) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    try:
        check_size(path.stat().st_size, MAX_FILE_BYTES, "The file")
        with path.open("rb") as file:
            if not file.peek(2).startswith(b"\x1f\x8b"):
                return file.read(MAX_FILE_BYTES)
            with gzip.open(file) as packed:
                # Seeking unpacks without keeping anything, so a bomb is refused in constant memory.
                check_size(packed.seek(MAX_FILE_BYTES + 1), MAX_FILE_BYTES, "Unpacked, the file")
                packed.rewind()
                return packed.read()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise SourceError("The gzip file is damaged or cut short. Download or pack it again.") from error
    except OSError as error:
        raise SourceError(f"The file cannot be read: {error.strerror}.") from error


def encoding_of(data: bytes) -> str:
    """The first of the encodings that Excel and browsers save in that fits, however odd the text looks."""
    fitting = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    for name, codec in _ENCODINGS.items():
        if any(name in match.could_be_from_charset for match in fitting):
            return codec
    raise SourceError("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8.")


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace")


def opening(data: bytes) -> bytes:
    """The first visible character, which is enough to tell JSON, HTML and CSV apart."""
    return data[:4096].lstrip(PADDING)[:1]
