"""Teams as they were called in each season."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Max

from ratings.engine.events import season_label
from ratings.engine.league import League
from ratings.models import Club, Season, Team
from ratings.selectors.moment import asked_once
from ratings.selectors.rows import NotFound, for_pages


@dataclass(frozen=True)
class TeamRow:
    id: str  # the franchise's code, which does not change
    season: str
    code: str
    name: str
    nickname: str
    conference: str
    division: str
    colour: str
    second_colour: str
    url: str
    pk: int = for_pages()
    year: int = for_pages()


def _rows(**where: object) -> list[TeamRow]:
    clubs = Club.objects.filter(**where).order_by("season_id", "team_id")
    names = ("code", "name", "nickname", "conference", "division", "colour", "second_colour")
    return [
        TeamRow(franchise, season_label(year), *values, f"/nhl/teams/{franchise}/", pk, year)  # type: ignore[call-arg]
        for pk, year, franchise, *values in clubs.values_list("team_id", "season_id", "team__code", *names)
    ]


@asked_once
def clubs(season: int) -> dict[int, TeamRow]:
    return {row.pk: row for row in _rows(season=season)}


def clubs_in(seasons: Iterable[int]) -> dict[tuple[int, int], TeamRow]:
    """By season and team."""
    years = set(seasons)
    rows = clubs(years.pop()).values() if len(years) == 1 else _rows(season__in=years)
    return {(row.year, row.pk): row for row in rows}


@asked_once
def franchise(code: str) -> list[TeamRow]:
    """Each season of the franchise that has, or last had, this code."""
    code = code.upper()
    team = Team.objects.filter(code=code).values_list("pk", flat=True).first()
    team = team or Club.objects.filter(code=code).order_by("season_id").values_list("team", flat=True).last()
    if not (seasons := _rows(team=team)):
        raise NotFound(f"No team has the code {code}.")
    return seasons


def latest_clubs() -> list[TeamRow]:
    """Every franchise under its last name."""
    last = dict(Club.objects.values_list("team_id").annotate(Max("season_id")))
    return sorted(
        (row for row in _rows(season__in=set(last.values())) if last[row.pk] == row.year),
        key=lambda row: row.name,
    )


def league(season: Season, teams: dict[int, TeamRow]) -> League:
    rows = teams.values()
    conferences, divisions = tuple(row.conference for row in rows), tuple(row.division for row in rows)
    # Before 2005-06 only the records are shown, so any tiebreak will do.
    return League(tuple(teams), conferences, divisions, season.tiebreak or "wins", season.playoff_format)
