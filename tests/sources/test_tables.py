"""A table as people save it gives what the clean one gives, or says why not."""

import csv
import datetime as dt
import gzip
import io

import pytest

from ratings.sources.records import MAX_PROBLEMS, MissingFacts, SourceError
from tests.sources.helpers import GAMES, RACES, clean, problems, read_data, without_lines, workbook


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def written(table, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(table)
    return file.getvalue()


SAVED = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "Unicode text": lambda text: text.replace(",", "\t").encode("utf-16"),
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "separator line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "title": lambda text: 'Results; "final", 2023\n\n' + text,
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "footnote": lambda text: text + "Source: our own records\n",
    "two files joined": lambda text: text.replace("\n", "\n" + text.split("\n")[0] + "\n"),
    "spaces": lambda text: text.replace(",", " , "),
    "all quoted": lambda text: written(rows(text), quoting=csv.QUOTE_ALL),
    "columns reversed": lambda text: written(row[::-1] for row in rows(text)),
    "extra column": lambda text: written([*row, "remark"] for row in rows(text)),
    "headings in words": lambda text: written(
        [[h.replace("_", " ").title() for h in rows(text)[0]], *rows(text)[1:]]
    ),
    "NA for blanks": lambda text: written([cell or "NA" for cell in row] for row in rows(text)),
    "workbook": lambda text: workbook(Notes=[["Read me"]], Results=[[], ["Title"], *rows(text)]),
}


@pytest.mark.parametrize("text", [GAMES, RACES], ids=["games", "races"])
@pytest.mark.parametrize("way", SAVED)
def test_the_way_of_saving_changes_nothing(text, way):
    assert without_lines(clean(SAVED[way](text))) == without_lines(clean(text))


def test_valid_utf_8_is_read_as_that_however_odd_it_looks():
    assert clean("date,home,away\n2024-01-02,−−−−,℃㎡№\n").games[0].home == "−−−−"


def test_letters_spoiled_by_mixed_encodings_are_refused():
    mixed = "date,home,away\n2024-01-02,Montréal,BOS\n".encode() + "2024-01-03,Québec,BOS\n".encode("cp1252")
    assert "damaged letter" in problems(mixed)[0]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Ola Klæbo", "mac_roman"),
        ("Ola Bø", "cp850"),
        ("Léa Müller", "mac_roman"),
        ("Anna Öberg-Näs", "cp437"),
        ("Paweł Wąsek", "cp1250"),
    ],
)
def test_names_in_another_8_bit_encoding_are_refused_and_not_misread(name, encoding):
    table = f"date,sport,gender,discipline,athlete,place\n2024-01-05,biathlon,W,sprint,{name},1\n"
    assert clean(table).races[0].entries[0].name == name
    try:
        [cause] = problems(table.encode(encoding))
    except SourceError as error:
        cause = str(error)
    assert "CSV UTF-8" in cause


def dates(*texts, **facts):
    table = "date;home;away\n" + "".join(f"{text};TOR;BOS\n" for text in texts)
    return [game.date.isoformat() for game in clean(table, **facts).games]


@pytest.mark.parametrize(
    "text",
    ["2024/10/4", "20241004", "Oct 4, 2024", "4-Oct-24", "Friday, 4 October 2024", "2024-10-04 19:00:00"],
)
def test_dates_that_are_clear_alone(text):
    assert dates(text) == dates(text, date_order="dmy") == ["2024-10-04"]


def test_one_clear_date_settles_the_whole_file_even_against_what_was_stated():
    assert dates("04/10/2024", "13/10/2024", date_order="mdy") == ["2024-10-04", "2024-10-13"]
    assert dates("10/4/24", "10/13/24") == ["2024-10-04", "2024-10-13"]


def test_doubtful_dates_are_asked_about():
    with pytest.raises(MissingFacts) as error:
        dates("04.10.2024", "Oct 13, 2024", "2024-10-14")
    assert error.value.names == ["date_order"]
    assert dates("04.10.2024", date_order="dmy") == ["2024-10-04"]


def test_both_date_orders_in_one_file_are_refused():
    with pytest.raises(SourceError, match="mixes day-first"):
        dates("13/10/2024", "10/14/2024", "04/10/2024")


@pytest.mark.parametrize(
    "text", ["2023-02-30", "2023-13-01", "October 2024", "4 October", "45569", "24-10-04"]
)
def test_what_is_not_a_whole_date(text):
    assert text in problems(f"date,home,away\n{text},TOR,BOS\n")[0]


def test_problems_name_the_true_line():
    text = 'A title\n\ndate,home,away,remark\n2024-01-02,TOR,BOS,"two\nlines"\n\nsoon,TOR,BOS,\n'
    text += "2024-01-03,TOR\n2024-01-04,TOR,BOS,a,b\n"
    first, second, third = problems(text)
    assert first.startswith("line 7: 'soon' is not a date")
    assert second.startswith("line 8: the row has 2 of")
    assert third.startswith("line 9: the row has more cells")


def test_a_heading_between_rows_does_not_join_two_races():
    sheet = "athlete,place\nKari Berg,1\nThe men's race,\nOla Berg,1\n"
    facts = {"sport": "alpine", "gender": "W", "discipline": "Slalom", "date": dt.date(2024, 1, 5)}
    assert problems(sheet, **facts)[0].startswith("line 3: a note between rows")


def test_problems_are_capped():
    assert len(problems("date,home,away\n" + "soon,TOR,BOS\n" * 500)) == MAX_PROBLEMS


def test_every_sheet_is_read_with_its_own_types_and_row_numbers():
    header = [None, "Date", "Home", "Away", "Home Score", "Away Score"]
    batch = read_data(
        workbook(
            October=[header, [None, dt.date(2024, 10, 4), "TOR", "BOS", 3.0, 2]],
            November=[[], [], header, [None, dt.date(2024, 11, 4), "TOR", "BOS", "#REF!", "#REF!"]],
        )
    )
    assert [(game.date, game.home_goals) for game in batch.games] == [(dt.date(2024, 10, 4), 3)]
    (problem,) = batch.problems
    assert problem.line == 4
    assert problem.cause.endswith("'#REF!' (sheet November)")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        ("date,home,away\n", "no rows"),
        ("a,b\n1,2\n", "No header row"),
        ("<!DOCTYPE html><p>Please buy a licence", "HTML page, not CSV"),
        ('date,home,away\n2024-01-02,"TOR,BOS\n2024-01-03,TOR,BOS\n', "Line 2 is not valid CSV"),
        ("date,home,away,home\n", "Two columns"),
        ("date,home,away,score\n2024-01-02,TOR,BOS,3-2\n", "suggests results"),
        (gzip.compress(GAMES.encode())[:-20], "cut short"),
        (workbook(Games=[["date"]])[:-50], "damaged"),
        (b"\xd0\xcf\x11\xe0 and so on", "old xls"),
        ('{"gameWeek": [', "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_unusable_files_say_why(data, cause):
    with pytest.raises(SourceError, match=cause):
        read_data(data)
