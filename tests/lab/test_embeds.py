import pytest

from lab.embeds.kinds import KINDS
from ratings.models import Athlete, Parameter, SportSetting
from tests import invented
from tests.lab.helpers import cells, dom, drawn, problems, published, submit, texts, written

pytestmark = pytest.mark.django_db


def set_k(value):
    invented.run("parameters", "nhl", "--set", f"k={value}")


def test_single_figures():
    body = "{{ chance 100 }} {{ chance 200 }} {{ chance home_ice }} {{ param nhl regression as=percent }} "
    body += "{{ param nhl runs }} {{ param nhl mov_slope }} {{ param alpine discount_inactive }}"
    assert texts(drawn(body), ".figure") == ["64.0%", "76.0%", "57.1%", "30%", "10,000", "0.6686", "yes"]


def test_worked_examples_match_sums_done_on_paper():
    race = cells(drawn("{{ race biathlon 1500,1450,1400,1350 k=3 }}"))
    assert [row[2] for row in race] == ["1.915", "1.640", "1.360", "1.085"]
    assert [row[4] for row in race] == ["+3.255", "+1.080", "−1.080", "−3.255"]
    assert [row[2] for row in cells(drawn("{{ summer nhl 1600,1400 }}"))] == ["1571.5", "1431.5"]
    assert [row[2] for row in cells(drawn("{{ summer alpine 1600,1200 }}"))] == ["1555.0", "1215.0"]
    assert cells(drawn("{{ game 1550 1500 }}")) == [
        ["Home win", "64.0%", "+4.3", "1554.3", "1495.7"],
        ["Away win", "36.0%", "−7.7", "1542.3", "1507.7"],
    ]


def test_one_game_shows_in_rankings_ratings_and_scores(tmp_path, mid_january):
    invented.load(tmp_path, invented.GAME_HEADER, ["2026-01-10,TOR,MTL,3,1,REG"])
    # Toronto had a 57.1% chance, so it gains 12 * 0.429 points, and the loss is -ln 0.571.
    assert cells(drawn("{{ rankings nhl top=1 }}")) == [["1", "Toronto Maple Leafs", "1510", "+5", "1-0-0"]]
    body = "{{ rating nhl mtl }} {{ score nhl log_loss }} {{ score nhl predicted }} {{ score nhl observed }}"
    assert texts(drawn(body), ".figure") == ["1500", "0.5596", "57.1%", "100.0%"]


def test_athletes_are_found_by_id_or_name(tmp_path, mid_january):
    invented.load(
        tmp_path, invented.RACE_HEADER, invented.race_rows("r", "2026-01-10", ["Ash", "Birch", "Cedar"])
    )
    # With K of 5, the winner beat two where one was expected.
    body = '{{ rating biathlon Ash }} {{ rating biathlon "cedar athlete" }}'
    assert texts(drawn(body), ".figure") == ["1305", "1295"]
    assert "could be Athlete Ash" in problems("{{ rating biathlon athlete }}")


def test_every_example_draws_on_a_site_with_data(small_site):
    for name, kind in KINDS.items():
        page = dom(drawn(f"{{{{ {kind.example} }}}}"))
        # The grid needs a finished season.
        assert bool(page.css(".empty, .figure.quiet")) == (name in ("sweep", "best")), name
    odds = cells(drawn("{{ odds top=32 }}"))
    assert sum(float(row[-1].strip("<%")) for row in odds) == pytest.approx(100, abs=3)


def test_the_grid_marks_its_lowest_cell(tmp_path, mid_january):
    invented.run("parameters", "nhl", "--set", "runs=100")
    invented.load(tmp_path, invented.GAME_HEADER, invented.season_rows(2024) + invented.season_rows(2025, 2))
    html = drawn("{{ sweep }}\n\n{{ best log_loss }}")
    assert texts(html, ".best") == texts(html, ".figure") == [min(texts(html, "td"))]


def test_with_no_data_embeds_say_so_and_are_not_mistakes():
    html = drawn("{{ odds }}\n\n{{ chart alpine }}\n\n{{ backtest nhl }}\n\nIt is {{ rating nhl TOR }}.")
    assert len(texts(html, ".empty")) == 3
    assert texts(html, "p")[-1] == "It is (no data yet)."


def test_invented_athletes_are_labelled(small_site):
    body = "{{ rankings biathlon }}\n\n{{ score biathlon accuracy }}\n\n"
    body += "{{ rankings nhl }}\n\n{{ param biathlon start }}"
    SportSetting.objects.update(sample=False)
    assert "invented" not in drawn(body)
    SportSetting.objects.filter(sport="biathlon").update(sample=True)
    assert drawn(body).count("invented") == 2


@pytest.mark.parametrize(
    ("tag", "message"),
    [
        ("rankngs nhl", "Did you mean 'rankings'?"),
        ("rankings", "The sport is missing"),
        ("rankings curling", "one of nhl, alpine"),
        ("rankings nhl top=0", "a whole number from 1 to 100"),
        ("rankings nhl tops=3", "no option 'tops'"),
        ("rankings nhl top=3 top=4", "given twice"),
        ("rankings nhl date=2026-02-30", "a date such as"),
        ("rankings biathlon list=slalom", "no list 'slalom'"),
        ("param nhl kay", "no parameter 'kay'"),
        ("chart nhl who=XYZ", "No team has the code XYZ"),
        ("backtest nhl from=2020 to=2010", "later than"),
    ],
)
def test_a_mistyped_embed_is_a_form_error(writer, tag, message):
    response = submit(writer, title="Oops", body=f"{{{{ {tag} }}}}")
    assert response.status_code == 200
    assert message in texts(response, ".field-body .errorlist")[0]


def test_a_frozen_embed_outlasts_new_data_and_edits_while_a_live_one_moves(client, editor):
    post = written(editor, "publish", body="{{ param nhl k frozen }} {{ param nhl k }}")
    set_k(7)
    assert texts(client.get("/lab/a-post/"), ".figure") == ["12", "7"]
    submit(editor, post, "publish", body="Gone.")
    submit(editor, post, "publish", body="Back: {{param nhl k frozen}}")
    assert texts(client.get("/lab/a-post/"), ".figure") == ["12"]
    submit(editor, post, "publish", refreeze="on")
    assert texts(client.get("/lab/a-post/"), ".figure") == ["7"]


def test_a_draft_freezes_nothing(client, editor):
    post = written(editor, body="{{ param nhl k frozen }}")
    Parameter.objects.filter(sport="nhl", name="k").update(value="9")
    submit(editor, post, "publish")
    assert texts(client.get("/lab/a-post/"), ".figure") == ["9"]


def test_nothing_cannot_be_frozen(editor):
    response = submit(editor, None, "publish", title="Odds", summary="Soon.", body="{{ odds frozen }}")
    assert "no figures to freeze" in texts(response, ".errorlist")[0]


def test_an_embed_whose_athlete_has_gone_breaks_neither_the_page_nor_unpublishing(client, editor):
    Athlete.objects.create(sport="biathlon", gender="W", source_id="x1", name="Athlete X")
    post = published(body="{{ chart biathlon who=x1 }}")
    Athlete.objects.all().delete()
    assert texts(client.get("/lab/a-post/"), ".empty") == ["These figures are no longer available."]
    submit(editor, post, "unpublish")
    assert client.get("/lab/a-post/").status_code == 404


def test_a_reworded_frozen_tag_does_not_quietly_take_new_figures(client, editor):
    post = written(editor, "publish", body="{{ param nhl k frozen }}")
    set_k(7)
    reworded = "{{ param nhl k model=simple frozen }}"
    assert "afresh" in texts(submit(editor, post, "publish", body=reworded), ".errorlist")[0]
    assert texts(client.get("/lab/a-post/"), ".figure") == ["12"]
    submit(editor, post, "publish", body=reworded, refreeze="on")
    assert texts(client.get("/lab/a-post/"), ".figure") == ["7"]


def test_the_feed_has_frozen_tables_and_links_to_live_ones(client):
    published(body="{{ game 1550 1500 frozen }}\n\n{{ summer nhl 1600 }}")
    feed = client.get("/lab/feed/").text
    assert ("1550 at home to 1500" in feed, "between seasons" in feed) == (True, False)
    assert "See this table or chart in the post" in feed
