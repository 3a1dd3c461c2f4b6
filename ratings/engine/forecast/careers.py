"""How athletes change between races, and where newcomers start."""

import numpy as np

from ratings.engine.events import Floats, Race
from ratings.engine.forecast.courses import LEVEL, SPECIALTIES
from ratings.engine.forecast.race_parameters import RaceForecastParameters
from ratings.engine.forecast.roster import Athletes

YEAR = 365
NOVICE_STARTS = 10  # growth has halved after this many races
# The usual level of recent fields counts as this many known athletes, which steadies a head-to-head.
USUAL_FIELD = 3


class Careers:
    """Both methods change the athletes in place."""

    def __init__(self, p: RaceForecastParameters, parts: int) -> None:
        self._p = p
        # Every part but the level fades toward 0, and is replenished up to its spread.
        specialties = parts - SPECIALTIES
        days = [np.inf, p.form_days, p.weekend_days] + [p.specialty_years * YEAR] * (1 + specialties)
        spreads = [p.newcomer_spread, p.form_spread, p.weekend_spread, p.leaning_spread]
        self._fade_rate = -1 / np.array(days)[:, None]
        self._variance = np.array(spreads + [p.specialty_spread] * specialties)[:, None] ** 2
        self._unseen = np.diagflat(self._variance)[:, :, None]

    def advance(self, athletes: Athletes, race: Race, usual_level: float) -> float:
        """Brings them up to the day of `race`. Returns the level of those who were known."""
        p, mean, covariance = self._p, athletes.mean, athletes.covariance
        day, known = race.date.toordinal(), athletes.day > 0
        days = np.maximum(day - athletes.day, 0) * known
        summers = np.maximum(race.season - athletes.season, 0) * known

        keep = np.exp(days * self._fade_rate)
        added = self._variance * (1 - keep * keep)
        added[LEVEL] = p.level_drift**2 / YEAR * days
        keep[LEVEL] = p.carry_over**summers
        mean *= keep
        covariance *= keep * keep[:, None]
        np.einsum("iia->ia", covariance)[:] += added
        if np.count_nonzero(summers):
            decades = (race.season - athletes.debut) / 10
            mean[LEVEL] += (summers > 0) * (p.summer_growth * _novice(athletes) - p.ageing * decades)

        count = np.count_nonzero(known)
        level = float(mean[LEVEL].sum() + USUAL_FIELD * usual_level) / (count + USUAL_FIELD)
        if count < len(known):
            # Where most of a field is unknown, the gap is in our data and they are not all beginners.
            new = ~known
            mean[LEVEL, new] = level - p.newcomer_gap * (count / len(known)) ** 0.6
            covariance[:, :, new] = self._unseen
            athletes.debut[new] = race.season
        athletes.day[:], athletes.season[:] = day, race.season
        return level

    def gain_experience(self, athletes: Athletes, event: int) -> None:
        athletes.mean[LEVEL] += self._p.race_growth * _novice(athletes)
        athletes.starts += 1
        athletes.event_starts[event] += 1


def _novice(athletes: Athletes) -> Floats:
    return NOVICE_STARTS / (NOVICE_STARTS + athletes.starts)
