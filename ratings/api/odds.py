"""Playoff and Stanley Cup odds."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from rest_framework import serializers

from ratings.api.endpoints import Listing, listing
from ratings.api.schema import hints_of
from ratings.engine.sports import NHL
from ratings.selectors import odds, odds_detail, scenarios, teams
from ratings.selectors.parameters import chosen_model
from ratings.selectors.rows import Invalid, as_dict
from ratings.selectors.what_if import what_if
from ratings.views import queries as q

TAG = "odds"
ABOUT = hints_of(odds.Odds)
ON_DATE = "Simulated now, from what was known at the end of this day. The published odds, unless given."


def _of(found: odds.Odds, rows: Sequence[Any], **more: int) -> Listing:
    return Listing(rows, NHL, as_dict(found) | more)


def _each(pattern: str, help: str) -> serializers.Field:
    return serializers.RegexField(rf"^{pattern}(,{pattern})*$", default="", max_length=2000, help_text=help)


@listing(
    TAG, odds.TeamChances, ABOUT, model=q.nhl_model(), date=q.date(ON_DATE), team=q.text("A team's code.")
)
def cup_odds(model: str | None, date: dt.date | None, team: str) -> Listing:
    """Each team's projected points and its chance of each prize, favourites first."""
    found = odds.odds(model, date)
    return _of(found, [odds_detail.team_in(found, team)] if team else found.rows)


@listing(TAG, odds.SeriesRow, ABOUT, model=q.nhl_model(), date=q.date(ON_DATE))
def bracket(model: str | None, date: dt.date | None) -> Listing:
    """The playoff series known so far or, before the playoffs, the first round as the table stands."""
    found = odds.odds(model, date)
    return _of(found, found.bracket)


@listing(TAG, odds_detail.PastOdds, model=q.nhl_model(), season=q.season(), team=q.text("A team's code."))
def odds_history(model: str | None, season: int | None, team: str) -> Listing:
    """The odds through a season."""
    only = [teams.franchise(team)[0].pk] if team else None
    return Listing(
        odds_detail.odds_history(season or scenarios.odds_season()[0].year, chosen_model(NHL, model), only),
        NHL,
    )


@listing(TAG, odds_detail.Finish, ABOUT, model=q.nhl_model())
def team_points(code: str, model: str | None) -> Listing:
    """A team's chance of each final points total, and of the playoffs with that total."""
    found = odds.odds(model)
    return _of(found, odds_detail.finishes(found, odds_detail.team_in(found, code)))


@listing(TAG, odds_detail.SeedChance, ABOUT, model=q.nhl_model())
def team_seeds(code: str, model: str | None) -> Listing:
    """A team's chance of each playoff seed."""
    found = odds.odds(model)
    return _of(found, odds_detail.seed_chances(found, odds_detail.team_in(found, code)))


@listing(
    TAG,
    odds.TeamChances,
    ABOUT | {"ignored": int},
    model=q.nhl_model(),
    home=_each("[0-9]{1,9}", "Ids of games that the home side wins: `12,15`. In a series, only the next."),
    away=_each("[0-9]{1,9}", "Ids of those that the away side wins."),
    series=_each("[1-4]:[A-Z]{2,4}", "Rounds and their winners: `1:TOR,2:TOR`."),
)
def what_if_odds(model: str | None, home: str, away: str, series: str) -> Listing:
    """The odds if these games and series go as picked. `ignored` counts picks that are no longer open."""
    home_wins, away_wins = ({int(pk) for pk in picks.split(",") if pk} for picks in (home, away))
    if both := home_wins & away_wins:
        raise Invalid(f"Game {min(both)} cannot be won by both sides.")
    winners = {(int(pick[0]), pick[2:]) for pick in series.split(",") if pick}
    found = what_if(model, dict.fromkeys(home_wins, True) | dict.fromkeys(away_wins, False), winners)
    return _of(found.odds, found.odds.rows, ignored=found.ignored)
