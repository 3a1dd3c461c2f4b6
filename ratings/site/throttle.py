"""Limits how often one address may use the API, search, or start a simulation."""

import ipaddress
import re
import time
from collections.abc import Callable

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest, HttpResponse

from ratings.site.errors import error_response

WINDOW = 60
LIMITED = ("/api/", "/search/")
WHAT_IF = re.compile(r"/what-if/$")
ODDS = re.compile(r"/odds[/.]|/bracket/")
REDIS_REST_SECONDS = 5


def client_address(request: HttpRequest) -> str:
    """Only what our own proxies added to X-Forwarded-For is believed: a client can write the rest."""
    chain = [*request.META.get("HTTP_X_FORWARDED_FOR", "").split(","), request.META.get("REMOTE_ADDR", "")]
    try:
        address = ipaddress.ip_address(chain[-1 - settings.PROXIES].strip())
    except (IndexError, ValueError):
        return chain[-1]
    if isinstance(address, ipaddress.IPv6Address):
        # One subscriber has a whole /64.
        return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False).network_address)
    return str(address)


class ThrottleMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.redis_back_at = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if WHAT_IF.search(request.path) or (ODDS.search(request.path) and request.GET.get("date")):
            bucket, limit = "simulation", settings.SIMULATION_RATE
        elif request.path.startswith(LIMITED):
            bucket, limit = "api", settings.API_RATE
        else:
            return self.get_response(request)
        window, elapsed = divmod(int(time.time()), WINDOW)
        if self.count(f"{bucket}:{window}:{client_address(request)}") <= limit:
            return self.get_response(request)
        wait = WINDOW - elapsed
        response = error_response(
            request, 429, f"That is more than {limit} requests a minute. Try again in {wait} seconds."
        )
        response["Retry-After"] = wait
        return response

    def count(self, key: str) -> int:
        """In Redis, so that every process agrees. While it is away, each process counts for itself."""
        if "shared" in settings.CACHES and time.monotonic() > self.redis_back_at:
            from redis import RedisError

            try:
                return _increment(caches["shared"], key)
            except RedisError:
                self.redis_back_at = time.monotonic() + REDIS_REST_SECONDS
        return _increment(caches["default"], key)


def _increment(cache: BaseCache, key: str) -> int:
    try:
        return cache.incr(key)
    except ValueError:
        return 1 if cache.add(key, 1, 2 * WINDOW) else cache.incr(key)
