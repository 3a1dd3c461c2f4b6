import pytest
from django.contrib.auth.models import Group

from lab.models import Edition, Image, Post
from lab.services.groups import install_groups
from tests.lab.helpers import POSTS, change_url, defined, published, signed_in, submit, upload, written

pytestmark = pytest.mark.django_db
PAGES = {
    "lab/post/add/": {"Writers", "Editors"},
    "lab/image/add/": {"Writers", "Editors"},
    "lab/term/": {"Writers", "Editors"},
    "lab/term/add/": {"Editors"},
    "lab/tag/": {"Editors"},
    "ratings/parameter/": {"Editors", "Data editors"},
    "ratings/import/add/": {"Data editors"},
    "ratings/game/add/": {"Data editors"},
    "ratings/athlete/": {"Data editors"},
    "ratings/apitoken/": set(),
    "auth/user/": set(),
    "auth/group/": set(),
}


@pytest.mark.parametrize("group", ["Writers", "Editors", "Data editors"])
def test_each_group_reaches_only_its_own_pages(group):
    client = signed_in("someone", group)
    found = {page: client.get(f"/admin/{page}").status_code for page in PAGES}
    assert found == {page: 200 if group in groups else 403 for page, groups in PAGES.items()}


def test_only_editors_change_the_models_settings(editor):
    data = signed_in("data", "Data editors").user
    for permission in ("ratings.change_parameter", "ratings.change_sportsetting"):
        assert editor.user.has_perm(permission) and not data.has_perm(permission)
    assert data.has_perm("ratings.view_snapshot") and not data.has_perm("ratings.change_gameprediction")


def test_a_writer_cannot_publish_or_set_what_editors_set(writer, editor):
    assert submit(writer, None, "publish", title="Mine", summary="S.", body="B.").status_code == 403
    assert not Post.objects.exists()
    post = written(writer, topic="nhl", owner=editor.user.pk, publish_at="2020-01-01T00:00")
    assert (post.topic, post.owner, post.publish_at) == ("", writer.user, None)
    submit(editor, post, "publish")
    assert submit(writer, post, "unpublish").status_code == 403
    assert writer.post(f"{POSTS}{post.pk}/delete/", {"post": "yes"}).status_code == 403
    writer.post(POSTS, {"action": "delete_selected", "_selected_action": post.pk, "post": "yes"})
    assert Edition.objects.exists()


def test_a_writer_may_delete_a_draft_of_their_own(writer):
    writer.post(f"{POSTS}{written(writer).pk}/delete/", {"post": "yes"})
    assert not Post.objects.exists()


def test_a_writer_cannot_see_or_change_anothers_post(writer):
    post = written(signed_in("other", "Writers"), title="Private")
    assert "Private" not in writer.get(POSTS).text
    writer.post(change_url(post), {"title": "Taken", "opened": 1})
    writer.post(f"{POSTS}{post.pk}/delete/", {"post": "yes"})
    history = f"{POSTS}{post.pk}/history/"
    replies = writer.get(history), writer.get(f"{history}1/"), writer.post(f"{history}1/")
    assert [reply.status_code for reply in replies] == [404] * 3
    assert (Post.objects.get().title, post.revisions.count()) == ("Private", 1)


def test_a_writer_reads_but_cannot_change_what_is_public_at_once(writer):
    term, image = defined("Log loss", "log-loss"), upload(writer).json()
    for url in (f"/admin/lab/term/{term.pk}/change/", f"/admin/lab/image/{image['id']}/change/"):
        assert (writer.get(url).status_code, writer.post(url, {"alt": "x"}).status_code) == (200, 403)


def test_the_editors_own_endpoints_refuse_everyone_else(client):
    post, data_editor = published(), signed_in("data", "Data editors")
    for url in (
        f"{POSTS}render/",
        f"{POSTS}weekly/",
        f"{POSTS}{post.pk}/history/1/",
        "/admin/lab/term/render/",
    ):
        assert data_editor.post(url).status_code == 403
        assert client.post(url)["Location"].startswith("/admin/login/")
    assert (upload(data_editor).status_code, upload(client).status_code) == (403, 302)
    assert not Image.objects.exists()


def test_a_group_that_was_changed_is_left_alone():
    Group.objects.get(name="Writers").permissions.clear()
    install_groups()
    assert not Group.objects.get(name="Writers").permissions.exists()
