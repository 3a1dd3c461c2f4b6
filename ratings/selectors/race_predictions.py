"""Who is likely to win a race."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from statistics import median_high

import numpy as np

from ratings.engine import events
from ratings.engine.forecast.outcomes import outcomes
from ratings.engine.sports import SPORTS
from ratings.engine.systems import RaceView, Starters
from ratings.models import Race, Result
from ratings.selectors import people, systems
from ratings.selectors.parameters import chosen_model
from ratings.selectors.races import other_half
from ratings.selectors.rows import for_pages

RECENT_RACES = 4
NOBODY = np.zeros(0, np.int64)


@dataclass(frozen=True)
class Contender:
    athlete: int | None  # none for a team
    name: str
    nation: str
    members: str
    win: float
    podium: float
    top_ten: float


@dataclass(frozen=True)
class RaceOdds:
    model: str
    from_start_list: bool  # otherwise from the likely field
    frozen_at: dt.datetime | None  # set once the race is run
    rows: list[Contender] = for_pages()


@dataclass(frozen=True)
class Prediction:
    odds: RaceOdds
    athletes: events.Ints
    view: RaceView | None


def race_odds(race: Race, model: str | None = None) -> RaceOdds:
    """Today's chances before the race, and afterwards the last ones that were frozen, if any."""
    model = chosen_model(race.sport, model)
    if race.cancelled:
        return RaceOdds(model, False, None, [])
    if not race.final:
        return predict(race, model).odds
    frozen = race.predictions.filter(model=model, latest=True).defer("pairs").first()
    if not frozen:
        return RaceOdds(model, False, None, [])
    return RaceOdds(
        model, frozen.from_start_list, frozen.made_at, [Contender(**entry) for entry in frozen.entries]
    )


def predict(race: Race, model: str) -> Prediction:
    is_team = SPORTS[race.sport].disciplines[race.discipline].team
    listed = bool(_entries([race.pk]))
    entries, starters, view = [], [], None
    for half in [race, *(other_half(race) if is_team else [])]:
        field = (_entries([half.pk]) if listed else _likely_field(half, is_team)) or []
        athletes = np.array([athlete for _, athlete, _ in field], np.int64)
        if field:
            system = systems.race_model(half.sport, half.gender, model)
            ahead = events.Race(
                half.pk, half.date, half.season, half.discipline, half.technique, athletes, NOBODY, NOBODY
            )
            entries += field
            starters.append(system.starters(ahead))
            view = None if is_team else system.predict(ahead)
    if not entries:
        return Prediction(RaceOdds(model, listed, None, []), NOBODY, None)

    found = people.people([athlete for _, athlete, _ in entries])
    everyone = Starters(*map(np.concatenate, zip(*(vars(part).values() for part in starters), strict=True)))
    members = [found[athlete] for _, athlete, _ in entries]
    who: list[tuple[int | None, str, str, str]]
    if is_team:
        names, team_of = np.unique(
            [team or found[pk].nation or found[pk].name for _, pk, team in entries], return_inverse=True
        )
        squads = [[members[at] for at in np.flatnonzero(team_of == team)] for team in range(len(names))]
        who = [
            (None, str(name), squad[0].nation, ", ".join(p.name for p in squad))
            for name, squad in zip(names, squads, strict=True)
        ]
    else:
        team_of, who = None, [(person.pk, person.name, person.nation, "") for person in members]
    chances = outcomes(everyone, team_of)
    figures = zip(chances.win.tolist(), chances.podium.tolist(), chances.top_ten.tolist(), strict=True)
    rows = sorted(
        (Contender(*label, *figure) for label, figure in zip(who, figures, strict=True)),
        key=lambda row: -row.win,
    )
    return Prediction(RaceOdds(model, listed, None, rows), np.array([person.pk for person in members]), view)


def _entries(races: list[int]) -> list[tuple[int, int, str]]:
    started = Result.objects.filter(race__in=races).exclude(status="DNS").order_by("athlete_id")
    return list(started.values_list("race_id", "athlete_id", "team"))


def _likely_field(race: Race, is_team: bool) -> list[tuple[int, int, str]]:
    """The regulars of the last few such races, or the last line-ups of a team event."""
    earlier = Race.objects.filter(
        sport=race.sport, gender=race.gender, final=True, season__gte=race.season - 1
    )
    earlier = earlier.filter(date__lte=race.date).order_by("-date", "-pk")
    recent = list(
        earlier.filter(discipline=race.discipline).values_list("pk", flat=True)[
            : 1 if is_team else RECENT_RACES
        ]
    )
    if is_team:
        return _entries(recent)
    if not recent:
        individual = SPORTS[race.sport].individual
        recent = list(earlier.filter(discipline__in=individual).values_list("pk", flat=True)[:RECENT_RACES])
    entries, weight = _entries(recent), Counter[int]()
    for pk, athlete, _ in entries:
        weight[athlete] += RECENT_RACES - recent.index(pk)  # a recent start says more
    size = median_high(Counter(pk for pk, _, _ in entries).values()) if entries else 0
    return sorted((race.pk, athlete, "") for athlete, _ in weight.most_common(size))
