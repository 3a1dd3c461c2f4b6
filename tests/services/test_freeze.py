import datetime as dt
import math

import pytest

from ratings.models import Game, GamePrediction, OddsRun, Race, RacePrediction
from ratings.services import edits
from tests.invented import GAME_HEADER, RACE_HEADER, load, race_rows, run, table

pytestmark = pytest.mark.usefixtures("db", "mid_january")
FIXTURE, RESULT = "2026-01-17,TOR,BOS,,,", "2026-01-17,TOR,BOS,3,2,REG"


@pytest.fixture(autouse=True)
def few_runs(db):
    edits.set_parameters("nhl", {"runs": "100"})


def live(client, sport="nhl"):
    rows = client.get("/api/v1/accuracy/", {"sport": sport, "kind": "live"}).json()["results"]
    return {row["model"]: row for row in rows if row["season"] == "all"}


def test_the_record_is_what_was_said_before_play(tmp_path, mid_january, client):
    load(tmp_path, GAME_HEADER, [FIXTURE])
    first_odds = list(OddsRun.objects.values())
    mid_january.shift(dt.timedelta(3))
    load(tmp_path, GAME_HEADER, [RESULT, "2026-01-10,BOS,TOR,9,0,REG"])
    edits.set_parameters("nhl", {"home_ice": "0"})
    run("recompute", "--full")
    frozen = GamePrediction.objects.get(model="simple")
    assert (round(frozen.p_home, 3), frozen.parameters["home_ice"], frozen.made_at.day) == (0.571, 50, 15)
    assert live(client)["simple"]["log_loss"] == pytest.approx(-math.log(0.571463), abs=1e-5)
    assert list(OddsRun.objects.order_by("pk").values()[:4]) == first_odds


def test_new_results_before_play_add_a_prediction_and_only_the_last_is_scored(tmp_path):
    load(tmp_path, GAME_HEADER, [FIXTURE])
    run("recompute", "--full")
    assert (
        GamePrediction.objects.filter(model="simple").count(),
        OddsRun.objects.filter(model="simple").count(),
    ) == (1, 1)
    load(tmp_path, GAME_HEADER, ["2026-01-14,TOR,MTL,3,2,REG"])
    assert list(
        GamePrediction.objects.filter(model="simple").order_by("pk").values_list("latest", flat=True)
    ) == [False, True]


def test_nothing_is_frozen_once_play_may_have_begun(tmp_path, mid_january):
    mid_january.move_to(dt.datetime(2026, 1, 17, 18, tzinfo=dt.UTC))
    load(tmp_path, GAME_HEADER, [FIXTURE])
    assert not GamePrediction.objects.exists()


def test_a_prediction_outlives_its_game(tmp_path, mid_january, client):
    load(tmp_path, GAME_HEADER, [FIXTURE])
    mid_january.shift(dt.timedelta(3))
    edits.delete_games(Game.objects.all())
    load(tmp_path, GAME_HEADER, [RESULT])
    assert live(client)["simple"]["events"] == 1


def test_a_race_from_likely_field_to_start_list_to_result(tmp_path, mid_january, client):
    load(tmp_path, RACE_HEADER, race_rows("r1", "2026-01-10", "abcd"))
    race = Race(
        sport="biathlon",
        gender="W",
        source_id="r2",
        season=2025,
        date=dt.date(2026, 1, 18),
        discipline="sprint",
    )
    with edits.editing_race(race):
        pass
    odds = client.get(f"/api/v1/races/{race.pk}/odds/?model=elo").json()
    assert (odds["from_start_list"], [row["name"][-1] for row in odds["results"]]) == (False, list("abcd"))

    load(tmp_path, RACE_HEADER, [[*row[:-2], "", ""] for row in race_rows("r2", "2026-01-18", "ad")])
    mid_january.shift(dt.timedelta(4))
    load(tmp_path, RACE_HEADER, race_rows("r2", "2026-01-18", "da"))
    chance = 1 / (1 + 10 ** (-15 / 400))  # they were at 1307.5 and 1292.5
    odds = client.get(f"/api/v1/races/{race.pk}/odds/?model=elo").json()
    assert (odds["from_start_list"], odds["results"][0]["win"]) == (True, pytest.approx(chance, abs=1e-4))
    assert live(client, "biathlon")["elo"]["log_loss"] == pytest.approx(-math.log(1 - chance), abs=1e-5)
    assert (
        RacePrediction.objects.get(model="forecast").entries[0]["podium"] < 1
    )  # it allows for not finishing


def test_a_relay_is_predicted_by_team(tmp_path, client):
    rows = [
        [
            "r",
            "2026-01-18",
            "biathlon",
            gender,
            "mixed relay",
            f"{nation}{gender}",
            f"{nation} {gender}",
            nation,
            "",
            "",
        ]
        for nation in ("NOR", "SWE")
        for gender in "MW"
    ]
    load(tmp_path, RACE_HEADER, rows)
    odds = client.get(f"/api/v1/races/{Race.objects.first().pk}/odds/").json()["results"]
    assert sorted((row["name"], row["members"].count(","), round(row["win"], 3)) for row in odds) == [
        ("NOR", 1, 0.5),
        ("SWE", 1, 0.5),
    ]


def test_changing_later_results_moves_no_earlier_prediction(tmp_path):
    from tests.invented import season_rows

    def predictions(sport):
        run("backtest", sport, "--model", "forecast", "--predictions", tmp_path / "p.csv")
        return (tmp_path / "p.csv").read_text().splitlines()

    games = season_rows(2024, 4)
    races = [race_rows(f"r{day}", f"2025-01-0{day}", "abcdef") for day in range(1, 5)]
    load(tmp_path, GAME_HEADER, games)
    load(tmp_path, RACE_HEADER, [row for race in races for row in race])
    before = (
        predictions("nhl"),
        predictions("biathlon"),
        table("simulate", "--date", "2025-01-08", "--model", "forecast"),
    )
    load(tmp_path, GAME_HEADER, [[*row[:3], row[4], row[3], row[5]] for row in games[32:]])
    load(tmp_path, RACE_HEADER, race_rows("r3", "2025-01-03", "fedcba"))
    assert predictions("nhl")[:34] == before[0][:34]
    assert predictions("biathlon")[:13] == before[1][:13]
    assert predictions("biathlon")[19:] != before[1][19:]
    assert table("simulate", "--date", "2025-01-08", "--model", "forecast") == before[2]
