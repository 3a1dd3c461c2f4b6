"""What an import's games show to be wrong, or doubtful, once they stand among their season's."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from ratings.models import Season
from ratings.services.game_changes import GameValues
from ratings.services.schedule import OVERLAP, surplus
from ratings.sources.records import GameStatus

LOOKS_LIKE = "this looks like the stored {}: use the league's date and home team"


class Checks:
    """`in_file` holds the identity of each game that the import spoke of."""

    def __init__(
        self,
        games: list[GameValues],
        seasons: Mapping[int, Season],
        in_file: Collection[int],
        codes: Mapping[int, str],
    ) -> None:
        self.games, self.in_file, self.codes = games, in_file, codes
        by_season = defaultdict(list)
        for game in games:
            by_season[game.season_id].append(game)
        self.over = {year: surplus(held, seasons[year]) for year, held in by_season.items()}

    def refusals(self) -> Iterator[tuple[GameValues, str]]:
        """Each with a game of the file's."""
        yield from self._stored_twice()
        yield from self._lookalikes()
        yield from self._early_playoffs()

    def doubts(self) -> Iterator[str]:
        """One for each new result that is possible, but more likely a slip."""
        played = [game for game in self.games if game.final]
        days = Counter((game.date, team) for game in played for team in game.key[1:])
        for game in (game for game in played if not game.id):
            if days[game.date, game.home_id] + days[game.date, game.away_id] > 2:
                yield "a team has another result on the same day, so check the date and the teams"
            elif not game.playoff and max(self.over[game.season_id][team] for team in game.key[1:]) > 0:
                yield "a team has more games than the season is long, so check the stage and the teams"

    def _stored_twice(self) -> Iterator[tuple[GameValues, str]]:
        keys: dict[tuple, GameValues] = {}
        for game in self.games:
            if (other := keys.setdefault(game.key, game)) is not game:
                cause = f"{game.title(self.codes)} would be stored twice, under different ids"
                yield game if id(game) in self.in_file else other, cause

    def _lookalikes(self) -> Iterator[tuple[GameValues, str]]:
        """New results that are stored ones with home and away swapped or, in a full season, a day off."""

        def result(game: GameValues, days: int = 0) -> tuple:
            sides = (game.home_id, game.home_goals), (game.away_id, game.away_goals)
            return game.date + dt.timedelta(days), frozenset(sides)

        stored = {result(game): game for game in self.games if game.final and id(game) not in self.in_file}
        for game in (game for game in self.games if stored and game.final and not game.id):
            full = not game.playoff and self.over[game.season_id][game.home_id] > 0
            for days in (0, -1, 1) if full else (0,):
                if (twin := stored.get(result(game, days))) and not (game.source_id and twin.source_id):
                    yield game, LOOKS_LIKE.format(twin.title(self.codes))

    def _early_playoffs(self) -> Iterator[tuple[GameValues, str]]:
        """One of these would put both teams in the bracket, and mark them as clinched."""
        last: dict[tuple[int, int], dt.date] = {}
        for game in self.games:
            if not game.playoff and game.status in (GameStatus.FINAL, GameStatus.SCHEDULED):
                for team in game.key[1:]:
                    last[game.season_id, team] = max(game.date, last.get((game.season_id, team), game.date))
        for game in (game for game in self.games if game.playoff and id(game) in self.in_file):
            end = min(last.get((game.season_id, team), game.date) for team in game.key[1:])
            if end - game.date > OVERLAP:
                yield (
                    game,
                    f"this cannot be a playoff game: both teams' regular seasons run to {end} or later",
                )
