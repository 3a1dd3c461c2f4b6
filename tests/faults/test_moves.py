"""A site's data moves: to the other database, and to a later version."""

import re
from zipfile import ZipFile

import pytest

from tests.faults import load
from tests.faults.league import PLAYED, SEASON, TO_COME, games_file, ratings_after

# Through the ORM, which has nothing in common with how a backup reads and writes rows.
ROWS = """
import json
from django.apps import apps
derived = "pool seasontable snapshot oddspart sweep publication session accessattempt".split()
for model in apps.get_models(include_auto_created=True):
    if model._meta.model_name not in derived:
        rows = model._base_manager.values()
        text = lambda value: bytes(value).hex() if isinstance(value, memoryview | bytes) else str(value)
        for line in sorted(json.dumps(row, sort_keys=True, default=text) for row in rows):
            print(model._meta.label, line)
"""
PAGES = (
    *load.PAGES,
    "/nhl/games/1/",
    "/races/1/",
    "/athletes/1/",
    "/accuracy/",
    "/corrections/",
    "/lab/",
    "/lab/on-ice/",
    "/api/v1/odds/",
    "/api/v1/odds/history/",
)
# A restore replays the ratings, so the time of that is the one thing on a page that differs.
REPLAYED = re.compile(r'<time[^>]*>.*?</time>|"updated_at": ?"[^"]*"')


def rows(site):
    return site.python(ROWS).splitlines()


def pages(site):
    site.env["FROSTRANK_URL"] = "http://localhost"
    site.serve(working=False)
    [(image,)] = site.sql("SELECT file FROM lab_image")
    found = {page: REPLAYED.sub("", site.get(page).text) for page in PAGES}
    return found | {"image": site.get(f"/lab/images/{image.removeprefix('lab/')}").content}


@pytest.fixture
def other(site, new_site):
    return new_site("sqlite" if site.database_url else "postgresql", empty=True)


def test_a_backup_restores_into_the_other_database(site, other, tmp_path):
    other.run("restore", site.run("backup", tmp_path).stdout.strip())
    assert rows(other) == rows(site)
    assert other.snapshots() == site.snapshots()
    found, expected = pages(other), pages(site)
    for page in expected:
        assert found[page] == expected[page], page

    # And it is a working site: the password, the token and the counters of ids all came along.
    other.log_in()
    other.upload(games_file(tmp_path, TO_COME))
    other.run("recompute")
    assert other.published() == ratings_after(SEASON)
    new = other.python(
        "from ratings.models import Athlete; print(Athlete.objects.create(source_id='new').pk)"
    )
    assert int(new) > site.sql("SELECT removed_pk FROM ratings_merge")[0][0]


def test_a_backup_is_one_moment_though_an_import_lands_in_the_middle(site, other, tmp_path):
    before = rows(site)
    site.set_trap('SELECT "ratings_team"')
    backup = site.start("backup", tmp_path / "site.zip")
    site.caught()
    site.run("import_results", games_file(tmp_path, TO_COME))
    site.release()
    backup.finish()
    other.run("restore", tmp_path / "site.zip")
    assert rows(other) == before != rows(site)


def test_a_killed_restore_leaves_the_site_as_it_was(site, tmp_path):
    site.run("backup", tmp_path / "site.zip")
    site.run("import_results", games_file(tmp_path, TO_COME))
    before = rows(site), site.snapshots()
    site.set_trap('INSERT INTO "ratings_seasontable"')
    restore = site.start("restore", tmp_path / "site.zip", "--replace")
    site.caught()
    restore.kill()
    assert (rows(site), site.snapshots()) == before
    site.run("restore", tmp_path / "site.zip", "--replace")
    assert {row["id"]: row["rating"] for row in site.table("rankings", "nhl")} == ratings_after(PLAYED)


def test_a_backup_from_before_a_migration_restores(site, other, tmp_path):
    path = tmp_path / "old.zip"
    site.run("migrate", "otp_totp", "0002")  # the next one adds two columns
    site.python(
        f"from pathlib import Path; from ratings.site.backup.write import write; write(Path('{path}'))"
    )
    assert b"add_timestamps" not in ZipFile(path).read("manifest.json").partition(b"otp_totp")[2]
    other.run("restore", path)
    [(key,)] = site.sql("SELECT key FROM otp_totp_totpdevice")
    assert other.sql("SELECT key, last_used_at FROM otp_totp_totpdevice") == [(key, None)]
    assert other.snapshots() == site.snapshots()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_database_made_by_the_first_migrations_opens_whole(new_site, database):
    source, old = new_site("sqlite"), new_site(database, empty=True)
    old.python(
        f"from tests.faults import first_release; first_release.make('{source.home}/frostrank.sqlite3')"
    )
    tables = ("ratings_game", "ratings_result", "ratings_oddsrun", "lab_post", "lab_revision", "auth_user")
    counts = [old.count(table) for table in tables]
    assert all(counts)

    old.run("migrate")
    old.run("migrate", "--check")
    assert [old.count(table) for table in tables] == counts
    old.serve()
    old.settle()
    assert old.published() == ratings_after(PLAYED)
    for page in PAGES:
        old.get(page)
    old.log_in()
