import os
import sys

import pytest

RACE = """sport,date,gender,discipline,athlete,place
biathlon,2024-12-01,W,sprint,Åse Bø,1
biathlon,2024-12-01,W,sprint,Zoë Müller,2
biathlon,2024-12-01,W,sprint,Jiřina Říhová,3
"""


def test_names_print_as_utf8_whatever_the_locale(site, tmp_path):
    (tmp_path / "race.csv").write_text(RACE, encoding="utf-8")
    site.env["PYTHONIOENCODING"] = "cp1252"
    site.run("import_results", tmp_path / "race.csv")
    assert "Jiřina Říhová" in site.run("rankings", "biathlon", "--gender", "women", "--format", "csv").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_file_name_need_not_be_utf8(site, tmp_path):
    race = tmp_path / os.fsdecode("løp.csv".encode("latin-1"))
    race.write_text(RACE, encoding="utf-8")
    assert "race table: 1 new" in site.run("import_results", race).stderr
