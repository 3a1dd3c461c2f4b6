"""Many things at once."""

import gzip
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults import load
from tests.faults.league import PLAYED, SEASON, TO_COME, games_file, ratings_after, reversed_score
from tests.faults.processes import PATIENCE, until


@pytest.fixture(params=["workers", "sqlite", "postgresql"])
def running(request, new_site):
    """With Celery and two web processes, and with no broker on each database."""
    if request.param == "workers":
        site = request.getfixturevalue("production")
        site.start("worker"), site.serve("--processes", 2)
    else:
        site = new_site(request.param)
        site.env["FROSTRANK_SWEEP_SECONDS"] = "60"
        site.serve()
    return site


def assert_same_as_a_full_replay(site):
    found = site.snapshots()
    site.run("recompute", "nhl", "--full")
    site.settle()
    assert site.snapshots() == found


def test_two_imports_and_an_edit_at_once(running, tmp_path):
    site, corrected = running, reversed_score(PLAYED[3])
    site.log_in()
    # The first import is held with its games written, so the other two are sure to meet it.
    site.set_trap('UPDATE "ratings_publication"')
    command = site.start("import_results", games_file(tmp_path, TO_COME[32:], "later.csv"))
    site.caught()
    with ThreadPoolExecutor() as pool:
        others = [
            pool.submit(site.upload, games_file(tmp_path, TO_COME[:32], "earlier.csv")),
            pool.submit(site.correct_score, corrected),
        ]
        until(lambda: len(list(site.home.glob("waiting.*"))) >= 2, "both to reach the database")
        site.release()
        for other in others:
            other.result()
    command.finish()
    site.settle()
    assert site.published() == ratings_after([*SEASON, corrected])
    assert_same_as_a_full_replay(site)


def test_fifty_imports_in_a_burst_share_a_few_recomputes(running, tmp_path):
    site, games = running, TO_COME[:50]
    files = [games_file(tmp_path, [game], f"{number}.csv") for number, game in enumerate(games)]
    with ThreadPoolExecutor(5) as pool:
        ids = list(pool.map(site.upload, files))
    site.settle()
    assert {site.polled(pk)["state"] for pk in ids} == {"done"}
    assert len(set(ids)) == 50
    assert site.published() == ratings_after([*PLAYED, *games])
    assert 1 <= site.logged("Recomputed nhl") <= 10


def test_of_two_uploads_the_later_has_the_last_word(production, tmp_path):
    site, corrected = production, reversed_score(TO_COME[0])
    site.serve()
    site.upload(games_file(tmp_path, SEASON))
    site.upload(games_file(tmp_path, [corrected]))
    site.start("worker", "--processes", 2)
    site.settle()
    assert site.published() == ratings_after([*SEASON, corrected])


def test_every_task_delivered_twice(production, redis, tmp_path):
    site = production
    site.env["TEST_SEND_TWICE"] = "1"
    worker = site.start("worker", "--processes", 2)
    site.serve()
    site.upload(games_file(tmp_path, TO_COME))
    site.settle()
    until(lambda: redis.command("LLEN", "celery") == 0, "the repeats")
    assert worker.stop() == 0
    assert site.published() == ratings_after(SEASON)
    assert site.logged(" is done") == site.logged("Recomputed nhl") == site.logged("Published simple") == 1
    assert "Traceback" not in worker.log
    assert_same_as_a_full_replay(site)


def test_web_processes_agree_on_what_is_published(site, tmp_path):
    addresses = []
    for _ in range(2):
        site.serve(working=False)
        addresses.append(site.http.base_url)
        assert site.published() == ratings_after(PLAYED)  # now it is in that process's cache
    site.run("import_results", games_file(tmp_path, TO_COME))
    for site.http.base_url in addresses:
        assert site.published() == ratings_after(SEASON)


def test_readers_under_load_during_a_full_recompute(site):
    web, done = site.serve("--processes", 2, working=False), threading.Event()
    port = site.http.base_url.port
    site.set_trap('INSERT INTO "ratings_seasontable"', 2)
    with ThreadPoolExecutor() as pool:
        readers = pool.submit(load.read, port, PATIENCE, stop=done.is_set, cached=False, keep_bodies=True)
        try:
            command = site.start("recompute", "--full")
            site.caught()
            for page in load.PAGES:  # while the writer certainly holds its locks
                site.get(page)
            site.release()
            command.finish()
        finally:
            done.set()
    replies = readers.result()
    assert {reply.status for reply in replies} == {200}
    assert {reply.path for reply in replies} == set(load.PAGES)
    for reply in replies:
        if reply.path.endswith("sport=nhl"):
            rows = json.loads(gzip.decompress(reply.body))["results"]
            assert {row["id"]: row["rating"] for row in rows} == ratings_after(PLAYED)
    assert "locked" not in web.log
    assert "ERROR" not in web.log
