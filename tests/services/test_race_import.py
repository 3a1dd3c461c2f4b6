import datetime as dt

import pytest

from ratings.models import Athlete, Correction, Race, Result, Snapshot
from ratings.selectors.duplicates import likely_duplicates
from ratings.selectors.freshness import freshness
from ratings.selectors.rows import Invalid
from ratings.services import edits, work
from ratings.services.merge import merge
from tests.invented import RACE_HEADER as HEADER
from tests.invented import race_rows, table
from tests.sources.helpers import fis_page, fis_row, ibu_race, ibu_results, ibu_row

DAY = "2025-12-05"


def row(race, athlete_id, name, place, nation="NOR", date=DAY, status=""):
    return [race, date, "biathlon", "W", "sprint", athlete_id, name, nation, place, status]


def ratings(sport="biathlon", *options):
    return {
        each["id"]: each["rating"]
        for each in table("rankings", sport, "--gender", "women", "--all", *options)
    }


def test_a_first_race(take):
    take(HEADER, [*race_rows("r1", DAY, "abc"), row("r1", "d", "Athlete d", "", status="DNF")])
    assert ratings() == {"a": 1305, "b": 1300, "c": 1295}
    assert Result.objects.count() == 4


def test_one_finisher_all_tied_or_nobody(take, client):
    rows = [
        row("r1", "a", "A", 1),
        row("r2", "a", "A", 1),
        row("r2", "b", "B", 1),
        row("r3", "c", "C", "", status="DNF"),
    ]
    assert take(HEADER, rows).new == 3
    assert ratings() == {"a": 1300, "b": 1300}
    assert {client.get(race.get_absolute_url()).status_code for race in Race.objects.all()} == {200}


def test_a_bad_row_stores_nothing(take):
    [problem] = take(HEADER, [*race_rows("r1", DAY, "ab"), row("r2", "c", "C", "first")]).problems
    assert problem.startswith("line 4: ")
    assert not Race.objects.exists()
    assert not Athlete.objects.exists()


def test_two_ids_from_one_source_are_two_races_and_then_no_id_must_ask(take):
    take(HEADER, race_rows("r1", DAY, "ab") + race_rows("r2", DAY, "ba"))
    report = take(HEADER, race_rows("", DAY, "abc"))
    assert (report.needs, Race.objects.count()) == (["race"], 2)
    assert "r1 or r2" in report.problems[0]
    take(HEADER, race_rows("", DAY, "abc"), race="r2")
    assert Race.objects.get(source_id="r2").results.count() == 3


def test_one_race_from_two_sources(take):
    take(HEADER, [row("r1", "x1", "Kari Åberg", 1), row("r1", "x2", "Kari Bberg", 2)])
    before = ratings()
    take(ibu_results(ibu_row(0, "1"), ibu_row(1, "2")))
    assert (ratings(), Race.objects.count(), Correction.objects.count()) == (before, 1, 0)
    assert Athlete.objects.get(other_ids__value="BTNOR20101200000").name == "Kari Åberg"


def test_a_fis_page_finds_athletes_known_under_other_ids(take):
    take(HEADER, [["r1", "2025-11-30", "cross-country", "W", "sprint", "x1", "Åse Møller", "NOR", 1, ""]])
    take(
        fis_page(
            fis_row("1", "101", "MOELLER Aase", "NOR", "0"), fis_row("2", "102", "MOELLER Aase", "DEN", "1")
        )
    )
    assert set(ratings("cross-country")) == {"x1", "fis-102"}


def test_start_lists_and_calendars_never_replace_a_result(take):
    take(ibu_results(ibu_row(0, None), ibu_row(1, None), StatusId=2))
    take([ibu_race(StatusId=2)])
    assert (Result.objects.count(), Snapshot.objects.count()) == (2, 0)
    take(ibu_results(ibu_row(0, "1"), ibu_row(1, "2")))
    take(ibu_results(ibu_row(2, None), StatusId=2))
    assert list(Result.objects.order_by("place").values_list("place", flat=True)) == [1, 2]


def test_in_a_mixed_race_the_stored_gender_wins(take):
    take(ibu_results(ibu_row(0, "1", gender=1)))
    legs = [ibu_row(0, "1", gender=1, Leg=1, Bib="1"), ibu_row(1, "1", gender=1, Leg=2, Bib="1")]
    team = {
        "IBUId": "BTNOR9",
        "IsTeam": True,
        "Name": "NORWAY",
        "Nat": "NOR",
        "Rank": "1",
        "Leg": 0,
        "Bib": "1",
    }
    take(ibu_results(team, *legs, RaceId="BT2526SWRLCP01MXSR", catId="MX", DisciplineId="SR"))
    mixed = Result.objects.filter(race__discipline="single-mixed-relay")
    assert dict(mixed.values_list("athlete__name", "race__gender")) == {"Kari Aberg": "W", "Kari Bberg": "M"}


def test_namesakes_and_changed_names(take):
    take(HEADER, [row("r2", "a", "Ida Berg", 1, "SWE"), row("r2", "b", "Ida Berg", 2, "SWE")])
    take(HEADER, [row("r1", "a", "Ida Dahl", 1, "NOR", "2024-12-01")])
    assert (
        list(Athlete.objects.order_by("source_id").values_list("name", "nation")) == [("Ida Berg", "SWE")] * 2
    )
    assert [
        each["nation"] for each in table("rankings", "biathlon", "--gender", "women", "--date", "2025-01-01")
    ] == ["NOR"]
    assert "more than one athlete" in take(HEADER, [row("r3", "", "Ida Berg", 1, "SWE")]).problems[0]
    take(HEADER, [row("r3", "", "DAHL Ida", 1, "")])
    assert Result.objects.get(race__source_id="r3").athlete.source_id == "a"


def test_blank_ids_join_nobody_and_repeat_safely(take):
    rows = [row("", "", "Ida Berg", 1), row("", "", "Eva Dahl", 2)]
    take(HEADER, rows)
    assert (take(HEADER, rows).unchanged, Athlete.objects.count()) == (1, 2)
    take(HEADER, [row("r9", "b1", "Ida Berg", 1, date="2025-12-09")])
    assert sorted(ratings())[0] == "b1"
    assert Athlete.objects.count() == 2


def test_reallocated_places_replace_the_result_and_are_listed(take):
    take(HEADER, race_rows("r1", "2020-01-05", "abc"))
    take(
        HEADER,
        [
            row("r1", "a", "Athlete a", "", date="2020-01-05", status="DSQ"),
            *race_rows("r1", "2020-01-05", "bc"),
        ],
    )
    assert ratings() == {"b": 1300.5, "c": 1299.5}
    assert "Athlete a: was 1, now DSQ." in Correction.objects.get().change


def test_an_editors_disqualification_survives_imports(take):
    take(HEADER, race_rows("r1", DAY, "abc"))
    edits.disqualify(Result.objects.get(place=1).pk)
    take(HEADER, race_rows("r1", DAY, "abc"))
    assert dict(Result.objects.values_list("athlete__source_id", "place")) == {"a": None, "b": 1, "c": 2}


def test_a_merge_is_suggested_repeats_and_keeps_old_links(take, client):
    rows = [
        row("r1", "a", "Ida Berg", 1),
        row("r1", "x", "X Y", 2),
        row("r2", "b", "BERG Ida", 1),
        row("r2", "x", "X Y", 2),
    ]
    take(HEADER, rows)
    [(kept, removed)] = likely_duplicates("biathlon")
    old_page = removed.get_absolute_url()
    merge(kept.pk, removed.pk)
    work.finish_ratings()
    assert take(HEADER, rows).unchanged == 2
    assert set(ratings()) == {kept.source_id, "x"}
    assert ratings()[kept.source_id] > 1304
    assert client.get(old_page).url == kept.get_absolute_url()
    with pytest.raises(Invalid, match="two people"):
        merge(kept.pk, Athlete.objects.get(source_id="x").pk)


def test_races_without_ids_are_told_apart_by_start_or_by_venue_and_field(take):
    header = f"{HEADER},venue,start"
    two = [
        [*row, "Levi", f"{DAY}T{hour}:00Z"]
        for hour, field in ((10, "ab"), (13, "ba"))
        for row in race_rows("", DAY, field)
    ]
    assert (take(header, two).new, take(header, two).unchanged) == (2, 2)
    assert take(header, [[*row, "Aspen", ""] for row in race_rows("", DAY, "xy")]).new == 1


def test_a_table_finds_athletes_first_seen_on_a_fis_page(take):
    take(
        fis_page(fis_row("1", "101", "MOELLER Aase", "NOR", "0"), fis_row("2", "102", "BERG Ida", "NOR", "1"))
    )
    take(HEADER, [["r1", "2025-11-30", "cross-country", "W", "sprint", "x1", "Åse Møller", "NOR", 1, ""]])
    assert set(ratings("cross-country")) == {"x1", "fis-102"}


def test_a_podium_from_elsewhere_does_not_replace_the_whole_result(take):
    take(HEADER, race_rows("r1", DAY, "abcde"))
    assert (take(HEADER, race_rows("", DAY, "abc")).unchanged, Result.objects.count()) == (1, 5)


def test_an_id_used_again_overwrites_nothing_but_a_year_can_be_corrected(take):
    take(HEADER, race_rows("1", "2023-12-01", "abc"))
    assert "belongs to" in take(HEADER, race_rows("1", DAY, "cba")).problems[0]
    assert take(HEADER, race_rows("1", DAY, "abc")).changed == 1


def test_unranked_does_not_erase_a_reason(take):
    for status in ("DNF", "UNRANKED"):
        take(HEADER, [row("r1", "a", "A", 1), row("r1", "b", "B", "", status=status)])
    assert Result.objects.get(place=None).status == "DNF"


def test_a_race_that_nobody_finished_does_not_turn_the_season(take):
    take(HEADER, [*race_rows("r1", "2024-12-01", "ab"), row("r2", "a", "Athlete a", "", status="DNF")])
    assert ratings() == {"a": 1300.5, "b": 1299.5}


@pytest.mark.parametrize("time", ["2026-01-10T15:00:00Z", None, "", "0001-01-01T00:00:00"])
def test_a_cancelled_race_keeps_its_page_and_is_no_longer_awaited(take, client, time):
    listed = {"StatusId": 1, "StartTime": "2026-01-10T15:00:00Z"}
    cancelled = [ibu_race(StatusId=1, StartTime=time, ScheduleStatus="CANCELLED")]
    assert take(cancelled).skipped == {"cancelled races": 1}
    take([ibu_race(**listed)])
    assert freshness()["biathlon"].overdue == 1
    assert take(cancelled).changed == 1
    assert take(cancelled).unchanged == 1
    assert Race.objects.values_list("date", "season").get() == (dt.date(2026, 1, 10), 2025)
    assert freshness()["biathlon"].overdue == 0
    assert "This race was cancelled" in client.get(Race.objects.get().get_absolute_url()).text

    take(ibu_results(ibu_row(0, "1"), ibu_row(1, "2"), StartTime=listed["StartTime"]))
    assert list(Race.objects.values_list("final", "cancelled")) == [(True, False)]
