import datetime as dt
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from lab.models import Post
from ratings.models import Club, Feed, Import
from tests import invented
from tests.lab.helpers import (
    POSTS,
    change_url,
    dom,
    form_values,
    published,
    signed_in,
    submit,
    texts,
    written,
)

pytestmark = pytest.mark.django_db


def test_a_post_moves_through_its_states(writer, editor, mid_january):
    def state():
        return texts(editor.get(POSTS), ".field-status")[0]

    post = written(writer)
    assert state() == "Draft"
    submit(writer, post, "review")
    assert state() == "In review"
    submit(editor, post, "back")
    assert state() == "Draft"
    submit(editor, post, "publish", publish_at="2026-01-15T13:00")
    assert state() == "Scheduled"
    assert [
        len(texts(editor.get(f"{POSTS}?state={name}"), ".field-status")) for name in ("scheduled", "draft")
    ] == [1, 0]
    mid_january.shift(3600)
    assert state() == "Published"
    submit(writer, post, "review", body="More.")
    assert state() == "Published edits in review"


def test_publishing_again_keeps_the_date_and_notes_the_update(client, editor, mid_january):
    post = written(editor, "publish")
    mid_january.shift(dt.timedelta(days=3))
    submit(editor, post, "publish", body="Corrected.")
    assert texts(client.get("/lab/a-post/"), ".byline") == [
        "The Lab · 15 Jan 2026 · 1 min read · Updated 18 Jan 2026"
    ]


def test_a_live_post_is_not_taken_down_by_a_future_date(client, editor):
    response = submit(editor, published(), "publish", publish_at="2199-01-01T00:00")
    assert "Unpublish it first" in texts(response, ".errorlist")[0]
    assert client.get("/lab/a-post/").status_code == 200


def test_every_old_address_redirects_and_stays_reserved(client, editor):
    post = published("First")
    submit(editor, post, "publish", slug="second")
    submit(editor, post, "publish", slug="third")
    for old in ("first", "second"):
        reply = client.get(f"/lab/{old}/")
        assert (reply.status_code, reply["Location"]) == (301, "/lab/third/")
    for taken in ("first", "feed"):
        assert texts(submit(editor, title="Other", slug=taken), ".field-slug .errorlist")
    assert written(editor, title="First").slug == "first-2"
    submit(editor, post, "publish", slug="first")
    assert client.get("/lab/first/").status_code == 200


def test_a_topic_has_one_post(editor):
    published("Ours", topic="nhl")
    assert (
        "Another post is the methodology"
        in texts(submit(editor, title="Rival", topic="nhl"), ".errorlist")[0]
    )


def test_revisions_show_their_changes_and_restore_to_the_draft(client, editor):
    post = written(editor, body="The quick fox.\r\n\r\nEnd.")
    submit(editor, post)  # changes nothing
    submit(editor, post, "publish", body="The slow fox.\n\nEnd.", title="Renamed")
    history = f"{POSTS}{post.pk}/history/"
    assert texts(editor.get(history), ".revisions td:first-of-type") == [
        "Published Live",
        "Edited",
        "Created",
    ]
    second = editor.get(f"{history}2/")
    assert (texts(second, "del")[-1], texts(second, "ins")[-1]) == ("quick", "slow")
    editor.post(f"{history}1/")
    post.refresh_from_db()
    assert (post.title, post.body) == ("A post", "The quick fox.\n\nEnd.")
    assert "slow fox" in client.get("/lab/a-post/").text


def test_a_second_editors_save_warns_and_keeps_both_texts(client, editor):
    post, other = written(editor), signed_in("other", "Editors")
    opened = form_values(other.get(change_url(post)))
    submit(editor, post, body="First text.")
    warned = other.post(change_url(post), opened | {"body": "Second text.", "step": "publish"})
    assert "editor saved this post while you were editing" in texts(warned, ".errorlist")[0]
    assert Post.objects.get().body == "First text."
    assert client.get("/lab/a-post/").status_code == 404
    assert [revision.text["body"] for revision in post.revisions.all()] == [
        "Text.",
        "First text.",
        "Second text.",
    ]
    assert other.post(change_url(post), form_values(warned)).status_code == 302
    assert Post.objects.get().body == "Second text."


def test_a_change_of_state_alone_is_no_clash(writer, editor):
    post = written(writer)
    opened = form_values(writer.get(change_url(post)))
    submit(editor, post, "publish")
    assert writer.post(change_url(post), opened | {"body": "More."}).status_code == 302


def test_one_click_drafts_the_power_rankings(client, writer, editor, tmp_path, mid_january):
    Club.objects.filter(code="TOR").update(name="Toronto *Leafs* {{ odds }}")
    invented.load(
        tmp_path, invented.GAME_HEADER, ["2026-01-02,BOS,BUF,3,1,REG", "2026-01-12,MTL,TOR,1,4,REG"]
    )
    first, again = (writer.post(f"{POSTS}weekly/")["Location"] for _ in range(2))
    post = Post.objects.get()
    assert first == again == change_url(post)
    assert (post.title, post.state, post.owner) == (
        "NHL power rankings: 12 January 2026",
        "draft",
        writer.user,
    )
    invented.load(tmp_path, invented.GAME_HEADER, ["2026-01-11,BOS,BUF,3,1,REG"])  # too late for the draft
    submit(editor, post, "publish")
    page = client.get(f"/lab/{post.slug}/")
    # An away win between equals is worth 12 * 0.571 points. Boston's win is too old to count.
    assert texts(page, ".prose li") == [
        "The Toronto *Leafs* {{ odds }} (1-0-0) gained 6.9 points, and rank No. 1 on 1512.",
        "The Montréal Canadiens (0-1-0) lost 6.9 points, and rank No. 32 on 1498.",
    ]
    assert texts(page, ".panel tbody .lead")[:2] == ["1512", "1510"]


def test_there_is_no_weekly_draft_without_games(writer):
    assert "no NHL ratings" in texts(writer.post(f"{POSTS}weekly/", follow=True), ".messagelist")[0]


def test_the_admins_home_page_shows_each_person_what_needs_them(writer, editor):
    data_editor = signed_in("data", "Data editors")
    assert texts(editor.get("/admin/"), ".calm") == ["Nothing needs attention."]
    written(writer, "review", title="Read me")
    written(writer, title="Half done")
    Import.objects.create(name="bad.csv", state="failed")
    Import.objects.create(name="good.csv", state="done")
    Feed.objects.create(name="nhl", error="Timed out")
    assert texts(editor.get("/admin/"), ".attention li a") == ["Read me", "NHL"]
    assert texts(writer.get("/admin/"), ".attention li a") == ["NHL", "Read me", "Half done"]
    home = data_editor.get("/admin/")
    assert texts(home, ".attention li a") == ["bad.csv", "NHL"]
    for link in dom(home).css(".attention a"):
        assert data_editor.get(link.attributes["href"]).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_of_two_saves_at_the_same_moment_one_is_warned(editor):
    post, clients = written(editor), [editor, signed_in("other", "Editors")]
    opened, together = form_values(editor.get(change_url(post))), threading.Barrier(2)

    def save(client):
        together.wait()
        try:
            return client.post(change_url(post), opened | {"body": client.user.username}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(save, clients)) == [200, 302]
    assert {revision.text["body"] for revision in post.revisions.all()} == {"Text.", "editor", "other"}
