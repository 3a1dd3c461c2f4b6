"""What a season's games say about each other: which are playoffs, and which will never be played."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from ratings.engine.bracket import WINS_NEEDED
from ratings.models import Season
from ratings.services.game_changes import GameValues
from ratings.services.report import Report
from ratings.sources.league import always_neutral
from ratings.sources.records import GameRecord, GameStatus

OVERLAP = dt.timedelta(days=7)  # the 2021 playoffs began before the regular season ended
UNPLAYED = (GameStatus.SCHEDULED, GameStatus.POSTPONED)


def preseason(records: Iterable[GameRecord], seasons: Mapping[int, Season]) -> list[GameRecord]:
    """Games of no stated stage before opening day, where the file reaches back into that September."""
    early = [
        record
        for record in records
        if record.playoff is None
        and (opening := getattr(seasons.get(record.season), "regular_start", None))
        and record.date < opening
    ]
    exhibitions = {record.season for record in early if record.date < dt.date(record.season, 10, 1)}
    return [record for record in early if record.season in exhibitions]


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
    played, waiting, end = Counter[int](), Counter[int](), season.regular_end
    unplayed: dict[tuple, GameValues] = {}
    for game in games:
        pair = game.key[1:]
        if game.playoff is None:
            done = min(played[team] for team in pair) >= season.games_per_team
            # A pair that still owes a game is making it up, unless their results are simply missing.
            owed = unplayed.get(pair)
            making_up = owed and (
                not game.final
                or owed.status == GameStatus.POSTPONED
                or max(waiting[team] for team in pair) <= 2
            )
            game.playoff = (
                (done and game.date > end - OVERLAP) or (game.date > end and not making_up) if end else done
            )
            if not game.neutral_stated:
                game.neutral |= always_neutral(game.date, game.playoff, "", "")
        if not game.playoff and game.final:
            played.update(pair)
        elif not game.playoff and game.status in UNPLAYED:
            waiting.update(pair)
            unplayed[pair] = game


def surplus(games: list[GameValues], season: Season) -> Counter[int]:
    """How many regular-season games each team has beyond the season's length."""
    over = Counter(
        team
        for game in games
        if not game.playoff and game.status != GameStatus.CANCELLED
        for team in game.key[1:]
    )
    over.subtract(dict.fromkeys(over, season.games_per_team))
    return over


def _replaced(
    games: list[GameValues], season: Season, in_file: Collection[int]
) -> list[tuple[GameValues, GameValues]]:
    """Fixtures that were moved, each with the game that took its place. Sources with ids leave none."""
    by_pair, over = defaultdict(list), surplus(games, season)
    for game in games:
        if not game.playoff and game.status != GameStatus.CANCELLED:
            by_pair[game.key[1:]].append(game)
    last_result = max((game.date for game in games if game.final), default=dt.date.min)

    def likelihood(ghost: GameValues, replay: GameValues) -> tuple | None:
        """None if it cannot be."""
        listed, replay_listed, later = id(ghost) in in_file, id(replay) in in_file, replay.date > ghost.date
        reasons = (
            ghost.status == GameStatus.POSTPONED and replay_listed and later,
            not listed and not replay.id,  # the file has it on another date
            not ghost.id and replay.final and not replay_listed,  # an old file still has the old date
            ghost.date < last_result and replay_listed and later,
        )
        if not any(reasons) or (ghost.source_id and replay.source_id):
            return None
        return *reasons, not replay.id, -abs(replay.date - ghost.date)

    candidates = [
        (rank, ghost, replay)
        for meetings in by_pair.values()
        for ghost in meetings
        if ghost.status == GameStatus.POSTPONED or (not ghost.final and over[ghost.home_id] > 0)
        for replay in meetings
        if replay is not ghost and (rank := likelihood(ghost, replay))
    ]
    pairs, used = [], set[int]()
    for rank, ghost, replay in sorted(candidates, key=lambda candidate: candidate[0], reverse=True):
        spare = min(over[ghost.home_id], over[ghost.away_id])
        # A whole schedule needs the game. In a partial one, only a postponement says that it moved.
        if (spare > 0 or (spare < 0 and rank[0])) and not used & {id(ghost), id(replay)}:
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
