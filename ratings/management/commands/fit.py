from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from ratings.engine.events import season_label, winter_season
from ratings.engine.sports import SPORT_NAMES
from ratings.management import base
from ratings.selectors import clock
from ratings.services import fit


@dataclass(frozen=True)
class Row:
    name: str
    value: float


class Command(base.Command):
    help = "Fits a sport's forecast model to the stored results, or the shot model to a file of shots."
    prints_table = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("subject", choices=[*SPORT_NAMES, "shots"])
        parser.add_argument("file", nargs="?", type=Path, help="the shots")
        parser.add_argument(
            "--through", type=base.season, help="the last season to fit on; the last finished, unless given"
        )
        parser.add_argument("--dry-run", action="store_true", help="print the values, and store nothing")

    def handle(
        self, *args: Any, subject: str, file: Path | None, through: int | None, dry_run: bool, **options: Any
    ) -> None:
        if (subject == "shots") != bool(file):
            raise CommandError("Give a file for the shot model, and for nothing else.")
        if file:
            shots = fit.fit_shot_model(file, store=not dry_run)
            values = shots.model.weights
            self.say(
                f"{shots.shots:,} shots, cross-validated by game: "
                f"AUC {shots.auc:.3f}, {shots.xg_per_goal:.3f} xG a goal"
            )
        else:
            through = through or winter_season(clock.today()) - 1
            with self.bar(desc="Fitting", unit=" steps") as bar:
                fitted = fit.fit_forecast(subject, through, bar.update, store=not dry_run)
            values = asdict(fitted.parameters)
            self.say(
                f"Log loss {fitted.log_loss:.4f} on {fitted.events:,} events, "
                f"for use after {season_label(through)}"
            )
            if not dry_run:
                self.finish_work()
        self.table(Row, [Row(*pair) for pair in values.items()])
