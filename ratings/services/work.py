"""Does everything that is owed, in this process. With a broker, the tasks do the same steps apart."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ratings.engine.sports import NHL
from ratings.selectors.parameters import chosen_model, elo_parameters
from ratings.services import backfill, evaluate, freeze, odds, recompute, stale

# Wraps a list of jobs with a label, as a progress bar does.
Progress = Callable[[Sequence[Any], str], Iterable[Any]]


def quietly(jobs: Sequence[Any], label: str) -> Iterable[Any]:
    return jobs


def finish_ratings(progress: Progress = quietly, sport: str | None = None, mapper: Callable = map) -> None:
    """`mapper` may share the pools between processes."""
    stale.settle_finished_seasons()
    while jobs := recompute.owed(sport):
        finished = iter(mapper(recompute.recompute, *zip(*jobs, strict=True)))
        for _ in progress(jobs, "Rating"):
            next(finished)


def odds_jobs() -> list[tuple[str, int]]:
    return [(model, share) for model in odds.owed() for share in odds.shares(elo_parameters(NHL).runs)]


def backfill_jobs() -> list[tuple[str, Any]]:
    model = chosen_model(NHL, None)
    return [(model, date) for date in backfill.gaps(model)]


def finish(progress: Progress = quietly) -> None:
    finish_ratings(progress)
    for model, share in progress(odds_jobs(), "Simulating"):
        odds.simulate_share(model, share)
    freeze.freeze()
    evaluate.evaluate()
    for model, date in progress(backfill_jobs(), "Filling in past odds"):
        backfill.fill(model, date)
