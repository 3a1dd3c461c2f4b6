"""All five sports, against a separate implementation."""

from collections import defaultdict

import pytest
from django.core.management import CommandError

from ratings.engine.sports import GENDERS
from ratings.models import Athlete, Race, Result, Snapshot
from tests.invented import run, table
from tests.outside import outside, outside_rows

FILES = ["winter"]
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("loaded")]


def test_every_row_is_stored_and_rated():
    assert (Result.objects.count(), Snapshot.objects.count()) == (359_570, 863_931)


def test_every_list():
    expected = defaultdict(dict)
    for row in outside_rows("expected/winter_ratings.csv"):
        expected[row["sport"], GENDERS[row["gender"]], row["list"]][row["athlete_id"]] = float(row["rating"])
    assert len(expected) == 62
    for (sport, gender, name), top in expected.items():
        rows = table("rankings", sport, "--gender", gender, "--list", name, "--all")
        assert {row["id"]: row["rating"] for row in rows if row["id"] in top} == pytest.approx(top, abs=1e-6)
        assert [row["rating"] for row in rows[:10]] == pytest.approx(list(top.values()), abs=1e-6)


@pytest.mark.parametrize(
    ("sport", "first", "last", "races", "elo", "best_peer"),
    [
        ("alpine", "2021-22", "2024-25", 311, 0.5686, 0.516),
        ("biathlon", "2021-22", "2024-25", 201, 0.5004, 0.479),
        ("cross-country", "2015-16", "2018-19", 251, 0.4846, 0.399),
        ("nordic-combined", "2023-24", "2025-26", 76, 0.4846, 0.372),
        ("ski-jumping", "2017-18", "2020-21", 192, 0.4913, 0.437),
    ],
)
def test_backtest(sport, first, last, races, elo, best_peer):
    rows = {row["model"]: row for row in table("backtest", sport, "--from", first, "--to", last)}
    assert (rows["elo"]["events"], round(rows["elo"]["log_loss"], 4)) == (races, elo)
    assert rows["forecast"]["log_loss"] < best_peer


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("ibu/results-individual.json", ""),
        ("ibu/results-pursuit.json", ""),
        ("fis/alpine-super-g-whole-page.html.gz", ""),
        ("fis/race_al_wc_gs.html.gz", "--date 2025-01-12 --gender men --discipline GS"),
        (
            "fis/race_al_wc_par.html.gz",
            "--date 2020-02-09 --gender men --discipline parallel-giant-slalom --level WC",
        ),
        (
            "fis/race_cc_50km.html.gz",
            "--date 2018-03-10 --gender men --discipline distance --technique F --level WC",
        ),
        ("fis/race_jp.html.gz", "--date 2010-02-20 --gender men --discipline large-hill --level OWG"),
        ("fis/race_nk_wc.html.gz", "--date 2024-12-07 --gender women --discipline compact"),
    ],
)
def test_a_stored_race_from_its_own_source_is_not_rated_twice(name, facts):
    def counts():
        return Race.objects.count(), Athlete.objects.filter(results__place__lte=20).distinct().count()

    before = counts()
    run("import_results", outside(f"samples/{name}"), *facts.split())
    assert counts() == before


def test_a_trimmed_page_asks_for_what_it_lacks():
    with pytest.raises(CommandError):
        run("import_results", outside("samples/fis/race_jp.html.gz"))


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("klaebo", "Johannes Høsflot Klæbo"),
        ("boe johannes", "Johannes Thingnes Bø"),
        ("tor", "Toronto Maple Leafs"),
    ],
)
def test_search(client, query, name):
    assert client.get("/api/v1/search/", {"q": query}).json()["results"][0]["title"] == name


def test_a_surname_beats_the_start_of_a_teams_name(client):
    assert client.get("/api/v1/search/?q=boe").json()["results"][0]["title"].endswith(" Bø")
    found = client.get("/api/v1/compare/", {"a": "Bø", "b": "Fourcade", "discipline": "sprint"}).json()
    assert (found["sport"], found["discipline"], found["b"]["name"]) == (
        "biathlon",
        "sprint",
        "Martin Fourcade",
    )
    elo = found["chances"][0]
    assert elo["a"] == pytest.approx(1 / (1 + 10 ** ((elo["b_rating"] - elo["a_rating"]) / 400)))
