import gzip
import tracemalloc

import openpyxl
import pytest

from ratings.sources import workbooks
from ratings.sources.files import read
from ratings.sources.limits import MAX_FILE_BYTES
from ratings.sources.records import SourceError
from tests.sources.helpers import GAMES, read_data, workbook

MEGABYTE = 2**20


def test_a_file_over_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(SourceError, match="larger than the limit of 256 MB"):
        read(tmp_path / "huge.csv")


def test_a_gzip_bomb_is_refused_in_little_memory():
    bomb = gzip.compress(bytes(MEGABYTE)) * 2000
    tracemalloc.start()
    try:
        with pytest.raises(SourceError, match="Unpacked, the file is larger"):
            read_data(bomb)
        assert tracemalloc.get_traced_memory()[1] < 20 * MEGABYTE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("opening", "cause"), [("[", "The JSON is larger"), ("<", "page is larger"), ("x", "Line 1 is longer")]
)
def test_what_is_parsed_whole_has_a_lower_limit(opening, cause):
    with pytest.raises(SourceError, match=cause):
        read_data(opening * (17 * MEGABYTE))


def test_deep_json_is_refused():
    with pytest.raises(SourceError, match="damaged"):
        read_data("[" * 100_000)


def test_too_many_rows():
    with pytest.raises(SourceError, match="more than 2,000,000 rows"):
        read_data(GAMES + "\n" * 2_000_000)


def test_too_many_tags():
    with pytest.raises(SourceError, match="more than 50,000 tags"):
        read_data("<div>" * 60_000)


def test_a_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_WORKBOOK_BYTES", 1000)
    with pytest.raises(SourceError, match="Unpacked, the workbook"):
        read_data(workbook(Games=[["date"]]))


def test_a_stray_cell_far_from_the_table(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["Z500000"] = "date"
    book.save(tmp_path / "stray.xlsx")
    with pytest.raises(SourceError, match="stray cells"):
        read(tmp_path / "stray.xlsx")


def test_a_missing_file(tmp_path):
    with pytest.raises(SourceError, match="cannot be read"):
        read(tmp_path / "missing.csv")
