"""The few things that the ORM does too slowly, or differently on each database."""

import io
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any

import numpy as np
from django.core.exceptions import EmptyResultSet
from django.db import connection, models, transaction

from ratings.models.planner import analysed

RESULTS_LOCK = 1917
CHUNK = 5000
ROWS_A_STATEMENT = 400


def insert(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Bulk insert of values that the driver takes as they are. Ten times the speed of bulk_create."""
    names = ", ".join(map(connection.ops.quote_name, columns))
    target = f"{model._meta.db_table} ({names})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            # Many rows to a statement, since each statement also updates the table's id counter.
            slots, remaining = f"({','.join('?' * len(columns))})", iter(rows)
            most_values = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
            size = min(ROWS_A_STATEMENT, most_values // len(columns))
            while values := [*chain.from_iterable(islice(remaining, size))]:
                statement = f"INSERT INTO {target} VALUES {','.join([slots] * (len(values) // len(columns)))}"
                connection.connection.execute(statement, values)


def fetch(rows: models.QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """A values_list as the driver gives it, which is fine for numbers, text and dates."""
    with suppress(EmptyResultSet), connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        return cursor.fetchall()
    return []


def pack(arrays: Mapping[str, np.ndarray]) -> bytes:
    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, **arrays)
    return packed.getvalue()


def unpack(packed: bytes | memoryview) -> dict[str, np.ndarray]:
    return dict(np.load(io.BytesIO(packed)))


@contextmanager
def consistent() -> Iterator[None]:
    """Every read inside sees the same moment, so old and new ratings never mix. It blocks no writer."""
    if connection.in_atomic_block:
        yield
        return
    database: Any = connection
    if database.vendor == "postgresql":
        with transaction.atomic(), database.cursor() as cursor:
            # Compiling a query takes far longer than any of ours takes to run.
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL jit = off")
            yield
        return
    database.ensure_connection()
    for_writers, database.transaction_mode = database.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        database.transaction_mode = for_writers


@contextmanager
def locked(*, shared: bool = False) -> Iterator[None]:
    """A transaction that may change results or, if `shared`, one in which nobody else may.

    The lock ends with the connection, so a killed process holds nothing up. SQLite has only one
    writer at a time in any case.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}({RESULTS_LOCK})")
        with analysed():
            yield


def chunks(rows: models.QuerySet[Any, Any], field: str, values: Collection[Any]) -> Iterator[models.QuerySet]:
    """`filter(field__in=values)` in pieces, for more values than one query may hold."""
    listed = list(values)
    for start in range(0, len(listed), CHUNK):
        yield rows.filter(**{f"{field}__in": listed[start : start + CHUNK]})


def in_chunks(rows: models.QuerySet[Any, Any], field: str, values: Collection[Any]) -> Iterator[Any]:
    """The rows of those pieces."""
    return chain.from_iterable(chunks(rows, field, values))
