import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.models import Game, Import, Yardstick
from ratings.services import edits
from tests.invented import GAME_HEADER


@pytest.fixture
def upload(submit, mid_january):
    edits.set_parameters("nhl", {"runs": "100"})
    return lambda text, to="import": submit(
        f"/admin/ratings/{to}/add/", file=SimpleUploadedFile("games.csv", text.encode())
    )


def test_upload_answer_preview_confirm_undo(upload, submit, admin_client):
    desk = upload(f"{GAME_HEADER}\n10/11/2025,TOR,BOS,3,2,REG").url
    assert "Day first" in admin_client.get(desk).text
    submit(desk, answer="", date_order="dmy")
    assert "BOS at TOR, 2025-11-10: 2–3" in admin_client.get(desk).text
    assert not Game.objects.exists()
    submit(desk, confirm="")
    assert "ratings are up to date" in admin_client.get(desk).text
    assert Game.objects.count() == 1
    submit(desk, undo="")
    assert not Game.objects.exists()


def test_a_bad_file_lists_its_errors_and_can_be_discarded(upload, submit, admin_client):
    desk = upload(f"{GAME_HEADER}\n2025-11-10,TOR,<b>,3,2,REG\n2025-11-11,TOR,BOS,2,2,REG").url
    page = admin_client.get(desk).text
    assert "Line 2" in page
    assert "Line 3" in page
    assert "<b>" not in page
    submit(desk, confirm="")
    submit(desk, discard="")
    assert (Import.objects.get().state, Game.objects.count()) == ("discarded", 0)


def test_a_yardstick_reaches_the_accuracy_page(upload, submit, client):
    chances = "date,home,away,Bookmaker\n2025-11-10,TOR,BOS,0.8"
    assert "Import the games first" in upload(chances, "yardstick").text
    submit(upload(f"{GAME_HEADER}\n2025-11-10,TOR,BOS,3,2,REG").url, confirm="")
    upload(chances, "yardstick")
    assert Yardstick.objects.get().name == "Bookmaker"
    assert "0.2231" in client.get("/accuracy/").text  # -ln(0.8)


def test_a_wrong_answer_can_be_corrected(upload, submit, admin_client):
    desk = upload("sport,gender,discipline,athlete,place\nbiathlon,W,sprint,Kari Berg,1").url
    submit(desk, answer="", date="2062-01-05")
    assert "in the future" in admin_client.get(desk).text
    submit(desk, answer="", date="2026-01-05")
    assert Import.objects.get().state == "preview"
