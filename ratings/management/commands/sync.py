from typing import Any

from django.core.management import CommandError, CommandParser

from ratings.management import base
from ratings.selectors.freshness import FEEDS
from ratings.services.sync import sync


class Command(base.Command):
    help = "Fetches results from the NHL's or the IBU's live service, then recomputes and simulates."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("feed", choices=FEEDS)
        parser.add_argument("--season", type=base.season, help="back-fill this whole season")

    def handle(self, *args: Any, feed: str, season: int | None, **options: Any) -> None:
        with self.bar(desc="Fetching", unit=" replies") as bar:
            report = sync(feed, season, bar.update)
        self.say(str(report))
        self.finish_work()
        if report.problems:
            raise CommandError("\n".join(report.problems))
