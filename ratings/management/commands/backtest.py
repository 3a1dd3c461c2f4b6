import csv
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from ratings.engine.sports import NHL, SPORT_NAMES
from ratings.management import base
from ratings.models.storage import consistent
from ratings.selectors import backtest
from ratings.selectors.parameters import chosen_list, chosen_model, models_of
from ratings.selectors.rows import spreadsheet_cells


@dataclass(frozen=True)
class Row:
    model: str
    events: int
    log_loss: float
    accuracy: float
    brier: float
    winner_log_loss: float | None


class Command(base.Command):
    help = (
        "Scores each model on past events, predicting each before learning from it. Changes nothing stored."
    )
    prints_table = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sport", choices=SPORT_NAMES)
        parser.add_argument("--model", help="every model, unless given")
        parser.add_argument("--list", dest="name", help="overall, unless given")
        parser.add_argument("--from", dest="first", type=base.season, default=0, metavar="SEASON")
        parser.add_argument("--to", dest="last", type=base.season, default=9999, metavar="SEASON")
        parser.add_argument(
            "--set", dest="values", type=base.assignment, action="append", default=[], metavar="NAME=VALUE"
        )
        parser.add_argument(
            "--predictions", type=Path, metavar="FILE", help="write each prediction to this CSV"
        )

    def handle(
        self,
        *args: Any,
        sport: str,
        model: str | None,
        name: str | None,
        first: int,
        last: int,
        **options: Any,
    ) -> None:
        if first > last:
            raise CommandError("--from is after --to.")
        if sport == NHL:
            model = model or (name if name != "overall" else None)  # its lists are its models
        models, seasons = [chosen_model(sport, model)] if model else models_of(sport), range(first, last + 1)
        with consistent():
            overrides = backtest.split_overrides(sport, models, dict(options["values"]))
            if sport == NHL:
                found = list(backtest.backtest_games(overrides, seasons))
            else:
                found = list(backtest.backtest_races(sport, chosen_list(sport, name), overrides, seasons))
            rows = [Row(each.model, **vars(score)) for each in found if (score := each.card.score())]
            if not rows:
                raise CommandError("There are no results to score in those seasons.")
            if path := options["predictions"]:
                _write(path, backtest.GAME_COLUMNS if sport == NHL else backtest.RACE_COLUMNS, found)
        if sport != NHL and "elo" in models:
            self.say("Elo is replayed with settled K, which knows how large each season turned out to be.")
        self.table(Row, rows, hidden=["winner_log_loss"] * (sport == NHL))


def _write(path: Path, header: tuple[str, ...], found: list[backtest.Backtest]) -> None:
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow((*header, "model"))
            writer.writerows(
                spreadsheet_cells((*row, each.model)) for each in found for row in each.predictions
            )
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from error
