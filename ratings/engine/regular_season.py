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
SCATTER = np.array(40503, np.uint16)


@dataclass(frozen=True)
class Played:
    # [fixtures, home win or overtime, runs], as packed bits, which stay in the cache.
    outcomes: np.ndarray
    # [home or away, teams, 5, runs]: of a team's games on that side, how many the home side won,
    # won after regulation and won in a shootout, and how many passed regulation and reached a shootout.
    counts: np.ndarray


def draws(rng: np.random.Generator, count: int) -> Ints:
    return rng.bit_generator.random_raw((count + 3) // 4).view("<u2")[:count]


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
    counter = np.min_scalar_type(np.bincount([*home, *away], minlength=1).max())
    outcomes = np.empty((len(home), 2, (runs + 7) // 8), np.uint8)
    played = Played(outcomes, np.zeros((2, len(strength), 5, runs), counter))
    flags = np.empty((5, runs), bool)
    won, won_late, endings_reached, as_numbers = flags[0], flags[1:3], flags[3:], flags.view(np.uint8)
    past_regulation, to_shootout = endings_reached
    kept = flags[::3]
    # The constants are arrays of no dimensions, which NumPy need not convert at every call.
    overtime, shootout = (np.array(min(round(share * DRAWS), DRAWS - 1), np.uint16) for share in endings)
    # Chances are held multiplied by K, so that the same array serves the draw and the update.
    k, step = (np.array((outlook.k or 1) / over, np.float32) for over in (1, DRAWS))
    odds = np.exp(outlook.edges).astype(np.float32)
    k_odds = k * odds
    chance, draw = np.empty((2, runs), np.float32)
    teams, at_home, on_the_road = list(strength), list(played.counts[0]), list(played.counts[1])
    for game, (host, visitor) in enumerate(zip(home.tolist(), away.tolist(), strict=True)):
        words = draws(rng, runs)
        ending = words * SCATTER
        np.less(ending, overtime, out=past_regulation)
        np.less(ending, shootout, out=to_shootout)
        np.subtract(teams[visitor], teams[host], out=chance)
        np.exp(chance, out=chance)
        chance += odds[game, ...]
        np.divide(k_odds[game, ...], chance, out=chance)
        draw[:] = words
        draw *= step
        np.less(draw, chance, out=won)
        if game in picks:
            won[:] = picks[game]
        np.logical_and(endings_reached, won, out=won_late)
        at_home[host] += as_numbers
        on_the_road[visitor] += as_numbers
        outcomes[game] = np.packbits(kept, axis=1)
        if outlook.k:
            draw[:] = as_numbers[0]
            draw *= k
            draw -= chance
            teams[host] += draw
            teams[visitor] -= draw
    return played


def final_records(so_far: Records, home: Ints, away: Ints, played: Played) -> Records:
    """Goals are not simulated, so those columns stay as they were."""
    hosting, visiting = played.counts.astype(np.int16).transpose(0, 2, 3, 1)
    home_games, away_games = (np.bincount(side, minlength=len(so_far.games)) for side in (home, away))
    wins = hosting[0] - visiting[0] + away_games.astype(np.int16)
    late_wins, shootout_wins = hosting[1:3] + visiting[3:] - visiting[1:3]
    return replace(
        so_far,
        games=so_far.games + home_games + away_games,
        points=so_far.points.astype(np.int16) + 2 * wins + hosting[3] + visiting[3] - late_wins,
        wins=so_far.wins.astype(np.int16) + wins,
        row=so_far.row.astype(np.int16) + wins - shootout_wins,
        rw=so_far.rw.astype(np.int16) + wins - late_wins,
    )
