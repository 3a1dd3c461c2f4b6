"""The athletes of one race as they stand at the start: their chances, and what the result teaches."""

import numpy as np

from ratings.engine.events import Floats, Ints
from ratings.engine.forecast.courses import Course
from ratings.engine.forecast.outcomes import win_chances
from ratings.engine.forecast.race_parameters import RaceForecastParameters
from ratings.engine.forecast.roster import Athletes

PURSUIT_DAYS = 3  # a pursuit starts in the order of a race at most this old
USUAL_SURPRISE = 0.16  # a result typically misses its forecast by this share of the field
VOLATILITY_RATE = 0.05  # volatility remembers about twenty races
FEW_RIVALS = 10  # a smaller field is worth less in proportion
RUSTY_RACES = 5  # rust builds quickly over this many missed races, then slowly


class Field:
    def __init__(
        self,
        athletes: Athletes,  # brought up to race day
        course: Course,
        number: int,  # how many races the pool has had
        p: RaceForecastParameters,
        level: float,  # of the athletes who were known
    ) -> None:
        self.athletes, self.course, self.level, self._number, self._p = athletes, course, level, number, p
        self._link = course.demands @ athletes.covariance
        self._variance = course.demands.dot(self._link)

        missed = (number - athletes.race_number) * (athletes.race_number > 0)
        strength = course.demands.dot(athletes.mean) - p.rust * np.log1p(missed / RUSTY_RACES)
        strength -= p.unfamiliarity / (1 + athletes.event_starts[course.event])
        if course.pursuit:
            qualified = athletes.day - athletes.result_day <= PURSUIT_DAYS
            beaten = np.where(qualified, athletes.result, 0.5)
            # Time gaps widen toward both ends of a field; 1.8 is the spread of this logit.
            strength += p.head_start / 1.8 * np.log(beaten / (1 - beaten))
        self._strength = strength

        above_average = strength - strength.sum() / max(len(strength), 1)
        luck = np.exp(p.volatility * athletes.volatility - p.steadiness * above_average) / 2
        sharpness = getattr(p, course.sharpness) if course.sharpness else 1
        self._noise = (luck + p.doubt * self._variance) / sharpness**2

    @property
    def strength(self) -> Floats:
        """In logits. A place cannot show by how much a winner won, so a record of top places adds to it."""
        return self._strength + self._p.pair_contention * self.athletes.contention

    @property
    def win_strength(self) -> Floats:
        """Strength on a good day, which is what wins races."""
        p, athletes = self._p, self.athletes
        upside = p.win_contention * athletes.contention + p.win_volatility * athletes.volatility
        return p.win_sharpness * self._strength + upside

    @property
    def spread(self) -> Floats:
        return np.full(len(self._strength), self._p.off_days)

    def beats(self, first: Ints, second: Ints) -> Floats:
        """The chance that `first` finishes ahead of `second`. Both are indices, and are broadcast."""
        strength, noise = self._p.pair_sharpness * self.strength, self._noise
        return 1 / (1 + np.exp((strength[second] - strength[first]) / np.sqrt(noise[first] + noise[second])))

    def win(self) -> Floats:
        return win_chances(self.win_strength, self.spread)

    def learn(self, places: Ints) -> None:
        """One Kalman step for each athlete, on the log likelihood of their duels with everyone else."""
        p, athletes, strength = self._p, self.athletes, self._strength
        order, rivals = np.sort(places), len(places) - 1
        ahead, not_behind = order.searchsorted(places), order.searchsorted(places, "right")
        if self.course.team:
            strength = np.bincount(ahead, strength)[ahead] / (not_behind - ahead)
        surprise, slope, curvature = _duels(strength, self._noise, places)

        # A fall or a missed wax says less about an athlete than its size suggests.
        damping = 1 + np.maximum(p.good_day_damping * surprise, -p.bad_day_damping * surprise)
        # The duels of one race share one performance, so a larger field is not more evidence.
        evidence = p.evidence * (p.team_evidence if self.course.team else 1) / max(rivals, FEW_RIVALS)
        precision = evidence * p.certainty * curvature
        left = 1 / (1 + precision * self._variance)
        athletes.mean += self._link * (evidence * slope / damping * left)
        learnt = self._link * np.sqrt(precision * left)
        athletes.covariance -= learnt * learnt[:, None]

        athletes.race_number[:] = self._number + 1
        if not self.course.team:
            athletes.contention += p.contention_rate * (1 / (ahead + 1) - athletes.contention)
            athletes.volatility += VOLATILITY_RATE * (np.abs(surprise) - USUAL_SURPRISE - athletes.volatility)
            athletes.result[:] = 1 - (ahead + not_behind) / (2 * len(places))
            athletes.result_day[:] = athletes.day


def _duels(strength: Floats, noise: Floats, places: Ints) -> tuple[Floats, Floats, Floats]:
    """Each athlete's share of duels won beyond expectation, and their likelihood's slope and curvature."""
    scale = 1 / np.sqrt(noise + noise[:, None])
    chance = 1 / (1 + np.exp((strength - strength[:, None]) * scale))
    error = np.subtract(places > places[:, None], chance)
    error[places == places[:, None]] += 0.5
    weighted = scale * chance
    # Nobody duels themselves: that term of the curvature is 1/4 / (2 * noise), and of the others 0.
    curvature = np.vecdot(weighted, scale - weighted) - 1 / (8 * noise)
    return error.sum(axis=1) / (len(places) - 1), np.vecdot(error, scale), np.maximum(curvature, 0)
