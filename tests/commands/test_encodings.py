import os
import subprocess
import sys
from pathlib import Path

import pytest

MANAGE = [sys.executable, Path(__file__).parents[2] / "manage.py"]
RACE = """sport,date,gender,discipline,athlete,place
biathlon,2024-12-01,W,sprint,Åse Bø,1
biathlon,2024-12-01,W,sprint,Zoë Müller,2
biathlon,2024-12-01,W,sprint,Jiřina Říhová,3
"""


def test_names_print_as_utf8_whatever_the_locale(tmp_path):
    (tmp_path / "race.csv").write_text(RACE, encoding="utf-8")
    environment = {"PATH": os.environ["PATH"], "FROSTRANK_HOME": str(tmp_path), "PYTHONIOENCODING": "cp1252"}
    subprocess.run([*MANAGE, "import_results", tmp_path / "race.csv"], env=environment, check=True)
    printed = subprocess.check_output(
        [*MANAGE, "rankings", "biathlon", "--gender", "women", "--format", "csv"], env=environment
    )
    assert "Jiřina Říhová" in printed.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_file_name_need_not_be_utf8(tmp_path):
    race = tmp_path / os.fsdecode("løp.csv".encode("latin-1"))
    race.write_text(RACE, encoding="utf-8")
    environment = {"PATH": os.environ["PATH"], "FROSTRANK_HOME": str(tmp_path)}
    done = subprocess.run([*MANAGE, "import_results", race], env=environment, capture_output=True, check=True)
    assert b"race table: 1 new" in done.stderr
