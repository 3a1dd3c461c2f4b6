import pytest

from ratings.sources import wording
from ratings.sources.names import display_name, fold, name_key
from ratings.sources.nations import nation_code, nation_name
from ratings.sources.parsing import parse_season
from tests.outside import outside, outside_rows


@pytest.mark.parametrize(
    "spellings", ["Klæbo KLAEBO Klabo", "Bø BOE Bo", "Müller MUELLER", "Montréal Montreal", "Håkon HAAKON"]
)
def test_spellings_fold_alike(spellings):
    assert len({fold(spelling) for spelling in spellings.split()}) == 1


def test_a_name_key_ignores_order_but_not_words():
    assert name_key("BOE Johannes Thingnes") == name_key("Johannes Thingnes Bø") != name_key("Tarjei Bø")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("BOE Johannes Thingnes", "Johannes Thingnes Boe"),
        ("FILLON MAILLET Quentin", "Quentin Fillon Maillet"),
        ("O'BRIEN-LUND Nina", "Nina O'Brien-Lund"),
        ("MCGRATH Atle", "Atle McGrath"),
        ("GINNIS AJ", "AJ Ginnis"),
        ("AJ Ginnis", "AJ Ginnis"),
        ("Ida van der Berg", "Ida van der Berg"),
    ],
)
def test_display_names(written, shown):
    assert display_name(written) == shown


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("ROU", "ROM,RUM,Romania,rou"),
        ("DEN", "DAN,Denmark,Dänemark"),
        ("ESP", "SPA,Spain"),
        ("AND", "AND,Andorra"),
        ("BIH", "Bosnia&Herzegovina,Bosnia and Herzegovina"),
        ("XYZ", "XYZ"),
        ("", ",Atlantis,N/A"),
    ],
)
def test_one_code_for_each_nation(code, spellings):
    assert {nation_code(text) for text in spellings.split(",")} == {code}


def test_every_real_nation_is_known():
    files = [*outside("winter").glob("*.gz"), *outside("expected").glob("published*")]
    written = {row["nation"] for file in files for row in outside_rows(str(file))} - {""}
    assert [text for text in written if nation_name(nation_code(text)) == nation_code(text)] == []


def test_seasons():
    assert {parse_season(text) for text in ("2022-23", "2022-2023", "20222023", "2022/23", "2022")} == {2022}
    assert parse_season("1999-00") == 1999
    for text in ("2022-24", "22-23", "", "next"):
        with pytest.raises(ValueError, match="not a season"):
            parse_season(text)


@pytest.mark.parametrize(
    ("place", "status", "outcome"),
    [
        *((text, "", (3, "")) for text in ("3", "=3", "3=", "3.", "T3", "3rd", "3.0", " 3 ")),
        ("DNF", "", (None, "DNF")),
        ("dsq2", "", (None, "DSQ")),
        ("", "Did not finish 1st run", (None, "DNF")),
        ("4", "DSQ", (None, "DSQ")),
        ("58", "Lapped", (58, "LAP")),
        ("31", "DNQ", (31, "")),
        ("996", "", (996, "")),
    ],
)
def test_places(place, status, outcome):
    assert wording.parse_outcome(place, status) == outcome


@pytest.mark.parametrize("place", ["0", "-3", "2.5", "1,000", "1:23.4", "first"])
def test_what_is_not_a_place(place):
    with pytest.raises(ValueError, match="place"):
        wording.parse_outcome(place, "")


@pytest.mark.parametrize(
    ("sport", "text", "hill_size", "key"),
    [
        ("alpine", "Men's Super G", None, "super-g"),
        ("alpine", "Parallel GS", None, "parallel-giant-slalom"),
        ("alpine", "Parallel Slalom", None, "parallel"),
        ("biathlon", "SI", None, "short-individual"),
        ("cross-country", "Men's 4x7.5km Relay Classic/Free", None, "relay"),
        ("cross-country", "50km Mass Start Free", None, "distance"),
        ("nordic-combined", "Women's Gundersen Normal Hill HS98/5.0 Km", 98, "individual"),
        ("ski-jumping", "Normal", 120, "normal-hill"),
        ("ski-jumping", "Individual", 110, "large-hill"),
        ("ski-jumping", "Individual", 109, "normal-hill"),
        ("ski-jumping", "Team", 185, "team-flying"),
        ("ski-jumping", "Individual", None, "individual"),
    ],
)
def test_disciplines(sport, text, hill_size, key):
    assert wording.parse_discipline(sport, text, hill_size) == key


def test_every_discipline_reads_back_from_its_key_and_its_name():
    for slug, sport in wording.SPORTS.items():
        assert wording.parse_sport(sport.name) == slug
        for key, discipline in sport.disciplines.items():
            assert (
                wording.parse_discipline(slug, key) == wording.parse_discipline(slug, discipline.name) == key
            )


@pytest.mark.parametrize(("sport", "text"), [("alpine", "Team Combined"), ("biathlon", "Super Sprint")])
def test_an_unknown_discipline_is_not_guessed_from_part_of_its_name(sport, text):
    with pytest.raises(wording.UnknownDiscipline):
        wording.parse_discipline(sport, text)


def test_levels():
    texts = ("Olympic Games", "Olympic Winter Games", "FIS Nordic World Ski Championships", "Tour de Ski")
    assert [wording.parse_level(text) for text in texts] == ["OWG", "OWG", "WCH", "WC"]
    for text in ("FIS Junior World Ski Championships", "Youth Olympic Games", "IBU Cup", "FIS"):
        with pytest.raises(wording.NotRated):
            wording.parse_level(text)
