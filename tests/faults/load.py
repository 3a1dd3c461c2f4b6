"""Readers on loopback, for a bounded time: `python -m tests.faults.load PORT SECONDS [--uncached]`."""

import http.client
import itertools
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

PAGES = (
    "/",
    "/nhl/",
    "/nhl/odds/",
    "/nhl/standings/",
    "/nhl/teams/TOR/",
    "/biathlon/women/sprint/",
    "/api/v1/rankings/?sport=nhl",
    "/api/v1/rankings/?sport=biathlon&gender=women",
)
READERS = 8
MOST_REQUESTS = 50_000  # from each reader


class Reply(NamedTuple):
    path: str
    status: int
    seconds: float
    body: bytes


def read(port, seconds, *, stop=lambda: False, cached=True, keep_bodies=False):
    """Each asks for its next page as soon as it has the last. With `cached` off, no address repeats."""
    deadline, numbers = time.monotonic() + seconds, itertools.count(time.time_ns())

    def reader(first):
        connection, replies = http.client.HTTPConnection("127.0.0.1", port, timeout=120), []
        for path in itertools.islice(itertools.cycle(PAGES), first, MOST_REQUESTS):
            if (started := time.monotonic()) > deadline or stop():
                break
            unique = "" if cached else f"{'&' if '?' in path else '?'}n={next(numbers)}"
            connection.request("GET", path + unique, headers={"Accept-Encoding": "gzip"})
            reply = connection.getresponse()
            body = reply.read()
            replies.append(
                Reply(path, reply.status, time.monotonic() - started, body if keep_bodies else b"")
            )
        connection.close()
        return replies

    with ThreadPoolExecutor(READERS) as pool:
        return [reply for replies in pool.map(reader, range(READERS)) for reply in replies]


if __name__ == "__main__":
    duration = min(float(sys.argv[2]), 120)
    began = time.monotonic()
    found = read(int(sys.argv[1]), duration, cached="--uncached" not in sys.argv)
    rate = len(found) / (time.monotonic() - began)
    cuts = statistics.quantiles([1000 * reply.seconds for reply in found], n=100)
    errors = sum(reply.status != 200 for reply in found)
    print(
        f"{len(found)} requests, {errors} errors, {rate:.0f} a second, "
        f"median {cuts[49]:.1f} ms, 99th percentile {cuts[98]:.0f} ms"
    )
