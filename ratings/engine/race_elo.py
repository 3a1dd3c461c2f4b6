"""Multi-player Elo: a race is a game between every pair of its finishers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ratings.engine.events import Floats, Ints, Race, by_season
from ratings.engine.parameters import RaceParameters
from ratings.engine.sports import Sport
from ratings.engine.systems import LOGITS_PER_POINT, RaceView, Starters


class RaceUpdate(NamedTuple):
    before: Floats
    expected: Floats
    actual: Floats
    k: float  # with the discipline's share
    after: Floats


def rated_results(races: Sequence[Race]) -> dict[int, int]:
    return {season: sum(len(race.athletes) for race in held) for season, held in by_season(races).items()}


def season_ks(results: Mapping[int, int], running: int, p: RaceParameters) -> dict[int, float]:
    """K for each season of a pool, from its number of rated results.

    The running season's size is not known yet, so it borrows the last finished season's K.
    """
    finished = {season: count for season, count in results.items() if season < running}
    largest = max(finished.values(), default=0)
    ks = {season: min(max(largest / count, p.k_min), p.k_max) for season, count in finished.items()}
    provisional = ks[max(ks)] if ks else p.k_max
    return {season: ks.get(season, provisional) for season in results}


def discounted(rating: Floats, last_season: Ints, season: int, to: int, p: RaceParameters) -> Floats:
    """Ratings from the end of `season`, carried to the start of season `to`."""
    if to <= season:
        return rating
    summers = to - season if p.discount_inactive else last_season == season
    return p.start + (1 - p.regression) ** summers * (rating - p.start)


class RaceElo:
    """One pool. Its arrays are indexed by athlete id, so a race needs no look-ups."""

    def __init__(self, sport: Sport, parameters: RaceParameters, ks: Mapping[int, float], size: int) -> None:
        self.sport = sport
        self.parameters = parameters
        self.ks = ks
        self.season = 0
        self.rating: Floats = np.full(size, parameters.start)
        self.last_season = np.zeros(size, np.int16)

    def learn(self, race: Race) -> RaceUpdate:
        if race.season != self.season:
            self.rating = discounted(self.rating, self.last_season, self.season, race.season, self.parameters)
            self.season = race.season
        before = self.rating[race.athletes]
        expected = _beats(before).sum(axis=1) - 0.5  # less the half point against oneself
        ordered = np.sort(race.places)
        ahead, not_behind = ordered.searchsorted(race.places), ordered.searchsorted(race.places, "right")
        actual = len(ordered) - (ahead + not_behind + 1) / 2
        share = self.sport.disciplines[race.discipline].share
        k = self.ks[race.season] * (getattr(self.parameters, share) if share else 1.0)
        after = before + k * (actual - expected)
        self.rating[race.athletes] = after
        self.last_season[race.athletes] = race.season
        return RaceUpdate(before, expected, actual, k, after)

    def predict(self, race: Race) -> RaceView:
        rating = self._before(race)
        weight = np.exp(rating * LOGITS_PER_POINT)
        return RaceView(rating, _beats(rating), weight / weight.sum())

    def starters(self, race: Race) -> Starters:
        size = len(race.athletes)
        return Starters(self._before(race) * LOGITS_PER_POINT, np.zeros(size), np.ones(size))

    def _before(self, race: Race) -> Floats:
        rating, last_season = self.rating[race.athletes], self.last_season[race.athletes]
        return discounted(rating, last_season, self.season, race.season, self.parameters)


def _beats(rating: Floats) -> Floats:
    # chance(a - b) = qa / (qa + qb), which takes one exponential an athlete, not one a pair.
    q = np.exp(rating * LOGITS_PER_POINT)[:, None]
    pairs = q + q.T
    return np.divide(q, pairs, out=pairs)
