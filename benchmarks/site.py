"""One size of data on one database, through the commands, the tasks, the pages, the API and the admin."""

import sys
from pathlib import Path

from benchmarks.measure import command, heading, one_core, report
from benchmarks.scratch import scratch_site


def run(size: str, data: Path, home: Path) -> None:
    from benchmarks import generated, nightly, web
    from ratings.engine.sports import SPORTS
    from ratings.models import Game, Result, Snapshot
    from ratings.selectors.clock import today

    games, races = (
        ([data / "nhl", data / "nhl-history"], [data / "winter"])
        if size == "full"
        else generated.files(size, home, today())
    )
    loaded = command("import_results", *races)
    report(
        f"`import_results`, {Result.objects.count():,} race results, from empty to published",
        f"{loaded.seconds:.1f} s, {loaded.megabytes:.0f} MB",
    )
    snapshots, took = Snapshot.objects.count(), command("recompute", "--full").seconds
    with one_core():
        alone = command("recompute", "--full").seconds
    report(
        f"`recompute --full`, {snapshots:,} winter snapshots, forecasts included",
        f"{took:.1f} s, {snapshots / took:,.0f} a second; on one core {snapshots / alone:,.0f}",
    )
    loaded = command("import_results", *games)
    report(
        f"`import_results`, {Game.objects.count():,} games, to published odds",
        f"{loaded.seconds:.1f} s, {loaded.megabytes:.0f} MB",
    )
    nightly.run(home)
    for arguments in (
        "rankings nhl",
        f"rankings {next(iter(SPORTS))} --all",
        "standings",
        "simulate",
        "backtest nhl",
        "backtest biathlon",
    ):
        report(f"`{arguments}`", f"{command(*arguments.split()).seconds:.2f} s")
    command("install_content")
    web.run()


if __name__ == "__main__":
    size, data, postgres = sys.argv[1:]
    with scratch_site(postgres) as home:
        heading(f"{size.capitalize()} data on {'PostgreSQL' if postgres else 'SQLite'}")
        run(size, Path(data), home)
