"""Nothing unpublished is public, by any route."""

import datetime as dt

import pytest

from lab.selectors import search
from tests.lab.helpers import POSTS, defined, dom, published, submit, texts, written

SECRET = {
    "title": "Zebra title",
    "slug": "zebra",
    "summary": "Zebra summary.",
    "byline": "Zebra writer",
    "tags": "Shared, Zebra tag",
    "body": "Zebra text about log loss.",
}
ROUTES = [
    "/",
    "/lab/",
    "/lab/archive/",
    "/lab/tags/shared/",
    "/lab/feed/",
    "/lab/neighbour/",
    "/glossary/log-loss/",
    "/sitemap.xml",
    "/search/?q=text",
    "/api/v1/posts/",
    "/api/v1/posts/?format=csv",
    "/api/v1/posts/?q=text",
    "/api/v1/glossary/log-loss/",
]
OWN_PAGES = ["/lab/zebra/", "/api/v1/posts/zebra/", "/lab/tags/zebra-tag/"]


@pytest.fixture(autouse=True)
def neighbours(db, mid_january):
    defined("Log loss", "log-loss")
    published("Neighbour", tags="Shared")


def showing(client):
    """Every route that gives the secret away. Each call also fills the cache for the next."""
    replies = {url: client.get(url) for url in ROUTES + OWN_PAGES}
    assert [url for url in ROUTES if replies[url].status_code != 200] == []
    found = [
        url for url, reply in replies.items() if reply.status_code == 200 and "zebra" in reply.text.lower()
    ]
    return found + ["search"] * len(search("zebra", 5))


EVERYWHERE = [*ROUTES, *OWN_PAGES, "search"]


@pytest.mark.parametrize("step", ["save", "review"])
def test_a_draft_is_nowhere_until_it_is_published(client, editor, step):
    post = written(editor, step, **SECRET)
    assert showing(client) == showing(editor) == []
    submit(editor, post, "publish")
    assert showing(client) == EVERYWHERE
    submit(editor, post, "unpublish")
    assert showing(client) == []


def test_a_scheduled_post_goes_live_on_time_through_the_cache(client, editor, mid_january):
    written(editor, "publish", **SECRET, publish_at="2026-01-15T12:02:00")
    assert showing(client) == []
    before = client.get("/lab/")
    assert before["Cache-Control"] == "public, no-cache"
    mid_january.move_to(dt.datetime(2026, 1, 15, 12, 1, 59, tzinfo=dt.UTC), tick=False)
    assert showing(client) == []
    mid_january.shift(1)
    assert showing(client) == EVERYWHERE
    assert client.get("/lab/", headers={"If-None-Match": before["ETag"]}).status_code == 200


def test_edits_to_a_live_post_wait_for_publishing(client, editor):
    post = published("Plain", tags="Shared")
    submit(editor, post, **SECRET)
    published("Another")  # which empties the cache
    assert showing(client) == []
    assert "zebra" not in (client.get("/lab/plain/").text + client.get("/api/v1/posts/plain/").text).lower()
    submit(editor, post, "publish")
    assert showing(client) == EVERYWHERE


def test_edits_to_a_scheduled_post_do_not_go_live_with_it(client, editor, mid_january):
    post = written(editor, "publish", publish_at="2026-01-15T12:02:00")
    submit(editor, post, **SECRET)
    mid_january.shift(600)
    assert texts(client.get("/lab/a-post/"), "h1") == ["A post"]
    assert showing(client) == []


def test_a_deleted_post_leaves_the_cache(client, editor):
    post = written(editor, "publish", **SECRET)
    showing(client)
    editor.post(f"{POSTS}{post.pk}/delete/", {"post": "yes"})
    assert showing(client) == []


def preview_link(client, post):
    return dom(client.get(f"{POSTS}{post.pk}/change/")).css_first("#preview-link").attributes["value"]


def test_a_preview_link_needs_no_account_is_never_cached_and_expires(client, writer, mid_january):
    post = written(writer, **SECRET)
    link = preview_link(writer, post)
    reply = client.get(link)
    assert texts(reply, "h1") == ["Zebra title"]
    assert "no-store" in reply["Cache-Control"] and reply["X-Robots-Tag"] == "noindex"
    submit(writer, post, title="Zebra again")
    assert texts(client.get(link), "h1") == ["Zebra again"]
    assert showing(client) == []
    assert client.get(link[:-3] + "/").status_code == 404
    mid_january.shift(dt.timedelta(days=6, hours=23))
    assert client.get(link).status_code == 200
    mid_january.shift(dt.timedelta(hours=2))
    assert client.get(link).status_code == 404


def test_preview_links_can_be_withdrawn(client, writer):
    post = written(writer)
    link = preview_link(writer, post)
    submit(writer, post, "withdraw")
    assert client.get(link).status_code == 404
    assert client.get(preview_link(writer, post)).status_code == 200
