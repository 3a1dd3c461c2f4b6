from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser

from ratings.management import base
from ratings.site import second_factor


class Command(base.Command):
    help = "Turns two-factor login off for someone who has lost both the app and the recovery codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        if not (user := User.objects.filter(username=username).first()):
            raise CommandError(f"There is no user '{username}'.")
        second_factor.turn_off(user)
        self.say(f"{username} now logs in with a password alone.")
