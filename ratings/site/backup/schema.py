"""The tables themselves: which migrations made them, and making them again."""

from collections.abc import Collection
from typing import Any

from django.apps import apps
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

Key = tuple[str, ...]


def applied() -> tuple[list[Key], ProjectState]:
    loader = MigrationLoader(connection)
    keys: Any = sorted(loader.applied_migrations)
    return keys, loader.project_state([key for key in keys if key in loader.graph.nodes])


def unknown(keys: Collection[Key]) -> list[Key]:
    return sorted(set(keys) - MigrationLoader(None).graph.nodes.keys())


def drop_tables() -> None:
    """Ours by their names, which also finds those that a later version added."""
    labels = tuple(f"{app.label}_" for app in apps.get_app_configs())
    ours = {*connection.introspection.django_table_names(), MigrationRecorder.Migration._meta.db_table}
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table in ours or table.startswith(labels):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def migrate(only: Collection[Key] | None = None) -> ProjectState:
    """Inside a transaction, where PostgreSQL alters no table that has checks still deferred."""

    def settle(*progress: Any) -> None:
        if connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    targets = executor.loader.graph.leaf_nodes()
    plan = executor.migration_plan(targets)
    return executor.migrate(
        targets, [step for step in plan if only is None or (step[0].app_label, step[0].name) in only]
    )


def last_id(model: type[models.Model]) -> int:
    if not (counted := model._meta.auto_field):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [model._meta.db_table, counted.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        return cursor.fetchone()[0] or 0


def set_last_id(model: type[models.Model], last: int) -> None:
    """A merged athlete's old page still redirects, so that id must never be given out again."""
    if not (counted := model._meta.auto_field):
        return
    table = model._meta.db_table
    last = max(last, model._base_manager.aggregate(last=models.Max("pk", default=0))["last"])
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        elif last:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, counted.column, last])
