from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.utils import timezone

from ratings.management import base
from ratings.site.backup.write import write


class Command(base.Command):
    help = "Writes results, posts, accounts and uploads to one file, even while the site runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="a new file, or a folder to put a dated one in")
        parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        if path.is_dir():
            path /= f"frostrank-{timezone.now():%Y%m%d-%H%M%S}.zip"
        if path.exists() and not (replace and path.is_file()):
            raise CommandError(f"{path} exists. Choose another name{', or add --replace' * path.is_file()}.")
        if path.resolve().is_relative_to(settings.MEDIA_ROOT.resolve()):
            raise CommandError("A backup holds password hashes, so it cannot go among the uploads.")
        try:
            manifest = write(path, self.progress)
        except OSError as error:
            raise CommandError(f"{path} could not be written: {error.strerror}.") from error
        self.say(f"Backed up {manifest}.")
        self.stdout.write(str(path))
