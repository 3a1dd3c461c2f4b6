import datetime as dt

import pytest

from ratings.sources.files import read
from ratings.sources.names import name_key
from ratings.sources.records import Facts, MissingFacts, SourceError
from tests.outside import outside, outside_rows
from tests.sources.helpers import clean, fis_page, fis_row, fis_section, read_data

WINNER = fis_row(1, 101, "BERG Kari", "NOR")


def test_a_page_is_read_by_heading():
    page = fis_page(
        fis_row(1, 7, 101, "BERG Kari", 1999, "NOR", 3),
        fis_section("Did not finish 1st run"),
        fis_row("", 8, 102, "LUND Eva", 1999, "SWE", 1),
        fis_section("Disqualified"),
        fis_row("", 9, 103, "MOEN Ida", 1999, "NOR", 2),
        columns=("Rank", "Bib", "FIS code", "Athlete", "Year", "Nation", "Rank"),
    )
    (race,) = clean(page).races
    assert (race.sport, race.genders, race.discipline, race.technique) == (
        "cross-country",
        "W",
        "distance",
        "F",
    )
    assert (race.date, race.level, race.venue) == (dt.date(2025, 12, 5), "WC", "Fjell")
    assert [(e.source_id, e.name, e.nation, e.place, e.status) for e in race.entries] == [
        ("fis-101", "Kari Berg", "NOR", 1, ""),
        ("fis-102", "Eva Lund", "SWE", None, "DNF"),
        ("fis-103", "Ida Moen", "NOR", None, "DSQ"),
    ]


def test_the_race_type_decides_not_the_tours_name():
    page = fis_page(
        fis_row(1, 5, "BERG Ola", "NOR", sector="jp"), kind="Men's HS140", series="World Cup Team Tour"
    )
    assert clean(page).races[0].discipline == "large-hill"


def test_relay_members_take_the_teams_place():
    team = fis_row(2, 9, "NORWAY I", "NOR", theme="table-row_theme_main")
    member = fis_row("", 101, "BERG Kari", "", theme="table-row_theme_additional")
    (entry,) = clean(fis_page(team, member, kind="Women's 4x5km Relay")).races[0].entries
    assert (entry.name, entry.nation, entry.team, entry.place) == ("Kari Berg", "NOR", "NORWAY I", 2)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (fis_page(WINNER, kind="Women's Sprint Qualification"), "not rated: qualification"),
        (fis_page(WINNER, kind="Women's Overall Standings"), "not rated: tour standings"),
        (fis_page(WINNER, series="Scandinavian Cup"), "not rated: lower-level"),
        (fis_page(WINNER, series="Village Games"), "unknown level"),
        (fis_page(WINNER, kind="Women's Hurdles"), "unknown cross-country discipline"),
        (fis_page(WINNER, kind="Mixed Relay"), "genders"),
        (fis_page(WINNER, fis_section("Eaten by wolves")), "unknown status"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(page, cause):
    with pytest.raises(SourceError, match=cause):
        read_data(page)


def sample(name, **facts):
    batch = read(outside(f"samples/fis/{name}.html.gz"), Facts(**facts))
    assert batch.problems == []
    return batch.races[0]


@pytest.mark.parametrize(
    ("name", "sport", "day", "gender", "discipline", "entrants"),
    [
        ("alpine-super-g-whole-page", "alpine", "2024-12-29", "M", "super-g", 61),
        ("race_al_wc_gs", "alpine", "2025-01-12", "M", "giant-slalom", 71),
        ("race_al_wc_par", "alpine", "2020-02-09", "M", "giant-slalom", 32),
        ("race_cc_50km", "cross-country", "2018-03-10", "M", "distance", 61),
        ("race_jp", "ski-jumping", "2010-02-20", "M", "large", 50),
        ("race_nk_wc", "nordic-combined", "2024-12-07", "W", "individual-compact", 34),
    ],
)
def test_real_pages_agree_with_a_separate_record(name, sport, day, gender, discipline, entrants):
    facts = {"date": dt.date.fromisoformat(day), "gender": gender, "discipline": discipline}
    race = sample(name, **({} if "whole" in name else facts))
    assert (race.sport, race.date, race.genders, len(race.entries)) == (
        sport,
        facts["date"],
        gender,
        entrants,
    )
    race_id = f"{sport}-{day}-{gender}-{discipline}"
    places = {
        name_key(r["athlete"]): r["place"]
        for r in outside_rows(f"winter/{sport}.csv.gz")
        if r["race_id"] == race_id
    }
    shared = [entry for entry in race.entries if name_key(entry.name) in places]
    assert len(shared) > 0.8 * len(places)
    assert [str(entry.place or "") for entry in shared] == [places[name_key(entry.name)] for entry in shared]


def test_a_real_start_list():
    race = sample("race_start_list", date=dt.date(2025, 3, 8), gender="M", discipline="downhill")
    assert (race.final, len(race.entries), {entry.place for entry in race.entries}) == (False, 72, {None})


def test_real_refusals():
    with pytest.raises(SourceError, match="training"):
        sample("race_al_tra", date=dt.date(2025, 1, 14), gender="M", discipline="downhill")
    with pytest.raises(SourceError, match="no results"):
        sample("race_empty")
    with pytest.raises(MissingFacts) as error:
        sample("race_jp")
    assert error.value.names == ["date", "gender", "discipline"]
