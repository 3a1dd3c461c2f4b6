from typing import Any

from django.core.management import CommandParser

from ratings.management import base
from ratings.site.management.service import Service


class Command(Service):
    help = "Runs a Celery worker, which imports uploads, recomputes ratings and simulates."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--processes", type=base.whole(1, 256), default=2)

    def handle(self, *args: Any, processes: int, **options: Any) -> None:
        app = self.celery()
        self.say(f"Starting {processes} worker process{'es' * (processes > 1)}.")
        # Workers here have nothing to tell each other.
        alone = [f"--without-{talk}" for talk in ("gossip", "mingle", "heartbeat")]
        app.worker_main(["--quiet", "worker", f"--concurrency={processes}", *alone])
