"""What must hold for every page and endpoint."""

import datetime as dt
import re
from collections import Counter
from urllib.parse import urldefrag, urljoin

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from selectolax.lexbor import LexborHTMLParser

from ratings.models import Athlete, AthleteName, Club, Correction, Race, SportSetting
from tests import addresses, invented

SCRIPT = "<script>alert(1)</script>"


def crawl(client):
    """Follows every link, up to three of each shape."""
    waiting, seen, shapes = [("/", "")], {"/"}, Counter()
    while waiting:
        path, source = waiting.pop()
        response = client.get(path, follow=True)
        assert response.status_code == 200, f"{path}, linked from {source}"
        if "html" not in response["Content-Type"]:
            continue
        yield path, response.text
        for node in LexborHTMLParser(response.text).css("a[href], link[href], script[src], img[src]"):
            link = urldefrag(urljoin(path, node.attributes.get("href") or node.attributes["src"])).url
            shape = re.sub(r"\d+|[A-Z]{3}|=[^&]*|(?<=men/)[a-z-]+", "", link)
            if (
                link.startswith("/")
                and not link.startswith("/admin")
                and link not in seen
                and shapes[shape] < 3
            ):
                seen.add(link)
                shapes[shape] += 1
                waiting.append((link, path))


def test_no_link_is_broken_and_script_in_any_name_stays_text(small_site, client):
    invented.run("install_content")
    for model, field in (
        (Athlete, "name"),
        (Athlete, "nation"),
        (Race, "venue"),
        (Club, "name"),
        (Club, "nickname"),
    ):
        model.objects.filter(**({"season": 2025, "code": "TOR"} if model is Club else {})).update(
            **{field: SCRIPT}
        )
    Club.objects.filter(division="Atlantic").update(division=SCRIPT)
    Correction.objects.create(sport="nhl", subject=SCRIPT, change=SCRIPT)
    pages = dict(crawl(client))
    assert len(pages) > 80
    assert [path for path, text in pages.items() if SCRIPT in text] == []
    assert (
        SCRIPT
        not in client.get("/search/", {"q": SCRIPT}).text
        + client.get("/compare/", {"a": SCRIPT, "b": "x"}).text
    )


def test_an_empty_site_has_no_broken_page(db, client):
    assert len(dict(crawl(client))) > 30


def test_every_page_says_how_fresh_it_is(small_site, client):
    assert [path for path in addresses.pages() if 'class="fresh"' not in client.get(path).text] == []
    assert [
        path for path in addresses.endpoints() if not client.get(path).json()["freshness"]["updated_at"]
    ] == []


def test_late_results_are_flagged(small_site, client, mid_january):
    assert "behind" not in client.get("/nhl/").text
    mid_january.shift(dt.timedelta(4))
    assert "16 games have passed with no result" in client.get("/nhl/").text


def test_sample_data_is_marked_wherever_it_shows(small_site, client):
    SportSetting.objects.filter(sport="biathlon").update(sample=True)
    name = AthleteName.objects.first().name
    paths = [path for path in addresses.pages() if re.search(r"biathlon|races|athletes|a=\d|^/$", path)]
    for path in [*paths, f"/search/?q={name}", "/embed/rankings/?sport=biathlon"]:
        assert "sample data" in client.get(path).text.lower(), path
    assert client.get("/api/v1/rankings/?sport=biathlon").json()["freshness"]["sample"]
    assert "sample" in client.get("/api/v1/search/", {"q": name}).json()["results"][0]["detail"]


def test_queries_do_not_grow_with_rows(small_site, client, tmp_path):
    def counts():
        found = []
        for path in addresses.pages() + addresses.endpoints():
            caches["pages"].clear()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200, path
            found.append((re.sub(r"\d+", "", path), len(queries)))
        return found

    invented.load(tmp_path, invented.GAME_HEADER, invented.season_rows(2024, 4))
    few = counts()
    invented.load_sample(seasons=4, races=8, field=60)
    more_games = invented.season_rows(
        rounds=20, first_day=dt.date(2025, 11, 1), seed=2
    ) + invented.season_rows(2023, 9)
    invented.load(tmp_path, invented.GAME_HEADER, more_games)
    # A few queries are skipped when they could find nothing, so the counts may differ by those.
    assert [
        (path, before, after)
        for (path, before), (_, after) in zip(few, counts(), strict=True)
        if after > before + 4
    ] == []


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/nhl/?date=2026-02-30", 400, "real date"),
        ("/nhl/?list=best", 400, "Choose from simple"),
        ("/nhl/teams/XYZ/", 404, "No team"),
        ("/nhl/games/99999999999999999999/", 404, "no such game"),
        ("/nhl/standings/?season=1980-81", 404, "2005-06"),
        ("/nhl/what-if/?g1=draw", 400, "home or away"),
        ("/biathlon/women/slalom/", 404, "no list"),
        ("/biathlon/women/sprint/?page=9", 404, "no page 9"),
        ("/search/?q=%00", 400, "Null"),
        ("/compare/?a=TOR&b=Toronto", 400, "two different"),
        ("/api/v1/rankings/?date=yesterday", 400, "real date"),
        ("/api/v1/rankings/?sport=curling", 400, "Choose from nhl"),
        ("/api/v1/standings/?team=TOR", 400, "takes season, date"),
        ("/api/v1/games/?page=0", 400, "page"),
        ("/api/v1/games/?page=2", 404, "no page 2"),
        ("/api/v1/odds/", 404, "No games"),
        ("/api/v1/nothing/", 404, "nothing at this address"),
    ],
)
def test_bad_input_gets_a_clear_error(db, client, path, status, cause):
    response = client.get(path)
    assert response.status_code == status
    assert cause in (response.json()["error"]["message"] if "/api/" in path else response.text)
