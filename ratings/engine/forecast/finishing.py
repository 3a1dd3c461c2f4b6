"""The chance of getting a place at all: not falling, missing the cut, giving up or being disqualified."""

import numpy as np

from ratings.engine.events import Floats, Race
from ratings.engine.forecast.field import Field
from ratings.engine.forecast.roster import Athletes, Roster

FIRST_RATE = 0.02  # the share of starters without a place, before any race is seen
LATEST_SHARE = 0.1  # an event's rate remembers about ten races
KEEP = 0.97  # an athlete's record remembers about thirty starts
PRIOR = 2  # it counts as much as the event's rate once this many failures were to be expected
WEAKNESS = 0.3  # log odds of failing, for each logit below the field's average
TEAM_EVENTS = -1  # they share the last rate, which is for one member


class Finishing:
    def __init__(self, events: int) -> None:
        self.rates = np.full(events + 1, FIRST_RATE)

    def chances(self, field: Field) -> Floats:
        athletes, strength = field.athletes, field.strength
        if field.course.team:
            return np.full(len(strength), 1 - self.rates[TEAM_EVENTS])
        rate = self.rates[field.course.event]
        record = (PRIOR + athletes.failures) / (PRIOR + athletes.expected_failures)
        behind = strength.sum() / max(len(strength), 1) - strength
        return 1 / (1 + rate / (1 - rate) * record * np.exp(WEAKNESS * behind))

    def learn(self, race: Race, field: Field, roster: Roster) -> None:
        """Changes the finishers in `field`, and the others in `roster`."""
        rate = len(race.non_finishers) / (len(race.non_finishers) + len(race.athletes))
        if field.course.team:
            each = 1 - (1 - rate) ** (len(set(race.places.tolist())) / len(race.athletes))
            self.rates[TEAM_EVENTS] += LATEST_SHARE * (each - self.rates[TEAM_EVENTS])
            return
        self.rates[field.course.event] += LATEST_SHARE * (rate - self.rates[field.course.event])
        _note_start(field.athletes, 0, rate)
        if rate:
            failed = roster.fetch(race.non_finishers)
            _note_start(failed, 1, rate)
            known = failed.day > 0
            roster.store(race.non_finishers[known], failed.table[:, known])


def _note_start(athletes: Athletes, failed: int, rate: float) -> None:
    athletes.failures[:] = KEEP * athletes.failures + failed
    athletes.expected_failures[:] = KEEP * athletes.expected_failures + rate
