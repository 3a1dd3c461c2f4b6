"""Replays a pool from the earliest event whose inputs or K changed, in one transaction."""

import datetime as dt
import logging
from collections.abc import Sequence
from itertools import repeat
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone

from ratings.engine import replay
from ratings.engine.events import Game, Race, by_season, winter_season
from ratings.engine.forecast.races import RaceForecast
from ratings.engine.race_elo import RaceElo, rated_results, season_ks
from ratings.engine.sports import FORECAST, NHL, OVERALL, SPORTS
from ratings.models import OddsRun, Pool, SeasonTable, Snapshot, Sweep, Yardstick
from ratings.models.storage import insert, locked, pack, unpack
from ratings.selectors import clock, events, systems, tables
from ratings.selectors.parameters import elo_parameters, forecast_parameters
from ratings.services.publish import publish
from ratings.services.stale import BEGINNING
from ratings.sources.league import nhl_season

log = logging.getLogger(__name__)
FIGURES = ("turn", "event", "competitor", "before", "expected", "actual", "k", "after")


def owed(sport: str | None = None) -> list[tuple[str, str, str]]:
    """The jobs for `recompute`. The NHL's lists are one job, because pages set them side by side."""
    pools = Pool.objects.filter(stale_from__isnull=False, **({"sport": sport} if sport else {})).order_by(
        "pk"
    )
    found = pools.values_list("sport", "gender", "list")
    return list(dict.fromkeys((NHL, "", "") if job[0] == NHL else job for job in found))


def recompute(sport: str, gender: str, name: str) -> bool:
    """Does nothing, and returns False, if someone else has done it already."""
    with locked(shared=True):
        chosen = Pool.objects.filter(sport=sport, gender=gender, **({"list": name} if name else {}))
        pools = [pool for pool in chosen.order_by("pk").select_for_update() if pool.stale_from]
        if not pools:
            return False
        since = min(pool.stale_from or BEGINNING for pool in pools)
        if sport == NHL:
            _replay_games(pools, since)
        elif name == FORECAST:
            _replay_forecast(pools[0], since)
        else:
            _replay_races(pools[0], since)
        for pool in pools:
            pool.last_date = pool.seasontable_set.aggregate(last=Max("last_date"))["last"]
            pool.stale_from, pool.computed_at, pool.odds_owed = None, timezone.now(), sport == NHL
            pool.save()
        publish()
    log.info(
        "Recomputed %s from %s", pools[0] if name else sport, "the start" if since == BEGINNING else since
    )
    return True


def _replay_games(pools: list[Pool], since: dt.date) -> None:
    first = nhl_season(since)
    seasons, members = by_season(events.results(season__gte=first)), events.members(season__gte=first)
    for pool in pools:
        model = systems.new_game_model(pool.list)
        if earlier := _clear(pool, first, since):
            model.load(unpack(earlier.state))
        for season, games in seasons.items():
            rated = replay.rate_games(model, members[season], games)
            _store(pool, games, rated, since, state=pack(rated.state))
    # These were worked out from what has just changed.
    OddsRun.objects.filter(backfilled=True, date__gte=since).delete()
    Yardstick.objects.filter(last_date__gte=since).update(score=None)
    Sweep.objects.filter(last_season__gte=first).delete()


def _replay_races(pool: Pool, since: dt.date) -> None:
    parameters, running, first = elo_parameters(pool.sport), clock.running_season(), winter_season(since)
    feeding = events.pool_races(pool.sport, pool.gender, pool.list)
    races = events.races(feeding.filter(season__gte=first))
    stored = list(pool.seasontable_set.values_list("season", "results", "k"))
    sizes = {season: results for season, results, _ in stored if season < first} | rated_results(races)
    ks = season_ks(sizes, running, parameters)
    # A season's size sets its own K, and the largest season's size sets them all.
    k_changed = min((season for season, _, k in stored if ks.get(season, k) != k), default=first + 1)
    if k_changed <= first:
        races = events.races(feeding.filter(season__gte=k_changed, season__lt=first)) + races
        first, since = k_changed, dt.date(k_changed, 7, 1)

    earlier = _clear(pool, first, since)
    ledger = tables.ledger(earlier)
    elo = RaceElo(SPORTS[pool.sport], parameters, ks, systems.athlete_ids_end())
    replay.resume(elo, ledger, earlier.season if earlier else 0)
    for season, held in by_season(races).items():
        rated = replay.rate_races(elo, ledger, held, scored=pool.list == OVERALL)
        ledger = rated.ledger
        _store(pool, held, rated, since, k=ks[season], provisional=season >= running)


def _replay_forecast(pool: Pool, since: dt.date) -> None:
    """Its state is large, so only the last two seasons keep one. An older correction replays it all."""
    sport = SPORTS[pool.sport]
    with_state = pool.seasontable_set.exclude(state=b"").order_by("season")
    first = (
        with_state.filter(season__lt=winter_season(since)).values_list("season", flat=True).last() or 0
    ) + 1
    model = RaceForecast(sport, forecast_parameters(pool.sport))
    if earlier := _clear(pool, first, BEGINNING):
        model.load(unpack(earlier.state))
    seasons = by_season(
        events.races(events.pool_races(pool.sport, pool.gender, FORECAST).filter(season__gte=first))
    )
    kept = [first - 1, *seasons][-2:]
    with_state.filter(season__lt=kept[0]).update(state=b"")
    for season, held in seasons.items():
        rated = replay.forecast_races(model, sport, held)
        _store(pool, held, rated, BEGINNING, state=pack(model.dump()) if season in kept else b"")


def _clear(pool: Pool, season: int, since: dt.date) -> SeasonTable | None:
    """Deletes what is about to be replaced, and returns the table to carry on from."""
    Snapshot.objects.filter(Q(season__gt=season) | Q(date__gte=since), pool=pool, season__gte=season).delete()
    SeasonTable.objects.filter(pool=pool, season__gte=season).delete()
    return pool.seasontable_set.order_by("season").last()


def _store(
    pool: Pool, held: Sequence[Game] | Sequence[Race], rated: replay.RatedSeason, since: dt.date, **more: Any
) -> None:
    season = held[0].season
    SeasonTable.objects.create(
        pool=pool,
        season=season,
        first_date=held[0].date,
        last_date=held[-1].date,
        results=len(rated.snapshots),
        leaders=rated.leaders,
        score=rated.card.dump(),
        ledger=rated.ledger.tobytes(),
        **more,
    )
    new = rated.snapshots[rated.snapshots["day"] >= since.toordinal()]
    dates = {event.date.toordinal(): event.date.isoformat() for event in held}
    columns = (map(dates.get, new["day"].tolist()), *(new[name].tolist() for name in FIGURES))
    insert(
        Snapshot,
        ("pool_id", "season", "date", *FIGURES),
        zip(repeat(pool.pk), repeat(season), *columns, strict=False),
    )
