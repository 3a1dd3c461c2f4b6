import datetime as dt

import pytest

from ratings.sources.files import read
from ratings.sources.records import EntryRecord, MissingFacts
from tests.outside import outside
from tests.sources.helpers import RACE_HEADER, RACES, clean, problems, read_data, without_lines, workbook

SPRINT = {"sport": "biathlon", "gender": "women", "discipline": "Sprint", "date": dt.date(2024, 1, 5)}


def test_our_own_table():
    sprint, team = clean(RACES).races
    assert (sprint.source_id, sprint.season, sprint.genders, sprint.technique) == ("r1", 2022, "M", "C")
    assert (team.discipline, team.hill_size, team.level, team.line) == ("team-large-hill", 140, "WCH", 5)
    assert sprint.entries[::2] == [
        EntryRecord(2, "a1", "Jørgen Sæther", "M", "NOR", "", 1, ""),
        EntryRecord(4, "a3", "Sean Neil", "M", "USA", "", None, "DNF"),
    ]


def test_row_order_and_repeated_rows_change_nothing():
    rows = RACES.splitlines(keepends=True)[1:]
    assert without_lines(clean(RACE_HEADER + "".join(rows[::-1] + rows))) == without_lines(clean(RACES))


def test_a_bare_result_sheet_asks_for_its_race():
    sheet = "Rank,FIS Code,Surname,First Name,Country\n1.,123,BERG,Kari,Norway\n"
    with pytest.raises(MissingFacts) as error:
        read_data(sheet, sport="biathlon")
    assert error.value.names == ["date", "gender", "discipline"]
    (race,) = clean(sheet, **SPRINT).races
    assert race.entries == [EntryRecord(2, "fis-123", "Kari Berg", "W", "NOR", "", 1, "")]


def test_what_is_stated_never_overrules_the_file():
    assert without_lines(clean(RACES, **SPRINT)) == without_lines(clean(RACES))


def test_ids_keep_two_races_on_one_day_apart_and_may_hold_both_genders():
    batch = clean(
        "race_id,gender,athlete,place\na,W,Kari Berg,1\nb,W,Kari Berg,1\nb,M,Ola Berg,1\n", **SPRINT
    )
    assert [(race.source_id, race.genders, len(race.entries)) for race in batch.races] == [
        ("a", "W", 1),
        ("b", "MW", 2),
    ]


def test_namesakes_and_blank_ids_stay_apart():
    text = "athlete_id,athlete,nation,place\nx,Kari Berg,NOR,1\ny,Kari Berg,NOR,2\n"
    text += ",Eva Lund,NOR,3\n,Eva Lund,SWE,4\n"
    assert len(clean(text, **SPRINT).races[0].entries) == 4


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("a2,Émile Müller,FRA", "a1,Jørgen Sæther,NOR", "twice, with different details (see line 2)"),
        ("Sprint,C,,a2", "Sprint,F,,a2", "technique is F here but C"),
        ("Sprint,C,,a2", "Hurdles,C,,a2", "unknown cross-country discipline 'Hurdles'"),
        ("FRA,,2,", "FRA,,,", "neither a place nor a status"),
        ("a2", "a" * 65, "longer than 64"),
        ("Émile Müller", "", "name is missing"),
    ],
)
def test_bad_rows(old, new, cause):
    (problem,) = problems(RACES.replace(old, new))
    assert problem.startswith("line 3: ")
    assert cause in problem


def test_what_is_not_rated_is_skipped_and_counted():
    text = "level,discipline,athlete,place\nWC,Training,A,1\nWC,Sprint Qualification,A,1\n"
    batch = clean(text + "WC,Overall Standings,A,1\nIBU Cup,Sprint,A,1\nWC,Sprint,A,1\n", **SPRINT)
    assert (len(batch.races), len(batch.skipped)) == (1, 4)


def test_no_places_is_a_start_list_only_if_the_race_is_still_to_come():
    assert not clean("date,athlete,place\n2026-10-01,Kari Berg,\n", **SPRINT).races[0].final
    assert "nobody" in problems("date,athlete,place\n2026-09-30,Kari Berg,\n", **SPRINT)[0]
    assert "future" in problems("date,athlete,place\n2026-10-03,Kari Berg,1\n", **SPRINT)[0]


def test_a_race_that_nobody_finished_is_a_result():
    assert clean("athlete,place\nKari Berg,DNF\n", **SPRINT).races[0].final


def test_every_real_result_is_valid():
    races = []
    for path in outside("winter").glob("*.csv.gz"):
        batch = read(path)
        assert (batch.problems, batch.skipped) == ([], {})
        races += batch.races
    assert (len(races), sum(len(race.entries) for race in races)) == (7213, 359_570)


def test_athletes_own_start_times_do_not_split_a_race():
    rows = "".join(f"{place},Kari {name}berg,14:3{3 - place}:00\n" for place, name in enumerate("ABC", 1))
    [race] = clean(f"Rank,Name,Start\n{rows}", **SPRINT).races
    assert (len(race.entries), f"{race.start:%H:%M}") == (3, "14:30")


@pytest.mark.parametrize("second", [[[1, "Ann A"]], [[3, "Cat C"]]], ids=["podium", "next page"])
def test_one_race_on_two_sheets_is_one_race(second):
    header = ["Rank", "Name"]
    first = [[1, "Ann A"], [2, "Bea B"]]
    [race] = clean(workbook(One=[header, *first], Two=[header, *second]), **SPRINT).races
    assert {entry.place for entry in race.entries} == {row[0] for row in first + second}


@pytest.mark.parametrize(
    "name", ["Riesenslalom", "Riesentorlauf", "Slalom géant", "Storslalom", "Slalom gigante"]
)
def test_giant_slalom_in_other_languages_is_not_slalom(name):
    facts = SPRINT | {"sport": "alpine", "discipline": name}
    assert clean("Rank,Name\n1,Ann A", **facts).races[0].discipline == "giant-slalom"


def test_two_races_with_the_same_athletes_stay_two_though_one_has_no_winner():
    rows = "1,Ann A,10:00\n2,Bea B,10:00\nDSQ,Ann A,14:00\n2,Bea B,14:00\n"
    assert len(clean(f"Rank,Name,Start\n{rows}", **SPRINT).races) == 2


def test_a_podium_sheet_without_the_id_is_not_another_race():
    whole = [["Race id", "Rank", "Name"], ["x", 1, "Ann A"], ["x", 2, "Bea B"]]
    [race] = clean(workbook(All=whole, Top=[["Rank", "Name"], [1, "Ann A"]]), **SPRINT).races
    assert len(race.entries) == 2


def test_signs_in_a_unicode_file_are_not_damage():
    [race] = clean("Rank,Name,Venue\n1,Kari Berg†,Bormio «Stelvio»", **SPRINT).races
    assert (race.entries[0].name, race.venue) == ("Kari Berg†", "Bormio «Stelvio»")
