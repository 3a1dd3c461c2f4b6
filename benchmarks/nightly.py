"""One night's games, and one race, arriving in a season that is under way."""

import datetime as dt
import os
import random
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import generated
from benchmarks.measure import MANAGE, command, free_port, listening, report, running, seconds, wait_until
from ratings.models import Game, Import, Pool, Race
from ratings.selectors import clock
from ratings.services import imports, work

NIGHTS, RACES_SO_FAR = 5, 30


def nights(folder: Path) -> Iterator[Path]:
    """The season so far, then each of the last few nights."""
    rng = random.Random(1)
    due = list(
        Game.objects.filter(decision="", date__lt=clock.today()).values_list(
            "date", "home__code", "away__code"
        )
    )
    last = sorted({game[0] for game in due})[-NIGHTS:]
    for night in (None, *last):
        rows = [
            [*game, "regular", *generated.score(rng)]
            for game in due
            if (game[0] == night if night else game[0] not in last)
        ]
        yield generated.write(folder / "night.csv", generated.GAME_COLUMNS, rows)


def races(folder: Path) -> Iterator[Path]:
    """The same for cross-country, whose races feed the most lists. They repeat its last results."""
    past = Race.objects.filter(sport="cross-country", gender="M", discipline="distance").order_by("-date")
    names = ("athlete__source_id", "athlete__name", "nation", "team", "place", "status")
    fields = [list(race.results.values_list(*names)) for race in past[:10]]
    numbers = [range(RACES_SO_FAR), *([number] for number in range(RACES_SO_FAR, RACES_SO_FAR + NIGHTS))]
    for held in numbers:
        rows = [
            [
                f"new-{n}",
                clock.today() - dt.timedelta(RACES_SO_FAR + NIGHTS - n),
                "cross-country",
                "M",
                "distance",
                "C",
                "",
                *entry,
            ]
            for n in held
            for entry in fields[n % len(fields)]
        ]
        yield generated.write(folder / "race.csv", generated.RACE_COLUMNS, rows)


def here(path: Path) -> float:
    return seconds(
        lambda: (imports.run(Import(name=path.name, via="command"), imports.read(path, {})), work.finish())
    )


def through_celery(paths: Iterator[Path]) -> float:
    """From the start of the command until a running worker has published. The first is to warm the worker."""
    port = free_port()
    with running(["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", ""]):
        wait_until(lambda: listening(port))
        os.environ["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
        with running([*MANAGE, "worker"]):
            for path in paths:
                took = seconds(partial(_import_and_wait, path))
        del os.environ["REDIS_URL"]
    return took


def _import_and_wait(path: Path) -> None:
    command("import_results", path)
    owed = Pool.objects.filter(stale_from__isnull=False) | Pool.objects.filter(odds_owed=True)
    wait_until(lambda: not owed.exists())


def run(folder: Path) -> None:
    if not Game.objects.filter(decision="", date__lt=clock.today() - dt.timedelta(2 * NIGHTS)).exists():
        report("One night's games, and one race", "not run: it needs a season under way")
        return
    for label, paths in (
        ("One night's games, to published odds", nights(folder)),
        ("One race, to published ratings", races(folder)),
    ):
        command("import_results", next(paths))
        alone, whole = min(here(next(paths)) for _ in range(2)), command("import_results", next(paths))
        figure = f"{alone:.2f} s of work, {whole.seconds:.2f} s as a command"
        report(
            label,
            figure
            + (f", {through_celery(paths):.2f} s through Celery" if shutil.which("redis-server") else ""),
        )
