"""What a backup holds and how: a manifest, one file of JSON lines for each table, and the uploads."""

import base64
import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db import connection, models
from django.db.migrations.state import ProjectState

FORMAT = 1
MANIFEST, TABLES, UPLOADS = "manifest.json", "tables/", "uploads/"

# Every other model is kept, so a new one is in the backup without anyone having to remember it.
LEFT_OUT = {
    "ratings.pool",
    "ratings.seasontable",
    "ratings.snapshot",
    "ratings.oddspart",
    "ratings.sweep",
    "ratings.publication",
    "sessions",
    "axes",
}


class BackupError(Exception):
    pass


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int
    last_id: int  # the highest ever given out, which may belong to a row that is gone


@dataclass(frozen=True)
class Manifest:
    format: int
    made_at: str
    migrations: list[list[str]]  # [app, name]: the schema that the tables have
    tables: dict[str, Table]
    uploads: list[str]
    backfills_current: bool  # no NHL recompute was owed, which would have replaced some

    def __str__(self) -> str:
        return f"{sum(table.rows for table in self.tables.values()):,} rows and {len(self.uploads):,} uploads"


def kept_models(state: ProjectState) -> dict[str, type[models.Model]]:
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed
        and not model._meta.proxy
        and not LEFT_OUT & {model._meta.app_label, model._meta.label_lower}
    }


def stored_fields(model: type[models.Model]) -> list[Any]:
    return [field for field in model._meta.local_fields if field.concrete and not field.generated]


def to_json(value: Any) -> str:
    """For what JSON has no type. Django's own encoder would round times to milliseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, dt.date | dt.time) else str(value)


def from_json(field: Any) -> Callable[[Any], Any] | None:
    """What makes a value fit for the driver, unless it already is."""
    while field.is_relation:
        field = field.target_field
    if isinstance(field, models.BinaryField):
        return base64.b64decode
    numbers = models.IntegerField | models.FloatField | models.BooleanField
    if isinstance(field, numbers | models.CharField | models.TextField | models.FileField | models.JSONField):
        return None
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)
