import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lab.content import install
from lab.models import Post
from tests import invented
from tests.lab.helpers import PASSWORD, POSTS, change_url, defined, member, picture, published

pytestmark = pytest.mark.django_db(transaction=True)
# To preload, axe copies imported style sheets into the page, which the CSP refuses.
WCAG_AA = {
    "preload": False,
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "iframes": False,
}


def sign_in(page, name):
    page.context.clear_cookies()
    page.goto("/admin/login/")
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("**/admin/")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def step(page, name, message):
    with page.expect_navigation():
        press(page, name)
    expect(page.locator(".messagelist")).to_contain_text(message)


def test_from_a_writers_draft_to_the_feed_and_back_to_the_first_revision(page, tmp_path, mid_january):
    invented.load(tmp_path, invented.GAME_HEADER, ["2026-01-10,TOR,MTL,3,1,REG"])
    member("writer", "Writers")
    member("editor", "Editors")

    sign_in(page, "writer")
    page.get_by_role("link", name="Write a post").click()
    page.get_by_label("Title:").fill("Toronto on top")
    page.get_by_label("Summary:").fill("For one night.")
    page.get_by_label("Text:").fill("The first words.")
    press(page, "Formula")
    page.keyboard.type(r"\frac{1}{2}")
    page.keyboard.press("Control+End")
    press(page, "Image")
    page.set_input_files(
        ".pick-image [type=file]", {"name": "a.png", "mimeType": "image/png", "buffer": picture()}
    )
    page.get_by_label("Description, for readers").fill("A blue box")
    press(page, "Upload and insert")
    expect(page.locator(".pick-image")).to_be_hidden()
    press(page, "Embed")
    page.get_by_role("button", name="Rankings table").click()
    preview = page.frame_locator("iframe")
    expect(preview.locator("mfrac")).to_have_text("12")
    expect(preview.get_by_alt_text("A blue box")).to_be_visible()
    expect(preview.locator(".panel tbody tr").first).to_contain_text("Maple Leafs")
    expect(page.get_by_role("button", name="Publish")).to_have_count(0)
    step(page, "Send for review", "Sent for review")
    assert "Toronto on top" not in page.request.get("/lab/feed/").text()

    sign_in(page, "editor")
    page.locator(".attention").get_by_role("link", name="Toronto on top").click()
    step(page, "Publish", "Published")
    assert "<title>Toronto on top</title>" in page.request.get("/lab/feed/").text()

    page.get_by_label("Text:").fill("Other words.")
    step(page, "Save draft", "Readers will not see these edits")
    assert "The first words." in page.request.get("/lab/toronto-on-top/").text()
    step(page, "Publish", "Published")
    assert "Other words." in page.request.get("/lab/feed/").text()

    page.get_by_role("link", name="Revisions").click()
    page.get_by_role("link", name="Revision 1", exact=True).click()
    expect(page.locator("del")).to_contain_text(["Other"])
    step(page, "Restore this revision", "Revision 1 is now the draft")
    step(page, "Publish", "Published")
    page.locator(".object-tools").get_by_role("link", name="View on site").click()
    expect(page.locator(".prose > p").first).to_have_text("The first words.")
    expect(page.locator("mfrac")).to_be_visible()
    expect(page.get_by_alt_text("A blue box")).to_have_js_property("naturalWidth", 60)
    expect(page.locator(".panel .lead").first).to_have_text("1510")


def test_unsaved_work_survives_a_closed_tab(page):
    member("writer", "Writers")
    sign_in(page, "writer")
    tab = page.context.new_page()
    tab.goto(change_url(None))
    tab.get_by_label("Title:").fill("Nearly lost")
    tab.get_by_label("Text:").fill("An hour of work. {{ ods }}")
    expect(tab.locator(".problems")).to_contain_text("Did you mean 'odds'?")
    tab.close()

    page.goto(change_url(None))
    press(page, "Bring it back")
    box = page.get_by_label("Text:")
    expect(box).to_have_value("An hour of work. {{ ods }}")
    box.fill("Work")
    box.select_text()
    page.keyboard.press("Control+b")
    step(page, "Save draft", "Saved")
    assert Post.objects.values_list("title", "body").get() == ("Nearly lost", "**Work**")
    page.goto(change_url(None))
    expect(page.locator("#rescue")).to_be_hidden()


def test_a_definition_is_at_hand_by_pointer_and_keyboard(page):
    defined("Log loss", "log-loss", "A mark for predictions.")
    published(body="We use log loss.")
    page.goto("/lab/a-post/")
    link, tip = page.locator("a.term"), page.get_by_role("tooltip")
    for reach in (link.hover, link.focus):
        reach()
        expect(tip).to_contain_text("A mark for predictions.")
        page.keyboard.press("Escape")
        expect(tip).to_be_hidden()


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_pages_fit_the_screen_and_pass_axe(page, small_site, width, scheme):
    member("editor", "Editors")
    install()
    post = published(body="| a | b |\n|--|--|\n| 1 | 2 |\n\n```\n" + "wide " * 50 + "\n```\n\n> Said.")
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    sign_in(page, "editor")
    urls = ["/lab/", "/lab/archive/", "/glossary/", "/glossary/k-factor/", "/lab/a-post/"]
    urls += ["/lab/how-the-winter-ratings-work/", "/lab/how-accurate-are-the-ratings/"]
    for url in [*urls, "/admin/", "/admin/lab/term/add/", change_url(post), f"{POSTS}{post.pk}/history/1/"]:
        page.goto(url)
        found = Axe().run(page, options=WCAG_AA).response["violations"]
        assert [(each["id"], each["nodes"][0]["target"]) for each in found] == [], url
        assert page.evaluate("document.documentElement.scrollWidth") <= width, url


def test_a_first_tap_shows_a_definition_and_a_second_follows_the_link(browser, live_server):
    defined("Log loss", "log-loss", "A mark for predictions.")
    published(body="We use log loss.")
    phone = browser.new_page(has_touch=True, viewport={"width": 360, "height": 800})
    phone.goto(f"{live_server.url}/lab/a-post/")
    phone.tap("a.term")
    expect(phone.get_by_role("tooltip")).to_be_visible()
    phone.tap("a.term")
    expect(phone.locator("h1")).to_have_text("Log loss")
    phone.close()
