"""Gets owed work started: on Celery if there is a broker, and otherwise on a thread of the web process."""

import logging
import threading
import time
from functools import cache

from django.conf import settings
from django.db import connection, transaction

log = logging.getLogger(__name__)
_wanted = threading.Event()


def start_work() -> None:
    """Once the current transaction commits."""
    transaction.on_commit(
        queue if settings.REDIS_URL else _wake if settings.BACKGROUND_THREAD else sweep_here
    )


def queue() -> bool:
    from kombu.exceptions import OperationalError

    from ratings import tasks

    try:
        tasks.catch_up.delay()
    except OperationalError:
        log.warning("The broker cannot be reached. The work is kept for the next sweep.")
        return False
    return True


def sweep_here() -> None:
    from ratings.services import sync, work

    _take_uploads()
    work.finish()
    for name in sync.due():
        sync.sync(name)
        work.finish()


@cache
def start_thread() -> None:
    threading.Thread(target=_keep_sweeping, name="sweep", daemon=True).start()


def _wake() -> None:
    start_thread()
    _wanted.set()


def _take_uploads() -> None:
    from ratings.services import imports

    for pk in imports.waiting():
        imports.process(pk)


def _gather() -> None:
    """Takes uploads until there is a lull, so that a burst shares one recompute."""
    enough = time.monotonic() + settings.SWEEP_SECONDS
    while _wanted.is_set() and time.monotonic() < enough:
        _wanted.clear()
        _take_uploads()
        _wanted.wait(settings.GATHER_SECONDS)


def _keep_sweeping() -> None:
    while True:
        try:
            _gather()
            sweep_here()
        except Exception:
            log.exception("Background work failed, and will be tried again")
        finally:
            connection.close()
        _wanted.wait(settings.SWEEP_SECONDS)
