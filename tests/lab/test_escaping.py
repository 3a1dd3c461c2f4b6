"""Markup typed into any field stays text."""

import json
from xml.etree import ElementTree

import pytest

from lab.models import Term
from tests import invented
from tests.lab.helpers import POSTS, dom, drawn, submit, texts, upload, written

SCRIPT = '"></script><script id=bad>x()</script>'
ATOM = "{http://www.w3.org/2005/Atom}"


def test_script_in_every_field_stays_text_on_every_page(client, editor, tmp_path, mid_january):
    rows = invented.race_rows("r", "2026-01-10", "AB") + invented.race_rows("s", "2026-01-11", "AB")
    invented.load(tmp_path, invented.RACE_HEADER, [[*row[:6], SCRIPT + row[5], *row[7:]] for row in rows])
    image = upload(editor, alt=SCRIPT).json()
    term = {"name": SCRIPT, "slug": "term", "aliases": "mention", "definition": SCRIPT, "body": SCRIPT}
    assert editor.post("/admin/lab/term/add/", term).status_code == 302
    body = f"## {SCRIPT}\n\nA mention. {SCRIPT}\n\n## Two\n\n![{SCRIPT}]({image['url']} '{SCRIPT}')\n\n"
    body += f"$\\text{{{SCRIPT}}}$\n\n"
    body += "{{ rankings biathlon gender=women }}\n\n{{ chart biathlon who=A,B frozen }}"
    fields = dict.fromkeys(("title", "summary", "byline", "tags"), SCRIPT)
    post = written(editor, "publish", **fields, body=body, slug="post", cover=image["id"])
    submit(editor, post, "review", body=f"{body}\n\n{SCRIPT}")

    tag = post.edition.tags.get().get_absolute_url()
    public = [
        "/",
        "/lab/",
        "/lab/post/",
        tag,
        "/lab/archive/",
        "/glossary/",
        "/glossary/term/",
        "/search/?q=script",
    ]
    admin = [
        "/admin/",
        POSTS,
        *(f"{POSTS}{post.pk}/{page}/" for page in ("change", "history", "history/1", "delete")),
    ]
    admin += ["/admin/lab/image/", "/admin/lab/tag/", f"/admin/lab/term/{Term.objects.get().pk}/change/"]
    for url in public + admin:
        reply = editor.get(url)
        assert "&lt;script id=bad&gt;" in reply.text and "<script id=bad" not in reply.text, url

    page = client.get("/lab/post/")
    assert texts(page, "h1") == texts(page, ".prose figure:not(.panel, .chart) figcaption") == [SCRIPT]
    assert json.loads(texts(page, "script[type='application/ld+json']")[0])["headline"] == SCRIPT
    entry = ElementTree.fromstring(client.get("/lab/feed/").content).find(f"{ATOM}entry")
    assert (entry.find(f"{ATOM}summary").text, entry.find(f"{ATOM}summary").get("type")) == (SCRIPT, None)
    for html in (
        entry.find(f"{ATOM}content").text,
        client.get("/api/v1/posts/post/").json()["html"],
        editor.post(f"{POSTS}render/", {"body": f"{body}\n\n{{{{ {SCRIPT} }}}}"}).json()["html"],
    ):
        assert not dom(html).css("script")


@pytest.mark.parametrize(
    "body",
    [
        "[a](javascript:x())",
        "[a](data:image/png;base64,AAAA)",
        "<img src=x onerror=x()>",
        "$\\href{javascript:x()}{a}$",
        "$\\style{color:red}{a}$",
        "$\\text{<a href=/x>a</a>}$",
        "$\\text{&lt;img src=x&gt;}$",
    ],
)
def test_markdown_and_maths_cannot_make_unsafe_markup(db, body):
    assert not dom(drawn(body)).css("[href], [src], [style], [onerror]")


def test_control_characters_do_not_break_the_feed(client, editor):
    written(editor, "publish", title="Pas\x0bted", body="From\x01 a &#12;file")
    assert (
        ElementTree.fromstring(client.get("/lab/feed/").content).findtext(f"{ATOM}entry/{ATOM}title")
        == "Pasted"
    )
