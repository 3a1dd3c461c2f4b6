import datetime as dt
from typing import Any

from django.core.management import CommandError, CommandParser

from ratings.engine.sports import GENDER_CODES, NHL, SPORT_NAMES
from ratings.management import base
from ratings.models.storage import consistent
from ratings.selectors.athlete_rankings import AthleteRanking, athlete_rankings
from ratings.selectors.team_rankings import TeamRanking, team_rankings


class Command(base.Command):
    help = "Prints a whole ranking list."
    prints_table = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sport", choices=SPORT_NAMES)
        parser.add_argument("--gender", choices=GENDER_CODES, default="men")
        parser.add_argument(
            "--list", dest="name", help="simple for the NHL and overall for the rest, unless given"
        )
        parser.add_argument("--date", type=base.date, help="the day of the last rated event, unless given")
        parser.add_argument("--all", dest="everyone", action="store_true", help="inactive athletes too")
        parser.add_argument("--nation", default="")

    def handle(
        self, *args: Any, sport: str, gender: str, name: str | None, date: dt.date | None, **options: Any
    ) -> None:
        if sport == NHL and gender != "men":
            raise CommandError("The NHL has no women's list.")
        self.finish_ratings(sport)
        with consistent():
            if sport == NHL:
                rows: Any = team_rankings(name, date).rows
                self.table(TeamRanking, rows, hidden=["franchise"])
            else:
                filters = {"everyone": options["everyone"], "nation": options["nation"]}
                rows = athlete_rankings(sport, GENDER_CODES[gender], name, date, **filters).rows
                self.table(AthleteRanking, rows, hidden=["athlete", "url", "active"])
        if not rows:
            self.say("Nobody is rated then." if sport == NHL else f"No {gender} are rated in that list then.")
