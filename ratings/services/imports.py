"""Imports: all of a file or none of it, and safe to repeat."""

import datetime as dt
import logging
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import IntegrityError, InterfaceError, OperationalError, transaction
from django.utils import timezone

from ratings.models import Import
from ratings.models.storage import locked
from ratings.selectors import clock
from ratings.selectors.parameters import shot_model
from ratings.services.game_import import GameImport
from ratings.services.publish import publish
from ratings.services.race_import import RaceImport
from ratings.services.report import Report
from ratings.sources.records import MAX_PROBLEMS, Batch, Facts, MissingFacts, SourceError

log = logging.getLogger(__name__)
State = Import.State
FACTS = (*(field.name for field in fields(Facts)), "race")


def read(path: Path, facts: Mapping[str, str]) -> Batch | Report:
    """The file's records, or the report of why it has none."""
    from ratings.sources import files

    given: dict[str, Any] = {name: value for name, value in facts.items() if value and name != "race"}
    if "date" in given:
        given["date"] = dt.date.fromisoformat(given["date"])
    try:
        return files.read(path, Facts(**given), today=clock.today(), shot_model=shot_model())
    except SourceError as error:
        return _refusal(error)


def run(record: Import, batch: Batch | Report, *, dry_run: bool = False) -> Report:
    """Stores the batch and the record of it. A dry run does the same work and rolls it back."""
    if isinstance(batch, Report):
        return batch
    report, was = Report(batch.format, skipped=dict(batch.skipped)), (record.pk, record.state)
    try:
        with locked():
            record.save()
            undo = _store(batch, report, record)
            if report.problems or dry_run:
                transaction.set_rollback(True)
                record.pk, record.state = was
            else:
                record.undo = undo
                finish(record, State.DONE, report)
                if report.new or report.changed:
                    publish()
    except (MissingFacts, IntegrityError) as error:
        record.pk, record.state = was
        if isinstance(error, IntegrityError):
            return Report(
                batch.format,
                problems=[
                    "two of these events would take each other's place: correct one in the admin first"
                ],
            )
        return _refusal(error)
    return report


def finish(record: Import, state: str, report: Report) -> None:
    record.state, record.report, record.finished_at = state, vars(report), timezone.now()
    record.save()


def receive(upload: File, user: Any, via: str, facts: Mapping[str, str], *, preview: bool) -> Import:
    """Keeps an upload until a worker gets to it."""
    state = State.CHECKING if preview else State.QUEUED
    return Import.objects.create(
        name=(upload.name or "upload")[-255:],
        file=upload,
        via=via,
        made_by=user,
        facts=dict(facts),
        state=state,
    )


def confirm(pk: int) -> bool:
    return bool(Import.objects.filter(pk=pk, state=State.PREVIEW).update(state=State.QUEUED))


def discard(pk: int) -> None:
    """Closes an upload that was never stored, and deletes its file."""
    with transaction.atomic():
        unused = Import.objects.filter(pk=pk, state__in=(State.ASKING, State.PREVIEW, State.FAILED))
        if record := unused.select_for_update().first():
            record.state = State.DISCARDED
            record.file.delete(save=False)
            record.save()


def answer(pk: int, facts: Mapping[str, str]) -> bool:
    """Checks an upload again, with more facts or corrected ones."""
    with transaction.atomic():
        record = Import.objects.select_for_update().filter(pk=pk).first()
        if not record or not record.questions:
            return False
        known = record.facts | dict(facts)
        if record.state == State.ASKING and "race" in record.facts and "race" in facts:
            known["race"] = f"{record.facts['race']},{facts['race']}"  # each answer settles one more race
        record.facts, record.state = known, State.CHECKING
        record.save()
    return True


def waiting() -> list[int]:
    return list(Import.objects.filter(state__in=Import.WAITING).order_by("pk").values_list("pk", flat=True))


def process(pk: int) -> None:
    """Previews or stores an upload. Its state changes with its data, so a killed worker leaves it waiting."""
    record = Import.objects.filter(pk=pk, state__in=Import.WAITING).first()
    if not record:
        return
    unchanged = Import.objects.filter(pk=pk, state=record.state, facts=record.facts)
    preview = record.state == State.CHECKING
    try:
        batch = read(Path(record.file.path), record.facts)
        with locked():
            if unchanged.exists():
                report = run(record, batch, dry_run=preview)
                if report.problems or preview:
                    finish(
                        record,
                        State.ASKING if report.needs else State.FAILED if report.problems else State.PREVIEW,
                        report,
                    )
                log.info("Import %s is %s", pk, record.state)
    except (OperationalError, InterfaceError):
        raise  # the database is away, which is no fault of the file
    except Exception:
        log.exception("Import %s failed", pk)
        problem = (
            "Something went wrong on our side, and nothing was stored. The server's log has the details."
        )
        unchanged.update(
            state=State.FAILED, report=vars(Report(problems=[problem])), finished_at=timezone.now()
        )


def _store(batch: Batch, report: Report, record: Import) -> dict[str, list]:
    sports = sorted({race.sport for race in batch.races})
    parts: list[GameImport | RaceImport] = [
        RaceImport(batch, sport, report, record.facts.get("race", "")) for sport in sports
    ]
    if batch.games or batch.xg:
        parts.append(GameImport(batch, report))
    for part in parts:
        part.plan()
    report.problems = [str(problem) for problem in sorted(batch.problems)]
    if len(report.problems) >= MAX_PROBLEMS:
        report.problems.append(f"there may be more: the list stops at {MAX_PROBLEMS}")
    undo = defaultdict[str, list](list)
    for part in parts if not report.problems else ():
        for name, rows in part.store(record.pk).items():
            undo[name] += rows
    return {name: rows for name, rows in undo.items() if rows}


def _refusal(error: SourceError) -> Report:
    return Report(problems=[str(error)], needs=error.names if isinstance(error, MissingFacts) else [])
