from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from ratings.management import base
from ratings.site.backup.restore import has_work
from ratings.site.backup.write import write


class Command(base.Command):
    help = "Writes results, posts, accounts and uploads to one file, even while the site runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", help="a new file, or a folder to put a dated one in")
        parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")

    def handle(self, *args: Any, replace: bool, **options: Any) -> None:
        path, source = Path(options["path"]), connection.settings_dict["NAME"]
        if not has_work():
            raise CommandError(f"There is nothing to back up in {source}. Are the site's variables set?")
        if options["path"].endswith("/") or path.is_dir():
            path /= f"frostrank-{timezone.now():%Y%m%d-%H%M%S}.zip"
        if path.exists() and not (replace and path.is_file()):
            raise CommandError(f"{path} exists. Choose another name{', or add --replace' * path.is_file()}.")
        if path.resolve().is_relative_to(settings.MEDIA_ROOT.resolve()):
            raise CommandError("A backup holds password hashes, so it cannot go among the uploads.")
        try:
            if options["path"].endswith("/"):
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            manifest = write(path, self.progress)
        except OSError as error:
            raise CommandError(f"{path} could not be written: {error.strerror}.") from error
        self.say(f"Backed up {manifest}, from {source}.")
        self.stdout.write(str(path))
