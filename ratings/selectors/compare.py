"""Two teams, or two athletes, side by side."""

import datetime as dt
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import F, Q

from ratings.engine import events
from ratings.engine.sports import NHL, OVERALL, SPORTS
from ratings.models import Athlete, Club, Game, Result
from ratings.models.races import race_name
from ratings.selectors import athletes, clock, snapshots, systems, teams
from ratings.selectors.parameters import models_of
from ratings.selectors.race_predictions import NOBODY
from ratings.selectors.rows import Invalid, NotFound, for_pages
from ratings.selectors.search import find_athletes, find_teams
from ratings.sources.league import nhl_season
from ratings.sources.records import GameStatus

RECENT_SEASONS = 10


@dataclass(frozen=True)
class Side:
    name: str
    url: str
    wins: int
    history: list[tuple[dt.date, float]] = for_pages()


@dataclass(frozen=True)
class Chance:
    model: str
    a: float  # that the first side wins today, on neutral ice


@dataclass(frozen=True)
class Meeting:
    date: dt.date
    race: int
    name: str
    venue: str
    place: int
    other_place: int
    kind: tuple[str, str] = for_pages()  # discipline and technique


@dataclass(frozen=True)
class Comparison:
    sport: str
    a: Side
    b: Side
    ties: int
    chances: list[Chance]
    keys: tuple[str, str] = for_pages()  # the teams' codes, or the athletes' ids
    meetings: list[Meeting] = for_pages()  # of athletes


def compare(a: str, b: str) -> Comparison:
    """Each side is a team's code or name, or an athlete's number or name."""
    first, second = _find(a), _find(b)
    if first == second:
        raise Invalid("Choose two different teams or athletes.")
    if isinstance(first, teams.TeamRow) and isinstance(second, teams.TeamRow):
        return _teams(first, second)
    if isinstance(first, Athlete) and isinstance(second, Athlete):
        if (first.sport, first.gender) == (second.sport, second.gender):
            return _athletes(first, second)
        raise Invalid(f"{first.name} and {second.name} are not rated against each other.")
    raise Invalid("Choose two teams or two athletes.")


def _find(text: str) -> teams.TeamRow | Athlete:
    if number := re.fullmatch(r"(?:.*#)?([0-9]{1,9})", text):
        return athletes.athlete(int(number[1]))
    if text.isupper() and len(text) == 3 and Club.objects.filter(code=text).exists():
        return teams.franchise(text)[-1]
    for hit in find_teams(text, 1) or find_athletes(text, 1):
        key = hit.url.split("/")[-2]
        return teams.franchise(key)[-1] if hit.kind == "team" else athletes.athlete(int(key))
    raise NotFound(f"No team or athlete matches '{text}'.")


def _teams(a: teams.TeamRow, b: teams.TeamRow) -> Comparison:
    met = Game.objects.filter(Q(home=a.pk, away=b.pk) | Q(home=b.pk, away=a.pk), status=GameStatus.FINAL)
    scores = met.values_list("home_id", F("home_goals") - F("away_goals"))
    margins = np.sign([margin if host == a.pk else -margin for host, margin in scores])
    today, chances = clock.league_today(), []
    latest = (
        Game.objects.filter(season__lte=nhl_season(today))
        .order_by("season_id")
        .values_list("season", flat=True)
        .last()
    )
    if latest and {a.pk, b.pk} <= teams.clubs(latest).keys():
        # Far enough off that neither side is tired.
        game = events.Game(0, today + dt.timedelta(days=30), latest, a.pk, b.pk, neutral=True)
        chances = [
            Chance(name, systems.game_model(name, latest).chances([game])[0]) for name in models_of(NHL)
        ]
    since = min(a.year, b.year, latest or 0) - RECENT_SEASONS + 1
    sides = [
        Side(
            club.name,
            club.url,
            int((margins == sign).sum()),
            snapshots.history(NHL, "", "simple", club.pk, since),
        )
        for club, sign in ((a, 1), (b, -1))
    ]
    return Comparison(NHL, sides[0], sides[1], int((margins == 0).sum()), chances, (a.id, b.id), [])


def meetings(a: Athlete, b: Athlete) -> list[Meeting]:
    """The individual races in which both got a place, latest first."""
    placed: Any = Result.objects.filter(
        place__isnull=False, race__final=True, race__discipline__in=SPORTS[a.sport].individual
    )
    other = dict(placed.filter(athlete=b).values_list("race_id", "place"))
    names = ("race__date", "race_id", "race__venue", "place", "race__discipline", "race__technique")
    return [
        Meeting(
            date,
            race,
            race_name(a.sport, a.gender, discipline, technique),
            venue,
            place,
            other[race],
            (discipline, technique),
        )
        for date, race, venue, place, discipline, technique in placed.filter(athlete=a)
        .order_by("-race__date")
        .values_list(*names)
        if race in other
    ]


def _athletes(a: Athlete, b: Athlete) -> Comparison:
    """The chance is for the discipline in which they last met."""
    met = meetings(a, b)
    margins = np.sign([meeting.other_place - meeting.place for meeting in met])
    kind = met[0].kind if met else (SPORTS[a.sport].individual[0], "")
    pair = np.array([a.pk, b.pk])
    race = events.Race(0, clock.today(), clock.running_season(), *kind, pair, NOBODY, NOBODY)
    views = {name: systems.race_model(a.sport, a.gender, name).predict(race) for name in models_of(a.sport)}
    sides = [
        Side(
            one.name,
            one.get_absolute_url(),
            int((margins == sign).sum()),
            snapshots.history(a.sport, a.gender, OVERALL, one.pk),
        )
        for one, sign in ((a, 1), (b, -1))
    ]
    chances = [Chance(name, float(view.beats[0, 1])) for name, view in views.items()]
    return Comparison(
        a.sport, sides[0], sides[1], int((margins == 0).sum()), chances, (str(a.pk), str(b.pk)), met
    )
