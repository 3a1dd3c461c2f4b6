"""Where a playoff series stands at each of its games."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ratings.engine.events import Game as EngineGame
from ratings.models import Game
from ratings.selectors import events
from ratings.selectors.teams import TeamRow
from ratings.sources.league import round_robin


def series_states(games: Sequence[Game], clubs: Mapping[tuple[int, int], TeamRow]) -> dict[int, str]:
    """By game id, such as "Game 4, CAR 3–0": after a result, and before a series' next game."""
    if not games:
        return {}
    pairs = {(game.season_id, frozenset((game.home_id, game.away_id))) for game in games}
    seasons, teams = {season for season, _ in pairs}, {team for _, two in pairs for team in two}
    meetings = defaultdict[tuple, list[EngineGame]](list)
    states = {}
    for met in events.games(season__in=seasons, home__in=teams, away__in=teams, playoff=True):
        pair = met.season, frozenset((met.home, met.away))
        if pair in pairs and round_robin(met.date, clubs[met.season, met.home].id):
            states[met.id] = "Round robin"
        else:
            meetings[pair].append(met)
    for season, two in pairs:
        wins, waiting = Counter(dict.fromkeys(two, 0)), 0
        for number, met in enumerate(meetings[season, two], 1):
            if met.decision and met.result != 0.5:
                wins[met.home if met.result else met.away] += 1
            waiting += not met.decision
            (leader, most), (_, fewest) = wins.most_common()
            score = clubs[season, leader].code if most > fewest else "tied"
            states[met.id] = f"Game {number}" + f", {score} {most}–{fewest}" * (most > 0 and waiting < 2)
    return states
