"""The commands that print a table."""

import csv

import pytest
from django.core.management import CommandError

from ratings.models import Athlete, Fit, OddsRun, Parameter
from tests.invented import run, table

pytestmark = pytest.mark.usefixtures("small_site")


@pytest.mark.parametrize(
    ("command", "promised"),
    [
        ("rankings nhl", "rank,id,name,rating"),
        ("rankings biathlon --gender women --list sprint", "rank,id,name,rating"),
        ("standings --season 2025-26", "team,gp,w,l,otl,pts,rw,row,gf,ga"),
        ("simulate --runs 200 --seed 3", "team,points,playoffs,round_2,conference_final,final,cup"),
        ("backtest nhl", "model,events,log_loss,accuracy"),
        ("backtest biathlon --list sprint", "model,events,log_loss,accuracy"),
    ],
)
def test_every_format_has_the_promised_columns(command, promised):
    as_json = table(*command.split())
    as_csv = list(csv.DictReader(run(*command.split(), "--format", "csv").splitlines()))
    names = promised.split(",")
    assert [[row[name] for name in names] for row in as_csv] == [
        [str(row[name]) for name in names] for row in as_json
    ]
    assert set(names) <= set(run(*command.split()).splitlines()[0].split())
    assert as_json


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("rankings biathlon --list slalom", "Choose from overall"),
        ("rankings nhl --date 2026-13-01", "not a date"),
        ("standings --season 1990-91", "begin in 2005-06"),
        ("simulate --runs 0", "whole number"),
        ("backtest nhl --set kay=6", "no parameter 'kay'"),
        ("backtest nhl --set k=fast", "k must be a number"),
        ("backtest biathlon --model mov", "no model 'mov'"),
        ("backtest alpine", "no results"),
        ("parameters nhl --set regression=2", "from 0 to 1"),
        ("fit alpine", "no results"),
    ],
)
def test_bad_input_names_its_cause(command, cause):
    with pytest.raises(CommandError, match=cause):
        run(*command.split())


def test_set_changes_the_backtest_and_nothing_stored():
    [level] = table("backtest", "nhl", "--model", "simple", "--set", "k=0", "--set", "home_ice=0")
    assert level["log_loss"] == pytest.approx(0.693147, abs=1e-6)
    assert Parameter.objects.get(sport="nhl", name="k").value == "12"


def test_simulate_repeats_the_published_odds_on_any_number_of_processes(client):
    assert table("simulate") == client.get("/api/v1/odds/").json()["results"]
    assert table("simulate", "--runs", 40_000, "--processes", 1) == table(
        "simulate", "--runs", 40_000, "--processes", 2
    )


def test_backfill():
    run("simulate", "--model", "mov", "--backfill")
    assert OddsRun.objects.filter(model="mov", backfilled=True).exists()


def test_a_name_that_looks_like_a_formula_stays_text():
    Athlete.objects.update(name="=1+1")
    assert {
        row["name"] for row in csv.DictReader(run("rankings", "biathlon", "--format", "csv").splitlines())
    } == {"'=1+1"}


def test_a_fit_is_used_only_by_later_seasons():
    def losses():
        return [
            table("backtest", "biathlon", "--model", "forecast", "--from", year, "--to", year)[0]["log_loss"]
            for year in (2024, 2025)
        ]

    before = losses()
    run("fit", "biathlon", "--through", "2024-25")
    after = losses()
    assert Fit.objects.get().through == 2024
    assert after[0] == before[0]
    assert after[1] != before[1]
