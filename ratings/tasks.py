"""Thin Celery wrappers. Each asks the database what is owed, so a repeat or a lost message is harmless."""

import datetime as dt

from ratings.broker import app
from ratings.services import evaluate, freeze, imports, odds, stale, sync, work
from ratings.services import recompute as recomputing

# Long enough for a burst of imports to share a recompute.
GATHER_SECONDS = 1


@app.task
def sweep() -> None:
    """Beat runs this, and so does every change. It hands out whatever is owed."""
    stale.settle_finished_seasons()
    for name in sync.due():
        sync_feed.delay(name)
    for pk in imports.waiting():
        process_import.delay(pk)
    for job in recomputing.owed():
        recompute.apply_async(job, countdown=GATHER_SECONDS)
    _after_ratings()


@app.task
def process_import(pk: int) -> None:
    imports.process(pk)
    _after_results()


@app.task
def sync_feed(name: str) -> None:
    sync.sync(name)
    _after_results()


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
    odds.backfill(model, dt.date.fromisoformat(date))


def _after_results() -> None:
    # The last of a burst starts the work for all of them.
    if not imports.waiting():
        for job in recomputing.owed():
            recompute.delay(*job)
        follow_up.delay()


def _after_ratings() -> None:
    jobs = work.odds_jobs()
    for model, share in jobs:
        simulate.delay(model, share)
    if not jobs:
        follow_up.delay()
