from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction

from ratings.management import base
from ratings.models import Import
from ratings.services import imports
from ratings.services.report import Report
from ratings.sources.files import SUFFIXES
from ratings.sources.records import Batch

CHANGES_SHOWN = 5


class Command(base.Command):
    help = (
        "Imports files or folders of results, each file whole or not at all, then recomputes and simulates."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument(
            "--dry-run", action="store_true", help="report what would change, and store nothing"
        )
        facts = parser.add_argument_group("facts, used only where a file does not say")
        facts.add_argument("--date-order", choices=("dmy", "mdy"))
        facts.add_argument("--date", type=base.date)
        for name in ("sport", "gender", "discipline", "technique", "level", "venue"):
            facts.add_argument(f"--{name}")
        facts.add_argument(
            "--race", action="append", help="which stored race is meant, when several match; may be repeated"
        )

    def handle(self, *args: Any, paths: list[Path], dry_run: bool, **options: Any) -> None:
        options["race"] = ",".join(options["race"] or ())
        facts = {name: str(options[name]) for name in imports.FACTS if options[name]}
        files = self.files(paths)
        if dry_run:
            # One transaction, so that each file is judged after those before it.
            with transaction.atomic():
                failed = self.take(files, facts, " (dry run: nothing was stored)")
                transaction.set_rollback(True)
        else:
            failed = self.take(files, facts)
            self.finish_work()
        if failed:
            raise CommandError(
                f"Nothing was stored from {failed} of {len(files)} files."
                if len(files) > 1
                else "Nothing was stored."
            )

    def take(self, files: list[Path], facts: dict[str, str], remark: str = "") -> int:
        """Returns how many were refused."""
        failed = 0
        for path, batch in self.batches(files, facts):
            name = path.name.encode(errors="replace").decode()  # an old archive's names may not be UTF-8
            record = Import(name=name[-255:], via="command", facts=facts, state=Import.State.QUEUED)
            report = imports.run(record, batch)
            if not report.problems:
                self.say(f"{path}: {report.format}: {report}{remark}")
                for change in report.changed_examples[:CHANGES_SHOWN]:
                    self.say(f"  {change}")
                continue
            failed += 1
            for problem in report.problems:
                self.say(f"{path}: {problem}")
            if report.needs:
                flags = ", ".join(f"--{name.replace('_', '-')}" for name in report.needs)
                self.say(f"{path}: run it again with {flags}")
            imports.finish(record, Import.State.FAILED, report)
        return failed

    def files(self, paths: list[Path]) -> list[Path]:
        files = []
        for path in paths:
            found = sorted(filter(Path.is_file, path.rglob("[!.~]*")))
            inside = [file for file in found if file.suffix.lower() in SUFFIXES]
            for file in sorted(set(found) - set(inside)):
                self.say(f"{file}: passed over for its ending; name it on its own to import it")
            if not (inside or path.is_file()):
                cause = (
                    "there are no results files in it" if path.is_dir() else "there is no such file or folder"
                )
                raise CommandError(f"{path}: {cause}.")
            files += inside or [path]
        return files

    def batches(self, files: list[Path], facts: dict[str, str]) -> Iterator[tuple[Path, Batch | Report]]:
        """Expected goals come last, because they join games that another file may bring."""
        last = []
        for path in self.progress(files, "Importing"):
            batch = imports.read(path, facts)
            if isinstance(batch, Batch) and batch.xg:
                last.append((path, batch))
            else:
                yield path, batch
        yield from last
