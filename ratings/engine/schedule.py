"""Stand-in fixtures for a season whose schedule has not all been imported."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence

from ratings.engine.events import Game

OPENING_GAMES = 2  # so early on, every team may really have played the same number


def stand_ins(
    teams: Sequence[int], games: Sequence[Game], length: int, cancelled: Iterable[int] = ()
) -> list[Game]:
    """Neutral-site games that bring each team up to `length`.

    Without them, a file of results to date would read as a finished season. A schedule in which
    every team has the same number of games is taken as whole, whatever its length. `cancelled`
    names a team once for each game of its that will never be played.
    """
    counts = Counter(dict.fromkeys(teams, 0))
    counts.update([*cancelled, *(team for game in games for team in (game.home, game.away))])
    just_begun = max(counts.values()) <= OPENING_GAMES and all(game.decision for game in games)
    if len(set(counts.values())) == 1 and not just_begun:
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
