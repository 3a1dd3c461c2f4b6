from typing import Any

from django.conf import settings

from ratings.site.management.service import Service


class Command(Service):
    help = "Runs Celery's clock, which has the workers look for owed work and live results. One is enough."

    def handle(self, *args: Any, **options: Any) -> None:
        app = self.celery()
        self.say(f"Sweeping every {settings.SWEEP_SECONDS:g} s.")
        app.start(["--quiet", "beat"])
