import pytest
from django.contrib import admin
from django.urls import reverse

from ratings.models import ApiToken, Athlete, Game, Merge, OddsRun, Parameter, Race, Result, Season
from tests.invented import GAME_HEADER, RACE_HEADER, load, run, table
from tests.lab.helpers import texts

pytestmark = pytest.mark.usefixtures("small_site")


def page(obj):
    return reverse(f"admin:ratings_{obj._meta.model_name}_change", args=[obj.pk])


def test_every_list_search_and_form_opens(admin_client):
    for model in (model for model in admin.site._registry if model._meta.app_label == "ratings"):
        listing = reverse(f"admin:ratings_{model._meta.model_name}_changelist")
        paths = [listing, f"{listing}?q=tor+2026-01", *map(page, model.objects.all()[:1])]
        assert [admin_client.get(path).status_code for path in paths] == [200] * len(paths), model
        assert admin_client.get(f"{listing}add/").status_code in (200, 403)
    assert admin_client.get("/admin/ratings/athlete/duplicates/?sport=biathlon").status_code == 200


def test_correcting_a_score_recomputes_and_simulates(submit, client):
    game, runs = Game.objects.filter(decision="REG").earliest("date"), OddsRun.objects.count()
    before = client.get("/api/v1/rankings/").json()["results"]
    assert submit(page(game), home_goals=game.away_goals, away_goals=game.home_goals).status_code == 302
    after = client.get("/api/v1/rankings/").json()["results"]
    run("recompute", "--full")
    assert before != after == table("rankings", "nhl")
    assert OddsRun.objects.count() == runs + 4


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"home_goals": 2, "away_goals": 2}, "is a tie"),
        ({"home_goals": ""}, "needs a score"),
        ({"date": "2004-12-01"}, "not a team of 2004-05"),
        ({"date": "2026-03-01"}, "in the future"),
        ({"home_xg": 2}, "both sides"),
    ],
)
def test_an_impossible_game_is_refused(submit, changes, cause):
    assert cause in submit(page(Game.objects.filter(decision="REG").first()), **changes).text


def test_a_form_left_open_does_not_erase_a_score_that_came_in(submit, admin_client, tmp_path):
    game = Game.objects.filter(decision="").earliest("date")
    opened = admin_client.get(page(game)).text
    load(tmp_path, GAME_HEADER, [[game.date, game.home, game.away, 3, 2, "REG"]])
    assert "changed since you opened it" in submit(page(game), opened, neutral="on").text
    assert Game.objects.get(pk=game.pk).home_goals == 3


def test_parameters_are_validated_and_replay_the_ratings(submit):
    k = page(Parameter.objects.get(sport="nhl", name="k"))
    assert "from 0 to 100" in submit(k, value="-3").text
    submit(k, value="0")
    assert {row["rating"] for row in table("rankings", "nhl")} == {1505}


def test_editing_and_deleting_results(submit, client):
    result = Result.objects.select_related("race").filter(place=1, race__discipline="sprint").first()
    assert "Only a finisher" in submit(page(result), status="DSQ").text
    submit(page(result), place="", status="DSQ")
    rows = client.get(f"/api/v1/races/{result.race_id}/results/").json()["results"]
    assert [row["change"] for row in rows if row["status"] == "DSQ"] == [None]
    assert Race.objects.get(pk=result.race_id).corrected
    submit(reverse("admin:ratings_race_delete", args=[result.race_id]))
    assert (
        client.get(
            f"/api/v1/snapshots/?sport=biathlon&gender={result.race.get_gender_display().lower()}&date={result.race.date}"
        ).json()["count"]
        == 0
    )


def test_adding_a_season_a_race_and_an_athlete(submit, client):
    submit("/admin/ratings/season/add/", year=2027, games_per_team=86)
    submit(
        "/admin/ratings/race/add/",
        sport="alpine",
        gender="W",
        date="2026-02-01",
        discipline="slalom",
        venue="Åre",
    )
    submit("/admin/ratings/athlete/add/", sport="alpine", gender="W", source_id="x", name="Åse Ærø")
    assert Season.objects.get(year=2027).clubs.count() == 32
    assert [
        client.get("/api/v1/search/", {"q": query}).json()["count"] for query in ("slalom are", "aero ase")
    ] == [1, 1]


def test_merging(submit):
    kept = Athlete.objects.first()
    other = Athlete.objects.create(sport=kept.sport, gender=kept.gender, source_id="other", name=kept.name)
    submit(f"/admin/ratings/merge/add/?kept={kept.pk}&removed={other.pk}")
    assert (Merge.objects.get().removed_pk, kept.other_ids.get().value) == (other.pk, "other")


def test_a_token_is_shown_once(submit, admin_client, admin_user):
    assert "frost_" in submit("/admin/ratings/apitoken/add/", name="cron", user=admin_user.pk).text
    assert "frost_" not in admin_client.get(page(ApiToken.objects.get())).text


def test_the_admin_home_links_to_every_list(admin_client):
    home = admin_client.get("/admin/").text
    for model in admin.site._registry:
        assert f'href="/admin/{model._meta.app_label}/{model._meta.model_name}/"' in home


def test_slips_in_forms_are_named(submit):
    game, athlete = Game.objects.earliest("date"), Athlete.objects.earliest("pk")
    assert "is not on the date" in submit(page(game), start_0="2020-01-01", start_1="19:00").text
    assert "nation is not known" in submit(page(athlete), nation="Norwegen-Land").text
    assert "needs one" in submit(page(game.season), tiebreak="").text


def test_a_teams_code_finds_only_its_games(admin_client):
    assert admin_client.get("/admin/ratings/game/?q=TOR").context["cl"].result_count == 8


def test_likely_duplicates_show_how_many_races_each_has(admin_client, tmp_path):
    rows = [
        [f"d{day}", f"2025-12-0{day}", "alpine", "W", "slalom", athlete, "Eva Dahl", "NOR", 1, ""]
        for day, athlete in enumerate("aab", 1)
    ]
    load(tmp_path, RACE_HEADER, rows)
    cells = texts(admin_client.get("/admin/ratings/athlete/duplicates/?sport=alpine"), ".desk td")
    assert (cells[1], cells[4]) == ("2", "1")
