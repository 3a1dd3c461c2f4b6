"""A process is killed with its transaction half written."""

import os
import signal

import pytest

from tests.faults.league import PLAYED, SEASON, TO_COME, games_file, ratings_after
from tests.faults.processes import until

MOMENTS = {
    "import": ('UPDATE "ratings_publication"', 1),  # all is written, and only the commit is left
    "recompute": ('INSERT INTO "ratings_seasontable"', 2),  # one list is replaced, and the next is deleted
    "simulation": ('INSERT INTO "ratings_teamodds"', 1),
}
NEW_ODDS = "ratings_oddsrun WHERE NOT backfilled AND date = '2026-01-22'"


def assert_nothing_shows(site, moment, before):
    assert site.count("ratings_game WHERE status = 'final'") == len(PLAYED if moment == "import" else SEASON)
    assert site.published() == ratings_after(SEASON if moment == "simulation" else PLAYED)
    assert moment == "simulation" or site.snapshots() == before
    assert site.count(NEW_ODDS) == 0
    site.get("/nhl/odds/")


def assert_done_once(site):
    assert site.published() == ratings_after(SEASON)
    assert site.count("ratings_import WHERE name = 'games.csv' AND state = 'done'") == 1
    assert site.count("ratings_game") == len(SEASON)
    assert len([row for row in site.snapshots() if row[2] == "simple"]) == 2 * len(SEASON)
    models = [model for (model,) in site.sql(f"SELECT model FROM {NEW_ODDS} ORDER BY model")]
    assert models == ["forecast", "mov", "simple", "xg"]
    assert site.count("ratings_teamodds") == 32 * site.count("ratings_oddsrun")


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_next_command_finishes_a_killed_one(site, moment, tmp_path):
    site.serve(working=False)
    before, path = site.snapshots(), games_file(tmp_path, TO_COME)
    site.set_trap(*MOMENTS[moment])
    command = site.start("import_results", path)
    site.caught()
    assert_nothing_shows(site, moment, before)
    command.kill()
    assert_nothing_shows(site, moment, before)

    site.run(*(["import_results", path] if moment == "import" else ["recompute"]))
    assert_done_once(site)


def test_a_command_that_only_reads_finishes_a_killed_recompute(site, tmp_path):
    site.set_trap(*MOMENTS["recompute"])
    command = site.start("import_results", games_file(tmp_path, TO_COME))
    site.caught()
    command.kill()
    assert {row["id"]: row["rating"] for row in site.table("rankings", "nhl")} == ratings_after(SEASON)


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_new_worker_finishes_for_a_killed_one(production, moment, tmp_path):
    site, before = production, production.snapshots()
    site.set_trap(*MOMENTS[moment])
    worker = site.start("worker", "--processes", 1)
    site.serve()
    site.upload(games_file(tmp_path, TO_COME))
    site.caught()
    assert_nothing_shows(site, moment, before)
    worker.kill()
    assert_nothing_shows(site, moment, before)

    site.start("worker")
    site.settle()
    assert_done_once(site)
    until(lambda: site.logged("Recomputed nhl"), "the log")
    assert site.logged(" is done") == site.logged("Recomputed nhl") == 1


def test_beat_makes_up_for_one_process_of_a_worker_that_is_killed(production, tmp_path):
    site = production
    site.set_trap(*MOMENTS["recompute"])
    site.start("worker", "--processes", 1), site.start("beat"), site.serve()
    site.upload(games_file(tmp_path, TO_COME))
    os.kill(site.caught(), signal.SIGKILL)
    site.settle()
    assert_done_once(site)


def test_with_no_broker_a_restarted_site_finishes_its_upload(new_site, tmp_path):
    site = new_site("sqlite")
    web = site.serve()
    site.set_trap('UPDATE "ratings_pool" SET "stale_from"')
    site.upload(games_file(tmp_path, TO_COME))
    site.caught()
    web.kill()
    assert site.count("ratings_game WHERE status = 'final'") == len(PLAYED)
    site.serve()
    site.settle()
    assert_done_once(site)
