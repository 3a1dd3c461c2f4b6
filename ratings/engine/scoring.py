"""How good predictions were."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.events import Floats, Ints

BINS = 20
SMALLEST = 1e-12


@dataclass(frozen=True)
class CalibrationBin:
    low: float
    count: int
    predicted: float
    observed: float


@dataclass(frozen=True)
class Score:
    events: int
    log_loss: float
    brier: float
    accuracy: float
    winner_log_loss: float | None


class Scorecard:
    """Running totals, so that seasons can be scored apart and then added up."""

    def __init__(self, *dumps: list[float]) -> None:
        self.totals = sum(map(np.array, dumps), np.zeros(6 + 3 * BINS))
        self.sums = self.totals[:6]  # events, log loss, Brier, accuracy, races, winner's log loss
        self.bins = self.totals[6:].reshape(3, BINS)  # count, predicted, observed

    @classmethod
    def constant(cls, chance: float, events: float, wins: float) -> "Scorecard":
        """The score of saying `chance` every time."""
        card = cls()
        card.add_games(np.array([chance]), np.array([wins / events]))
        card.sums[2] += wins / events * (1 - wins / events)  # the results vary around their mean
        card.totals *= events
        return card

    def add_games(self, chances: Floats, results: Floats) -> None:
        """A result is 1, 0 or 0.5. A tie, or a chance of exactly a half, is half right."""
        chances = np.clip(chances, SMALLEST, 1 - SMALLEST)
        loss = -results * np.log(chances) - (1 - results) * np.log1p(-chances)
        right = 0.5 + np.sign(chances - 0.5) * (results - 0.5)
        self.sums[:4] += len(chances), loss.sum(), np.square(chances - results).sum(), right.sum()
        self._bin(chances, results)

    def add_race(self, beats: Floats, win: Floats, places: Ints) -> None:
        """Every untied pair, averaged. A race with no such pair is not scored."""
        chances = np.maximum(beats[places[:, None] < places], SMALLEST)
        if not len(chances):
            return
        pairs, right, missed = len(chances), 0.5 + 0.5 * np.sign(chances - 0.5), 1 - chances
        winners = np.log(np.maximum(win[places == places.min()], SMALLEST))
        loss, brier = -np.log(chances).sum() / pairs, missed @ missed / pairs
        self.sums += 1, loss, brier, right.sum() / pairs, 1, -winners.sum() / len(winners)
        # Each pair once, from its favourite's side.
        self._bin(np.maximum(chances, missed), right)

    def dump(self) -> list[float]:
        return self.totals.tolist()

    def score(self) -> Score | None:
        events, loss, brier, right, races, winner = self.sums.tolist()
        if not events:
            return None
        winner_loss = winner / races if races else None
        return Score(round(events), loss / events, brier / events, right / events, winner_loss)

    def calibration(self) -> list[CalibrationBin]:
        return [
            CalibrationBin(position / BINS, round(count), predicted / count, observed / count)
            for position, (count, predicted, observed) in enumerate(self.bins.T.tolist())
            if count
        ]

    def _bin(self, chances: Floats, results: Floats) -> None:
        bins = np.minimum((chances * BINS).astype(int), BINS - 1)
        self.bins += [np.bincount(bins, weights, BINS) for weights in (None, chances, results)]
