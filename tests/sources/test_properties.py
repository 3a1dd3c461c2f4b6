"""Any input gives records that can be stored, or a SourceError."""

import copy
import csv
import gzip
import io
import os
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ratings.sources.records import SourceError
from tests.sources import helpers

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("FROSTRANK_EXAMPLES", "200")),
    suppress_health_check=list(HealthCheck),
)

TABLES = [
    helpers.GAMES,
    helpers.RACES,
    helpers.MONEYPUCK,
    helpers.STAT_TRICK,
    "Date,Time,Visitor,G,Home,G,,Att.,LOG,Notes\n10/14/2024,1:00 PM,OTT,4,BUF,3,OT,1,2:27,\n",
]
DOCUMENTS = [
    helpers.nhl_week(helpers.nhl_game()),
    helpers.play_by_play(),
    helpers.ibu_results(helpers.ibu_row(0, "1"), helpers.ibu_row(1, None, IRM="DNF")),
    [helpers.ibu_race()],
]
PAGE = helpers.fis_page(helpers.fis_row(1, 101, "BERG Kari", "NOR"), helpers.fis_section("Did not start"))
WORKBOOK = helpers.workbook(Games=csv.reader(io.StringIO(helpers.GAMES)))
AWKWARD = ["", "\0", "nan", "1e999", "9" * 5000, "²", "٣", "0001-01-01", "9999-12-31T23:59-23:00", "1:00 +99"]
texts = st.sampled_from(AWKWARD) | st.text(max_size=12) | st.text("0123456789-/.:TZ +,", max_size=22)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | texts | st.just("\ud800")
values = scalars | st.lists(scalars, max_size=2) | st.dictionaries(texts, scalars, max_size=2)


def check(data):
    with suppress(SourceError):
        batch = helpers.read_data(data)
        stored = [text for game in batch.games for text in (game.home, game.away, game.source_id)]
        for race in batch.races:
            stored += [race.venue, race.source_id, *(entry.name for entry in race.entries)]
        assert all(len(text) <= 120 for text in stored)
        assert b"\0" not in " ".join([*stored, *map(str, batch.problems), *batch.skipped]).encode()


@seeded
@given(st.sampled_from([b"", b"{", b"<", b"PK\x03\x04", b"\x1f\x8b", b"\xff\xfe"]), st.binary())
def test_any_bytes(opening, rest):
    check(opening + rest)


@seeded
@given(
    st.sampled_from([*(text.encode() for text in (*TABLES, PAGE)), gzip.compress(PAGE.encode()), WORKBOOK]),
    st.data(),
)
def test_any_damage_to_a_file(original, data):
    start = data.draw(st.integers(0, len(original)))
    check(
        original[:start] + data.draw(st.binary(max_size=4)) + original[start + data.draw(st.integers(0, 4)) :]
    )


@seeded
@given(st.sampled_from(TABLES), st.data())
def test_any_text_in_a_cell(table, data):
    rows = list(csv.reader(io.StringIO(table)))
    row = data.draw(st.sampled_from(rows[::-1]))
    row[data.draw(st.integers(0, len(row) - 1))] = data.draw(texts)
    csv.writer(file := io.StringIO()).writerows(rows)
    check(file.getvalue())


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


@seeded
@given(st.sampled_from(DOCUMENTS), st.data())
def test_any_value_in_a_document(original, data):
    document = copy.deepcopy(original)
    node, key = data.draw(st.sampled_from(list(slots(document))))
    node[key] = data.draw(values)
    check(document)
