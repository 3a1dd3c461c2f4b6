import datetime as dt

import pytest
from django.core.management import CommandError

from ratings import dispatch
from ratings.models import Feed, Game, Import, Race
from ratings.services import edits
from tests import feed_server as faults
from tests.invented import run, table
from tests.sources.helpers import ibu_race, ibu_results, ibu_row, nhl_game, nhl_week, play_by_play

OPENING, PLAYS = "/schedule/2025-09-15", "/gamecenter/2025020001/play-by-play"


@pytest.fixture
def server(db, mid_january, settings):
    edits.set_parameters("nhl", {"runs": "100"})
    with faults.FeedServer() as server:
        settings.NHL_URL = settings.IBU_URL = server.url
        settings.SYNC_PACE_SECONDS = 0
        yield server


def test_a_season_is_back_filled_through_faults_and_gets_our_xg(server):
    server.on(OPENING, faults.status(429, 0), faults.status(500), faults.redirect("/moved"))
    server.on("/moved", nhl_week(nhl_game()))
    server.on(PLAYS, faults.half_a_reply, play_by_play())
    run("sync", "nhl", "--season", "2025-26")
    assert Game.objects.get().xg_source == "model"
    assert table("rankings", "nhl")[0]["id"] == "TOR"
    imports = Import.objects.count()
    run("sync", "nhl", "--season", "2025-26")
    assert Import.objects.count() == imports


def test_keeping_up_looks_back_and_a_source_that_is_down_is_shown(server, client):
    server.on(OPENING, nhl_week(nhl_game()))
    server.on(PLAYS, play_by_play())
    run("sync", "nhl")
    server.on("/schedule/2026-01-11", faults.html)
    with pytest.raises(CommandError):
        run("sync", "nhl")
    page = client.get("/nhl/").text
    assert "not answering" in page
    assert "Maple Leafs" in page
    server.on("/schedule/2026-01-11", nhl_week(date="2026-01-11"))
    run("sync", "nhl")
    assert "not answering" not in client.get("/nhl/").text


def test_ibu(server):
    server.on(
        "/Events?SeasonId=2526&Level=1",
        [{"EventId": "E1", "ShortDescription": "Fjell", "EndDate": "2026-03-01T12:00:00Z"}],
    )
    server.on(
        "/Competitions?EventId=E1",
        [
            ibu_race(),
            ibu_race(
                RaceId="BT2526SWRLCP01SWPU", DisciplineId="PU", StatusId=1, StartTime="2026-03-01T12:00:00Z"
            ),
        ],
    )
    server.on("/Results?RaceId=BT2526SWRLCP01SWSP", ibu_results(ibu_row(0, "1"), ibu_row(1, "2")))
    run("sync", "ibu")
    run("sync", "ibu")
    assert dict(Race.objects.values_list("discipline", "final")) == {"sprint": True, "pursuit": False}
    assert sum("Results" in path for path in server.paths) == 1


def test_the_schedule_is_off_until_switched_on(server, settings, mid_january):
    server.on(OPENING, nhl_week())
    server.on("/schedule/2026-01-11", nhl_week())
    dispatch.sweep_here()
    assert server.paths == []
    settings.SYNC = ["nhl"]
    dispatch.sweep_here()
    dispatch.sweep_here()
    assert len(server.paths) == 1
    mid_january.shift(dt.timedelta(minutes=31))
    dispatch.sweep_here()
    assert "/schedule/2026-01-11" in server.paths


def test_after_a_long_gap_it_finishes_last_season_and_one_bad_race_blocks_no_other(server):
    Feed.objects.create(name="ibu", worked_at=dt.datetime(2025, 3, 1, tzinfo=dt.UTC))
    late = ibu_race(RaceId="BT2425SWRLCP09SWSP", StartTime="2025-03-20T15:00:00Z")
    server.on("/Events?SeasonId=2425&Level=1", [{"EventId": "E9", "EndDate": "2025-03-23T12:00:00Z"}])
    server.on("/Events?SeasonId=2526&Level=1", [])
    server.on("/Competitions?EventId=E9", [late | {"RaceId": "BT2425SWRLCP09SMSP", "catId": "SM"}, late])
    server.on("/Results?RaceId=BT2425SWRLCP09SWSP", ibu_results(ibu_row(0, "1"), **late))
    with pytest.raises(CommandError, match="404"):
        run("sync", "ibu")
    assert dict(Race.objects.values_list("gender", "final")) == {"M": False, "W": True}


def test_play_by_play_that_an_outage_missed_is_fetched_next_time(server):
    server.on(OPENING, nhl_week(nhl_game()))
    run("sync", "nhl")
    assert Game.objects.get().home_xg is None
    server.on("/schedule/2026-01-11", nhl_week(date="2026-01-11"))
    server.on(PLAYS, play_by_play())
    run("sync", "nhl")
    assert Game.objects.get().xg_source == "model"
