"""The NHL's best teams, biggest upsets, and results against expected goals."""

import datetime as dt
from dataclasses import dataclass

import numpy as np
from django.db.models import Exists, OuterRef

from ratings.engine.events import season_label
from ratings.engine.ledger import LEDGER
from ratings.engine.sports import NHL
from ratings.models import Game, Season
from ratings.models.ratings import UPSET
from ratings.selectors import events, games, snapshots, tables, teams
from ratings.selectors.games import GameRow
from ratings.selectors.parameters import chosen_list
from ratings.selectors.rows import day, for_pages
from ratings.selectors.teams import TeamRow

MOST = 100


@dataclass(frozen=True)
class TeamSeason:
    rank: int
    season: str
    team: str
    name: str
    peak: float
    date: dt.date
    final_rating: float
    club: TeamRow = for_pages()


@dataclass(frozen=True)
class XgRow:
    """Over the season's games that have expected goals. Shootout goals are left out."""

    team: str
    name: str
    games: int
    goals_for: int
    goals_against: int
    xg_for: float
    xg_against: float
    goals_above_expected: float
    club: TeamRow = for_pages()


def best_teams(name: str | None = None, most: int = MOST, team: str = "") -> list[TeamSeason]:
    """Each season of each team by the highest rating that it reached, or every season of one `team`."""
    stored = tables.of_pool(NHL, "", chosen_list(NHL, name)).values_list("season", "ledger")
    entries = [
        (peak, season, pk, when, rating)
        for season, ledger in stored
        for pk, rating, peak, when in np.frombuffer(ledger, LEDGER)[
            ["id", "rating", "peak", "peak_day"]
        ].tolist()
        if when
    ]
    ranked = list(enumerate(sorted(entries, reverse=True), 1))
    if team:
        clubs = {(club.year, club.pk): club for club in teams.franchise(team)}
    else:
        clubs = teams.clubs_in(entry[1] for _, entry in ranked[:most])
    return [
        TeamSeason(rank, season_label(season), club.code, club.name, peak, day(when), rating, club)
        for rank, (peak, season, pk, when, rating) in ranked[: None if team else most]
        if (club := clubs.get((season, pk)))
    ]


def upsets(name: str | None = None, most: int = MOST) -> list[GameRow]:
    """The wins that were given the least chance."""
    name = chosen_list(NHL, name)
    # For xg, `actual` is not the result, so the games decide who won.
    long_shots = snapshots.matching(NHL, "", name, expected__lt=UPSET)
    candidates = long_shots.filter(**({} if name == "xg" else {"actual": 1})).order_by("expected")
    chances = list(candidates.values_list("event", "competitor")[: most * (10 if name == "xg" else 1)])
    played = events.results(pk__in=[event for event, _ in chances])
    winners = {game.id: game.home if game.result else game.away for game in played if game.result != 0.5}
    order = [event for event, team in chances if winners.get(event) == team][:most]
    return sorted(
        games.rows(Game.objects.filter(pk__in=order), name)[:most], key=lambda row: order.index(row.id)
    )


def xg_seasons() -> list[int]:
    """Latest first."""
    with_xg = Game.objects.filter(season=OuterRef("pk"), home_xg__isnull=False)
    return list(Season.objects.filter(Exists(with_xg)).values_list("year", flat=True))


def against_xg(season: int | None) -> list[XgRow]:
    totals: dict[int, np.ndarray] = {}
    for game in events.results(season=season, home_xg__isnull=False, away_xg__isnull=False):
        goals = (game.home_goals, game.away_goals)
        home, away = (min(goals),) * 2 if game.decision == "SO" else goals
        totals[game.home] = totals.get(game.home, 0) + np.array([1, home, away, game.home_xg, game.away_xg])
        totals[game.away] = totals.get(game.away, 0) + np.array([1, away, home, game.away_xg, game.home_xg])
    rows = []
    for pk, club in teams.clubs(season or 0).items():
        if pk in totals:
            count, scored, allowed, xg_for, xg_against = totals[pk].tolist()
            above = scored - allowed - (xg_for - xg_against)
            rows.append(
                XgRow(
                    club.code,
                    club.name,
                    int(count),
                    int(scored),
                    int(allowed),
                    xg_for,
                    xg_against,
                    above,
                    club,
                )
            )
    return sorted(rows, key=lambda row: -row.goals_above_expected)
