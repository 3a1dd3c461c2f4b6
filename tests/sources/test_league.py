import datetime as dt

import pytest

from ratings.sources import league
from ratings.sources.files import read
from ratings.sources.names import fold
from ratings.sources.rules import score_problem, season_problem
from tests.outside import outside, outside_rows

CLUBS = {(club.season, club.code): club for club in league.clubs()}


def test_clubs_are_exactly_the_teams_that_played():
    games = outside_rows("nhl/games.csv") + outside_rows("nhl-history/games_1917_2004.csv.gz")
    assert set(CLUBS) == {
        (int(game["season"][:4]), game[side]) for game in games for side in ("home", "away")
    }


def test_divisions_are_the_official_ones():
    for row in outside_rows("expected/nhl_divisions.csv"):
        club = CLUBS[int(row["season"][:4]), row["team"]]
        # The divisions of 2020-21 carried sponsors' names.
        assert (club.conference, club.division) == (row["conference"], row["division"].split()[-1])


def test_a_name_belongs_to_the_franchise_of_its_season():
    jets = {club.season: club.franchise for club in CLUBS.values() if club.name == "Winnipeg Jets"}
    assert (jets[1990], jets[2020]) == ("UTA", "WPG")
    assert CLUBS[1920, "SEN"].franchise != CLUBS[2020, "OTT"].franchise
    assert len(league.clubs()) == len(CLUBS)


def test_no_alias_is_another_franchises_code_or_name():
    owners = {fold(alias): franchise for alias, franchise in league.ALIASES.items()}
    for club in CLUBS.values():
        assert {owners.get(fold(text), club.franchise) for text in (club.code, club.name)} == {club.franchise}
    assert [league.ALIASES[code] for code in ("L.A", "N.J", "S.J", "T.B", "VEG", "ARI")] == [
        *("LAK", "NJD", "SJS", "TBL", "VGK", "UTA")
    ]


def test_seasons_carry_their_eras_rules():
    rules = {rules.season: rules for rules in league.seasons()}
    assert 2004 not in rules
    assert [rules[year].games_per_team for year in (1917, 2012, 2020, 2025, 2026)] == [22, 48, 56, 82, 84]
    assert [rules[year].tiebreak for year in (2003, 2009, 2010, 2018, 2019)] == [
        "",
        "wins",
        "row",
        "row",
        "rw",
    ]
    formats = [rules[year].playoff_format for year in (2012, 2013, 2019, 2020)]
    assert formats == ["conference", "wild-card", "stopped", "divisional"]


@pytest.mark.parametrize(
    ("day", "season"),
    [("2020-09-28", 2019), ("2021-01-13", 2020), ("2021-07-07", 2020), ("2026-09-29", 2026)],
)
def test_the_season_of_a_date(day, season):
    assert league.nhl_season(dt.date.fromisoformat(day)) == season


def test_games_that_the_rules_single_out():
    assert league.always_neutral(dt.date(2020, 8, 11), True, "TBL", "CBJ")
    assert league.always_neutral(dt.date(2021, 2, 20), False, "COL", "VGK")
    assert not league.always_neutral(dt.date(2021, 2, 22), False, "COL", "VGK")
    assert league.forfeited_point(dt.date(2024, 3, 30), "MIN", "VGK")


def test_built_in_games_agree_with_a_second_source():
    def facts(path):
        return {
            (g.date, g.home, g.away, g.playoff, g.neutral, g.home_goals, g.away_goals, g.decision)
            for g in read(path).games
            if g.season >= 2007
        }

    assert facts(outside("nhl/games.csv")) == facts(league.BUILT_IN_GAMES)


@pytest.mark.parametrize(
    ("game", "possible"),
    [
        ((2003, False, 2, 2, "OT"), True),
        ((2005, False, 2, 2, "OT"), False),
        ((1935, False, 4, 2, "OT"), True),
        ((2010, False, 4, 2, "OT"), False),
        ((2010, False, 4, 2, "SO"), False),
        ((1999, False, 3, 2, "SO"), False),
        ((2019, True, 3, 2, "SO"), True),
        ((2021, True, 3, 2, "SO"), False),
        ((2021, None, 3, 2, "SO"), True),
        ((2021, False, -1, 2, "REG"), False),
        ((2021, False, 99, 2, "REG"), False),
    ],
)
def test_impossible_scores(game, possible):
    assert (score_problem(*game) is None) == possible


def test_impossible_seasons():
    assert season_problem(dt.date(1966, 8, 11), 1965, nhl=False) is None
    assert "not in the 2021-22 season" in season_problem(dt.date(2023, 1, 1), 2021, nhl=False)
    assert "not played" in season_problem(dt.date(2005, 1, 1), 2004, nhl=True)
    assert "before the first" in season_problem(dt.date(1910, 1, 1), 1909, nhl=True)
