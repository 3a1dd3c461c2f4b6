"""Lets a command use the machine's other cores."""

import logging
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import parent_process
from typing import Any

import django
from django.db import connection


def count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def shared_between(processes: int) -> Iterator[Callable[..., Iterable[Any]]]:
    """Gives a `map` that runs on that many processes."""
    if processes < 2:
        yield map
        return
    pool = ProcessPoolExecutor(processes, initializer=_start)

    def mapper(*job: Any) -> Iterable[Any]:
        if not connection.in_atomic_block:
            connection.close()  # the processes fork now, and each must open its own
        return pool.map(*job)

    try:
        yield mapper
    finally:
        pool.shutdown(cancel_futures=True)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to answer
    threading.Thread(target=_end_with_the_command, daemon=True).start()
    django.setup()
    logging.disable(logging.INFO)  # the command shows the progress


def _end_with_the_command() -> None:
    """A command that is killed must leave nothing running."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
