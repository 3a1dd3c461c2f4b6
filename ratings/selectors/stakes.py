"""What coming games mean to the published odds."""

import datetime as dt
from dataclasses import dataclass

from ratings.models import Game
from ratings.selectors.moment import asked_once
from ratings.selectors.odds import published

KEY_GAME = 0.08  # the least swing in chances that is worth a flag


@dataclass(frozen=True)
class Stakes:
    prize: str  # playoffs or series
    home_if_win: float
    home_if_loss: float
    away_if_win: float
    away_if_loss: float

    @property
    def swing(self) -> float:
        return self.home_if_win - self.home_if_loss + self.away_if_win - self.away_if_loss


@asked_once
def published_stakes(model: str) -> dict[int, Stakes]:
    found = published(model).values_list("stakes", flat=True).last() or []
    return {stake["game"]: Stakes(stake["prize"], *stake["chances"]) for stake in found}


def key_games(stakes: dict[int, Stakes], dates: set[dt.date]) -> set[int]:
    """The two on each date that move the odds most."""
    by_date: dict[dt.date, list[int]] = {}
    big = sorted(
        (game for game in stakes if stakes[game].swing >= KEY_GAME), key=lambda game: -stakes[game].swing
    )
    date_of = dict(Game.objects.filter(pk__in=big, date__in=dates, decision="").values_list("pk", "date"))
    for game in filter(date_of.__contains__, big):
        by_date.setdefault(date_of[game], []).append(game)
    return {game for games in by_date.values() for game in games[:2]}
