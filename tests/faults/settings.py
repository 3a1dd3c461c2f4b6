"""The real settings, with a trap that holds a process still in the middle of a transaction.

The file `trap` in the site's folder holds a count and the start of an SQL statement. The first process to run
that many of them renames the file to `caught.<pid>`, and waits until it is killed or the file is removed.
Meanwhile, each thread that is about to ask for a lock leaves a file `waiting.*`.
"""

import os
import threading
import time
from collections import Counter
from contextlib import suppress

from django.db.backends.signals import connection_created
from django.dispatch import receiver

from ratings.site.settings import *  # noqa: F403
from ratings.site.settings import HOME, env

BACKGROUND_THREAD = env.bool("TEST_WEB_WORKS", True)
LONGEST_WAIT = 300
LOCKING = ("BEGIN IMMEDIATE", "UPDATE", "SELECT pg_advisory")
seen = Counter()


def trap(execute, sql, *details):
    if sql.startswith(LOCKING) and any(HOME.glob("caught.*")):
        (HOME / f"waiting.{os.getpid()}.{threading.get_ident()}").touch()
    result = execute(sql, *details)
    with suppress(FileNotFoundError):
        count, _, statement = (HOME / "trap").read_text().partition(" ")
        if statement and sql.startswith(statement):
            seen[statement] += 1
            if seen[statement] == int(count):
                caught = (HOME / "trap").rename(HOME / f"caught.{os.getpid()}")
                deadline = time.monotonic() + LONGEST_WAIT
                while caught.exists() and time.monotonic() < deadline:
                    time.sleep(0.02)
    return result


@receiver(connection_created)
def watch(connection, **signal):
    if trap not in connection.execute_wrappers:
        connection.execute_wrappers.append(trap)


if env.bool("TEST_SEND_TWICE", False):
    from celery import Celery

    def send_twice(*args, send=Celery.send_task, **options):
        send(*args, **options)
        return send(*args, **options)

    Celery.send_task = send_twice
