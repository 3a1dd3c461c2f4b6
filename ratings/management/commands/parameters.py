from dataclasses import dataclass
from typing import Any

from django.core.management import CommandError, CommandParser

from ratings.engine.parameters import fields
from ratings.engine.sports import SPORT_NAMES
from ratings.management import base
from ratings.selectors.parameters import elo_parameters
from ratings.services.edits import set_parameters


@dataclass(frozen=True)
class Row:
    name: str
    value: float
    default: float
    meaning: str


class Command(base.Command):
    help = "Prints a sport's Elo parameters. With --set, changes them and replays the ratings."
    prints_table = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sport", choices=SPORT_NAMES)
        parser.add_argument(
            "--set", dest="values", type=base.assignment, action="append", default=[], metavar="NAME=VALUE"
        )

    def handle(self, *args: Any, sport: str, values: list[tuple[str, str]], **options: Any) -> None:
        if values:
            try:
                set_parameters(sport, dict(values))
            except ValueError as error:
                raise CommandError(error) from error
            self.finish_work()
        now = elo_parameters(sport)
        rows = [
            Row(name, getattr(now, name), getattr(type(now), name), field.metadata["help"])
            for name, field in fields(now).items()
        ]
        self.table(Row, rows, exact=True)
