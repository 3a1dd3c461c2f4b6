import pytest

from ratings.models import Game
from tests.invented import table

FILES = ["nhl-history"]
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("loaded")]


def teams_on(date):
    return {row["id"]: row for row in table("rankings", "nhl", "--date", date)}


def test_it_all_loads():
    assert Game.objects.count() == 43144


def test_the_first_night():
    # Montreal won at Ottawa, where its chance was 1 - 0.571463.
    assert teams_on("1917-12-19")["MTL"]["rating"] == pytest.approx(1505 + 12 * 0.571463, abs=1e-5)


def test_defunct_teams_leave_and_names_are_of_the_time():
    assert set(teams_on("1918-02-01")) == {"MTL", "MWN", "SEN", "TAN"}
    assert set(teams_on("1960-01-01")) == {"BOS", "CHI", "DET", "MTL", "NYR", "TOR"}
    assert teams_on("1990-01-01")["WIN"]["name"] == "Winnipeg Jets"


def test_ties_are_in_the_record():
    assert teams_on("1977-04-04")["MTL"]["record"] == "60-8-12"


@pytest.mark.parametrize(
    "path", ["/", "/nhl/odds/", "/nhl/history/", "/nhl/teams/MMR/?span=all", "/nhl/games/", "/accuracy/"]
)
def test_pages_work_without_a_modern_season(client, path):
    assert client.get(path).status_code == 200
