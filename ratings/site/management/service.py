"""What the commands that run until they are stopped have in common."""

import logging
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from ratings.management import base


class Service(base.Command):
    def become_service(self) -> None:
        connection.close()  # a forked process must open its own
        logging.getLogger("ratings").setLevel(settings.LOG_LEVEL)

    def celery(self) -> Any:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without a broker, `serve` does this work itself.")
        from ratings.site.celery import app

        self.become_service()
        return app
