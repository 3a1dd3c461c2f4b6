"""Each source's real files, against a separate record of the same games."""

from functools import cache

import pytest

from ratings.sources import league
from ratings.sources.files import read
from ratings.sources.names import fold
from tests.outside import outside, outside_rows

FRANCHISES = (
    {
        fold(text): club.franchise
        for club in league.clubs()
        for text in (club.code, club.name, club.nickname)
        if club.season > 2010
    }
    | {fold(alias): franchise for alias, franchise in league.ALIASES.items()}
    | {"atl": "WPG"}
)


def key(date, *teams):
    return str(date), *(FRANCHISES[fold(team)] for team in teams)


@cache
def known():
    return {key(row["date"], row["home"], row["away"]): row for row in outside_rows("nhl/games.csv")}


@pytest.mark.parametrize(
    ("name", "finals"),
    [
        ("hockey-reference/2015-16-old-layout.csv", None),
        ("hockey-reference/2016-17-playoffs-saved-by-excel.csv", 87),
        ("hockey-reference/2016-17-saved-by-excel.csv", 1230),
        ("hockey-reference/2024-25.csv", 1398),
        ("hockey-reference/2026-27-fixtures.csv", 0),
        ("fivethirtyeight/nhl_elo_latest.csv", 1245),
        ("nhl-api/club-schedule-season-TOR-20242025.json", 95),
        ("nhl-api/schedule-2025-10-07.json", 7),
        ("nhl-api/schedule-2026-06-08-playoffs.json", 0),
        ("nhl-api/play-by-play-2025030123.json", 1),
        ("nhl-api/play-by-play-other.json", 1),
    ],
)
def test_games_agree(name, finals):
    batch = read(outside(f"samples/{name}"))
    assert batch.games
    assert batch.problems == []
    assert finals in (None, len({(g.date, g.home) for g in batch.games if g.status == "final"}))
    for game in batch.games:
        row = known().get(key(game.date, game.home, game.away))
        if game.status == "final":
            assert [str(game.home_goals), str(game.away_goals), game.decision] == [
                row[column] for column in ("home_goals", "away_goals", "decision")
            ]
        if row:
            assert bool(game.neutral) == (row["neutral"] == "1")
            assert game.playoff in (None, row["stage"] == "playoff")


@pytest.mark.parametrize(
    ("name", "count"), [("moneypuck/TOR.csv.gz", 1321), ("natural-stat-trick/2020-playoffs.csv", 258)]
)
def test_xg_finds_its_game(name, count):
    batch = read(outside(f"samples/{name}"))
    assert (batch.problems, len(batch.xg)) == ([], count)
    for record in batch.xg:
        at_home = known().get(key(record.date, record.team, record.opponent))
        row = at_home or known()[key(record.date, record.opponent, record.team)]
        if expected := row["home_xg" if at_home else "away_xg"]:
            assert record.team_xg == pytest.approx(float(expected))


@pytest.mark.parametrize("name", ["2024-02-01-all-star-edited", "2026-02-18-olympics", "2026-04-18-empty"])
def test_weeks_with_nothing_to_rate(name):
    batch = read(outside(f"samples/nhl-api/schedule-{name}.json"))
    assert (batch.games, batch.problems) == ([], [])


def test_a_week_in_every_state():
    batch = read(outside("samples/nhl-api/schedule-2023-11-08-edited.json"))
    states = [game.status for game in batch.games]
    assert [states.count(state) for state in ("final", "scheduled", "postponed")] == [15, 15, 1]
