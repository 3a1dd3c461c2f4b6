import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from ratings.models import ApiToken, Game
from ratings.services import edits, tokens
from tests.invented import GAME_HEADER


@pytest.fixture
def post(client, admin_user, committing, mid_january):
    edits.set_parameters("nhl", {"runs": "100"})
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(ApiToken(user=admin_user, name='test'))}"

    def post(path="/api/v1/imports/", row=None, **data):
        if row:
            data["file"] = SimpleUploadedFile("games.csv", f"{GAME_HEADER}\n{row}".encode())
        with committing():
            reply = client.post(path, data)
        return client.get(reply.json()["url"]).json() if reply.status_code == 202 else reply.json()["error"]

    return post


def test_an_upload_is_stored_and_can_be_undone(post):
    done = post(row="2025-10-17,TOR,BOS,3,2,REG")
    assert (done["state"], done["report"]["new"], Game.objects.count()) == ("done", 1, 1)
    assert (post(f"{done['url']}undo/")["state"], Game.objects.count()) == ("undone", 0)


def test_ask_then_preview_then_confirm(post):
    asking = post(row="10/11/2025,TOR,BOS,3,2,REG")
    assert (asking["state"], asking["report"]["needs"]) == ("asking", ["date_order"])
    assert post(f"{asking['url']}confirm/")["status"] == 400
    assert (post(f"{asking['url']}answer/", date_order="mdy")["state"], Game.objects.count()) == (
        "preview",
        0,
    )
    assert post(f"{asking['url']}confirm/")["state"] == "done"
    assert str(Game.objects.get().date) == "2025-10-11"


def test_errors(post):
    assert post(row="2025-10-17,TOR,XYZ,3,2,REG")["report"]["problems"] == ["line 2: unknown team 'XYZ'"]
    assert list(post()["fields"]) == ["file"]


def test_only_a_live_token_of_someone_allowed_will_do(post, client, admin_user, django_user_model):
    secret = client.defaults["HTTP_AUTHORIZATION"].split()[1]
    assert secret not in str(ApiToken.objects.values().get())
    tokens.revoke(ApiToken.objects.all())
    assert post(row="x")["status"] == 401
    reader = django_user_model.objects.create_user("reader")
    reader.user_permissions.add(Permission.objects.get(codename="view_import"))
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(ApiToken(user=reader, name='test'))}"
    assert (post(row="x")["status"], client.get("/api/v1/imports/").status_code) == (403, 200)
    client.defaults.clear()
    client.force_login(admin_user)
    assert client.get("/api/v1/imports/").status_code == 401
