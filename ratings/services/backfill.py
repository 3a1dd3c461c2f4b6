"""Fills the gaps in a season's odds, from what was known on each date."""

import datetime as dt
from bisect import bisect_left

from ratings.engine import simulation
from ratings.engine.league import Format, NoOdds
from ratings.engine.sports import NHL
from ratings.models import Game, OddsRun, Pool
from ratings.models.storage import consistent, locked
from ratings.selectors import scenarios
from ratings.services.odds import save_run
from ratings.services.publish import publish
from ratings.sources.records import GameStatus

BACKFILL_RUNS = 2000
BACKFILL_DAYS = {False: 7, True: 3}  # between points, in the regular season and in the playoffs


def gaps(model: str, date: dt.date | None = None) -> list[dt.date]:
    """The gaps in the chart of that date's season, wherever no odds were stored near a day of games."""
    try:
        season, date = scenarios.odds_season(date)
    except NoOdds:
        return []
    played = Game.objects.filter(season=season, status=GameStatus.FINAL, date__lt=date).order_by("date")
    days = dict(played.values_list("date", "playoff").distinct())
    if not days or season.playoff_format in ("", Format.STOPPED):
        return []
    stored = sorted(OddsRun.objects.filter(season=season, model=model).values_list("date", flat=True))
    found = []
    for day, playoff in {min(days) - dt.timedelta(days=1): False, **days}.items():
        at = bisect_left(stored, day)
        if all(abs((day - near).days) >= BACKFILL_DAYS[playoff] for near in stored[max(at - 1, 0) : at + 1]):
            stored.insert(at, day)
            found.append(day)
    return found


def fill(model: str, date: dt.date) -> None:
    current = Pool.objects.filter(sport=NHL, list=model, stale_from=None)
    done = OddsRun.objects.filter(model=model, date=date, backfilled=True)
    with consistent():
        pool = current.first()
        if not pool or done.exists():
            return
        try:
            situation = scenarios.situation(model, date, BACKFILL_RUNS)
        except NoOdds:
            return
    tally = simulation.simulate(situation.scenario, situation.runs, situation.seed)
    with locked(shared=True):
        if current.filter(computed_at=pool.computed_at).select_for_update().first() and not done.exists():
            save_run(situation, tally, backfilled=True)
            publish()
