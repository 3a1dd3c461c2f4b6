"""Two teams, or two athletes, side by side."""

import datetime as dt
import re
from dataclasses import dataclass
from itertools import product
from statistics import mode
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
from ratings.selectors.search import best_first, find_athletes, find_teams
from ratings.sources.league import nhl_season
from ratings.sources.records import GameStatus

RECENT_SEASONS = 10
CANDIDATES = 5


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
    a_rating: float  # today
    b_rating: float


@dataclass(frozen=True)
class Meeting:
    date: dt.date
    race: int
    name: str
    venue: str
    place: int
    other_place: int
    discipline: str


@dataclass(frozen=True)
class Comparison:
    sport: str
    a: Side
    b: Side
    ties: int
    chances: list[Chance]
    discipline: str  # that athletes' chances are for
    keys: tuple[str, str] = for_pages()  # the teams' codes, or the athletes' ids
    meetings: list[Meeting] = for_pages()  # of athletes


def compare(a: str, b: str, discipline: str = "") -> Comparison:
    """Each side is a team's code or name, or an athlete's number or name."""
    firsts, seconds = _candidates(a), _candidates(b)
    # The best-matching two who can meet, so that a shared surname finds the right sport.
    pairs = sorted(product(enumerate(firsts), enumerate(seconds)), key=lambda pair: pair[0][0] + pair[1][0])
    for (_, first), (_, second) in pairs:
        if isinstance(first, Athlete) and isinstance(second, Athlete):
            if first != second and (first.sport, first.gender) == (second.sport, second.gender):
                return _athletes(first, second, discipline)
        elif isinstance(first, teams.TeamRow) and isinstance(second, teams.TeamRow) and first != second:
            return _teams(first, second)
    if firsts[0] == seconds[0]:
        raise Invalid("Choose two different teams or athletes.")
    raise Invalid(f"{firsts[0].name} and {seconds[0].name} are not rated against each other.")


def _candidates(text: str) -> list[teams.TeamRow | Athlete]:
    if number := re.fullmatch(r"(?:.*#)?([0-9]{1,9})", text):
        return [athletes.athlete(int(number[1]))]
    if text.isupper() and len(text) == 3 and Club.objects.filter(code=text).exists():
        return [teams.franchise(text)[-1]]
    hits = best_first(text, find_teams(text, 1) + find_athletes(text, CANDIDATES))
    keys = [(hit.kind, hit.url.split("/")[-2]) for hit in hits]
    if not keys:
        raise NotFound(f"No team or athlete matches '{text}'.")
    people = Athlete.objects.in_bulk([key for kind, key in keys if kind == "athlete"])
    return [teams.franchise(key)[-1] if kind == "team" else people[int(key)] for kind, key in keys]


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
        for name in models_of(NHL):
            model = systems.game_model(name, latest)
            chances.append(Chance(name, model.chances([game])[0], model.rating(a.pk), model.rating(b.pk)))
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
    return Comparison(NHL, sides[0], sides[1], int((margins == 0).sum()), chances, "", (a.id, b.id), [])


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
            discipline,
        )
        for date, race, venue, place, discipline, technique in placed.filter(athlete=a)
        .order_by("-race__date")
        .values_list(*names)
        if race in other
    ]


def _athletes(a: Athlete, b: Athlete, discipline: str) -> Comparison:
    """Unless one is given, the chance is for the discipline in which they have met most."""
    if discipline not in ("", *(individual := SPORTS[a.sport].individual)):
        raise Invalid(f"There is no discipline '{discipline}'. Choose from {', '.join(individual)}.")
    met = meetings(a, b)
    margins = np.sign([meeting.other_place - meeting.place for meeting in met])
    discipline = discipline or mode([meeting.discipline for meeting in met] or individual)
    pair = np.array([a.pk, b.pk])
    race = events.Race(0, clock.today(), clock.running_season(), discipline, "", pair, NOBODY, NOBODY)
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
    chances = [Chance(name, float(view.beats[0, 1]), *view.rating.tolist()) for name, view in views.items()]
    return Comparison(
        a.sport,
        sides[0],
        sides[1],
        int((margins == 0).sum()),
        chances,
        discipline,
        (str(a.pk), str(b.pk)),
        met,
    )
