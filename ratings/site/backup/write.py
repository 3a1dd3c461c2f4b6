"""Writes a backup of one moment, while the site carries on."""

import io
import json
import os
import tempfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import models
from django.db.models.functions import Cast
from django.utils import timezone

from ratings.engine.sports import NHL
from ratings.models import Pool
from ratings.models.storage import consistent
from ratings.services.work import Progress, quietly
from ratings.site.backup import archive, schema
from ratings.site.backup.archive import Manifest, Table

ROWS_AT_ONCE = 500  # a frozen race prediction is tens of kilobytes


def write(path: Path, progress: Progress = quietly) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
                manifest = _fill(zipped, progress)
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return manifest


def _fill(zipped: ZipFile, progress: Progress) -> Manifest:
    with consistent():
        migrations, state = schema.applied()
        kept = list(archive.kept_models(state).items())
        manifest = Manifest(
            archive.FORMAT,
            timezone.now().isoformat(),
            [list(key) for key in migrations],
            {label: _table(zipped, label, model) for label, model in progress(kept, "Writing")},
            # A file is stored before its row, so every file that these rows name is there by now.
            _uploads(zipped),
            not Pool.objects.filter(sport=NHL, stale_from__isnull=False).exists(),
        )
    zipped.writestr(archive.MANIFEST, json.dumps(asdict(manifest), indent=1))
    return manifest


def _table(zipped: ZipFile, label: str, model: type[models.Model]) -> Table:
    fields = archive.stored_fields(model)
    # JSON travels as its text, which keeps every digit and tells null from NULL.
    columns = [
        Cast(field.name, models.TextField()) if isinstance(field, models.JSONField) else field.attname
        for field in fields
    ]
    encode, count = json.JSONEncoder(default=archive.to_json, separators=(",", ":")).encode, 0
    with io.TextIOWrapper(
        zipped.open(f"{archive.TABLES}{label}.jsonl", "w", force_zip64=True), "ascii"
    ) as file:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_AT_ONCE):
            file.write(encode(row) + "\n")
            count += 1
    return Table([field.column for field in fields], count, schema.last_id(model))


def _uploads(zipped: ZipFile) -> list[str]:
    names = []
    for file in sorted(filter(Path.is_file, settings.MEDIA_ROOT.rglob("*"))):
        name = file.relative_to(settings.MEDIA_ROOT).as_posix()
        with suppress(FileNotFoundError):  # an editor has just deleted it
            zipped.write(file, archive.UPLOADS + name)
            names.append(name)
    return names
