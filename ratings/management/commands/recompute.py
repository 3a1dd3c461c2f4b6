from typing import Any

from django.core.management import CommandParser

from ratings.engine.sports import SPORT_NAMES
from ratings.management import base
from ratings.models.storage import locked
from ratings.services import imports, stale, work


class Command(base.Command):
    help = "Finishes whatever is owed, here and now: waiting uploads, ratings, odds and predictions."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sport", nargs="?", choices=SPORT_NAMES)
        parser.add_argument("--full", action="store_true", help="replay from the first result")

    def handle(self, *args: Any, sport: str | None, full: bool, **options: Any) -> None:
        for pk in imports.waiting():
            imports.process(pk)
        if full:
            with locked():
                for each in [sport] if sport else SPORT_NAMES:
                    stale.mark_sport(each)
        self.finish_ratings()
        work.finish(self.progress)
        self.say("Ratings and odds are up to date.")
