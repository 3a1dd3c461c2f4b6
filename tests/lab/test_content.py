import re
from pathlib import Path

import pytest

from lab.content import install, installing
from lab.embeds.kinds import KINDS
from lab.models import Edition, Post, Revision, Term
from lab.models.posts import TOPICS
from lab.selectors import posts
from tests import invented
from tests.lab.helpers import defined, dom, problems, published, submit

pytestmark = pytest.mark.django_db
ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("site", ["db", "small_site"])
def test_one_command_installs_pages_whose_links_all_work(request, client, site):
    request.getfixturevalue(site)
    invented.run("install_content")
    assert posts.methodologies().keys() == TOPICS.keys()
    assert {edition.byline for edition in Edition.objects.all()} == {"The Lab"}
    assert Term.objects.count() >= 20
    links = set()
    for each in (*Edition.objects.all(), *Term.objects.all()):
        page = client.get(each.get_absolute_url())
        assert page.status_code == 200 and "{{" not in page.text and "no longer available" not in page.text
        links |= {link.attributes["href"] for link in dom(page).css(".prose a[href^='/']:not(tbody a)")}
    assert [link for link in links if client.get(link).status_code != 200] == []


def test_the_glossary_is_sound_and_has_every_column_heading():
    terms = installing.shipped_terms()
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    assert set(re.findall(r'{% term "([\w-]+)"', templates)) <= terms.keys()
    for slug, entry in terms.items():
        assert problems(entry["body"]) == "" and set(entry["related"]) <= terms.keys() - {slug}
        assert len(entry["definition"]) <= 250


@pytest.mark.parametrize("topic", installing.POSTS)
def test_no_figure_is_typed_into_a_post(topic):
    body = installing.shipped_post(topic)["body"]
    allowed = r"{{.*?}}|\$\$.*?\$\$|\$.*?\$|\d{4}-\d\d|\d+ points(?= better| it wins)|\n\d\. "
    assert not re.findall(r"\S*\d\S*", re.sub(allowed, "", body, flags=re.DOTALL))


def test_the_manual_shows_every_embed():
    manual = (ROOT / "docs" / "editing.md").read_text()
    assert [kind.example for kind in KINDS.values() if f"{{{{ {kind.example} }}}}" not in manual] == []


def test_installing_again_changes_nothing():
    install()
    revisions = Revision.objects.count()
    assert install() == [] and Revision.objects.count() == revisions


def test_a_new_version_updates_only_what_no_editor_touched(editor, monkeypatch):
    install()
    by_topic = {post.topic: post for post in Post.objects.all()}
    submit(editor, by_topic["nhl"], "publish", body="Ours.")
    submit(editor, by_topic["odds"], byline="Not ready")
    submit(editor, by_topic["winter"], "unpublish")
    by_topic["forecast"].delete()
    Term.objects.filter(slug="log-loss").update(definition="Ours.")
    Term.objects.filter(slug="backtest").delete()

    post, terms = installing.shipped_post, installing.shipped_terms()
    newer = {slug: terms[slug] | {"definition": "Newer."} for slug in ("log-loss", "backtest", "wild-card")}
    monkeypatch.setattr(installing, "shipped_post", lambda topic: post(topic) | {"body": "Newer."})
    monkeypatch.setattr(installing, "shipped_terms", lambda: newer)
    assert install() == ["Updated glossary term: Wild card", "Updated post: How accurate are the ratings?"]
    assert list(Post.objects.filter(body="Newer.")) == [by_topic["accuracy"]]


def test_what_editors_made_first_keeps_its_place():
    ours = published("How the NHL ratings work", topic="nhl")
    defined("Our log loss", "log-loss")
    install()
    assert Post.objects.get(topic="nhl") == Post.objects.get(slug="how-the-nhl-ratings-work") == ours
    assert Term.objects.get(slug="log-loss").name == "Our log loss"
