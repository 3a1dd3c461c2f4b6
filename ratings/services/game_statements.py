"""What one record may change in a stored game, given what is there and what an editor has corrected."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from ratings.selectors import clock
from ratings.services.game_changes import SCORE, GameValues
from ratings.sources import league
from ratings.sources.records import GameRecord, GameStatus

OUR_XG = "model"
WHEN = ("date", "season_id", "start")
BY_SIDE = (("home_goals", "away_goals"), ("home_xg", "away_xg"))
Key = tuple[dt.date, int, int]


def release_corrections(game: GameValues, record: GameRecord) -> None:
    """An editor's word on a fixture holds until the source has news of it: a result, or a new date."""
    if game.final or not game.corrected or game.corrected.get("status") == GameStatus.FINAL:
        return
    played = record.status == GameStatus.FINAL
    moved = str(record.date) not in (str(game.date), game.corrected.get("date"))
    released = SCORE * (played or moved) + WHEN * (moved or (played and game.date > clock.today()))
    game.corrected = {name: was for name, was in game.corrected.items() if name not in released}


def stated(
    record: GameRecord, key: Key, game: GameValues, codes: Mapping[int, str], live: bool
) -> dict[str, Any]:
    """By column. None erases nothing, and a fixture never moves a result. `live` is for the league's feed."""
    final = record.status == GameStatus.FINAL
    said: dict[str, Any] = {"source_id": record.source_id or None}
    if final or not game.final:
        said |= dict(zip(("date", "home_id", "away_id"), key, strict=True))
        said |= {"season_id": record.season, "playoff": record.playoff, "start": record.start}
        # In a table, an empty score does not say that a postponed game is back on.
        if record.status != GameStatus.SCHEDULED or key != game.key or live:
            said["status"] = record.status.value
    if final:
        decision = record.decision or (None if keeps_margin(record, game) else "REG")
        said |= {"home_goals": record.home_goals, "away_goals": record.away_goals, "decision": decision}
    teams = codes[key[1]], codes[key[2]]
    if record.neutral_stated:
        said |= {"neutral": record.neutral, "neutral_stated": True}
    elif not game.neutral_stated:
        said["neutral"] = league.always_neutral(record.date, bool(record.playoff), *teams) or record.neutral
    said["point_forfeited"] = league.forfeited_point(record.date, *teams) or record.point_forfeited
    if record.home_xg is not None and (record.xg_source != OUR_XG or game.xg_source in ("", OUR_XG)):
        said |= {"home_xg": record.home_xg, "away_xg": record.away_xg, "xg_source": record.xg_source}
    return said


def keeps_margin(record: GameRecord | GameValues, game: GameValues) -> bool:
    return game.final and margin(record) == margin(game)


def margin(game: GameRecord | GameValues) -> int:
    return abs((game.home_goals or 0) - (game.away_goals or 0))


def align(game: GameValues, key: Key, said: dict[str, Any]) -> None:
    """Goals and xG belong to a team, and a start to a date, so they follow when either changes."""
    moves = "home_id" in said and "home_id" not in game.corrected
    if key[1:] == (game.away_id, game.home_id):
        for home, away in BY_SIDE:
            if moves:
                ours = getattr(game, home), getattr(game, away)
                setattr(game, away, ours[0])
                setattr(game, home, ours[1])
            else:
                said[home], said[away] = said.get(away), said.get(home)
    if "date" in game.corrected:
        said["start"] = said.get("start") if key[0] == game.date else None
    elif said.get("date", game.date) != game.date and "start" not in game.corrected:
        game.start = None
