"""A mark in Redis that lasts while sweeps keep arriving, which takes both beat and a worker."""

from django.conf import settings
from django.core.cache import caches

KEY = "swept"
MISSED_SWEEPS = 5
SHORTEST_SECONDS = 30


def beat() -> None:
    caches["shared"].set(KEY, 1, max(MISSED_SWEEPS * settings.SWEEP_SECONDS, SHORTEST_SECONDS))


def is_beating() -> bool | None:
    """None if Redis cannot be asked."""
    from redis import RedisError

    try:
        return caches["shared"].has_key(KEY)
    except RedisError:
        return None
