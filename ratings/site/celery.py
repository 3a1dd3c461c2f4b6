"""What the `worker` and `beat` commands start from, and `celery -A ratings.site.celery` too."""

import os
from typing import Any

from celery.signals import setup_logging, worker_ready

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings.site.settings")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # they load every view, which a worker never uses

from ratings.broker import app

app.autodiscover_tasks(["ratings"])


@setup_logging.connect
def keep_our_logging(**signal: Any) -> None:
    """With a receiver here Celery adds no handlers of its own, which would not hide secrets."""


@worker_ready.connect
def pick_up_at_once(**signal: Any) -> None:
    """Whatever the last worker left undone need not wait for beat."""
    app.send_task("ratings.tasks.sweep")
