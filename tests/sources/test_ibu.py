import datetime as dt

import pytest

from ratings.sources.files import read
from ratings.sources.records import Facts, MissingFacts, SourceError
from tests.outside import outside, outside_rows
from tests.sources.helpers import clean, ibu_race, ibu_results, ibu_row, read_data


def race(*rows, **changes):
    (record,) = clean(ibu_results(*rows, **changes)).races
    return record


def test_ranks_that_are_not_places():
    rows = [("1", None), ("10059", "DNF"), ("10000", None), ("DSQ", None), (None, "LAP"), ("n/r", "DNS")]
    entries = race(*(ibu_row(at, rank, IRM=irm) for at, (rank, irm) in enumerate(rows))).entries
    assert [entry.place for entry in entries] == [1, None, None, None, None, None]
    assert [entry.status for entry in entries] == ["", "DNF", "UNRANKED", "DSQ", "LAP", "DNS"]


def test_an_unfinished_race_is_a_start_list():
    record = race(ibu_row(0, "1"), StatusId=5)
    assert (record.final, record.entries[0].place) == (False, None)
    assert not clean(ibu_results(ibu_row(0, None)) | {"IsStartList": True}).races[0].final
    assert not race().final


def test_the_category_decides_gender():
    (entry,) = race(ibu_row(0, "1", gender=1)).entries
    assert (entry.gender, entry.gender_guessed, entry.name) == ("W", False, "Kari Aberg")


def test_relay_members_take_the_teams_place_once_each():
    legs = [ibu_row(leg % 2, "7", gender=1 + leg % 2, Bib="4") for leg in range(4)]
    team = {"IBUId": "BTNOR9", "IsTeam": True, "Name": "NORWAY", "Nat": "NOR", "Bib": "4", "Rank": "2"}
    record = race(team, *legs, catId="MX", DisciplineId="SR")
    assert (record.discipline, record.genders) == ("single-mixed-relay", "MW")
    assert [(e.gender, e.gender_guessed, e.team, e.place) for e in record.entries] == [
        ("M", True, "NOR", 2),
        ("W", True, "NOR", 2),
    ]


def test_the_date_is_local():
    assert race(StartTime="2025-12-06T00:30:00Z", LocalUTCOffset=-7).date == dt.date(2025, 12, 5)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"DisciplineId": "ZZ"}, "unknown biathlon discipline 'ZZ'"),
        ({"RaceId": "BT2526SIBUCP01SWSP"}, "lower-level"),
        ({"DisciplineId": "RL"}, "rows are of individuals"),
    ],
)
def test_refusals(changes, cause):
    with pytest.raises(SourceError, match=cause):
        read_data(ibu_results(ibu_row(0, "1"), **changes))


def test_a_calendar_reports_what_it_leaves_out():
    batch = clean([ibu_race(), ibu_race(DisciplineId="ZZ"), ibu_race(ScheduleStatus="CANCELLED")])
    assert [(race.final, race.entries, race.level, race.cancelled) for race in batch.races] == [
        (False, [], "WC", False),
        (False, [], "WC", True),
    ]
    assert set(batch.skipped) == {"races of the unknown discipline 'ZZ'"}


@pytest.mark.parametrize(
    ("name", "facts", "race_id"),
    [
        ("individual", Facts(), "2023-11-26-W-individual"),
        ("pursuit", Facts(), "2025-01-11-W-pursuit"),
        (
            "single-mixed-relay-rows-only",
            Facts(date=dt.date(2023, 11, 25), discipline="Single mixed relay"),
            "2023-11-25-X-single-mixed-relay",
        ),
    ],
)
def test_real_results_agree_with_a_separate_record(name, facts, race_id):
    batch = read(outside(f"samples/ibu/results-{name}.json"), facts)
    rows = [row for row in outside_rows("winter/biathlon.csv.gz") if row["race_id"] == f"biathlon-{race_id}"]
    assert batch.problems == []
    assert {(e.source_id, e.gender, str(e.place or ""), e.status) for e in batch.races[0].entries} == {
        (row["athlete_id"], row["gender"], row["place"], row["status"]) for row in rows
    }


def test_the_other_real_files():
    (relay,) = read(outside("samples/ibu/results-women-relay-retyped.json")).races
    assert [entry.place for entry in relay.entries] == [1] * 4 + [2] * 4 + [3] * 4
    calendar = read(outside("samples/ibu/competitions-cp06-retyped.json")).races
    assert [race.discipline for race in calendar[1:5]] == [
        *("short-individual", "single-mixed-relay", "mixed-relay", "mass-start")
    ]
    with pytest.raises(SourceError, match="list of events"):
        read(outside("samples/ibu/events-2526-level1-retyped.json"))
    with pytest.raises(MissingFacts):
        read(outside("samples/ibu/results-single-mixed-relay-rows-only.json"))
