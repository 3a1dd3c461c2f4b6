import datetime as dt
from typing import Any

from django.core.management import CommandParser

from ratings.engine.simulation import parts
from ratings.engine.sports import NHL
from ratings.management import base, cores
from ratings.models.storage import consistent
from ratings.selectors import odds, scenarios
from ratings.selectors.parameters import chosen_model, models_of
from ratings.services import backfill

MOST_RUNS = 100_000_000
PARTS_A_PROCESS = 2  # with fewer, starting a process costs more than it saves


class Command(base.Command):
    help = "Prints playoff and Stanley Cup odds, from what was known at the end of a day."
    prints_table = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--date", type=base.date)
        parser.add_argument("--model", choices=models_of(NHL), help="the lead model, unless given")
        parser.add_argument("--runs", type=base.whole(1, MOST_RUNS))
        parser.add_argument("--seed", type=base.whole(0, 2**63 - 1))
        parser.add_argument("--processes", type=base.whole(1, 256), help="one for each core, unless given")
        parser.add_argument(
            "--backfill", action="store_true", help="also store that season's odds up to the date"
        )

    def handle(
        self, *args: Any, date: dt.date | None, runs: int | None, seed: int | None, **options: Any
    ) -> None:
        self.finish_ratings(NHL)
        model = chosen_model(NHL, options["model"])
        with consistent():
            situation = scenarios.situation(model, date, runs, seed)
        count = len(parts(situation.runs))
        with cores.shared_between(
            min(options["processes"] or cores.count(), count // PARTS_A_PROCESS)
        ) as mapper:
            found = odds.simulated(situation, lambda *job: self.bar(mapper(*job), total=count))
        self.say(f"{found.season}, as of {found.date}: {found.runs:,} runs of {model}")
        if found.stand_ins:
            self.say(
                f"The schedule lacks {found.stand_ins:,} games, so stand-ins played. Import the fixtures."
            )
        self.table(odds.TeamChances, found.rows, hidden=["name", "points_now", "magic_number", "certain"])
        for day in self.progress(backfill.gaps(model, date) if options["backfill"] else [], "Filling in"):
            backfill.fill(model, day)
