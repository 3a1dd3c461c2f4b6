"""The guards. tests/faults/test_moves.py carries a whole site between the databases."""

import datetime as dt
import json
import stat
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import CommandError

from ratings.models import Fit, Game, GamePrediction, Import, OddsRun, RacePrediction, Snapshot
from ratings.services import stale
from tests import invented
from tests.invented import run
from tests.ops.editors import AWKWARD, FLOATS, editors_work

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(mid_january, tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    invented.small_site(tmp_path)
    editors_work(User.objects.create_superuser("editor"))
    run("recompute")
    run("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def state():
    models = (Game, GamePrediction, RacePrediction, OddsRun, Import, User, Fit)
    return [list(model.objects.order_by("pk").values()) for model in models], Snapshot.objects.count()


def rewritten(backup, name, change):
    path = backup.with_name("changed.zip")
    with ZipFile(backup) as source, ZipFile(path, "w") as target:
        for member in source.namelist():
            content = change(source.read(member)) if member == name else source.read(member)
            if content is not None:
                target.writestr(member, content)
    return path


def test_it_holds_every_table_but_the_derived_ones_and_is_private(backup):
    manifest = json.loads(ZipFile(backup).read("manifest.json"))
    everything = {
        model._meta.label_lower
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.proxy
    }
    left_out = {label for label in everything - manifest["tables"].keys() if not label.startswith("axes.")}
    derived = ("pool", "seasontable", "snapshot", "oddspart", "sweep", "publication")
    assert left_out == {"sessions.session", *(f"ratings.{name}" for name in derived)}
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_site_with_data_is_replaced_only_when_told(backup, settings):
    before, [image] = state(), settings.MEDIA_ROOT.rglob("*.png")
    pixels = image.read_bytes()
    assert GamePrediction.objects.exists() and OddsRun.objects.filter(backfilled=True).exists()
    image.unlink()
    User.objects.create_user("since")
    with pytest.raises(CommandError, match="--replace"):
        run("restore", backup)
    assert User.objects.filter(username="since").exists() and not image.exists()

    run("restore", backup, "--replace")
    assert state() == before
    assert image.read_bytes() == pixels
    assert Fit.objects.get().values == {"floats": FLOATS, "text": AWKWARD, "no": None}
    assert User.objects.get(username="writer").get_all_permissions() == {
        "ratings.change_game",
        "ratings.view_race",
    }


def test_past_odds_that_were_about_to_be_replaced_are_not_kept(backup):
    stale.mark_games(dt.date(2026, 1, 1))
    old = set(OddsRun.objects.filter(backfilled=True).values_list("pk", flat=True))
    run("backup", backup, "--replace")
    run("restore", backup, "--replace")
    assert old and not OddsRun.objects.filter(pk__in=old).exists()


def test_a_bad_archive_changes_nothing(backup, settings, tmp_path):
    def manifest(change):
        return rewritten(backup, "manifest.json", lambda text: json.dumps(change(json.loads(text))))

    def raw(content):
        (path := tmp_path / "raw.zip").write_bytes(content)
        return path

    def escaping():
        with ZipFile(path := manifest(lambda found: found | {"uploads": ["../outside"]}), "a") as zipped:
            zipped.writestr("uploads/../outside", "")
        return path

    whole, games, teams = backup.read_bytes(), "tables/ratings.game.jsonl", "tables/ratings.team.jsonl"
    flipped = ZipFile(backup).getinfo(games).header_offset + 200
    bad = [
        (lambda: tmp_path / "missing.zip", "No such file"),
        (lambda: raw(b"not a zip"), "not a whole"),
        (lambda: raw(whole[: len(whole) // 2]), "not a whole"),
        (lambda: raw(whole[:flipped] + b"xx" + whole[flipped + 2 :]), "not a whole"),
        (lambda: manifest(lambda found: []), "not a whole"),
        (
            lambda: manifest(lambda found: found | {"migrations": [["ratings", "9999_later"]]}),
            "later version",
        ),
        (lambda: manifest(lambda found: found | {"tables": {}}), "the tables"),
        (escaping, "outside the uploads"),
        (lambda: rewritten(backup, games, lambda rows: None), "ratings.game"),
        (lambda: rewritten(backup, games, lambda rows: rows.partition(b"\n")[2]), "127 rows of 128"),
        (
            lambda: rewritten(backup, games, lambda rows: rows.replace(b"2026-01-06", b"someday")),
            "ratings.game",
        ),
        (lambda: rewritten(backup, teams, lambda rows: rows.replace(b"[", b"[9999")), "links between"),
    ]
    User.objects.create_user("since")
    [image] = settings.MEDIA_ROOT.rglob("*.png")
    image.unlink()
    before = state()
    for make, cause in bad:
        with pytest.raises(CommandError, match=cause):
            run("restore", make(), "--replace")
        assert state() == before and not image.exists()
    assert not (tmp_path / "outside").exists()


def test_backup_overwrites_nothing_and_leaves_nothing_half_written(tmp_path, settings, monkeypatch):
    with pytest.raises(CommandError, match="nothing to back up"):
        run("backup", tmp_path / "empty.zip")
    User.objects.create_user("someone")
    (taken := tmp_path / "taken.zip").write_text("mine")
    for path, cause in [
        (taken, "exists"),
        (settings.MEDIA_ROOT / "a.zip", "uploads"),
        (tmp_path / "a/b", "written"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run("backup", path)

    def full_disk(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(CommandError, match="No space"):
        run("backup", taken, "--replace")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(taken, "mine")]


def test_a_trailing_slash_means_a_folder(tmp_path):
    User.objects.create_user("someone")
    run("backup", f"{tmp_path}/backups/")
    assert [path.suffix for path in (tmp_path / "backups").iterdir()] == [".zip"]
