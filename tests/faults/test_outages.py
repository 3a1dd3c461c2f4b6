"""Redis or PostgreSQL goes away, and nobody restarts Frostrank."""

import signal

from tests.faults.league import PLAYED, SEASON, TO_COME, games_file, ratings_after
from tests.faults.processes import until

PAGES = ("/", "/nhl/", "/nhl/odds/", "/biathlon/women/sprint/", "/search/?q=leafs", "/api/v1/teams/")


def start_all(site):
    processes = [site.start("worker"), site.start("beat"), site.serve()]
    until(lambda: site.health()["workers"] == "ok", "the first sweep")
    return processes


def test_an_import_goes_through_redis_and_a_worker_to_published_odds(production, tmp_path):
    site = production
    site.serve()
    assert "queued" in site.run("import_results", games_file(tmp_path, TO_COME)).stderr
    assert site.published() == ratings_after(PLAYED)
    health = site.health()
    assert (health["broker"], health["workers"], health["waiting"]["ratings"]) == ("ok", "down", 4)

    worker = site.start("worker")
    site.settle()
    assert site.published() == ratings_after(SEASON)
    odds = {row["team"]: row["cup"] for row in site.get("/api/v1/odds/").json()["results"]}
    assert odds == {row["team"]: row["cup"] for row in site.table("simulate")}
    assert round(sum(odds.values()), 9) == 1
    until(lambda: site.count("ratings_oddsrun WHERE backfilled"), "the past odds")
    assert worker.stop() == 0
    assert "Traceback" not in worker.log


def test_an_upload_waits_for_redis_to_come_back_empty(production, redis, tmp_path):
    site = production
    processes = start_all(site)
    redis.crash()
    for page in PAGES:
        site.get(page)
    site.upload(games_file(tmp_path, TO_COME))
    health = site.health()
    assert (health["status"], health["broker"], health["waiting"]["imports"]) == ("degraded", "down", 1)
    assert site.published() == ratings_after(PLAYED)
    until(lambda: "ERROR celery.beat" in processes[1].log, "beat to miss a sweep")

    redis.start()
    site.settle()
    assert site.published() == ratings_after(SEASON)
    until(lambda: site.health()["workers"] == "ok", "the next sweep")
    assert all(process.running for process in processes)


def test_messages_lost_with_redis_are_made_up_for(production, redis, tmp_path):
    site = production
    site.set_trap('UPDATE "ratings_publication"')
    site.start("worker", "--processes", 1), site.serve()
    site.upload(games_file(tmp_path, TO_COME[:10]))
    site.caught()
    site.upload(games_file(tmp_path, TO_COME[10:]))
    redis.crash()
    site.release()
    until(lambda: site.logged("ratings.tasks.catch_up"), "the worker to find Redis gone")
    site.start("beat")  # which must also be able to start without it
    until(lambda: site.logged("Sweeping"), "beat")
    redis.start()
    site.settle()
    assert site.published() == ratings_after(SEASON)


def test_pages_and_uploads_do_not_hang_on_a_frozen_redis(production, redis, tmp_path):
    site = production
    site.serve()
    site.upload(games_file(tmp_path, TO_COME[:1]))
    redis.process.popen.send_signal(signal.SIGSTOP)
    site.http.timeout = 60
    for page in PAGES:
        site.get(page)
    site.upload(games_file(tmp_path, TO_COME[1:]))
    assert site.health()["waiting"]["imports"] == 2


def test_the_command_does_the_work_itself_while_redis_is_down(production, redis, tmp_path):
    redis.crash()
    production.run("import_results", games_file(tmp_path, TO_COME))
    assert production.count("ratings_pool WHERE stale_from IS NOT NULL OR odds_owed") == 0
    assert {row["id"]: row["rating"] for row in production.table("rankings", "nhl")} == ratings_after(SEASON)


def test_web_and_worker_outlive_a_crash_of_postgresql_in_mid_recompute(production, postgres, tmp_path):
    site = production
    processes = start_all(site)
    site.set_trap('INSERT INTO "ratings_seasontable"')
    site.upload(games_file(tmp_path, TO_COME))
    site.caught()
    postgres.crash()
    try:
        site.release()
        down = site.http.get("/healthz")
        assert (down.status_code, down.json()["database"]) == (503, "down")
        assert site.http.get("/nhl/").status_code == 500
    finally:
        postgres.start()

    for page in PAGES * 2:  # no thread may trip over the connection that it had
        site.get(page)
    site.settle()
    assert site.published() == ratings_after(SEASON)
    assert all(process.running for process in processes)
