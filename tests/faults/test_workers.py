"""Work is split over processes, and none of the numbers depend on how."""

from tests.faults.league import TO_COME, games_file
from tests.faults.processes import until

ODDS = """SELECT model, backfilled, date, team_id, points, playoffs, final, cup FROM ratings_teamodds
    JOIN ratings_oddsrun ON ratings_oddsrun.id = run_id WHERE runs <> 500 ORDER BY 1, 2, 3, 4"""
SHARES_EVER = "SELECT last_value FROM ratings_oddspart_id_seq"
RUNS = 110_000  # three shares


def odds_from(site, processes, tmp_path):
    site.python(
        f"from ratings.services import edits;edits.set_parameters('nhl', {{'runs': '{RUNS}', 'seed': '7'}})"
    )
    site.run("import_results", games_file(tmp_path, TO_COME))
    # One model is enough, and a quarter of the work.
    site.python(
        "from ratings.models import Pool; from ratings.services import work; work.finish_ratings();"
        "Pool.objects.exclude(list='simple').update(odds_owed=False)"
    )
    worker = site.start("worker", "--processes", processes)
    site.settle()
    until(
        lambda: site.python("from ratings.services import work; print(work.backfill_jobs())") == "[]\n",
        "past odds",
    )
    assert worker.stop() == 0
    return site.sql(ODDS)


def test_a_seed_gives_the_same_odds_with_one_worker_and_with_two(new_site, redis, tmp_path):
    found = []
    for processes in (1, 2):
        site = new_site("postgresql")
        site.env["REDIS_URL"] = f"{redis.url[:-1]}{processes}"
        [(shares_before,)] = site.sql(SHARES_EVER)
        found.append(odds_from(site, processes, tmp_path))
        assert site.sql(SHARES_EVER) == [(shares_before + 3,)]
        assert site.count("ratings_oddspart") == 0
    assert found[0] == found[1]
    published = sorted(row[-1] for row in found[0] if not row[1])
    assert published == sorted(row["cup"] for row in site.table("simulate", "--processes", 1))
    assert len(published) == 32 < len(found[0])


def test_pools_are_recomputed_side_by_side(production):
    site = production
    before = site.snapshots()
    site.python("from ratings.services import stale; stale.mark_sport('biathlon')")
    site.set_trap('INSERT INTO "ratings_seasontable"')
    site.start("worker", "--processes", 2)
    site.caught()
    # At most one more is held up: the message that the waiting process has reserved.
    until(lambda: site.count("ratings_pool WHERE stale_from IS NOT NULL") <= 2, "the other pools")
    site.release()
    site.settle()
    assert site.logged("Recomputed biathlon") > 4
    assert site.snapshots() == before
