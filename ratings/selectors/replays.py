"""Works out a stale pool's new ratings, from the earliest event whose inputs or K changed. Stores nothing."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ratings.engine import replay
from ratings.engine.events import Game, Race, by_season, winter_season
from ratings.engine.forecast.races import RaceForecast
from ratings.engine.race_elo import RaceElo, rated_results, season_ks
from ratings.engine.sports import FORECAST, NHL, OVERALL, SPORTS
from ratings.models import Pool, SeasonTable
from ratings.models.storage import consistent, pack, unpack
from ratings.selectors import clock, events, systems, tables
from ratings.selectors.parameters import elo_parameters, forecast_parameters
from ratings.sources.league import nhl_season

# A sport, a gender and a list. The NHL's lists are one job, because pages set them side by side.
Job = tuple[str, str, str]
NHL_JOB = (NHL, "", "")


@dataclass
class Replay:
    """What replaces a pool's tables from season `first`, and its snapshots from `since`."""

    pool: Pool  # as it was read
    first: int
    since: dt.date
    seasons: list[tuple[SeasonTable, np.ndarray]] = field(default_factory=list)
    states_from: int = 0  # earlier tables no longer need the model's state

    def earlier(self) -> SeasonTable | None:
        return self.pool.seasontable_set.filter(season__lt=self.first).order_by("season").last()

    def add(self, held: Sequence[Game] | Sequence[Race], rated: replay.RatedSeason, **more: Any) -> None:
        table = SeasonTable(
            pool_id=self.pool.pk,
            season=held[0].season,
            first_date=held[0].date,
            last_date=held[-1].date,
            results=len(rated.snapshots),
            leaders=rated.leaders,
            score=rated.card.dump(),
            ledger=rated.ledger.tobytes(),
            **more,
        )
        self.seasons.append((table, rated.snapshots[rated.snapshots["day"] >= self.since.toordinal()]))


def replays(job: Job) -> list[Replay]:
    """Empty if nothing is owed."""
    sport, gender, name = job
    with consistent():
        pools = Pool.objects.filter(sport=sport, gender=gender, **({"list": name} if name else {})).order_by(
            "pk"
        )
        stale = {pool: pool.stale_from for pool in pools if pool.stale_from}
        if sport == NHL:
            return _games(list(stale), min(stale.values())) if stale else []
        return [(_forecast if name == FORECAST else _races)(pool, since) for pool, since in stale.items()]


def _games(pools: list[Pool], since: dt.date) -> list[Replay]:
    first = nhl_season(since)
    seasons, members = by_season(events.results(season__gte=first)), events.members(season__gte=first)
    found = [Replay(pool, first, since) for pool in pools]
    for each in found:
        model = systems.new_game_model(each.pool.list)
        if earlier := each.earlier():
            model.load(unpack(earlier.state))
        for season, games in seasons.items():
            rated = replay.rate_games(model, members[season], games)
            each.add(games, rated, state=pack(rated.state))
    return found


def _races(pool: Pool, since: dt.date) -> Replay:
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

    found = Replay(pool, first, since)
    earlier = found.earlier()
    ledger = tables.ledger(earlier)
    elo = RaceElo(SPORTS[pool.sport], parameters, ks, systems.athlete_ids_end(ledger))
    replay.resume(elo, ledger, earlier.season if earlier else 0)
    for season, held in by_season(races).items():
        rated = replay.rate_races(elo, ledger, held, scored=pool.list == OVERALL)
        ledger = rated.ledger
        found.add(held, rated, k=ks[season], provisional=season >= running)
    return found


def _forecast(pool: Pool, since: dt.date) -> Replay:
    """Its state is large, so only the last two seasons keep one. An older correction replays it all."""
    resumable = pool.seasontable_set.exclude(state=b"").filter(season__lt=winter_season(since))
    last = resumable.order_by("season").last()
    found = Replay(pool, last.season + 1 if last else 0, since)
    model = RaceForecast(SPORTS[pool.sport], forecast_parameters(pool.sport))
    if last:
        model.load(unpack(last.state))
    feeding = events.pool_races(pool.sport, pool.gender, FORECAST)
    seasons = by_season(events.races(feeding.filter(season__gte=found.first)))
    found.states_from = [found.first - 1, *seasons][-2:][0]
    for season, held in seasons.items():
        rated = replay.forecast_races(model, SPORTS[pool.sport], held)
        found.add(held, rated, state=pack(model.dump()) if season >= found.states_from else b"")
    return found
