"""Thin Celery wrappers. Each asks the database what is owed, so a repeat or a lost message is harmless."""

import datetime as dt

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from ratings import heartbeat
from ratings.broker import app
from ratings.models import Import
from ratings.services import evaluate, freeze, imports, odds, stale, sync, work
from ratings.services import recompute as recomputing
from ratings.services.backfill import fill


@app.task
def sweep() -> None:
    """Beat's round, which finds whatever a lost message or a killed worker left undone."""
    stale.settle_finished_seasons()
    for name in sync.due():
        sync_feed.delay(name)
    if imports.waiting():
        catch_up.delay()
    _hand_out()
    heartbeat.beat()


@app.task
def catch_up() -> None:
    """Follows every change. Uploads go in one at a time, so that of two the later has the last word."""
    for pk in imports.waiting():
        imports.process(pk)
    rate_when_quiet.apply_async(countdown=settings.GATHER_SECONDS)


@app.task
def sync_feed(name: str) -> None:
    sync.sync(name)
    _hand_out()


@app.task
def rate_when_quiet() -> None:
    """The last import of a burst starts the work for them all. If there is no last, the sweep does."""
    lately = timezone.now() - dt.timedelta(seconds=settings.GATHER_SECONDS)
    if not Import.objects.filter(Q(state__in=Import.WAITING) | Q(finished_at__gt=lately)).exists():
        _hand_out()


@app.task
def recompute(sport: str, gender: str, name: str) -> None:
    if recomputing.recompute(sport, gender, name) and not recomputing.owed(sport):
        _after_ratings()


@app.task
def simulate(model: str, share: int) -> None:
    if odds.simulate_share(model, share) and not odds.owed():
        follow_up.delay()


@app.task
def follow_up() -> None:
    freeze.freeze()
    evaluate.evaluate()
    for model, date in work.backfill_jobs():
        backfill.delay(model, date.isoformat())


@app.task
def backfill(model: str, date: str) -> None:
    fill(model, dt.date.fromisoformat(date))


def _hand_out() -> None:
    for job in recomputing.owed():
        recompute.delay(*job)
    _after_ratings()


def _after_ratings() -> None:
    jobs = work.odds_jobs()
    for model, share in jobs:
        simulate.delay(model, share)
    if not jobs:
        follow_up.delay()
