"""Odds through the season, and how one team's season may end."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Max

from ratings.engine.simulation import STAGES
from ratings.models import OddsRun, TeamOdds
from ratings.models.storage import fetch
from ratings.selectors import teams
from ratings.selectors.odds import Odds, TeamChances
from ratings.selectors.rows import NotFound


@dataclass(frozen=True)
class PastOdds:
    date: dt.date
    team: str
    backfilled: bool  # worked out afterwards, from what was known then
    points: float
    playoffs: float
    round_2: float
    conference_final: float
    final: float
    cup: float


@dataclass(frozen=True)
class Finish:
    points: int
    chance: float
    playoffs: float  # given these points
    runs: int


@dataclass(frozen=True)
class SeedChance:
    team: str
    seed: str
    chance: float


def odds_history(season: int, model: str, only: list[int] | None = None) -> list[PastOdds]:
    """The last odds published for each date, or back-filled ones where none were."""
    runs = (
        OddsRun.objects.filter(season=season, model=model)
        .values_list("date", "backfilled")
        .annotate(Max("pk"))
    )
    by_date = {date: (pk, backfilled) for date, backfilled, pk in runs.order_by("date", "-backfilled")}
    chosen = {pk: (date, backfilled) for date, (pk, backfilled) in by_date.items()}
    found = TeamOdds.objects.filter(run__in=chosen, team__in=only or teams.clubs(season))
    clubs = teams.clubs(season)
    rows = [
        PastOdds(chosen[run][0], clubs[team].code, chosen[run][1], *figures)
        for run, team, *figures in fetch(found.values_list("run_id", "team_id", "points", *STAGES))
    ]
    return sorted(rows, key=lambda row: (row.date, row.team))


def team_in(odds: Odds, code: str) -> TeamChances:
    for row in odds.rows:
        if code.upper() in (row.team, row.club.id):
            return row
    raise NotFound(f"{code} did not play in {odds.season}.")


def finishes(odds: Odds, team: TeamChances) -> list[Finish]:
    return [
        Finish(points, runs / odds.runs, got_in / runs, runs) for points, runs, got_in in team.stored.finishes
    ]


def seed_chances(odds: Odds, team: TeamChances) -> list[SeedChance]:
    return [SeedChance(team.team, *pair) for pair in zip(odds.seed_names, team.stored.seeds, strict=False)]
