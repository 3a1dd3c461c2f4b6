"""Shots for the expected-goals model, from a table of shots or from play-by-play."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ratings.engine.shots import SHOT_TYPES, Shot, ShotFit, ShotModel, fit
from ratings.sources.builtin import DATA
from ratings.sources.content import load
from ratings.sources.documents import Node
from ratings.sources.games import game_type
from ratings.sources.parsing import parse_flag, parse_id, parse_number, parse_whole, required, squash
from ratings.sources.records import Batch, SourceError
from ratings.sources.tables import Layout
from ratings.sources.tabular import only_table

SHIPPED_WEIGHTS = DATA / "shot_model.json"
REBOUND_SECONDS = 3

_FIELDS = (
    *("game_id", "period", "is_home", "x_coord", "y_coord", "shot_type", "game_strength", "is_empty_net"),
    *("is_goal", "shooter_team", "prior_event_type", "prior_event_team", "seconds_since_prior"),
)
SHOTS = Layout("table of shots", dict.fromkeys(_FIELDS, "") | {"event_type": "event"}, _FIELDS)
_UNBLOCKED = ("shot-on-goal", "missed-shot", "goal")


class _Seen(NamedTuple):
    """A shot as sources record it, with the rink's x and the home side's strength first."""

    shot: Shot
    period: int
    home: bool
    home_attacks: int = 0  # the sign of x at that net, where the source says


@cache
def shipped_model() -> ShotModel:
    return ShotModel(json.loads(SHIPPED_WEIGHTS.read_text(encoding="utf-8")))


def fit_shots(path: Path) -> ShotFit:
    """Fit the model to a table of shots, and score it on games held out."""
    try:
        return fit(read_shots(path))
    except ValueError as error:
        raise SourceError(f"The shots cannot be fitted: {error}.") from error


def read_shots(path: Path) -> list[Shot]:
    batch = Batch(SHOTS.name, "csv")
    seen: list[_Seen] = []
    games: dict[str, int] = {}

    def read(line: int, row: dict[str, str]) -> None:
        def flag(name: str) -> bool:
            return required(parse_flag(row[name], name), name)

        game = parse_id(row["game_id"], "game id")
        period = required(parse_whole(row["period"], "the period", 1, 20), "period")
        shootout = period == 5 and game_type(game) != 3
        position = _position(row["x_coord"], row["y_coord"])
        if shootout or not position or "block" in row["event_type"].lower():
            return
        wait = parse_number(row["seconds_since_prior"], "seconds_since_prior", -9999, 9999)
        follows_shot = squash(row["prior_event_type"]) in ("shot", "miss")
        rebound = follows_shot and row["prior_event_team"] == row["shooter_team"] and _soon(wait)
        number = games.setdefault(required(game or None, "game id"), len(games))
        kind, strength = _kind(row["shot_type"]), row["game_strength"].strip().lower()
        shot = Shot(number, *position, kind, strength, rebound, flag("is_empty_net"), flag("is_goal"))
        seen.append(_Seen(shot, period, flag("is_home")))

    only_table(load(path), SHOTS).each(batch, read)
    if batch.problems:
        raise SourceError("The table of shots has errors: " + "; ".join(map(str, batch.problems[:10])))
    return _from_the_shooter(seen)


def play_shots(plays: list[Node], home_id: str, away_id: str) -> tuple[list[Shot], list[Shot]]:
    """The home and the away side's unblocked shots, without any shootout."""
    seen = []
    last_shot: tuple[tuple[int, str], int] | None = None
    for play in sorted(
        plays, key=lambda play: parse_whole(play.text("sortOrder"), "sortOrder", 0, 10**9) or 0
    ):
        details, event = play["details"], play.text("typeDescKey")
        if event not in _UNBLOCKED or play["periodDescriptor"].text("periodType") == "SO":
            last_shot = None
            continue
        team = details.text("eventOwnerTeamId")
        clock = re.fullmatch(r"(\d\d?):(\d\d)", play.text("timeInPeriod"))
        if not team or team not in (home_id, away_id) or not clock:
            raise ValueError("a shot has no team or no time")
        period = required(parse_whole(play["periodDescriptor"].text("number"), "the period", 1, 20), "period")
        second, home = int(clock[1]) * 60 + int(clock[2]), team == home_id
        rebound = last_shot is not None and last_shot[0] == (period, team) and _soon(second - last_shot[1])
        last_shot = (period, team), second
        if position := _position(details.text("xCoord"), details.text("yCoord")):
            # Four digits: the away side's goalie and skaters, then the home side's skaters and goalie.
            on_ice = (play.text("situationCode") or "1551").zfill(4)
            empty_net = on_ice[0 if home else 3] == "0"
            kind, strength = _kind(details.text("shotType")), f"{on_ice[2]}v{on_ice[1]}"
            shot = Shot(0, *position, kind, strength, rebound, empty_net, event == "goal")
            seen.append(
                _Seen(shot, period, home, {"left": 1, "right": -1}.get(play.text("homeTeamDefendingSide"), 0))
            )
    shots = list(zip(_from_the_shooter(seen), seen, strict=True))
    return [shot for shot, by in shots if by.home], [shot for shot, by in shots if not by.home]


def game_xg(
    plays: list[Node], home_id: str, away_id: str, model: ShotModel | None
) -> tuple[float, float] | None:
    """Each side's expected goals, or None unless both have shots with positions."""
    home, away = play_shots(plays, home_id, away_id)
    model = model or shipped_model()
    return (float(model.chances(home).sum()), float(model.chances(away).sum())) if home and away else None


def _from_the_shooter(seen: list[_Seen]) -> list[Shot]:
    # Teams change ends each period. A shot from a team's own half cannot say which way it was going,
    # but the period's shots together can.
    lean: Counter[tuple[int, int]] = Counter()
    for shot, period, home, _ in seen:
        lean[shot.game, period] += round(shot.x if home else -shot.x)
    shots = []
    for shot, period, home, home_attacks in seen:
        sign = (home_attacks or (1 if lean[shot.game, period] >= 0 else -1)) * (1 if home else -1)
        strength = shot.strength if home else "v".join(reversed(shot.strength.split("v")))
        shots.append(shot._replace(x=shot.x * sign, y=shot.y * sign, strength=strength))
    return shots


def _position(x_text: str, y_text: str) -> tuple[float, float] | None:
    x, y = parse_number(x_text, "a shot's x", -110, 110), parse_number(y_text, "a shot's y", -55, 55)
    return None if x is None or y is None else (x, y)


def _kind(text: str) -> str:
    text = text.strip().lower().replace("deflected", "tip")
    return next((kind for kind in SHOT_TYPES if text.startswith(kind)), "wrist")


def _soon(seconds: float | None) -> bool:
    return seconds is not None and 0 <= seconds <= REBOUND_SECONDS
