"""Restores a backup in one transaction: the tables as they were then, the rows, and the migrations since."""

import json
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, models

from ratings.engine.sports import NHL
from ratings.models import Game, OddsRun, Race
from ratings.models.planner import analysed
from ratings.models.storage import insert, locked
from ratings.services import stale, work
from ratings.services.work import Progress, quietly
from ratings.site.backup import archive, schema
from ratings.site.backup.archive import BackupError, Manifest, Table

# What `migrate` puts in a new site. A row in any other table is somebody's work.
INSTALLED = {
    "contenttypes.contenttype",
    "auth.permission",
    "auth.group",
    "auth.group_permissions",
    *(f"ratings.{name}" for name in ("team", "season", "club", "parameter", "sportsetting", "feed")),
}
UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, AttributeError, RuntimeError)


def restore(path: Path, *, replace: bool = False, progress: Progress = quietly) -> Manifest:
    """Leaves the winter sports' ratings owed. Uploads that the backup lacks are left where they are."""
    try:
        zipped = ZipFile(path)
        manifest = _check(zipped)
    except UNREADABLE as error:
        raise BackupError(f"{path} is not a whole Frostrank backup: {error}") from error
    # SQLite can only be told this outside a transaction. The keys are checked once the rows are in.
    with zipped, connection.constraint_checks_disabled(), locked():
        if not replace and (work_done := has_work()):
            raise BackupError(
                f"This site already has {work_done}. To delete its data and restore over it, add --replace."
            )
        schema.drop_tables()
        with analysed():
            _load(zipped, manifest, progress)
        schema.migrate()
        ContentType.objects.clear_cache()
        emit_post_migrate_signal(0, False, connection.alias)
        _owe_ratings(manifest, progress)
        for name in manifest.uploads:
            _extract(zipped, name)
    return manifest


def _check(zipped: ZipFile) -> Manifest:
    found = json.loads(zipped.read(archive.MANIFEST))
    later = schema.unknown([tuple(key) for key in found["migrations"]])
    if found["format"] != archive.FORMAT or later:
        raise BackupError("This backup was made by a later version of Frostrank. Upgrade, then restore it.")
    manifest = Manifest(
        **found | {"tables": {name: Table(**table) for name, table in found["tables"].items()}}
    )
    if damaged := zipped.testzip():
        raise ValueError(f"{damaged} is damaged")
    folder = settings.MEDIA_ROOT.resolve()
    for name in manifest.uploads:
        zipped.getinfo(archive.UPLOADS + name)
        if folder not in (folder / name).resolve().parents:
            raise ValueError(f"{name} lies outside the uploads")
    return manifest


def has_work() -> str:
    """The name of some kind of thing that people have added to this site, if they have."""
    kept = archive.kept_models(schema.applied()[1]).items()
    used = (model for label, model in kept if label not in INSTALLED and model._base_manager.exists())
    return next((str(model._meta.verbose_name_plural) for model in used), "")


def _load(zipped: ZipFile, manifest: Manifest, progress: Progress) -> None:
    kept = archive.kept_models(schema.migrate({tuple(key) for key in manifest.migrations}))
    label = "the tables"
    try:
        if not manifest.migrations or kept.keys() != manifest.tables.keys():
            raise ValueError("they are not those that its migrations make")
        for label, table in progress(list(manifest.tables.items()), "Restoring"):
            model = kept[label]
            model._base_manager.all()._raw_delete(connection.alias)
            insert(
                model, [field.column for field in archive.stored_fields(model)], _rows(zipped, model, table)
            )
            if (count := model._base_manager.count()) != table.rows:
                raise ValueError(f"it has {count:,} rows of {table.rows:,}")
            schema.set_last_id(model, table.last_id)
        label = "the links between its tables"
        connection.check_constraints()
    except (*UNREADABLE, ValidationError, DataError, IntegrityError) as error:
        raise BackupError(f"The backup cannot be restored, because of {label}: {error}") from error


def _rows(zipped: ZipFile, model: type[models.Model], table: Table) -> Iterator[list[Any]]:
    readers = [
        (table.columns.index(field.column), archive.from_json(field))
        for field in archive.stored_fields(model)
    ]
    with zipped.open(f"{archive.TABLES}{model._meta.label_lower}.jsonl") as file:
        for row in map(json.loads, file):
            if len(row) != len(readers):
                raise ValueError(f"a row has {len(row)} values for {len(readers)} columns")
            yield [read(row[at]) if read and row[at] is not None else row[at] for at, read in readers]


def _owe_ratings(manifest: Manifest, progress: Progress) -> None:
    for sport in Race.objects.order_by("sport").values_list("sport", flat=True).distinct():
        stale.mark_sport(sport)
    if Game.objects.exists():
        # A replay discards back-filled odds, as made from old results. These were made from the same ones.
        backfills = (
            OddsRun.objects.filter(backfilled=True) if manifest.backfills_current else OddsRun.objects.none()
        )
        spared = OddsRun.objects.filter(pk__in=list(backfills.values_list("pk", flat=True)))
        spared.update(backfilled=False)
        stale.mark_sport(NHL)
        work.finish_ratings(progress, NHL)
        spared.update(backfilled=True)


def _extract(zipped: ZipFile, name: str) -> None:
    path = settings.MEDIA_ROOT / name
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with zipped.open(archive.UPLOADS + name) as source, partial.open("wb") as target:
        shutil.copyfileobj(source, target)
    partial.replace(path)
