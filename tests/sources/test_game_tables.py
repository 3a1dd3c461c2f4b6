import datetime as dt

import pytest

from ratings.sources.files import read
from ratings.sources.records import GameRecord, GameStatus, SourceError, XgRecord
from ratings.sources.yardsticks import read_yardsticks
from tests.outside import outside
from tests.sources.helpers import GAMES, MONEYPUCK, STAT_TRICK, clean, problems, read_data


def test_our_own_table():
    first, second, fixture = clean(GAMES).games
    assert first == GameRecord(
        *(2, dt.date(2022, 10, 7), 2022, "Montréal Canadiens", "SJS", "2022020001", GameStatus.FINAL, False),
        home_goals=4,
        away_goals=1,
        decision="REG",
        neutral=True,
        neutral_stated=True,
        home_xg=3.125,
        away_xg=2.5,
        xg_source="upload",
    )
    assert (second.playoff, second.decision, second.neutral, second.home_xg) == (True, "OT", False, None)
    assert (fixture.status, fixture.home_goals, fixture.neutral) == (GameStatus.SCHEDULED, None, None)


def test_what_a_table_does_not_say_stays_blank():
    (game,) = clean("Date,Away Team,Home Team,Away Score,Home Score\n2024-01-02,BOS,TOR,1,2\n").games
    assert (game.season, game.home, game.home_goals, game.playoff, game.decision) == (
        2023,
        "TOR",
        2,
        None,
        "",
    )


def test_the_id_gives_the_stage_and_exhibitions_are_skipped():
    batch = clean("game_id,date,home,away\n2023030111.0,2024-04-20,TOR,BOS\n2023010001,2023-09-23,TOR,BOS\n")
    assert [(game.source_id, game.playoff) for game in batch.games] == [("2023030111", True)]
    assert batch.skipped.total() == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",4,1,REG", ",4,4,REG", "is a tie"),
        (",4,1,REG", ",4,1,SO", "exactly one goal"),
        (",4,1,REG", ",4,,REG", "both teams' goals"),
        (",4,1,REG", ",,,REG", "no score"),
        (",4,1,REG", ",4,-1,REG", "whole number"),
        ("2022-10-07,2022-23", "2026-10-03,2026-27", "in the future"),
        ("2022-10-07", "2021-10-07", "not in the 2022-23 season"),
        ("SJS", "Montreal Canadiens", "cannot play itself"),
        ("SJS", "S" * 61, "longer than 60"),
        ("SJS", "S\0S", "control character"),
        ("3.125", "inf", "xG must be"),
        ("3.125", "", "one team only"),
        ("2022020001", "2.02202E+09", "rounded"),
    ],
)
def test_bad_rows(old, new, cause):
    (problem,) = problems(GAMES.replace(old, new))
    assert problem.startswith("line 2: ")
    assert cause in problem


def test_hockey_reference():
    batch = clean("""
Date,Time,Visitor,G,Home,G,,Att.,LOG,Notes
2024-10-04,1:00 PM,Ottawa Senators,4,Buffalo Sabres,1,,100,2:27,at Some Arena (Prague CZ)
2024-12-31,7:00 PM,Ottawa Senators,2,Chicago Blackhawks,3,SO,100,2:27,at Some Field (Chicago IL)
2025-01-08,,Calgary Flames,,Los Angeles Kings,,,,,Postponed
2025-04-17,,Calgary Flames,,Los Angeles Kings,,,,,
2025-05-01,8:00 PM,Dallas Stars,2,Boston Bruins,1,3OT,100,4:27,
""")
    assert [(g.status, g.away_goals, g.home_goals, g.decision, g.neutral) for g in batch.games] == [
        ("final", 4, 1, "REG", True),
        ("final", 2, 3, "SO", None),
        ("postponed", None, None, "", None),
        ("scheduled", None, None, "", None),
        ("final", 2, 1, "OT", None),
    ]
    assert batch.games[1].start == dt.datetime(2025, 1, 1, tzinfo=dt.UTC)
    assert not any(game.neutral_stated or game.playoff is not None for game in batch.games)


def test_fivethirtyeight_names_a_season_by_its_end_and_scores_live_games():
    final, live = clean("""season,date,playoff,neutral,status,ot,home_team_abbr,away_team_abbr,\
home_team_winprob,home_team_score,away_team_score
2022,2021-10-12,0,0,post,,VEG,SEA,0.6,4,3
2022,2021-10-13,0,0,live,,TOR,MTL,0.6,1,1
""").games
    assert (final.season, final.home, final.home_goals, final.decision) == (2021, "VEG", 4, "REG")
    assert (live.status, live.home_goals) == ("scheduled", None)


def test_moneypuck_gives_whole_games_only():
    assert clean(MONEYPUCK).xg == [
        XgRecord(3, dt.date(2018, 10, 9), 2018, "T.B", "N.J", 3.25, 2.5, "moneypuck", "2018020005")
    ]
    with pytest.raises(SourceError, match="lines or players"):
        read_data(MONEYPUCK.replace("Team Level", "line"))


def test_natural_stat_trick_from_either_side():
    assert [(row.team, row.opponent, row.team_xg, row.opponent_xg) for row in clean(STAT_TRICK).xg] == [
        ("Utah Hockey Club", "Maple Leafs", 3.5, 2.25),
        ("Toronto Maple Leafs", "Utah HC", 2.25, 3.5),
    ]
    assert "All Strengths" in problems(STAT_TRICK.replace("60:00", "48:10"))[0]


def test_yardsticks(tmp_path):
    path = tmp_path / "chances.csv"
    path.write_text(
        "date,home,away,market,Our Rival,remark\n"
        "2024-01-02,TOR,BOS,0.6,55%,fine\n2024-01-03,TOR,BOS,,0.5,\n2024-01-04,TOR,BOS,60,,\n"
    )
    records, faults = read_yardsticks(path)
    assert [record.chances for record in records] == [{"market": 0.6, "Our Rival": 0.55}, {"Our Rival": 0.5}]
    assert [fault.line for fault in faults] == [4]


def test_real_yardsticks():
    records, faults = read_yardsticks(outside("expected/nhl_yardsticks.csv"))
    assert not faults
    assert {name for record in records for name in record.chances} == {"fivethirtyeight", "market"}


@pytest.mark.parametrize(
    ("name", "count"), [("nhl/games.csv", 28_510), ("nhl-history/games_1917_2004.csv.gz", 43_144)]
)
def test_every_real_game_is_valid(name, count):
    batch = read(outside(name))
    assert (batch.problems, len(batch.games)) == ([], count)


@pytest.mark.parametrize(("status", "decision"), [("Final/OT", "OT"), ("F/SO", "SO"), ("Final", "")])
def test_a_status_may_carry_the_decision(status, decision):
    [game] = clean(f"Date,Visitor,Away Score,Home,Home Score,Status\n2025-10-10,CGY,2,EDM,3,{status}").games
    assert (game.status, game.decision) == (GameStatus.FINAL, decision)


@pytest.mark.parametrize(
    ("stamps", "days"),
    [
        (["2025-10-15T02:30:00Z", "2025-10-17T00:00:00Z"], [14, 16]),
        (["2025-10-15T00:00:00Z", "2025-10-17 00:00:00+00:00"], [15, 17]),  # plain dates, as pandas writes
        (["2025-10-14T19:30:00-07:00", "2025-10-17 19:00"], [14, 17]),
    ],
)
def test_a_timestamp_gives_the_leagues_date(stamps, days):
    games = clean("date,home,away\n" + "".join(f"{stamp},SJS,LAK\n" for stamp in stamps)).games
    assert [game.date.day for game in games] == days
