"""Plays the remaining regular season in many runs at once. This loop is most of a simulation's time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ratings.engine.events import Floats, Ints
from ratings.engine.standings import Records
from ratings.engine.systems import Outlook

DRAWS = 1 << 16  # 16-bit draws are four to a random word, and finer than any rating
# DRAWS over the golden ratio. It spreads any range of draws evenly over all of them, so the draw
# that picks the winner also gives an ending that is independent of who won.
SCATTER = np.uint16(40503)


@dataclass(frozen=True)
class Played:
    """Each array is [fixtures, runs]."""

    home_won: np.ndarray
    overtime: np.ndarray
    shootout: np.ndarray


def play(
    strength: Floats,
    home: Ints,
    away: Ints,
    outlook: Outlook,
    endings: tuple[float, float],
    picks: Mapping[int, bool],
    rng: np.random.Generator,
) -> Played:
    """Moves `strength`, float32 [teams, runs], in place. `endings` are the overtime and shootout shares."""
    runs = strength.shape[1]
    played = Played(*np.empty((3, len(home), runs), bool))
    overtime, shootout = (min(round(share * DRAWS), DRAWS - 1) for share in endings)
    # Chances are held multiplied by K, so that the same array serves the draw and the update.
    k = np.float32(outlook.k or 1)
    odds = np.exp(outlook.edges).astype(np.float32)
    chance, draw = np.empty((2, runs), np.float32)
    teams = list(strength)
    for game, (host, visitor) in enumerate(zip(home.tolist(), away.tolist(), strict=True)):
        words = rng.bit_generator.random_raw((runs + 3) // 4).view("<u2")[:runs]
        ending = words * SCATTER
        np.less(ending, overtime, out=played.overtime[game])
        np.less(ending, shootout, out=played.shootout[game])
        np.subtract(teams[visitor], teams[host], out=chance)
        np.exp(chance, out=chance)
        chance += odds[game]
        np.divide(k * odds[game], chance, out=chance)
        won = played.home_won[game]
        draw[:] = words
        draw *= k / DRAWS
        np.less(draw, chance, out=won)
        if game in picks:
            won[:] = picks[game]
        if outlook.k:
            draw[:] = won.view(np.uint8)
            draw *= k
            draw -= chance
            teams[host] += draw
            teams[visitor] -= draw
    return played


def final_records(so_far: Records, home: Ints, away: Ints, played: Played) -> Records:
    """Goals are not simulated, so those columns stay as they were."""
    totals = np.empty((4, len(so_far.games), played.home_won.shape[1]), np.int16)
    left = np.zeros(len(so_far.games), np.int64)
    for team in range(len(left)):
        games = np.flatnonzero((home == team) | (away == team))
        left[team] = len(games)
        won = played.home_won[games]
        won ^= (away[games] == team)[:, None]
        overtime = played.overtime[games]
        counter = np.min_scalar_type(len(games))
        for row, flags in enumerate((won, overtime, overtime & won, played.shootout[games] & won)):
            totals[row, team] = flags.view(np.uint8).sum(axis=0, dtype=counter)
    wins, overtimes, overtime_wins, shootout_wins = totals.transpose(0, 2, 1)
    return replace(
        so_far,
        games=so_far.games + left,
        points=so_far.points + (2 * wins + overtimes - overtime_wins),
        wins=so_far.wins + wins,
        row=so_far.row + (wins - shootout_wins),
        rw=so_far.rw + (wins - overtime_wins),
    )
