"""Whatever is typed gives embeds or a clear error. The examples are seeded, so a failure repeats."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lab.embeds.kinds import KINDS
from lab.embeds.parser import parse
from lab.selectors import articles
from ratings.selectors.rows import Invalid
from tests.lab.helpers import dom


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


# For each value, some that are right, some at the edge, and some that only the data can refuse.
SEASONS = ["2025-26", "2024", "1900", "2199"]
VALUES = {
    "sport": ["nhl", "biathlon", "alpine"],
    "gender": ["men", "women"],
    "list": ["overall", "sprint", "xg", "forecast"],
    "model": ["simple", "elo", "forecast", "xg"],
    "date": ["2026-01-10", "1900-01-01", "2199-12-31"],
    "from": SEASONS,
    "to": SEASONS,
    "top": ["1", "100"],
    "who": ["TOR", "TOR,MTL", "HAM", "a", "%", '"Ø ß"'],
    "team": ["TOR", "HAM", "zzz"],
    "prize": ["cup", "points"],
    "measure": ["log_loss", "events", "observed", "winner_log_loss"],
    "name": ["k", "home_ice", "start", "discount_inactive", "log_loss", "__class__"],
    "ratings": ["1500", "0,3000", "1500,1500,1400"],
    "as": ["percent"],
} | {name: ["0", "100", "2000"] for name in ("home", "away", "gap", "k")}
ODD = ["", "-1", "nan", "1e9", "٣", "²", '"', "=", "}}", "{{", ",", "frozen", "\0", "9" * 30]


@st.composite
def plausible_tags(draw):
    name, kind = draw(st.sampled_from(list(KINDS.items())))
    words = [draw(st.sampled_from(VALUES[need])) for need in kind.needs]
    words += [f"{each}={draw(st.sampled_from(VALUES[each]))}" for each in kind.takes if draw(st.booleans())]
    return "{{ " + " ".join([name, *words]) + " }}"


@st.composite
def damaged_tags(draw):
    tag = draw(plausible_tags())
    at = draw(st.integers(0, len(tag)))
    return tag[:at] + draw(st.sampled_from(ODD) | st.text(max_size=3)) + tag[at + draw(st.integers(0, 4)) :]


TAGS = plausible_tags() | damaged_tags() | st.text().map("{{{{{}}}}}".format) | st.text()
MARKDOWN = [
    "\n",
    "\n\n",
    "# ",
    "> ",
    "- ",
    "    ",
    "|",
    "|-|\n",
    "`",
    "$",
    "$$",
    "\\",
    "[",
    "![",
    "](/x)",
    "^[",
    "]",
]
MARKDOWN += ["[^1]", "[^1]: ", "*", "<script>", '<div data-embed="0"></div>', "\\text{", "}", "&#12;"]


@seeded(1000)
@given(TAGS)
def test_any_text_is_an_embed_or_a_clear_error(text):
    try:
        embed = parse(text)
    except Invalid as error:
        assert str(error).endswith((".", "?")) and len(str(error).split()) >= 4
    else:
        assert parse(embed.tag) == embed
        assert embed.values.keys() >= KINDS[embed.kind].needs.keys()


@seeded(100)
@given(st.sampled_from(list(KINDS.values())), st.sampled_from([" ", "  ", "\t", "\xa0"]))
def test_spacing_does_not_matter(kind, gap):
    assert parse("{{" + kind.example.replace(" ", gap) + gap + "}}") == parse(f"{{{{ {kind.example} }}}}")


@pytest.mark.parametrize("site", ["db", "small_site"])
def test_any_tag_is_drawn_or_refused(request, db, site):
    request.getfixturevalue(site)

    @seeded(300)
    @given(plausible_tags())
    def check(tag):
        document, html = articles.previewed(tag, {})
        assert document.problems or dom(html).css(".panel, .figure, .empty")

    check()


@seeded(400)
@given(st.lists(st.sampled_from(MARKDOWN) | TAGS, max_size=12).map("".join))
def test_any_text_gives_a_safe_page_with_every_slot_filled(db, body):
    _, html = articles.previewed(body, {})
    assert not dom(html).css("script, [style], [data-embed]")
