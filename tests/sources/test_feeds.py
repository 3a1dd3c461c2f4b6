import datetime as dt
from itertools import pairwise

import pytest

from ratings.sources.feeds import IbuFeed, NhlFeed
from ratings.sources.records import SourceError
from tests.feed_server import FeedServer, half_a_reply, html, redirect, stall, status, trickle
from tests.sources.helpers import ibu_race, ibu_results, ibu_row, nhl_game, nhl_week, play_by_play

DAY = dt.date(2025, 10, 7)
PATH = "/schedule/2025-10-07"
WEEK = nhl_week(nhl_game())
FAULTS = {
    "answered 429": status(429),
    "answered 500": status(500),
    "HTML page": html,
    "broke off": half_a_reply,
    "cut short": b'{"gameWeek": [',
    "did not answer": stall,
    "within 0.3 seconds": trickle,
}


@pytest.fixture
def server():
    with FeedServer() as server:
        yield server


def weeks(server, end=DAY, **options):
    with NhlFeed(server.url, **{"pace": 0, "attempts": 2} | options) as feed:
        return list(feed.weeks(DAY, end))


def gaps(server):
    return [later.time - earlier.time for earlier, later in pairwise(server.requests)]


@pytest.mark.parametrize("cause", FAULTS)
def test_a_passing_fault_is_retried(server, cause):
    server.on(PATH, FAULTS[cause], WEEK)
    assert weeks(server, timeout=0.3, attempts=4)[0].games[0].home == "TOR"


@pytest.mark.parametrize("cause", FAULTS)
def test_a_lasting_fault_is_named_after_bounded_tries(server, cause):
    server.on(PATH, FAULTS[cause])
    with pytest.raises(SourceError, match=f"{cause}.*after 2 tries"):
        weeks(server, timeout=0.3)
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (status(404), "answered 404"),
        (status(429, "3600"), "wait of 3600 seconds"),
        (status(503, "Fri, 01 Jan 2100 00:00:00 GMT"), "asks for a wait"),
        (b" " * 5000, "more than the limit"),
        ({"message": "Moved"}, "expected list of games"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_faults_are_not_retried(server, reply, cause):
    server.on(PATH, reply)
    with pytest.raises(SourceError, match=cause):
        weeks(server, max_bytes=1000)
    assert len(server.requests) == 1


def test_retry_after_is_honoured(server):
    server.on(PATH, status(429, "1"), WEEK)
    weeks(server)
    assert gaps(server)[0] >= 1


def test_redirects_are_followed_but_not_for_ever(server):
    server.on(PATH, redirect("/moved"))
    server.on("/moved", WEEK, redirect("/moved"))
    assert weeks(server)[0].games
    with pytest.raises(SourceError, match="redirected more than"):
        weeks(server)


def test_weeks_follow_the_pointer_at_a_pace_and_cannot_loop(server):
    server.on(PATH, nhl_week(nextStartDate="2025-10-21"))
    server.on("/schedule/2025-10-21", nhl_week(nextStartDate="2025-10-07"))
    server.on("/schedule/2025-10-28", nhl_week(nextStartDate="2025-11-04"))
    assert len(weeks(server, dt.date(2025, 11, 3), pace=0.2)) == 3
    assert sum(gaps(server)) > 0.25


@pytest.mark.parametrize(
    ("season", "first", "last"), [(2019, "2019-09-15", "2020-09-27"), (2020, "2020-10-01", "2021-07-29")]
)
def test_a_season_covers_its_own_dates(server, season, first, last):
    server.otherwise = nhl_week(nextStartDate="2000-01-01")
    with NhlFeed(server.url, pace=0) as feed:
        list(feed.season(season))
    assert (server.paths[0], server.paths[-1]) == (f"/schedule/{first}", f"/schedule/{last}")


def test_play_by_play_must_be_of_the_game_asked_for(server):
    server.otherwise = play_by_play()
    with NhlFeed(server.url + "v1", pace=0) as feed:
        assert feed.play_by_play("2025020001", None).games[0].xg_source == "model"
        with pytest.raises(SourceError, match="did not send game"):
            feed.play_by_play("2025020002", None)
    assert server.paths[0] == "/v1/gamecenter/2025020001/play-by-play"


def test_the_ibu_calendar_and_results(server):
    events = [
        {"EventId": "OLD", "EndDate": "2025-11-01T12:00:00Z"},
        {"EventId": "NEW", "EndDate": "2025-12-07T12:00:00Z", "ShortDescription": "Fjell"},
    ]
    server.on("/Events?SeasonId=2526&Level=1", events)
    server.on("/Competitions?EventId=NEW", [ibu_race()])
    server.on("/Results?RaceId=BT2526SWRLCP01SWSP", ibu_results(ibu_row(0, "1")))
    with IbuFeed(server.url, pace=0) as feed:
        (batch,) = feed.calendar(2025, since=dt.date(2025, 12, 7))
        assert batch.races[0].venue == "Fjell"
        assert feed.results(batch.races[0].source_id).races[0].final


def test_the_key_is_sent_but_never_shown_or_passed_on(server):
    with FeedServer() as elsewhere, IbuFeed(server.url, "sesame", pace=0) as feed:
        server.on("/Results?RaceId=X", status(403), redirect(elsewhere.url))
        for cause in ("may need a key", "another site"):
            with pytest.raises(SourceError, match=cause) as error:
                feed.results("X")
            assert "sesame" not in str(error.value)
        assert elsewhere.requests == []
    assert server.requests[0].headers["X-API-Key"] == "sesame"
