"""Simulates and publishes Cup odds. The simulation itself runs outside any transaction."""

import datetime as dt
import logging
from bisect import bisect_left

from django.db import transaction

from ratings.engine import simulation
from ratings.engine.league import Format, NoOdds
from ratings.engine.sports import NHL
from ratings.models import Game, OddsPart, OddsRun, Pool, TeamOdds
from ratings.models.storage import consistent, locked, pack, unpack
from ratings.selectors import scenarios
from ratings.selectors.odds import published
from ratings.selectors.scenarios import Situation
from ratings.selectors.summaries import summarise
from ratings.services.publish import publish
from ratings.sources.records import GameStatus

log = logging.getLogger(__name__)
PARTS_A_SHARE = 5
BACKFILL_RUNS = 2000
BACKFILL_DAYS = {False: 7, True: 3}  # between points, in the regular season and in the playoffs


def owed() -> list[str]:
    pools = Pool.objects.filter(sport=NHL, odds_owed=True, stale_from=None)
    return list(pools.order_by("pk").values_list("list", flat=True))


def shares(runs: int) -> range:
    return range(0, len(simulation.parts(runs)), PARTS_A_SHARE)


def simulate_share(model: str, share: int) -> bool:
    """Runs one share of the owed odds. Whoever brings in the last share publishes them, and gets True."""
    with consistent():
        pool = Pool.objects.filter(sport=NHL, list=model, odds_owed=True, stale_from=None).first()
        if not pool:
            return False
        try:
            situation, reason = scenarios.situation(model), ""
        except NoOdds as error:
            situation, reason = None, str(error)
        fingerprint = situation.fingerprint if situation else ""
        needed = situation and published(model).values_list("fingerprint", flat=True).last() != fingerprint
        parts = OddsPart.objects.filter(pool=pool, fingerprint=fingerprint)
        if parts.filter(part=share).exists():
            return False
    tally = None
    if situation and needed:
        mine = simulation.parts(situation.runs)[share : share + PARTS_A_SHARE]
        tally = simulation.total(
            simulation.simulate_part(situation.scenario, situation.runs, situation.seed, part)
            for part in mine
        )

    with locked(shared=True):
        still_owed = Pool.objects.filter(pk=pool.pk, computed_at=pool.computed_at, odds_owed=True)
        if not still_owed.select_for_update().first():
            return False
        if situation and needed:
            if tally:
                OddsPart.objects.get_or_create(
                    pool=pool, fingerprint=fingerprint, part=share, defaults={"tally": pack(tally)}
                )
            if parts.count() < len(shares(situation.runs)):
                return False
            _save(situation, simulation.total(map(unpack, parts.values_list("tally", flat=True))))
            log.info("Published %s odds from %s runs", model, situation.runs)
        OddsPart.objects.filter(pool=pool).delete()
        still_owed.update(odds_owed=False, no_odds=reason)
        publish()
    return True


def backfill_dates(model: str, date: dt.date | None = None) -> list[dt.date]:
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
    gaps = []
    for day, playoff in {min(days) - dt.timedelta(days=1): False, **days}.items():
        at = bisect_left(stored, day)
        if all(abs((day - near).days) >= BACKFILL_DAYS[playoff] for near in stored[max(at - 1, 0) : at + 1]):
            stored.insert(at, day)
            gaps.append(day)
    return gaps


def backfill(model: str, date: dt.date) -> None:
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
            _save(situation, tally, backfilled=True)
            publish()


@transaction.atomic
def _save(situation: Situation, tally: simulation.Tally, backfilled: bool = False) -> None:
    run, teams = summarise(situation, tally)
    if backfilled:
        run.backfilled, run.stakes = True, []
    run.save()
    for team in teams:
        team.run = run
    TeamOdds.objects.bulk_create(teams)
