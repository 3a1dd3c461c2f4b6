import secrets
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser, call_command

from lab import content
from ratings.engine.sports import SPORTS
from ratings.management import base
from ratings.models import Game, Import, SportSetting
from ratings.selectors import clock
from ratings.services import imports
from ratings.site.management.commands.serve import check_port
from ratings.sources.league import BUILT_IN_GAMES
from ratings.sources.sample import sample_races

EDITOR = "editor"


class Command(base.Command):
    help = "Loads a demo database of its own, and serves it. Files take the place of the invented data."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
        parser.add_argument("--port", type=base.whole(1, 65535), default=8000)

    def execute(self, *args: Any, **options: Any) -> Any:
        if not settings.DEMO:
            raise CommandError(
                "Run this as `frostrank demo` or `manage.py demo`, which keep it away from the real database."
            )
        check_port("127.0.0.1", options["port"])
        return super().execute(*args, **options)

    def handle(self, *args: Any, paths: list[Path], port: int, **options: Any) -> None:
        if paths:
            try:
                call_command("import_results", *paths, verbosity=options["verbosity"])
            except CommandError as error:
                if not Import.objects.filter(state=Import.State.DONE).exists():
                    raise
                self.say(f"{error} The demo has the rest.")
        else:
            self.load_samples()
        if not paths or not Game.objects.exists():
            call_command("import_results", BUILT_IN_GAMES, verbosity=options["verbosity"])
        content.install()
        editor, _ = User.objects.get_or_create(
            username=EDITOR, defaults={"is_staff": True, "is_superuser": True}
        )
        password = secrets.token_urlsafe(9)
        editor.set_password(password)
        editor.save()
        self.stdout.write(f"\nSite:     http://127.0.0.1:{port}/\nAdmin:    http://127.0.0.1:{port}/admin/")
        self.stdout.write(f"Username: {EDITOR}\nPassword: {password}\n")
        self.stdout.flush()
        call_command("serve", port=port)

    def load_samples(self) -> None:
        self.say("Loading NHL games since 2007-08, and inventing five winter sports.")
        SportSetting.objects.filter(sport__in=SPORTS).update(sample=True)
        for sport in SPORTS:
            imports.run(Import(name=f"Sample {sport}", via="command"), sample_races(sport, clock.today()))
