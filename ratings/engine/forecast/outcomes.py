"""Chances to win, reach the podium and make the top ten.

Each starter gives an independent performance: strength, plus Gumbel luck, plus the log of a gamma
variable with mean 1 and standard deviation `spread`. With no spread that is Plackett-Luce; with more,
bad days grow likelier than great ones. The sum has a closed form, so the chances are integrated over
a grid of performances and carry no sampling noise.
"""

from dataclasses import dataclass

import numpy as np

from ratings.engine.events import Floats, Ints
from ratings.engine.systems import Starters

PODIUM, TOP_TEN = 3, 10
# The grid reaches this many logits past the strengths; e^-14 of the chance lies beyond.
REACH = 14
# Tenth place falls in a narrower band of performances than first, so it needs a finer grid.
WIN_STEP, PLACE_STEP = 0.7, 0.3


@dataclass(frozen=True)
class Outcomes:
    win: Floats
    podium: Floats
    top_ten: Floats


def outcomes(starters: Starters, teams: Ints | None = None) -> Outcomes:
    """For each athlete or, given each athlete's team as 0, 1, ..., for each team."""
    if not len(starters.strength):
        return Outcomes(*np.empty((3, 0)))
    field = starters if teams is None else _as_teams(starters, teams)
    log_below, density = _performances(field.strength, field.spread, field.strength.min(), PLACE_STEP)
    finishes = field.finishes[:, None]
    passes = finishes * -np.expm1(log_below)
    # Rivals ahead are those counted among the starters listed earlier, plus among those listed later.
    earlier, later = _count_ahead(passes), _count_ahead(passes[::-1])[::-1].cumsum(axis=1)
    weight = finishes * density / density.sum(axis=1, keepdims=True)

    def within(places: int) -> Floats:
        chance = np.einsum("ikx,ikx,ix->i", earlier[:, :places], later[:, places - 1 :: -1], weight)
        return np.minimum(chance, field.finishes)

    return Outcomes(within(1), within(PODIUM), within(TOP_TEN))


def win_chances(strength: Floats, spread: Floats) -> Floats:
    """`outcomes(...).win` when everyone finishes, at a fraction of the cost."""
    if not len(strength):
        return np.empty(0)
    log_below, density = _performances(strength, spread, strength.max(), WIN_STEP)
    win = (density * np.exp(log_below.sum(axis=0) - log_below)).sum(axis=1)
    return win / win.sum()


def _as_teams(starters: Starters, teams: Ints) -> Starters:
    """A team is as strong as its average member, and finishes only if they all do."""
    size = np.bincount(teams)
    finishes = np.ones(len(size))
    np.multiply.at(finishes, teams, starters.finishes)
    strength, spread = np.bincount(teams, starters.strength), np.bincount(teams, starters.spread)
    return Starters(strength / size, spread / size, finishes)


def _performances(strength: Floats, spread: Floats, weakest: float, step: float) -> tuple[Floats, Floats]:
    """For each starter and grid point, the log chance of doing worse, and the density."""
    tail = np.maximum(spread**2, 1e-12)[:, None]
    grid = np.arange(strength.max() + REACH, weakest - REACH * max(tail.max(), 0.3), -step)
    rate = np.exp(np.minimum(strength[:, None] - grid, 500))
    log_below = np.log1p(tail * rate) / -tail
    return log_below, np.exp(log_below) * rate / (1 + tail * rate)


def _count_ahead(passes: Floats) -> Floats:
    """`[i, k, x]` is the chance that exactly `k` of the starters before `i` pass grid point `x`."""
    counts = np.zeros((len(passes), TOP_TEN, passes.shape[1]))
    counts[0, 0] = 1
    for before, after, chance in zip(counts, counts[1:], passes, strict=False):
        moved = before * chance
        np.subtract(before, moved, out=after)
        after[1:] += moved[:-1]
    return counts
