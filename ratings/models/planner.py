"""Keeps PostgreSQL's idea of each table's size true through a bulk load.

Autovacuum cannot see rows that are not yet committed, so it may record a table as empty in the middle of
a load. Joins planned on that belief take hours where they should take a second.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

FEW_ROWS = 200
INSERTED = f"""
    SELECT oid::regclass::text, pg_stat_get_xact_tuples_inserted(oid), reltuples FROM pg_class
    WHERE relkind = 'r' AND pg_stat_get_xact_tuples_inserted(oid) > {FEW_ROWS} AND pg_table_is_visible(oid)
        AND relnamespace <> 'pg_catalog'::regnamespace
    ORDER BY oid"""


@contextmanager
def analysed() -> Iterator[None]:
    """Use inside a transaction. Tables that grow by half are analysed before anyone else can read them."""
    if connection.vendor != "postgresql":
        yield
        return
    before = {table: rows for table, rows, _ in _inserted()}
    yield
    if connection.needs_rollback:
        return
    grown = [
        table for table, rows, known in _inserted() if rows - before.get(table, 0) > FEW_ROWS + known / 2
    ]
    if grown:
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(grown)}")


def _inserted() -> list[tuple[str, int, float]]:
    with connection.cursor() as cursor:
        cursor.execute(INSERTED)
        return cursor.fetchall()
