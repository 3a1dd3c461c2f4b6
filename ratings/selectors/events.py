"""Stored results, as the engine reads them."""

from itertools import chain
from typing import Any

import numpy as np
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from ratings.engine import events
from ratings.engine.sports import FORECAST, SPORTS
from ratings.models import Club, Game, Race, Result
from ratings.models.storage import fetch
from ratings.selectors.moment import asked_once
from ratings.sources.league import FIRST_SEASON
from ratings.sources.records import GameStatus

GAME_ORDER = ("date", F("start").asc(nulls_first=True), "home_id", "away_id")


def games(*conditions: Q, **where: Any) -> list[events.Game]:
    """Results and fixtures in order, without the cancelled ones."""
    rows = (
        Game.objects.filter(*conditions, **where)
        .exclude(status=GameStatus.CANCELLED)
        .order_by("season_id", *GAME_ORDER)
        .values_list(
            *("id", "date", "season_id", "home_id", "away_id", "playoff", "neutral"),
            *(Coalesce("home_goals", 0), Coalesce("away_goals", 0)),
            *("decision", "home_xg", "away_xg", "point_forfeited"),
        )
    )
    return list(map(events.Game._make, fetch(rows)))


def results(*conditions: Q, **where: Any) -> list[events.Game]:
    return games(*conditions, status=GameStatus.FINAL, **where)


@asked_once
def members(**where: Any) -> dict[int, dict[int, bool]]:
    """Each season's teams, and whether each is a new franchise."""
    found: dict[int, dict[int, bool]] = {}
    clubs = Club.objects.filter(**where).order_by("season_id", "team_id")
    for season, team, first in clubs.values_list("season_id", "team_id", "team__first_season"):
        found.setdefault(season, {})[team] = season == first > FIRST_SEASON
    return found


def pool_races(sport: str, gender: str, list_name: str) -> QuerySet[Race]:
    """The final races that feed a list."""
    races = Race.objects.filter(sport=sport, gender=gender, final=True)
    if list_name == FORECAST:
        return races
    feeds = Q(pk__in=[])
    for discipline in SPORTS[sport].disciplines:
        techniques = [t for t in ("", "C", "F") if list_name in SPORTS[sport].lists_for(discipline, t)]
        feeds |= Q(discipline=discipline, technique__in=techniques)
    return races.filter(feeds)


def races(chosen: QuerySet[Race]) -> list[events.Race]:
    """In order, with each race's finishers by place. A race that nobody finished is left out."""
    rows = chosen.values_list("season", "date", "start", "source_id", "discipline", "technique", "id")
    # Sorted here, because the databases disagree on how text and blanks sort.
    ordered = sorted(rows, key=lambda row: (*row[:2], row[2].timestamp() if row[2] else -np.inf, *row[3:]))
    started = Result.objects.filter(race__in=chosen).exclude(status="DNS")
    found = fetch(started.values_list("race_id", "athlete_id", Coalesce("place", 0)))
    table = np.fromiter(chain.from_iterable(found), np.int64, 3 * len(found)).reshape(-1, 3)
    race_ids, athletes, places = table[np.lexsort((table[:, 1], table[:, 2], table[:, 0]))].T.copy()
    ids = np.array([row[-1] for row in ordered], np.int64)
    starts, ends = race_ids.searchsorted(ids), race_ids.searchsorted(ids, "right")
    placed = (2 * race_ids + (places > 0)).searchsorted(2 * ids + 1)
    return [
        events.Race(
            pk, date, season, discipline, technique, athletes[mid:end], places[mid:end], athletes[start:mid]
        )
        for (season, date, _, _, discipline, technique, pk), start, mid, end in zip(
            ordered, starts.tolist(), placed.tolist(), ends.tolist(), strict=True
        )
        if mid < end
    ]
