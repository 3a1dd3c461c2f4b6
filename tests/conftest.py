import datetime as dt
import os

import pytest
import time_machine
from django.core.cache import caches

from tests import invented


@pytest.fixture(autouse=True)
def empty_caches():
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def mid_january():
    """Noon UTC on 15 January 2026, in the middle of the invented seasons. The clock runs on from there."""
    with time_machine.travel(dt.datetime(2026, 1, 15, 12, tzinfo=dt.UTC)) as clock:
        yield clock


@pytest.fixture
def small_site(db, mid_january, tmp_path):
    """Half of an invented 2025-26 NHL season and two winters of biathlon, rated and simulated."""
    invented.small_site(tmp_path)


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    """`with committing():` runs what a real commit would start, such as a recompute."""
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI, a skipped test is a failure: {report.longrepr}"
    return report
