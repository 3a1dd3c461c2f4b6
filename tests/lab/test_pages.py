import datetime as dt
import json
from xml.etree import ElementTree

import pytest
from django.core.cache import caches
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from lab.models import Term
from lab.selectors import search
from ratings.models import Athlete, SportSetting
from ratings.selectors.moment import reading
from ratings.site import sitemaps
from tests.lab.helpers import POSTS, defined, dom, published, submit, texts, upload, written

pytestmark = pytest.mark.django_db


def rendered(source):
    return Template("{% load lab %}" + source).render(Context())


def sitemap(client):
    return [
        url[0].text.removeprefix("http://testserver")
        for url in ElementTree.fromstring(client.get("/sitemap.xml").content)
    ]


def test_an_empty_lab_has_pages(client):
    for url in ("/lab/", "/lab/archive/", "/glossary/"):
        assert texts(client.get(url), ".empty")
    assert client.get("/lab/feed/").status_code == 200
    assert rendered("{% latest_posts 3 %}{% methodology 'nhl' %}").strip() == ""
    for url in (
        "/lab/x/",
        "/lab/tags/x/",
        "/lab/archive/99999999999/",
        "/lab/?page=2",
        "/glossary/x/",
        "/api/v1/posts/x/",
    ):
        assert client.get(url).status_code == 404
    assert client.get("/lab/?page=x").status_code == 400


def test_a_post_describes_itself_to_other_sites(client, editor, settings):
    settings.SITE_URL = "https://example.org"
    cover = upload(editor).json()
    written(editor, "publish", byline="Guest", cover=cover["id"], publish_at="2025-03-01T09:00")
    page = dom(client.get("/lab/a-post/?utm=1"))
    assert page.css_first("[rel=canonical]").attributes["href"] == "https://example.org/lab/a-post/"
    meta = {node.attributes["property"]: node.attributes["content"] for node in page.css("meta[property]")}
    assert (meta["og:type"], meta["og:image"]) == ("article", "https://example.org" + cover["url"])
    data = json.loads(page.css_first("[type='application/ld+json']").text())
    assert (data["datePublished"], data["author"]["name"]) == ("2025-03-01T09:00:00+00:00", "Guest")


def test_lists_by_tag_year_and_likeness(client):
    for title, year, tags in (
        ("Old", 2023, "NHL, Elo"),
        ("Mid", 2024, "nhl"),
        ("Ski", 2025, ""),
        ("New", 2026, "Elo, NHL"),
    ):
        published(title, tags=tags, publish_at=dt.datetime(year, 1, 1, tzinfo=dt.UTC))
    assert texts(client.get("/lab/"), ".card h2") == ["New", "Ski", "Mid", "Old"]
    assert texts(client.get("/lab/tags/nhl/"), ".card h2") == ["New", "Mid", "Old"]
    assert texts(client.get("/lab/archive/2024/"), ".entries a") == ["Mid"]
    assert texts(client.get("/lab/new/"), ".further h3") == ["Old", "Mid", "Ski"]
    assert texts(rendered("{% latest_posts 2 %}"), "h3") == ["New", "Ski"]
    assert [row["slug"] for row in client.get("/api/v1/posts/?tag=elo").json()["results"]] == ["new", "old"]


def test_a_new_term_reaches_old_posts_and_a_deleted_one_leaves_them(client, editor):
    published(body="A fine Corsi night.")
    other = defined("Élan", "elan")
    assert not texts(client.get("/lab/a-post/"), "a.term")
    editor.post(
        "/admin/lab/term/add/",
        {"name": "Corsi", "slug": "corsi", "definition": "Shots.", "related": other.pk},
    )
    assert texts(client.get("/lab/a-post/"), "a.term") == ["Corsi"]
    assert texts(client.get("/glossary/corsi/"), ".further a") == ["Élan", "A post"]
    assert texts(client.get("/glossary/"), ".letter h2") == ["C", "E"]
    detail = client.get("/api/v1/glossary/corsi/").json()
    assert (detail["related"], detail["posts"]) == (["elan"], ["a-post"])
    editor.post(f"/admin/lab/term/{Term.objects.get(slug='corsi').pk}/delete/", {"post": "yes"})
    assert not texts(client.get("/lab/a-post/"), "a.term")


def test_column_headings_cost_one_query(django_assert_num_queries):
    defined("Elo rating", "elo-rating", "Strength.")
    with reading(), django_assert_num_queries(1):
        html = rendered(
            '{% term "nothing" "Plain" %}' + '{% include "ratings/parts/team_rankings.html" %}' * 2
        )
    assert html.startswith("Plain")
    assert html.count('<a class="term" href="/glossary/elo-rating/" title="Strength.">Rating</a>') == 2


def test_the_methodology_link_and_the_feeds_id_survive_a_new_slug(client, editor):
    def entry_id():
        return ElementTree.fromstring(client.get("/lab/feed/").content).findtext("{*}entry/{*}id")

    post = published(topic="odds")
    before = entry_id()
    submit(editor, post, "publish", slug="moved")
    assert rendered("{% methodology 'odds' %}") == '<a href="/lab/moved/">How the Cup odds work</a>'
    assert entry_id() == before


def test_search_ignores_accents_and_order_and_puts_titles_first():
    published("Klæbo wins again")
    published("Sprinters", body="Again, KLAEBO.")
    defined("Sprint", "sprint")
    assert [hit.title for hit in search("again klaebo", 5)] == ["Klæbo wins again", "Sprinters"]
    assert [hit.kind for hit in search("sprint", 5)] == ["term", "post"]
    assert (len(search("sprint", 1)), search(" ", 5)) == (1, [])


def test_the_sitemaps_addresses_are_real_pages(client, small_site):
    SportSetting.objects.update(sample=False)
    published(tags="NHL")
    defined("Log loss", "log-loss")
    urls = sitemap(client)
    assert {
        "/lab/a-post/",
        "/lab/tags/nhl/",
        "/glossary/log-loss/",
        "/nhl/teams/TOR/",
        "/biathlon/women/sprint/",
    } <= set(urls)
    assert len(set(urls)) == len(urls)
    assert sum(url.startswith("/athletes/") for url in urls) == Athlete.objects.count()
    for url in [url for url in urls if not url.startswith(("/athletes/", "/nhl/teams/"))] + urls[-1:]:
        assert client.get(url).status_code == 200, url
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text


def test_a_full_sitemap_keeps_the_most_recent_athletes(client, monkeypatch):
    monkeypatch.setattr(sitemaps, "MOST_URLS", len(sitemap(client)) + 1)
    _, recent = (
        Athlete.objects.create(sport="alpine", source_id=year, last_seen=dt.date(year, 1, 1))
        for year in (1990, 2020)
    )
    caches["pages"].clear()
    assert [url for url in sitemap(client) if "athletes" in url] == [f"/athletes/{recent.pk}/"]


def test_queries_do_not_grow_with_rows(editor, writer):
    def add(numbers):
        for number in numbers:
            defined(f"Term {number}", f"term-{number}").related.set(Term.objects.filter(slug="term-0"))
            fields = {
                "title": f"Post {number}",
                "tags": f"All, Tag {number}",
                "cover": upload(writer).json()["id"],
            }
            post = written(writer, **fields, body=f"Term 0, term {number} and {{{{ param nhl k }}}}.")
            submit(editor, post, "publish")
            submit(writer, post, "review", summary="Edited.")

    def counts():
        found = {}
        for url in urls:
            caches["pages"].clear()
            with CaptureQueriesContext(connection) as queries:
                assert editor.get(url).status_code == 200
            found[url] = len(queries)
        return found

    urls = [
        "/lab/",
        "/lab/post-0/",
        "/lab/tags/all/",
        "/lab/archive/",
        "/lab/feed/",
        "/sitemap.xml",
        "/glossary/",
    ]
    urls += ["/glossary/term-0/", "/api/v1/posts/", "/api/v1/posts/post-0/", "/api/v1/glossary/"]
    urls += [
        "/api/v1/glossary/term-0/",
        "/admin/",
        POSTS,
        f"{POSTS}add/",
        "/admin/lab/image/",
        "/admin/lab/term/",
    ]
    add(range(2))
    counts()  # Django looks some things up only once
    few = counts()
    add(range(2, 6))
    assert counts() == few


def test_an_embeds_queries_do_not_grow_with_its_rows(client, small_site):
    for top in (2, 30):
        body = "\n".join(
            f"{{{{ {tag} top={top} }}}}" for tag in ("rankings nhl", "rankings biathlon", "odds")
        )
        published(f"Top {top}", body)
    counts = []
    for top in (2, 30):
        with CaptureQueriesContext(connection) as queries:
            assert len(texts(client.get(f"/lab/top-{top}/"), "tbody tr")) > 2 * top
        counts.append(len(queries))
    assert counts[0] == counts[1]
