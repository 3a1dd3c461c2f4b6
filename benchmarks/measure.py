import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]


class Run(NamedTuple):
    seconds: float
    megabytes: float


def report(work: str, figure: str) -> None:
    print(f"| {work} | {figure} |", flush=True)


def heading(title: str) -> None:
    print(f"\n## {title}\n\n| Work | Measured |\n|---|---|", flush=True)


def seconds(job: Callable[[], Any], tries: int = 1) -> float:
    """The best of `tries`."""
    times = []
    for _ in range(tries):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def command(*arguments: object) -> Run:
    """A whole command, start-up included."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [*MANAGE, *map(str, arguments), "-v0"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    errors = process.stderr.read() if process.stderr else b""
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise RuntimeError(errors.decode())
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024)


@contextmanager
def one_core() -> Iterator[None]:
    """For this process, and any that it starts meanwhile."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(done: Callable[[], object], limit: float = 120) -> None:
    deadline = time.monotonic() + limit
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up after {limit} seconds.")
        time.sleep(0.02)


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(arguments: Sequence[object], **variables: str) -> Iterator[None]:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*map(str, arguments)], env=os.environ | variables, **quiet) as process:  # type: ignore[call-overload]
        try:
            yield
        finally:
            process.terminate()
