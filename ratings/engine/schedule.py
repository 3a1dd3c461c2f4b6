"""Stand-in fixtures for a season whose schedule has not all been imported."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from statistics import median

from ratings.engine.events import Game

CANCELLED_AT_MOST = 2  # a schedule this short of its length is taken as whole


def stand_ins(teams: Sequence[int], games: Sequence[Game], length: int) -> list[Game]:
    """Neutral-site games that bring each team up to `length`.

    Without them, a file of results to date would read as a finished season. A schedule in which
    every team has the same number of games is taken as whole, whatever its length.
    """
    counts = Counter(dict.fromkeys(teams, 0))
    counts.update(team for game in games for team in (game.home, game.away))
    if len(set(counts.values())) == 1 or median(counts.values()) >= length - CANCELLED_AT_MOST:
        return []
    met = Counter(frozenset((game.home, game.away)) for game in games)
    day, season = max(game.date for game in games), games[0].season
    added: list[Game] = []
    while len(short := sorted((team for team in teams if counts[team] < length), key=counts.__getitem__)) > 1:
        home = short[0]
        away = min(short[1:], key=lambda team: (counts[team], met[frozenset((home, team))]))
        counts.update((home, away))
        met[frozenset((home, away))] += 1
        # Every other day, so that no model reads fatigue into them.
        date = day + dt.timedelta(days=2 + 4 * len(added) // len(teams))
        added.append(Game(0, date, season, home, away, neutral=True))
    return added
