"""Twenty-one real seasons, against a separate implementation and the league's own tables."""

import csv
import datetime as dt
from collections import defaultdict

import pytest

from ratings.engine.events import season_label
from ratings.engine.league import NoOdds
from ratings.models import Game, Snapshot
from ratings.selectors import odds, scenarios
from ratings.services import yardsticks
from tests.invented import GAME_HEADER, load, run, table
from tests.outside import outside, outside_rows

FILES = ["nhl"]
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("loaded")]


@pytest.mark.parametrize("model", ["simple", "mov", "xg"])
def test_ratings(model):
    expected = defaultdict(dict)
    for row in outside_rows("expected/nhl_ratings.csv"):
        if row["model"] == model:
            expected[row["date"]][row["team"]] = float(row["rating"])
    assert len(expected) == 4
    for date, ratings in expected.items():
        rows = table("rankings", "nhl", "--list", model, "--date", date)
        assert {row["id"]: row["rating"] for row in rows} == pytest.approx(ratings, abs=1e-6)


def test_backtest(client):
    rows = {row["model"]: row for row in table("backtest", "nhl", "--from", "2010-11", "--to", "2025-26")}
    assert {row["events"] for row in rows.values()} == {20591}
    assert [round(rows[model]["log_loss"], 4) for model in ("simple", "mov", "xg")] == [
        0.6765,
        0.6767,
        0.6758,
    ]
    assert rows["forecast"]["log_loss"] < 0.6710
    stored = client.get("/api/v1/accuracy/?kind=backtest&start=2010-11&end=2025-26").json()["results"]
    overall = {row["model"]: row["log_loss"] for row in stored if row["season"] == "all"}
    assert {model: overall[model] for model in rows} == pytest.approx(
        {model: row["log_loss"] for model, row in rows.items()}
    )
    assert overall["home win rate"] == pytest.approx(0.6901, abs=0.0003)


def test_the_sweep_agrees_with_a_backtest(client):
    sweep = client.get("/api/v1/accuracy/sweep/").json()
    first, last = sweep["seasons"].split(" to ")
    [row] = table(
        "backtest",
        "nhl",
        "--model",
        "simple",
        "--set",
        "k=6",
        "--set",
        "home_ice=30",
        "--from",
        first,
        "--to",
        last,
    )
    [cell] = [cell for cell in sweep["results"] if (cell["k"], cell["home_ice"]) == (6, 30)]
    assert cell["log_loss"] == pytest.approx(row["log_loss"], abs=1e-9)


def test_the_market_as_a_yardstick(client):
    yardsticks.add_yardsticks(outside("expected/nhl_yardsticks.csv"))
    run("recompute")
    rows = client.get("/api/v1/accuracy/?kind=yardstick&start=2010-11&page_size=1000").json()["results"]
    [market] = [row for row in rows if (row["model"], row["season"]) == ("market", "all")]
    assert (market["events"], round(market["log_loss"], 4)) == (18572, 0.6679)


def test_standings():
    seasons = defaultdict(list)
    for row in outside_rows("expected/nhl_standings.csv"):
        seasons[row["season"]].append(row)
    for season, official in seasons.items():
        ours = {row["team"]: row for row in table("standings", "--season", season)}
        for row in (row for row in official if row["final"] == "1"):
            names = [name for name in ("gp", "w", "l", "otl", "pts", "gf", "ga", "rw", "row") if row[name]]
            assert [ours[row["team"]][name] for name in names] == [int(row[name]) for name in names], (
                season,
                row["team"],
            )
        if season not in ("2012-13", "2021-22"):
            assert list(ours) == [
                row["team"] for row in sorted(official, key=lambda row: int(row["league_rank"]))
            ], season


@pytest.mark.parametrize("season", [year for year in range(2007, 2026) if year != 2019])
def test_each_round_is_paired_as_it_really_was(season):
    """From the regular season and earlier rounds alone, before the round's own games are known."""
    from dataclasses import replace

    from ratings.engine.matchups import matchups
    from ratings.selectors import teams

    last_day = Game.objects.filter(season=season).latest("date").date - dt.timedelta(1)
    scenario, clubs = scenarios.situation("simple", last_day).scenario, teams.clubs(season)
    real = [
        row
        for row in outside_rows("expected/nhl_playoff_series.csv")
        if row["season"] == season_label(season)
    ]
    for round in range(4):
        known = replace(scenario, series=[series for series in scenario.series if series.round < round])
        pairs = {
            (clubs[each.series.host].code, clubs[each.series.visitor].code)
            for each in matchups(known)
            if each.series.round == round
        }
        assert pairs == {
            (row["game1_home"], row["game1_away"]) for row in real if row["round"] == str(round + 1)
        }


@pytest.mark.parametrize(
    ("date", "season"),
    [
        ("2005-09-01", "2005-06"),
        ("2006-05-10", "2005-06"),
        ("2013-03-01", "2012-13"),
        ("2020-10-01", "2020-21"),
        ("2021-05-17", "2020-21"),
        ("2024-06-23", "2023-24"),
        ("2024-06-24", "2024-25"),
        ("2026-12-01", "2026-27"),
    ],
)
@pytest.mark.parametrize("model", ["simple", "forecast"])
def test_odds_on_any_date(date, season, model):
    found = odds.simulated(scenarios.situation(model, dt.date.fromisoformat(date), runs=400))
    assert (found.season, found.stand_ins) == (season, 0)
    for prize, places in {
        "playoffs": 16,
        "round_2": 8,
        "conference_final": 4,
        "final": 2,
        "cup": 1,
        "presidents": 1,
    }.items():
        assert sum(getattr(row, prize) for row in found.rows) == pytest.approx(places)
        assert all(getattr(row, prize) in (0, 1) for row in found.rows if prize in row.certain)


def test_nothing_proven_ever_turned_out_wrong():
    qualified = {
        row[side]
        for row in outside_rows("expected/nhl_playoff_series.csv")
        if row["season"] == "2022-23"
        for side in ("game1_home", "game1_away")
    }
    proven = []
    for day in range(0, 45, 4):
        found = odds.simulated(
            scenarios.situation("simple", dt.date(2023, 3, 1) + dt.timedelta(day), runs=50)
        )
        settled = [row for row in found.rows if "playoffs" in row.certain]
        assert all(row.playoffs == (row.team in qualified) for row in settled)
        proven.append(len(settled))
    assert proven == sorted(proven)
    assert proven[0] < 5
    assert proven[-1] == 32


def test_2019_20_has_no_odds(client):
    with pytest.raises(NoOdds, match="2019-20 stopped early"):
        scenarios.situation("simple", dt.date(2020, 2, 1))
    assert "no Cup odds" in client.get("/nhl/odds/?date=2020-08-20").text


def test_correcting_an_old_score_equals_a_full_replay(tmp_path):
    def snapshots():
        rows = Snapshot.objects.filter(season__gte=2023).order_by("pool", "season", "turn", "competitor")
        return list(rows.values_list("pool", "event", "competitor", "before", "after"))

    game = Game.objects.filter(date="2024-01-15", decision="REG").first()
    before, untouched = snapshots(), Snapshot.objects.filter(date="2024-01-14").first().pk
    load(tmp_path, GAME_HEADER, [[game.date, game.home, game.away, game.away_goals, game.home_goals, "REG"]])
    corrected = snapshots()
    assert corrected != before
    assert Snapshot.objects.filter(pk=untouched).exists()
    run("recompute", "nhl", "--full")
    assert snapshots() == corrected


def test_every_hockey_sample_agrees_and_adds_no_game():
    def games():
        return list(
            Game.objects.order_by("pk").values_list(
                "date", "home", "away", "playoff", "status", "home_goals", "away_goals", "decision", "neutral"
            )
        )

    files = [*outside("samples/hockey-reference").iterdir(), *outside("samples/fivethirtyeight").iterdir()]
    files += [
        path
        for path in outside("samples/nhl-api").iterdir()
        if path.name.startswith(("schedule", "club", "play")) and "edited" not in path.name
    ]
    files += [outside("samples/moneypuck"), outside("samples/natural-stat-trick")]
    before = games()
    for _ in range(2):
        run("import_results", *files)
        assert games() == before
    sources = dict(
        Game.objects.filter(source_id__in=["2025030123", "2024021308", "2019030416"]).values_list(
            "source_id", "xg_source"
        )
    )
    assert sources == {"2025030123": "model", "2024021308": "moneypuck", "2019030416": "natural-stat-trick"}


def test_predictions_file(tmp_path):
    run("backtest", "nhl", "--model", "simple", "--to", "2005-06", "--predictions", tmp_path / "p.csv")
    with (tmp_path / "p.csv").open() as file:
        first = next(csv.DictReader(file))
    assert (first["date"], round(float(first["p_home"]), 3)) == ("2005-10-05", 0.571)


def test_the_2020_round_robin_is_no_part_of_a_series(client):
    games = client.get("/api/v1/games/?season=2019-20&team=DAL&opponent=COL&stage=playoff").json()["results"]
    assert (games[0]["series"], games[-1]["series"]) == ("Round robin", "Game 7, DAL 4–3")
