"""The league table."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from ratings.engine import seeding
from ratings.engine import standings as engine
from ratings.engine.events import season_label
from ratings.engine.league import Format, League, NoOdds
from ratings.models import Game, Season
from ratings.selectors import events, teams
from ratings.selectors.rows import NotFound, for_pages
from ratings.selectors.teams import TeamRow
from ratings.sources.records import GameStatus


@dataclass(frozen=True)
class Standing:
    rank: int
    team: str
    name: str
    gp: int
    w: int
    l: int  # noqa: E741
    otl: int
    pts: int
    rw: int
    row: int
    gf: int
    ga: int
    conference: str
    division: str
    seed: str  # if the playoffs began today
    club: TeamRow = for_pages()


@dataclass(frozen=True)
class Standings:
    season: str
    date: dt.date | None
    by_percentage: bool  # the season stopped early
    rows: list[Standing] = for_pages()


def seasons_with_standings() -> list[int]:
    """Latest first."""
    seasons = Season.objects.exclude(tiebreak="").filter(Exists(Game.objects.filter(season=OuterRef("pk"))))
    return list(seasons.values_list("year", flat=True))


def standings(year: int | None = None, date: dt.date | None = None) -> Standings:
    """By default, the latest season that had a result by `date`."""
    if year is None:
        known = (
            Game.objects.filter(date__lte=date or dt.date.max)
            .order_by("date")
            .values_list("season", flat=True)
        )
        year = known.filter(status=GameStatus.FINAL).last() or known.first()
    if year is None:
        return Standings("", date, False, [])
    season = Season.objects.filter(year=year).first()
    if season and not season.tiebreak:
        raise NotFound(f"Standings begin in 2005-06, so {season} has none.")
    games = events.games(season=year, playoff=False)
    if not season or not games:
        raise NotFound(f"No regular-season games of {season_label(year)} have been imported.")
    played = [game for game in games if game.decision and game.date <= (date or dt.date.max)]
    clubs = teams.clubs(year)
    league = teams.league(season, clubs)
    finished = not any(game.decision for game in games if game.date > (date or dt.date.max))
    table, order = engine.standings(league, played, finished)
    seeds = _seeds(league, order) if played else {}
    losses = table.games - table.wins - table.overtime_losses
    figures = {
        "gp": table.games,
        "w": table.wins,
        "l": losses,
        "otl": table.overtime_losses,
        "pts": table.points,
    }
    figures |= {"rw": table.rw, "row": table.row, "gf": table.goals_for, "ga": table.goals_against}
    rows = []
    for rank, at in enumerate(order.tolist(), 1):
        club, numbers = clubs[league.teams[at]], {name: int(column[at]) for name, column in figures.items()}
        place = {"conference": club.conference, "division": club.division, "seed": seeds.get(at, "")}
        rows.append(Standing(rank, club.code, club.name, club=club, **numbers, **place))  # type: ignore[arg-type]
    last = played[-1].date if played else date
    return Standings(str(season), last, finished and league.format == Format.STOPPED, rows)


def _seeds(league: League, order: engine.Ints) -> dict[int, str]:
    try:
        seeding.check(league)
    except NoOdds:
        return {}
    entrants = seeding.seed(league, seeding.unseeded(order[None]))[0].tolist()
    return {entrant & engine.TEAM_MASK: seeding.seed_name(league, entrant) for entrant in entrants}
