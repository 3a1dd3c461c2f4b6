from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from ratings.management import base
from ratings.services import work
from ratings.site.backup.archive import BackupError
from ratings.site.backup.restore import restore


class Command(base.Command):
    help = "Loads a backup into this site's database, whole or not at all, and rebuilds the ratings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--replace", action="store_true", help="delete the data that the site has")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        try:
            manifest = restore(path, replace=replace, progress=self.progress)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(
                f"{error.filename or path}: {error.strerror}. Nothing was restored."
            ) from error
        self.say(f"Restored {manifest}, from {manifest.made_at[:16].replace('T', ' ')} UTC.")
        work.finish(self.progress)
        self.say("Ratings and odds are up to date.")
