"""What a season's games say about each other: which are playoffs, and which will never be played."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from ratings.engine.bracket import WINS_NEEDED
from ratings.models import Season
from ratings.services.game_changes import GameValues
from ratings.services.report import Report
from ratings.sources.league import always_neutral
from ratings.sources.records import GameStatus

UNPLAYED = (GameStatus.SCHEDULED, GameStatus.POSTPONED)


def tidy(
    games: list[GameValues], seasons: Mapping[int, Season], in_file: Collection[int], report: Report
) -> list[GameValues]:
    """`in_file` holds the identity of each game that the import spoke of."""
    by_season = defaultdict(list)
    for game in sorted(games, key=lambda game: game.key):
        by_season[game.season_id].append(game)
    dropped = set()
    for year, held in by_season.items():
        _tell_playoffs(held, seasons[year])
        for ghost, replay in _replaced(held, seasons[year], in_file):
            if ghost.id and not replay.id and not ghost.corrected:
                # The same game on a new date keeps its row, and so its address and its predictions.
                replay.id, replay.source_id = ghost.id, replay.source_id or ghost.source_id
                dropped.add(id(ghost))
            else:
                _cancel(ghost, dropped, report, "a postponed game beside its replay")
        for game in _not_needed(held):
            _cancel(game, dropped, report, "a playoff game after its series ended")
    return [game for game in games if id(game) not in dropped]


def _cancel(game: GameValues, dropped: set[int], report: Report, reason: str) -> None:
    game.status = GameStatus.CANCELLED.value
    if not game.id:
        dropped.add(id(game))
        report.skip(reason)


def _tell_playoffs(games: list[GameValues], season: Season) -> None:
    """Where no source said: a game after the last day, or between teams that have played all of theirs."""
    played, put_off = Counter[int](), set()
    for game in games:
        if game.playoff is None:
            late = bool(season.regular_end and game.date > season.regular_end)
            done = min(played[game.home_id], played[game.away_id]) >= season.games_per_team
            game.playoff = done or (late and game.key[1:] not in put_off)
            if not game.neutral_stated:
                game.neutral |= always_neutral(game.date, game.playoff, "", "")
        if game.status == GameStatus.POSTPONED:
            put_off.add(game.key[1:])
        elif game.final and not game.playoff:
            played.update(game.key[1:])
            put_off.discard(game.key[1:])


def _replaced(
    games: list[GameValues], season: Season, in_file: Collection[int]
) -> list[tuple[GameValues, GameValues]]:
    """Fixtures that were moved, each with the game that took its place. Only sources without ids leave these."""
    regular = [game for game in games if not game.playoff and game.status != GameStatus.CANCELLED]
    over = Counter(team for game in regular for team in game.key[1:])
    over.subtract(dict.fromkeys(over, season.games_per_team))
    last_result = max((game.date for game in regular if game.final), default=None)
    by_pair = defaultdict(list)
    for game in regular:
        by_pair[game.key[1:]].append(game)

    def doubt(game: GameValues) -> tuple[bool, bool, bool]:
        return (
            game.status == GameStatus.POSTPONED,
            id(game) not in in_file,
            bool(last_result and game.date < last_result),
        )

    pairs, used = [], set()
    for ghost in sorted(
        (game for game in regular if game.status in UNPLAYED and any(doubt(game))), key=doubt, reverse=True
    ):
        spare = min(over[ghost.home_id], over[ghost.away_id])
        # A whole schedule needs the game. In a partial one, only a postponement says that it moved.
        if id(ghost) in used or spare == 0 or (spare < 0 and ghost.status != GameStatus.POSTPONED):
            continue
        others = [
            game
            for game in by_pair[ghost.key[1:]]
            if game is not ghost
            and id(game) in in_file
            and id(game) not in used
            and not (game.source_id and ghost.source_id)
            and (game.date > ghost.date or (spare > 0 and not game.id))
        ]
        if others:
            replay = min(others, key=lambda game: (bool(game.id), game.date))
            pairs.append((ghost, replay))
            used |= {id(ghost), id(replay)}
            over.subtract(ghost.key[1:])
    return pairs


def _not_needed(games: list[GameValues]) -> list[GameValues]:
    """The "if necessary" games of series that are over."""
    wins = Counter(
        (game.home_id, game.away_id)
        if (game.home_goals or 0) > (game.away_goals or 0)
        else (game.away_id, game.home_id)
        for game in games
        if game.playoff and game.final
    )
    waiting = (game for game in games if game.playoff and game.status in UNPLAYED)
    return [
        game
        for game in waiting
        if max(wins[game.home_id, game.away_id], wins[game.away_id, game.home_id]) >= WINS_NEEDED
    ]
