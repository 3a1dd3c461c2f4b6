import gzip
import io

import pytest
from django.core.management import CommandError, call_command

from ratings.models import Game, Import, OddsRun
from tests.invented import GAME_HEADER, run, write

pytestmark = pytest.mark.usefixtures("db", "mid_january")
GOOD = ["2025-10-17,TOR,BOS,3,2,REG"]


def errors(*args):
    said = io.StringIO()
    with pytest.raises(CommandError):
        call_command("import_results", *map(str, args), stderr=said)
    return said.getvalue()


def test_a_gzipped_file_in_a_folder_ends_in_odds(tmp_path):
    (tmp_path / "games.csv.gz").write_bytes(gzip.compress(f"{GAME_HEADER}\n{GOOD[0]}".encode()))
    run("import_results", tmp_path)
    assert set(OddsRun.objects.filter(backfilled=False).values_list("model", flat=True)) == {
        "simple",
        "mov",
        "xg",
        "forecast",
    }


def test_a_dry_run_stores_nothing(tmp_path):
    run("import_results", write(tmp_path, GAME_HEADER, GOOD), "--dry-run")
    assert (Game.objects.count(), Import.objects.count()) == (0, 0)


def test_a_bad_file_is_named_and_does_not_stop_a_good_one(tmp_path):
    bad = write(
        tmp_path, GAME_HEADER, ["2025-10-18,TOR,MTL,3,2,REG", "2025-10-19,TOR,XYZ,3,2,REG"], "bad.csv"
    )
    assert f"{bad}: line 3: unknown team 'XYZ'" in errors(bad, write(tmp_path, GAME_HEADER, GOOD))
    assert Game.objects.count() == 1


def test_it_asks_for_the_date_order(tmp_path):
    path = write(tmp_path, GAME_HEADER, ["10/11/2025,TOR,BOS,3,2,REG"])
    assert "--date-order" in errors(path)
    run("import_results", path, "--date-order", "dmy")
    assert str(Game.objects.get().date) == "2025-11-10"


def test_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match="no such file"):
        run("import_results", tmp_path / "none.csv")


def test_a_dry_run_judges_each_file_after_those_before_it(tmp_path):
    write(tmp_path, GAME_HEADER, GOOD, "a.csv"), write(tmp_path, GAME_HEADER, GOOD, "b.csv")
    (tmp_path / "notes.txt").touch()
    call_command("import_results", str(tmp_path), "--dry-run", stderr=(said := io.StringIO()))
    assert "b.csv: game table: 0 new, 0 changed, 1 unchanged" in said.getvalue()
    assert "notes.txt: passed over" in said.getvalue()


def test_parameters_are_printed_exactly():
    assert {"0.001", "2.05", "0.08"} <= set(run("parameters", "nhl").split())
