"""Adds the built-in league and the default parameters after each migrate. It overwrites nothing."""

import dataclasses

from django.db import connection, transaction
from django.utils import timezone

from ratings.engine.parameters import defaults
from ratings.engine.sports import SPORT_NAMES
from ratings.models import Club, Parameter, Publication, Season, SportSetting, Team
from ratings.selectors.parameters import models_of
from ratings.services.publish import publish
from ratings.sources import league


@transaction.atomic
def install() -> None:
    if Publication._meta.db_table not in connection.introspection.table_names():
        return  # migrated backwards, or only another app was migrated
    Publication.objects.get_or_create(pk=1, defaults={"updated_at": timezone.now()})
    settings = [SportSetting(sport=sport, lead_model=models_of(sport)[0]) for sport in SPORT_NAMES]
    SportSetting.objects.bulk_create(settings, ignore_conflicts=True)
    parameters = [
        Parameter(sport=sport, name=name, value=str(value).lower().removesuffix(".0"))
        for sport in SPORT_NAMES
        for name, value in dataclasses.asdict(defaults(sport)).items()
    ]
    Parameter.objects.bulk_create(parameters, ignore_conflicts=True)
    _install_league()
    publish()


def _install_league() -> None:
    known = set(Season.objects.values_list("year", flat=True))
    Season.objects.bulk_create(
        Season(
            year=rules.season,
            games_per_team=rules.games_per_team,
            regular_start=rules.regular_start,
            regular_end=rules.regular_end,
            tiebreak=rules.tiebreak,
            playoff_format=rules.playoff_format,
        )
        for rules in league.seasons()
        if rules.season not in known
    )
    clubs = sorted(
        (club for club in league.clubs() if club.season not in known), key=lambda club: club.season
    )
    teams = Team.objects.in_bulk(field_name="code")
    for club in clubs:
        if club.franchise not in teams:
            teams[club.franchise] = Team.objects.create(code=club.franchise, first_season=club.season)
    copied = ("code", "name", "nickname", "colour", "second_colour", "conference", "division")
    Club.objects.bulk_create(
        Club(
            team=teams[club.franchise],
            season_id=club.season,
            **{name: getattr(club, name) for name in copied},
        )
        for club in clubs
    )


def season_like_the_last(year: int) -> Season:
    """A season that the built-in table does not reach takes the teams and rules of the one before."""
    last = Season.objects.filter(year__lt=year).latest("year")
    season = Season.objects.create(
        year=year,
        games_per_team=last.games_per_team,
        tiebreak=last.tiebreak,
        playoff_format=last.playoff_format,
    )
    Club.objects.bulk_create(Club(**{**club, "id": None, "season_id": year}) for club in last.clubs.values())
    return season
