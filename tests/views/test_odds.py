import datetime as dt
import io

import pytest
from PIL import Image

from ratings.models import Game, Season, SportSetting
from ratings.services.publish import publish
from ratings.templatetags.figures import percent
from tests import invented

pytestmark = pytest.mark.usefixtures("small_site")


def by_team(client, path):
    return {row["team"]: row for row in client.get(f"/api/v1/odds/{path}").json()["results"]}


def test_certainty_is_shown_only_when_proven():
    shown = [
        percent(0),
        percent(0, True),
        percent(1),
        percent(1, True),
        percent(0.0004),
        percent(0.996),
        percent(0.5),
        percent(0.032),
    ]
    assert shown == ["<0.1%", "0%", ">99.9%", "100%", "<0.1%", "99.6%", "50%", "3.2%"]


def test_what_if_agrees_with_what_is_at_stake(client):
    invented.run("parameters", "nhl", "--set", "runs=10000")
    game = max(
        client.get("/api/v1/games/?status=scheduled").json()["results"], key=lambda game: game["importance"]
    )
    stakes = client.get(f"/api/v1/games/{game['id']}/").json()["stakes"]
    for side, other in (("home", "away"), ("away", "home")):
        picked = by_team(client, f"what-if/?{side}={game['id']}")
        assert picked[game[side]]["playoffs"] == pytest.approx(stakes[f"{side}_if_win"], abs=0.03)
        assert picked[game[other]]["playoffs"] == pytest.approx(stakes[f"{other}_if_loss"], abs=0.03)
    assert game["key_game"]
    assert by_team(client, "what-if/") == by_team(client, "")


def test_what_if_is_bounded_and_throttled(client, settings):
    assert client.get("/api/v1/odds/what-if/", {"home": ",".join(map(str, range(201)))}).status_code == 400
    assert client.get("/api/v1/odds/what-if/?home=999999").json()["ignored"] == 1
    settings.SIMULATION_RATE = 2
    refused = client.get("/nhl/what-if/?g1=home")
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 60


def test_through_the_playoffs(client, tmp_path, mid_january):
    mid_january.move_to(dt.datetime(2026, 6, 30, tzinfo=dt.UTC))
    Season.objects.filter(year=2025).update(games_per_team=8)
    invented.load(tmp_path, invented.GAME_HEADER, invented.season_rows())
    first, second = client.get("/api/v1/odds/bracket/").json()["results"][:2]
    host, visitor = first["host"], first["visitor"]
    invented.load(
        tmp_path,
        invented.GAME_HEADER,
        [f"2026-04-20,{host},{visitor},1,2,OT", f"2026-04-22,{visitor},{host},,,"],
    )

    series = client.get("/api/v1/odds/bracket/").json()["results"][0]
    stakes = client.get(f"/api/v1/games/{Game.objects.latest('date').pk}/").json()["stakes"]
    assert (series["host_wins"], series["visitor_wins"], stakes["prize"]) == (0, 1, "series")
    assert stakes["home_if_loss"] < 1 - series["host_chance"] < stakes["home_if_win"]
    next_game = Game.objects.latest("date").pk
    assert client.get(f"/api/v1/games/{next_game}/").json()["series"] == f"Game 2, {visitor} 1–0"
    assert f'name="g{next_game}"' in client.get("/nhl/what-if/").text
    after_a_win = by_team(client, f"what-if/?home={next_game}")[visitor]["round_2"]
    assert after_a_win == pytest.approx(stakes["home_if_win"], abs=0.08)
    assert after_a_win > 1 - series["host_chance"]
    picked = by_team(client, f"what-if/?series=1:{host},1:{second['visitor']},2:{second['visitor']}")
    assert (
        picked[host]["round_2"],
        picked[host]["status"],
        picked[second["visitor"]]["conference_final"],
    ) == (1, "eliminated", 1)

    for round in range(1, 5):
        open_series = [
            each for each in client.get("/api/v1/odds/bracket/").json()["results"] if each["round"] == round
        ]
        rows = [
            f"2026-05-{5 * round + game:02},{each['host']},{each['visitor']},3,0,REG"
            for each in open_series
            for game in range(4)
        ]
        invented.load(tmp_path, invented.GAME_HEADER, rows)
    champion = client.get("/api/v1/odds/").json()["results"][0]
    assert (champion["team"], champion["cup"], champion["status"]) == (open_series[0]["host"], 1, "champion")
    invented.load(
        tmp_path, invented.GAME_HEADER, invented.season_rows(2026, played_until=dt.date(2026, 1, 1))
    )
    assert client.get("/api/v1/odds/").json()["season"] == "2026-27"


def test_an_editor_chooses_the_lead_model_and_readers_can_switch(client):
    SportSetting.objects.filter(sport="nhl").update(lead_model="forecast")
    publish()
    assert [client.get(f"/api/v1/odds/{query}").json()["model"] for query in ("", "?model=mov")] == [
        "forecast",
        "mov",
    ]
    assert client.get("/api/v1/rankings/").json()["list"] == "simple"


def test_past_odds_are_marked_as_back_filled(client):
    rows = client.get("/api/v1/odds/history/?team=TOR").json()["results"]
    assert [(row["date"], row["backfilled"]) for row in rows] == [("2026-01-05", True), ("2026-01-14", False)]


def test_only_embeds_may_be_framed(client):
    embed, page = client.get("/embed/odds/"), client.get("/nhl/odds/")
    assert "frame-ancestors *" in embed["Content-Security-Policy"]
    assert ("X-Frame-Options" in embed, page["X-Frame-Options"]) == (False, "DENY")


@pytest.mark.parametrize(
    "path", ["odds.png", "rankings.png", "rankings.png?sport=biathlon", "rankings.png?sport=alpine"]
)
def test_share_images(client, path):
    assert Image.open(io.BytesIO(client.get(f"/share/{path}").content)).size == (1200, 630)


def test_a_readers_choice_of_model_goes_with_the_links(client):
    page = client.get("/nhl/odds/?model=forecast").text
    assert 'href="/nhl/teams/TOR/?model=forecast"' in page and 'href="/nhl/?model=forecast"' in page
    chance = percent(by_team(client, "?model=forecast")["TOR"]["playoffs"])
    assert chance != percent(by_team(client, "")["TOR"]["playoffs"])
    for query in ("model=forecast", "list=forecast"):
        assert f"playoffs</dt><dd>{chance}" in client.get(f"/nhl/teams/TOR/?{query}").text


def test_filters_that_readers_would_try(client):
    assert client.get("/api/v1/rankings/?model=forecast").json()["list"] == "forecast"
    assert list(by_team(client, "?team=TOR&sport=nhl")) == ["TOR"]
    assert client.get("/api/v1/games/?stage=playoff").json()["count"] == 0
    assert {row["model"] for row in client.get("/api/v1/accuracy/?model=mov").json()["results"]} == {"mov"}


def test_the_home_page_has_last_nights_results(client):
    page = client.get("/").text
    assert ("Results from Wednesday" in page, page.count(">Final")) == (True, 16)
