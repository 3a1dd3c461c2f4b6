import datetime as dt

import pytest

from ratings.sources.records import SourceError
from tests.sources.helpers import clean, nhl_game, nhl_week, play, play_by_play, problems, read_data


def game(**changes):
    (record,) = clean(nhl_week(nhl_game(**changes))).games
    return record


def test_the_leagues_date_is_kept_beside_the_instant():
    record = game()
    assert (record.date, record.start) == (dt.date(2025, 10, 7), dt.datetime(2025, 10, 8, 2, tzinfo=dt.UTC))
    assert (record.source_id, record.season, record.home_goals, record.away_goals) == (
        "2025020001",
        2025,
        3,
        2,
    )


@pytest.mark.parametrize("kind", [1, 9, 12, 19, 20, 77])
def test_other_types_of_game_are_skipped_before_their_teams_are_read(kind):
    batch = clean(nhl_week(nhl_game(gameType=kind, homeTeam={"abbrev": "ATL"}, awayTeam=None)))
    assert (batch.games, batch.skipped.total()) == ([], 1)


@pytest.mark.parametrize("state", ["FUT", "PRE", "LIVE", "CRIT", "OVER", "NEW"])
def test_a_score_is_not_final_until_the_state_is(state):
    record = game(gameState=state)
    assert (record.status, record.home_goals, record.decision) == ("scheduled", None, "")


@pytest.mark.parametrize(("state", "status"), [("PPD", "postponed"), ("CNCL", "cancelled")])
def test_games_called_off(state, status):
    assert game(gameState="FUT", gameScheduleState=state).status == status


def test_a_fifth_period_in_the_playoffs_is_overtime():
    record = game(gameType=3, periodDescriptor={"number": 5}, gameOutcome={"lastPeriodType": "OT"})
    assert (record.playoff, record.decision) == (True, "OT")


def test_a_tied_final_names_its_game():
    (problem,) = problems(nhl_week(nhl_game(awayTeam={"abbrev": "BOS", "score": 3})))
    assert "2025020001" in problem
    assert "tie" in problem


def test_an_opponent_not_yet_known_is_skipped():
    batch = clean(nhl_week(nhl_game(gameState="FUT", awayTeam={"id": -1, "abbrev": "TBD"})))
    assert (batch.games, batch.skipped.total()) == ([], 1)


def test_only_a_game_abroad_is_neutral():
    assert game(neutralSite=True).neutral is False
    assert game(venueTimezone="Europe/Prague").neutral is True
    assert game(venueTimezone=None, venueUTCOffset="+01:00").neutral is True


def test_standings_are_refused_by_name():
    with pytest.raises(SourceError, match="standings"):
        read_data({"standings": []})


def test_play_by_play_gives_our_xg_once_final():
    (record,) = clean(play_by_play()).games
    assert record.xg_source == "model"
    assert 1 > record.home_xg > record.away_xg > 0  # from 9 feet, and from 49
    assert clean(play_by_play(gameState="LIVE")).games[0].home_xg is None


def test_shots_without_positions_give_no_xg_rather_than_zero():
    (record,) = clean(play_by_play(play("goal", 10, None), play("goal", 6, None))).games
    assert (record.status, record.home_xg, record.xg_source) == ("final", None, "")
