import datetime as dt
from typing import Any

from django.core.management import CommandParser

from ratings.management import base
from ratings.models.storage import consistent
from ratings.selectors.standings import Standing, standings


class Command(base.Command):
    help = "Prints the NHL standings in league order."
    prints_table = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--season", type=base.season, help="the latest with a result, unless given")
        parser.add_argument("--date", type=base.date)

    def handle(self, *args: Any, season: int | None, date: dt.date | None, **options: Any) -> None:
        with consistent():
            found = standings(season, date)
        self.say(
            f"{found.season} standings"
            if found.rows
            else f"There are no games {f'by {date}' if date else 'yet'}."
        )
        self.table(Standing, found.rows)
