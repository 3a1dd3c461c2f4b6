"""Makes a database as the first release would have left it: its tables and columns, full of a site's rows."""

import sqlite3

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from ratings.models.storage import insert
from ratings.site.backup.schema import set_last_id

OURS = ("ratings", "lab")


def make(source_path):
    executor = MigrationExecutor(connection)
    others = [node for node in executor.loader.graph.leaf_nodes() if node[0] not in OURS]
    state = executor.migrate([*others, *((app, "0001_initial") for app in OURS)])
    source = sqlite3.connect(source_path)
    with transaction.atomic():
        for model in state.apps.get_models(include_auto_created=True):
            # A later migration that renames or drops a column must say here where its values now are.
            columns = [field.column for field in model._meta.local_fields]
            names = ", ".join(f'"{model._meta.db_table}"."{column}"' for column in columns)
            insert(model, columns, source.execute(f"SELECT {names} FROM {model._meta.db_table}"))
            set_last_id(model, 0)
