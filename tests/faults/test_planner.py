"""Autovacuum may visit in the middle of a load, when all of the new rows are invisible to it."""

import datetime as dt

import psycopg

from tests import invented


def test_postgresql_knows_the_sizes_of_tables_that_were_vacuumed_during_their_load(new_site, tmp_path):
    site = new_site("postgresql", empty=True)
    site.run("migrate")
    rows = [
        row
        for race in range(300)
        for row in invented.race_rows(race, dt.date(2020, 1, 1) + dt.timedelta(race), range(race, race + 10))
    ]
    site.set_trap('INSERT INTO "ratings_raceid"')
    command = site.start("import_results", invented.write(tmp_path, invented.RACE_HEADER, rows))
    site.caught()
    with psycopg.connect(site.database_url, autocommit=True) as other:
        other.execute("VACUUM (ANALYZE, TRUNCATE false)")

    def believed(table):
        return site.sql(f"SELECT reltuples FROM pg_class WHERE relname = 'ratings_{table}'")[0][0]

    assert believed("result") == 0
    site.release()
    command.finish()
    assert [believed(table) for table in ("race", "athlete", "result")] == [300, 309, 3000]
    assert believed("snapshot") >= 3000
