import pytest

from lab.markup.document import compiled
from tests.lab.helpers import defined, dom, drawn, problems, texts

pytestmark = pytest.mark.django_db


def test_tables_keep_their_alignment_without_style_attributes():
    page = dom(drawn("| a | b |\n|:-:|--:|\n| 1 | 2 |"))
    assert [cell.attributes for cell in page.css("td")] == [{"class": "center"}, {"class": "right"}]


def test_a_footnote_links_both_ways():
    page = dom(drawn("Claim.[^a]\n\n[^a]: Proof."))
    assert "Proof." in page.css_first(page.css_first("sup a").attributes["href"]).text()
    assert page.css_first(page.css_first(".footnotes a").attributes["href"]).text() == "[1]"


def test_a_footnote_without_text_is_a_mistake_unless_escaped():
    assert ["no text" in problem for problem in compiled("A.[^9] \\[^8] `[^7]`").problems] == [True]


def test_maths_is_drawn_on_the_server_and_money_is_not_maths():
    html = drawn("It costs $5 or $10, and $x < y$.\n\n$$\n\\frac{{a}}{b}\n$$")
    assert texts(html, "p math") == ["x<y"]
    assert texts(html, "math[display=block] mfrac") == ["ab"]
    assert "$5 or $10" in html


def test_code_and_escaped_braces_are_not_embeds():
    html = drawn("`{{ odds }}` and \\{{ odds }}\n\n```\n{{ nonsense }} <b>\n```")
    assert texts(html, "p") == ["{{ odds }} and {{ odds }}"]
    assert texts(html, "pre") == ["{{ nonsense }} <b>"]


def test_headings_make_the_contents_with_ids_of_their_own():
    document = compiled("# Main\n\n## Bø *wins*\n\n### Bø wins\n\n#### Deep")
    assert document.contents == [
        ("h2", "main-2", "Main"),
        ("h2", "bo-wins", "Bø wins"),
        ("h3", "bo-wins-2", "Bø wins"),
    ]
    assert "<h1" not in document.html


def test_a_heading_cannot_take_a_footnotes_id():
    ids = [node.id for node in dom(drawn("## fn1\n\n## FN\n\nA.[^a]\n\n[^a]: B.")).css("[id]")]
    assert len(set(ids)) == len(ids) == 4


@pytest.mark.parametrize(("words", "minutes"), [(0, 1), (220, 1), (1000, 5)])
def test_reading_time(words, minutes):
    assert compiled("word " * words).minutes == minutes


def test_a_table_embed_needs_no_blank_lines_and_a_figure_stays_in_its_sentence():
    html = drawn("K is\n{{ param nhl k }}\ntoday.\n{{ game 1500 1500 }}\nAfter.")
    assert texts(html, "body > p") == ["K is 12 today.", "After."]
    assert len(texts(html, "body > figure")) == 1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("One.\n\nTwo\nthree {{ odds }}", "Line 4, {{ odds }}: A table or chart needs a line to itself"),
        ("{{ param nhl k", "ends with }}"),
        ("## K is {{ param nhl k }}", "cannot go in a heading"),
        ("$\\frac{a}{$", "formula cannot be read"),
        ("$\\fraction{a}$", "no command \\fraction"),
        ("![A cat](https://example.org/cat.png)", "Only uploaded images"),
        ("{{ chance 1 }} " * 151, "at most 150 embeds"),
    ],
    ids=range(7),
)
def test_mistakes_are_named(body, message):
    assert message in problems(body)


def test_only_the_first_mention_of_a_term_links_and_never_in_code_links_or_headings():
    defined("Log loss", "log-loss", 'A "mark".')
    defined("Loss", "loss")
    defined("Wild card", "wild-card", aliases="WC")
    html = drawn("## Log loss\n\n`log loss` [log loss](/x/) glossy LOG\nloss, log loss & wild cards, WC.")
    links = [(a.text(), a.attributes["href"], a.attributes["title"]) for a in dom(html).css("a.term")]
    assert links == [
        ("LOG\nloss", "/glossary/log-loss/", 'A "mark".'),
        ("wild cards", "/glossary/wild-card/", "What it means."),
    ]
