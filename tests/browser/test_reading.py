import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ratings.models import Athlete, Game
from ratings.services.publish import publish
from tests import addresses, invented

pytestmark = pytest.mark.usefixtures("live_server", "small_site")
WCAG_AA = {"runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}}


def test_rankings_to_team_to_game(page):
    Game.objects.filter(date="2026-01-16").update(start="2026-01-17T00:30Z")
    publish()
    page.goto("/nhl/")
    page.get_by_role("button", name="Sort by Team").click()
    expect(page.locator("tbody th").first).to_have_text("Anaheim Ducks")
    page.get_by_role("link", name="Toronto Maple Leafs").click()
    page.locator(".plot").first.hover()
    expect(page.locator(".tip").first).to_contain_text(re.compile(r"Jan 2026.*Rating 1\d{3}"))
    page.locator("a.game").first.click()
    expect(page.locator(".kicker time")).to_contain_text("16:30")  # in Vancouver
    expect(page.get_by_role("heading", name="What is at stake")).to_be_visible()


@pytest.mark.parametrize(
    ("reader", "shown"),
    [
        ({"timezone_id": "America/Toronto"}, "^19:30"),
        ({"timezone_id": "Europe/Oslo"}, "^Sat 0?1:30"),
        ({"java_script_enabled": False}, "^Sat 00:30 UTC"),
    ],
)
def test_a_friday_game_names_its_day_where_it_starts_on_saturday(browser, live_server, reader, shown):
    Game.objects.filter(date="2026-01-16").update(start="2026-01-17T00:30Z")
    publish()
    with browser.new_context(base_url=live_server.url, locale="en-GB", **reader) as context:
        page = context.new_page()
        for path in ("/nhl/games/", Game.objects.filter(date="2026-01-16")[0].get_absolute_url()):
            page.goto(path)
            expect(page.locator("time[data-listed]").first).to_have_text(re.compile(shown))


def test_what_if_changes_the_odds_at_an_address_that_can_be_shared(page):
    page.goto("/nhl/what-if/")
    before = page.locator("#outcome tbody").inner_text()
    page.locator("input[value=away]").first.check()
    expect(page.get_by_role("heading", name="With your 1 pick")).to_be_visible()
    after = page.locator("#outcome tbody").inner_text()
    page.goto(page.url)
    assert before != after == page.locator("#outcome tbody").inner_text()
    expect(page.locator("input[value=away]").first).to_be_checked()


def test_search_to_athlete_to_race_by_keyboard(page):
    athlete = Athlete.objects.filter(results__place=1).first()
    page.goto("/")
    page.get_by_role("combobox").press_sequentially(" ".join(reversed(athlete.name.upper().split())))
    expect(page.get_by_role("option").first).to_contain_text(athlete.name)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(athlete.name)
    page.locator("a[href^='/races/']").first.press("Enter")
    expect(page.get_by_role("region", name="Result")).to_contain_text(athlete.name)


def test_compare(page):
    page.goto("/compare/")
    page.get_by_label("First").press_sequentially("leafs")
    page.get_by_role("option").first.click()
    page.get_by_label("Second").fill("montreal")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Toronto Maple Leafs and Montréal Canadiens")
    expect(page.locator(".legend span")).to_have_count(2)


def test_what_if_works_without_javascript(browser, live_server):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{live_server.url}/nhl/what-if/")
        page.locator("input[value=home]").first.check()
        page.get_by_role("button", name="Show the odds").click()
        expect(page.get_by_role("heading", name="With your 1 pick")).to_be_visible()


def test_an_endpoint_can_be_tried_from_the_api_docs(page):
    page.goto("/api/v1/docs/")
    page.get_by_text("GET /api/v1/rankings/").click()
    assert Axe().run(page, options=WCAG_AA).response["violations"] == []
    page.locator("details[open]").get_by_label("list").fill("mov")
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("body")).to_contain_text('"list":"mov"')


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_every_page_fits_and_passes_axe(page, width, scheme):
    invented.run("install_content")
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    faults = []
    for path in addresses.pages():
        page.goto(path)
        violations = Axe().run(page, options=WCAG_AA).response["violations"]
        faults += [(path, each["id"], each["nodes"][0]["html"][:120]) for each in violations]
        faults += [(path, "wider than the screen")] * page.evaluate(
            "document.documentElement.scrollWidth > innerWidth"
        )
    assert faults == []
