"""Imports that meet an editor's work, or that contradict the rest of the season."""

import datetime as dt

import pytest

from ratings.models import Game, Season, Team
from ratings.services import edits
from tests.invented import GAME_HEADER as HEADER

WITH_ID = f"game_id,{HEADER},home_xg,away_xg"


def edit(**changes):
    game = Game.objects.get()
    vars(game).update(changes)
    edits.save_game(game)


def sides():
    return Game.objects.values_list("home__code", "home_goals", "home_xg", "away_goals", "away_xg").get()


def test_goals_follow_the_team_when_an_editor_has_swapped_home_and_away(take):
    take(HEADER, ["2026-01-10,TOR,MTL,,,"])
    edit(home_id=Game.objects.get().away_id, away_id=Game.objects.get().home_id)
    for _ in range(2):
        take(WITH_ID, [",2026-01-10,TOR,MTL,5,1,REG,4.5,0.5"])
        assert sides() == ("MTL", 1, 0.5, 5, 4.5)


def test_xg_follows_the_team_when_an_import_swaps_home_and_away(take):
    take(WITH_ID, ["7,2026-01-10,DAL,COL,5,1,REG,4.5,0.5"])
    take(WITH_ID, ["7,2026-01-10,COL,DAL,1,5,REG,,"])
    assert sides() == ("COL", 1, 0.5, 5, 4.5)


@pytest.mark.parametrize(
    ("moved_to", "stored_on"), [("2026-04-01", "2026-01-10"), ("2026-01-11", "2026-01-11")]
)
def test_an_editors_date_stands_unless_the_game_turns_out_to_have_been_played(take, moved_to, stored_on):
    take(HEADER, ["2026-01-10,TOR,MTL,,,"])
    edit(date=dt.date.fromisoformat(moved_to))
    take(HEADER, ["2026-01-10,TOR,MTL,5,1,REG"])
    assert Game.objects.values_list("date", "home_goals").get() == (dt.date.fromisoformat(stored_on), 5)


def test_a_game_postponed_by_hand_is_back_on_with_a_new_date(take):
    take(WITH_ID, ["7,2026-01-20,TOR,MTL,,,,,"])
    edit(status="postponed")
    take(WITH_ID, ["7,2026-02-20,TOR,MTL,,,,,"])
    assert Game.objects.values_list("date", "status").get() == (dt.date(2026, 2, 20), "scheduled")


def test_a_result_entered_by_hand_survives_imports(take):
    home, away = Team.objects.filter(code__in=("MTL", "TOR"))
    score = {"status": "final", "home_goals": 4, "away_goals": 3, "decision": "OT"}
    edits.save_game(Game(season_id=2025, date=dt.date(2026, 1, 10), home=home, away=away, **score))
    take(HEADER, ["2026-01-10,MTL,TOR,1,3,REG"])
    assert sides() == ("MTL", 4, None, 3, None)


def test_a_result_with_the_sides_swapped_takes_no_other_fixture(take):
    Season.objects.filter(year=2025).update(games_per_team=2)
    take(HEADER, ["2026-01-10,MTL,DET,,,", "2026-02-18,DET,MTL,,,"])
    [problem] = take(HEADER, ["2026-01-10,DET,MTL,3,1,REG"]).problems
    assert "looks like the stored DET at MTL, 2026-01-10" in problem
    assert take(WITH_ID, ["2025020700,2026-01-10,DET,MTL,3,1,REG,,"]).changed == 1
    assert Game.objects.count() == 2


def test_a_playoff_game_in_mid_season_is_refused(take):
    take(HEADER, ["2026-03-10,SJS,CHI,,,"])
    [problem] = take(f"{HEADER},stage", ["2026-01-10,SJS,CHI,3,1,REG,playoff"]).problems
    assert problem.startswith("line 2: this cannot be a playoff game")


def test_likely_slips_are_pointed_out(take):
    take(HEADER, ["2025-11-01,NYR,NYI,4,2,REG"])
    assert "another result on the same day" in str(take(HEADER, ["2025-11-01,NYR,PIT,4,2,REG"]))
    Season.objects.filter(year=2025).update(games_per_team=2)
    assert "more games than the season" in str(take(HEADER, ["2025-11-05,NYR,BOS,4,2,REG"]))


def test_a_result_that_an_editor_cancelled_stays_cancelled(take):
    take(HEADER, ["2026-01-10,TOR,MTL,5,1,REG"])
    edit(status="cancelled", home_goals=None, away_goals=None, decision="")
    take(HEADER, ["2026-01-10,TOR,MTL,5,1,REG"])
    assert Game.objects.get().status == "cancelled"


def test_an_evening_game_written_as_midnight_in_utc_is_not_stored_twice(take):
    take(HEADER, ["2025-12-02,TOR,MTL,,,"])
    assert "league's date" in take(HEADER, ["2025-12-03T00:00:00Z,TOR,MTL,5,1,REG"]).problems[0]
