"""What follows from a change to games, whoever made it."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter

from django.db import connection
from django.db.models import QuerySet

from ratings.engine.sports import NHL
from ratings.models import Correction, Game, Team
from ratings.models.storage import insert
from ratings.services import stale
from ratings.sources.records import GameStatus


@dataclass(slots=True)
class GameValues:
    """A game's columns, far lighter than a model instance when there are 70,000."""

    date: dt.date
    home_id: int
    away_id: int
    season_id: int
    source_id: str = ""
    start: dt.datetime | None = None
    playoff: bool | None = None  # None only until an import has worked it out
    status: str = GameStatus.SCHEDULED.value
    home_goals: int | None = None
    away_goals: int | None = None
    decision: str = ""
    neutral: bool = False
    neutral_stated: bool = False
    point_forfeited: bool = False
    home_xg: float | None = None
    away_xg: float | None = None
    xg_source: str = ""
    corrected: dict = field(default_factory=dict)
    last_import_id: int | None = field(default=None, compare=False)
    id: int | None = None

    @property
    def key(self) -> tuple[dt.date, int, int]:
        return self.date, self.home_id, self.away_id

    @property
    def final(self) -> bool:
        return self.status == GameStatus.FINAL

    def row(self) -> list:
        return [getattr(self, name) for name in COLUMNS]

    def title(self, codes: Mapping[int, str]) -> str:
        return f"{codes[self.away_id]} at {codes[self.home_id]}, {self.date}"

    def outcome(self) -> str:
        """Everything about a game that moves the default ratings or the standings."""
        if not self.final:
            return self.status
        notes = {
            self.decision: self.decision != "REG",
            "playoffs": self.playoff,
            "neutral site": self.neutral,
        }
        notes["no point for the loser"] = self.point_forfeited
        return ", ".join(
            [f"{self.away_goals}–{self.home_goals}", *(note for note, holds in notes.items() if holds)]
        )


COLUMNS = tuple(column.name for column in fields(GameValues))
SCORE = ("status", "home_goals", "away_goals", "decision")
XG = ("home_xg", "away_xg", "xg_source")
Change = tuple[GameValues | None, GameValues | None]  # before and after


def values(games: QuerySet[Game]) -> list[GameValues]:
    return [GameValues(*row) for row in games.values_list(*COLUMNS)]


def create(games: list[GameValues]) -> None:
    plain = [name for name in COLUMNS if name not in ("id", "date", "start", "corrected")]
    adapt, rest = connection.ops.adapt_datetimefield_value, attrgetter(*plain)
    rows = ((str(game.date), adapt(game.start), "{}", *rest(game)) for game in games)
    insert(Game, ("date", "start", "corrected", *plain), rows)


def save(games: list[GameValues]) -> None:
    # Those that give up an id go first, so that it is free for the game that takes it.
    for game in sorted(games, key=lambda game: bool(game.source_id)):
        Game.objects.filter(pk=game.id or 0).update(
            **{name: getattr(game, name) for name in COLUMNS if name != "id"}
        )


def describe(before: GameValues, after: GameValues | None, codes: Mapping[int, str]) -> str:
    """Blank if the result that readers saw still stands."""
    if not after:
        return f"The result, {before.outcome()}, was removed."
    if before.key != after.key:
        return f"Was {before.title(codes)}, {before.outcome()}. Now {after.outcome()}."
    return f"Was {before.outcome()}. Now {after.outcome()}." if before.outcome() != after.outcome() else ""


def games_changed(changes: Sequence[Change]) -> None:
    """Owes a recompute from the earliest of them, and lists changes to results as corrections."""
    if not changes:
        return
    stale.mark_games(min(game.date for change in changes for game in change if game))
    codes = dict(Team.objects.values_list("pk", "code"))
    Correction.objects.bulk_create(
        Correction(
            sport=NHL,
            subject=(after or before).title(codes),
            url=f"/nhl/games/{after.id}/" if after else "",
            change=text,
        )
        for before, after in changes
        if before and before.final and (text := describe(before, after, codes))
    )
