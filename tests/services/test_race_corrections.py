"""Imports that meet an editor's work, or that hold only part of a stored race."""

import datetime as dt

import pytest

from ratings.models import Athlete, Race, Result
from ratings.services import edits
from ratings.services.merge import merge
from tests.invented import RACE_HEADER as HEADER
from tests.invented import race_rows
from tests.sources.helpers import ibu_race, ibu_results, ibu_row

DAY = "2025-12-05"
FIELD = [f"a{number}" for number in range(30)]


def places():
    return dict(Result.objects.values_list("athlete__source_id", "place"))


def disqualify(athlete):
    edits.disqualify(Result.objects.get(athlete__source_id=athlete).pk)


@pytest.mark.parametrize(("stored_id", "excerpt_id"), [("", ""), ("r1", ""), ("r1", "r1")])
def test_an_excerpt_never_replaces_a_whole_result(take, stored_id, excerpt_id):
    take(HEADER, race_rows(stored_id, DAY, FIELD))
    assert take(HEADER, race_rows(excerpt_id, DAY, FIELD[:3])).unchanged == 1
    [problem] = take(HEADER, race_rows(excerpt_id, DAY, ["misspelt", *FIELD[1:3]])).problems
    assert "only 3 of the 30 entrants" in problem
    assert (Result.objects.count(), Athlete.objects.count()) == (30, 30)
    take(HEADER, race_rows(excerpt_id, DAY, FIELD[1:]))
    assert (Result.objects.count(), places()["a1"]) == (29, 1)


@pytest.mark.parametrize("change", [{"date": dt.date(2025, 12, 6)}, {"discipline": "pursuit"}])
def test_a_race_whose_date_or_kind_was_corrected_is_not_rated_twice(take, change):
    take(HEADER, race_rows("", DAY, "abc"))
    vars(race := Race.objects.get()).update(change)
    with edits.editing_race(race):
        pass
    assert take(HEADER, race_rows("", DAY, "abc")).unchanged == 1
    assert list(Race.objects.values(*change)) == [change]


def test_in_an_individual_race_only_the_athlete_is_disqualified(take):
    take(f"{HEADER},team", [[*row, "Norway"] for row in race_rows("r1", DAY, "abc")])
    disqualify("b")
    assert places() == {"a": 1, "b": None, "c": 2}


def test_a_mixed_relay_team_goes_out_whole_even_with_no_team_column(take):
    rows = [
        ["r1", DAY, "biathlon", gender, "mixed relay", name, f"Athlete {name}", nation, place, ""]
        for nation, place in (("SWE", 1), ("NOR", 2))
        for gender in "MW"
        for name in (f"{nation}{gender}1", f"{nation}{gender}2")
    ]
    take(HEADER, rows)
    disqualify("SWEM1")
    assert {(name[:3], place) for name, place in places().items()} == {("SWE", None), ("NOR", 1)}


def test_a_merge_keeps_its_name_when_the_misspelt_file_comes_again(take):
    def file(race, date, athlete, name):
        return [[race, date, "biathlon", "W", "sprint", athlete, name, "NOR", 1, ""]]

    take(HEADER, file("r1", DAY, "a", "Eva Dahl"))
    take(HEADER, misspelt := file("r2", "2025-12-12", "b", "Eva Dhal"))
    merge(*Athlete.objects.order_by("source_id").values_list("pk", flat=True))
    take(HEADER, misspelt)
    assert Athlete.objects.get().name == "Eva Dahl"


def test_each_ambiguous_race_of_a_file_can_be_named(take):
    days = {"A": DAY, "B": DAY, "C": "2025-12-12", "D": "2025-12-12"}
    take(HEADER, [row for name, day in days.items() for row in race_rows(name, day, "ab")])
    again = race_rows("", DAY, "ba") + race_rows("", "2025-12-12", "ba")
    assert "C or D" in take(HEADER, again, race="A").problems[0]
    assert take(HEADER, again, race="A,D").changed == 2


def test_an_editors_cancellation_outlasts_the_calendar_but_the_calendars_own_does_not(take):
    listed = {"StatusId": 1, "StartTime": "2026-01-20T15:00:00Z"}
    for status in ("SCHEDULED", "CANCELLED", "SCHEDULED"):
        take([ibu_race(**listed, ScheduleStatus=status)])
    race = Race.objects.get()
    assert not race.cancelled
    race.cancelled = True
    with edits.editing_race(race):
        pass
    take([ibu_race(**listed)])
    assert Race.objects.get().cancelled
    take(ibu_results(ibu_row(0, "1"), ibu_row(1, "2")))
    assert Race.objects.values_list("final", "cancelled", "corrected").get() == (True, False, False)


def test_an_excerpt_changes_no_detail(take):
    take(f"{HEADER},venue", [[*row, "Ruka"] for row in race_rows("", DAY, FIELD)])
    take(f"{HEADER},venue", [[*row, "Kuusamo"] for row in race_rows("", DAY, FIELD[:3])])
    assert Race.objects.get().venue == "Ruka"
