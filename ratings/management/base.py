"""What the commands share: a ready database, clear errors, tables and progress bars."""

import argparse
import datetime as dt
import logging
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from ratings.engine.league import NoOdds
from ratings.management import cores, tables
from ratings.selectors.rows import Invalid, NotFound
from ratings.sources.parsing import parse_season
from ratings.sources.records import SourceError

MANY_LISTS, MANY_RESULTS = 12, 50_000  # below these, more processes cost more than they save


def date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a date such as 2024-01-31") from None


def season(text: str) -> int:
    try:
        return parse_season(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a season such as 2022-23") from None


def whole(low: int, high: int) -> Any:
    def number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {low:,} to {high:,}")
        return int(text)

    return number


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=VALUE")
    return name.strip().lower(), value


def migrate() -> None:
    """Creates or upgrades the database, so that no command needs an earlier one."""
    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


class Command(BaseCommand):
    requires_system_checks = []  # they load every URL and view, which takes longer than most commands
    prints_table = False

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if self.prints_table:
            parser.add_argument("--format", choices=tables.FORMATS, default="table")
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        self.options = options
        logger = logging.getLogger("ratings")
        level = logger.level
        if options["verbosity"] < 2:
            logger.setLevel(logging.WARNING)  # progress bars say the same
        try:
            migrate()
            return super().execute(*args, **options)
        except (Invalid, NotFound, NoOdds, SourceError) as error:
            raise CommandError(error) from error
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        finally:
            logger.setLevel(level)

    def say(self, message: str) -> None:
        from tqdm import tqdm

        # On a terminal it goes above any progress bar, not through it.
        with tqdm.external_write_mode(file=sys.stderr) if sys.stderr.isatty() else nullcontext():
            self.stderr.write(message, style_func=str)

    def progress(self, jobs: Sequence[Any], label: str) -> Iterable[Any]:
        return self.bar(jobs, desc=label) if jobs else jobs

    def bar(self, jobs: Any = None, **options: Any) -> Any:
        from tqdm import tqdm

        if not sys.stderr.isatty():  # in a log, each redraw is a line of its own
            options |= {"mininterval": 5, "bar_format": "{l_bar}{bar:10}{r_bar}\n", "leave": False}
        return tqdm(
            jobs,
            file=sys.stderr,
            delay=0.5,
            disable=not self.options["verbosity"],
            **options,
        )

    def table(
        self, row_type: type, rows: Iterable[Any], hidden: Sequence[str] = (), exact: bool = False
    ) -> None:
        self.stdout.write(tables.written(self.options["format"], row_type, rows, hidden, exact))

    def finish_ratings(self, sport: str | None = None) -> None:
        """Picks up after any command or worker that was stopped."""
        from ratings.models import Result
        from ratings.services import recompute, work

        large = len(recompute.owed(sport)) >= MANY_LISTS and Result.objects.all()[MANY_RESULTS:].exists()
        # Other processes cannot see into an open transaction.
        with cores.shared_between(
            min(cores.count(), 4) if large and not connection.in_atomic_block else 1
        ) as mapper:
            work.finish_ratings(self.progress, sport, mapper)

    def finish_work(self) -> None:
        """Hands the ratings and odds to the workers, or does them here if no broker takes them."""
        from ratings import dispatch
        from ratings.services import work

        if settings.REDIS_URL and dispatch.queue():
            self.say("The ratings and odds are queued for the workers.")
        else:
            self.finish_ratings()
            work.finish(self.progress)
