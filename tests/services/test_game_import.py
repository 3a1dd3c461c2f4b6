import datetime as dt
import random

import pytest

from ratings.models import Correction, Game, Season
from ratings.services import edits
from tests.invented import GAME_HEADER as HEADER
from tests.invented import season_rows, table
from tests.sources.helpers import nhl_game, nhl_week, play_by_play

REFERENCE = "Date,Visitor,G,Home,G,,Att.,LOG,Notes"


def stored(*names):
    return list(Game.objects.exclude(status="cancelled").order_by("date", "pk").values_list(*names))


def fixture(date="2026-02-01", **changes):
    teams = {"homeTeam": {"id": 10, "abbrev": "TOR"}, "awayTeam": {"id": 6, "abbrev": "BOS"}}
    return nhl_week(
        nhl_game(**{"gameState": "FUT", "startTimeUTC": f"{date}T23:00:00Z", **teams, **changes}), date=date
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2025-10-09,TOR,XXX,3,2,REG", "unknown team 'XXX'"),
        ("2025-10-09,TOR,QUE,3,2,REG", None),
        ("2010-10-09,TOR,SEA,3,2,REG", "did not play in 2010-11"),
        ("2025-10-09,New York,TOR,3,2,REG", "more than one team"),
        ("2025-10-09,TOR,Maple Leafs,3,2,REG", "same team"),
        ("2025-10-09,TOR,BOS,2,2,REG", "tie"),
        ("2025-02-30,TOR,BOS,3,2,REG", "date"),
        ("2062-10-09,TOR,BOS,,,", "too far"),
        ("2025-10-08,TOR,BOS,1,2,REG", "also on line 2"),
    ],
)
def test_a_bad_row_names_its_line_and_nothing_is_stored(take, row, cause):
    report = take(HEADER, ["2025-10-08,TOR,BOS,3,2,REG", row])
    if cause is None:  # an old code still means its franchise
        assert stored("away__code") == [("BOS",), ("COL",)]
        return
    [problem] = report.problems
    assert problem.startswith("line 3: ")
    assert cause in problem
    assert not Game.objects.exists()


def test_every_error_is_listed_up_to_a_cap(take):
    report = take(HEADER, ["2025-10-08,TOR,BOS,x,2,REG", *["2025-10-09,TOR,XXX,3,2,REG"] * 300])
    assert [problem.split(":")[0] for problem in report.problems[:2]] == ["line 2", "line 3"]
    assert len(report.problems) == 101


@pytest.mark.parametrize(
    ("date", "name", "franchise"),
    [
        ("1990-01-05", "Winnipeg Jets", "UTA"),
        ("1990-01-05", "WPG", "UTA"),
        ("2020-01-05", "Winnipeg Jets", "WPG"),
        ("2010-01-05", "ARI", "UTA"),
        ("2020-01-05", "L.A", "LAK"),
        ("2020-01-05", "VEG", "VGK"),
        ("2020-01-05", "Montréal Canadiens", "MTL"),
        ("2020-01-05", "montreal", "MTL"),
        ("2025-01-05", "Utah Hockey Club", "UTA"),
    ],
)
def test_the_right_franchise_for_the_season(take, date, name, franchise):
    take(HEADER, [[date, name, "BOS", 3, 2, "REG"]])
    assert stored("home__code") == [(franchise,)]


def test_one_game_from_two_sources_and_a_repeated_row(take):
    assert take(HEADER, ["2025-10-07,TOR,BOS,3,2,REG"] * 2).new == 1
    take(nhl_week(nhl_game()))
    assert stored("source_id", "date", "start") == [
        ("2025020001", dt.date(2025, 10, 7), dt.datetime(2025, 10, 8, 2, tzinfo=dt.UTC))
    ]
    assert take(nhl_week(nhl_game())).unchanged == 1


def test_a_blank_erases_nothing_and_a_fixture_moves_no_result(take):
    take(f"game_id,{HEADER},neutral,home_xg,away_xg", ["2025020001,2025-10-07,TOR,BOS,3,2,OT,1,2.5,1.5"])
    take(f"{HEADER},neutral,home_xg,away_xg", ["2025-10-07,TOR,BOS,,,,,,"])
    take("date,home,away,home_goals,away_goals", ["2025-10-07,TOR,BOS,3,2"])
    take(fixture())
    assert stored("date", "home_goals", "decision", "neutral", "home_xg") == [
        (dt.date(2025, 10, 7), 3, "OT", True, 2.5)
    ]


def test_absence_deletes_nothing(take):
    take(fixture())
    assert not take(nhl_week(date="2026-02-01")).problems
    assert stored("status") == [("scheduled",)]


def test_postponed_cancelled_and_moved(take):
    take(fixture(gameScheduleState="PPD"))
    take(HEADER, ["2026-02-01,TOR,BOS,,,"])
    [(pk, status)] = stored("pk", "status")
    assert status == "postponed"
    take(fixture("2026-03-03"))
    assert stored("pk", "date", "status") == [(pk, dt.date(2026, 3, 3), "scheduled")]
    take(fixture("2026-03-03", gameScheduleState="CNCL"))
    assert stored("pk") == []


def test_a_postponed_row_beside_its_replay_is_one_game(take):
    rows = [
        "2025-11-01,Boston Bruins,,Toronto Maple Leafs,,,,,Postponed",
        "2025-12-01,Boston Bruins,2,Toronto Maple Leafs,3,,,,",
    ]
    take(REFERENCE, rows[:1])
    [(pk,)] = stored("pk")
    for _ in range(2):
        take(REFERENCE, rows)
        assert stored("pk", "home_goals") == [(pk, 3)]


def test_a_fixture_that_moves_in_a_whole_schedule_without_ids(take):
    Season.objects.filter(year=2025).update(games_per_team=8)
    rows = season_rows(played_until=dt.date(2026, 1, 10))
    take(HEADER, rows)
    rows[-1][0] = dt.date(2026, 3, 1)
    assert take(HEADER, rows).changed == 1
    assert len(stored("pk")) == 128


def test_playoffs_are_told_from_the_dates_or_the_length(take):
    take(HEADER, ["2025-04-17,TOR,DET,4,3,OT", "2025-04-20,TOR,OTT,6,2,REG"])
    Season.objects.filter(year=2025).update(games_per_team=1, regular_end=None)
    take(HEADER, ["2025-11-01,TOR,DET,4,3,OT", "2025-11-02,TOR,DET,4,3,OT"])
    assert stored("playoff") == [(False,), (True,), (False,), (True,)]


def test_if_necessary_games_leave_when_the_series_ends(take):
    days = [f"2025-04-{day}" for day in range(20, 27)]
    take(HEADER, [f"{day},TOR,OTT,,," for day in days])
    swept = [f"{day},TOR,OTT,{'3,1,REG' if at < 4 else ',,'}" for at, day in enumerate(days)]
    take(HEADER, swept)
    assert stored("status") == [("final",)] * 4
    assert take(HEADER, swept).changed == 0


def test_neutral_sites_and_the_forfeited_point(take):
    take(HEADER, ["2020-08-12,TBL,CBJ,3,2,OT", "2021-02-20,COL,VGK,3,2,REG", "2024-03-30,MIN,VGK,1,2,OT"])
    assert stored("neutral", "point_forfeited") == [(True, False), (True, False), (False, True)]


def test_the_products_own_file_overrules_the_feed_on_neutral(take):
    take(f"{HEADER},neutral", ["2025-10-07,TOR,BOS,3,2,REG,0"])
    take(nhl_week(nhl_game(venueTimezone="Europe/Prague", neutralSite=True)))
    assert stored("neutral") == [(False,)]


def test_uploaded_xg_wins_over_ours(take):
    take(play_by_play())
    assert stored("xg_source") == [("model",)]
    take(f"{HEADER},home_xg,away_xg", ["2025-10-07,TOR,BOS,,,,2.5,1.5"])
    take(play_by_play())
    assert stored("home_xg", "xg_source") == [(2.5, "upload")]


def test_a_changed_result_is_listed_as_a_correction(take, client):
    take(HEADER, ["2025-10-07,TOR,BOS,,,"])
    take(HEADER, ["2025-10-07,TOR,BOS,3,2,REG"])
    assert not Correction.objects.exists()
    take(HEADER, ["2025-10-07,TOR,BOS,3,4,OT"])
    assert "Was 2–3. Now 4–3, OT." in client.get("/corrections/").text


def test_an_editors_correction_survives_imports(take):
    take(HEADER, ["2025-10-07,TOR,BOS,3,2,REG"])
    game = Game.objects.get()
    game.home_goals, game.date = 5, dt.date(2025, 10, 9)
    edits.save_game(game)
    assert take(HEADER, ["2025-10-07,TOR,BOS,3,2,REG"]).skipped == {"an editor's correction was kept": 1}
    take(nhl_week(nhl_game()))
    assert stored("date", "home_goals", "source_id") == [(dt.date(2025, 10, 9), 5, "2025020001")]


def test_a_corrected_fixture_still_gets_its_score(take):
    take(HEADER, ["2025-10-07,TOR,BOS,,,"])
    game = Game.objects.get()
    game.neutral, game.status = True, "postponed"
    edits.save_game(game)
    take(nhl_week(nhl_game()))
    assert stored("neutral", "home_goals") == [(True, 3)]


def test_a_new_season_takes_the_last_ones_teams(take):
    take(HEADER, ["2028-10-10,TOR,UTA,,,"])
    assert (Season.objects.get(year=2028).games_per_team, Season.objects.get(year=2028).clubs.count()) == (
        84,
        32,
    )


def test_any_order_of_rows_and_imports_gives_the_same_ratings(take):
    rows = season_rows(2023, 3) + season_rows(2024, 3)
    take(HEADER, rows)
    expected = {name: table("rankings", "nhl", "--list", name) for name in ("mov", "forecast")}
    edits.delete_games(Game.objects.all())
    random.Random(2).shuffle(rows)
    for start in range(0, len(rows), 25):
        take(HEADER, rows[start : start + 25])
    assert {name: table("rankings", "nhl", "--list", name) for name in expected} == expected


def test_a_fixture_moved_past_the_last_day_is_no_playoff_game(take):
    Season.objects.filter(year=2025).update(games_per_team=8)
    rows = season_rows(played_until=dt.date(2026, 1, 10))
    take(HEADER, rows)
    take(HEADER, [["2026-04-19", *rows[-1][1:]]])
    assert stored("playoff") == [(False,)] * 128


def test_an_old_file_does_not_bring_back_a_fixture_that_was_played_early(take):
    Season.objects.filter(year=2025).update(games_per_team=8)
    rows = season_rows(played_until=dt.date(2026, 1, 10))
    for each in (rows, [["2026-01-11", *rows[-1][1:3], 3, 1, "REG"]], rows):
        take(HEADER, each)
        assert len(stored("pk")) == 128


@pytest.mark.parametrize("row", ["2025-10-08,BOS,TOR,2,3,REG", "2025-10-09,TOR,BOS,3,2,REG"])
def test_a_stored_result_swapped_or_a_day_late_is_not_rated_twice(take, row):
    Season.objects.filter(year=2025).update(games_per_team=1)
    take(f"{HEADER},stage", ["2025-10-08,TOR,BOS,3,2,REG,regular"])
    assert (
        "looks like the stored BOS at TOR, 2025-10-08"
        in take(f"{HEADER},stage", [f"{row},regular"]).problems[0]
    )


def test_a_missing_decision_is_reported(take):
    assert "counts as won in regulation" in str(
        take("date,home,away,home_goals,away_goals", ["2025-10-07,TOR,BOS,3,2"])
    )


def test_an_id_used_again_overwrites_nothing(take):
    take(f"game_id,{HEADER}", ["1,2023-11-01,TOR,MTL,3,2,REG"])
    assert "belongs to MTL at TOR" in take(f"game_id,{HEADER}", ["1,2024-11-05,BOS,NYR,3,2,REG"]).problems[0]


def test_unmarked_games_before_opening_day_are_preseason_in_a_file_that_reaches_september(take):
    # 2025-26 opened on 7 October.
    report = take(HEADER, [f"2025-{day},TOR,BOS,3,2,REG" for day in ("09-21", "10-04", "10-07")])
    assert report.skipped == {"a preseason game, by its date": 2}
    assert stored("date") == [(dt.date(2025, 10, 7),)]
    assert take(HEADER + ",stage", ["2025-09-21,TOR,BOS,3,2,REG,regular"]).new == 1
