"""Simulates and publishes Cup odds. The simulation itself runs outside any transaction."""

import logging

from django.db import transaction

from ratings.engine import simulation
from ratings.engine.league import NoOdds
from ratings.engine.sports import NHL
from ratings.models import OddsPart, Pool, TeamOdds
from ratings.models.storage import consistent, locked, pack, unpack
from ratings.selectors import scenarios
from ratings.selectors.odds import published
from ratings.selectors.scenarios import Situation
from ratings.selectors.summaries import summarise
from ratings.services.publish import publish

log = logging.getLogger(__name__)
PARTS_A_SHARE = 5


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
            save_run(situation, simulation.total(map(unpack, parts.values_list("tally", flat=True))))
            log.info("Published %s odds from %s runs", model, situation.runs)
        OddsPart.objects.filter(pool=pool).delete()
        still_owed.update(odds_owed=False, no_odds=reason)
        publish()
    return True


@transaction.atomic
def save_run(situation: Situation, tally: simulation.Tally, backfilled: bool = False) -> None:
    run, teams = summarise(situation, tally)
    if backfilled:
        run.backfilled, run.stakes = True, []
    run.save()
    for team in teams:
        team.run = run
    TeamOdds.objects.bulk_create(teams)
