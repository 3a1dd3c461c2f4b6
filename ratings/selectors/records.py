"""All-time lists: peaks, time at number one, the best teams and the biggest upsets."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass

import numpy as np
from django.db.models import Exists, OuterRef

from ratings.engine.events import season_label
from ratings.engine.ledger import LEDGER
from ratings.engine.sports import NHL
from ratings.models import Game, Pool, Season, Snapshot
from ratings.models.ratings import UPSET
from ratings.selectors import events, games, people, tables, teams
from ratings.selectors.games import GameRow
from ratings.selectors.parameters import chosen_list
from ratings.selectors.rows import Rows, day, for_pages
from ratings.selectors.teams import TeamRow

MOST = 100


@dataclass(frozen=True)
class Peak:
    rank: int
    id: str
    name: str
    nation: str
    peak: float
    date: dt.date
    starts: int
    url: str


@dataclass(frozen=True)
class NumberOne:
    rank: int
    id: str
    name: str
    nation: str
    days: int
    first: dt.date
    last: dt.date
    url: str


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


def peaks(sport: str, gender: str, name: str | None = None) -> Rows[Peak]:
    ledger = tables.ledger(tables.of_pool(sport, gender, chosen_list(sport, name)).last())
    ledger = ledger[np.argsort(-ledger["peak"], kind="stable")]

    def build(shown: range) -> list[Peak]:
        entries = ledger[shown.start : shown.stop][["id", "peak", "peak_day", "starts"]].tolist()
        found = people.people([entry[0] for entry in entries])
        return [
            Peak(at + 1, *found[pk][1:], peak, day(when), starts, found[pk].url)
            for at, (pk, peak, when, starts) in zip(shown, entries, strict=True)
            if pk in found
        ]

    return Rows(range(len(ledger)), build)


def number_ones(sport: str, gender: str, name: str | None = None) -> list[NumberOne]:
    """Days from taking the lead until losing it, going inactive, or the list's last race. Summers count."""
    seasons = list(
        tables.of_pool(sport, gender, chosen_list(sport, name)).values_list("season", "last_date", "leaders")
    )
    changes = [(start, pk, season) for season, _, leaders in seasons for start, pk in leaders]
    ends = [start for start, _, _ in changes[1:]] + [last.toordinal() + 1 for _, last, _ in seasons[-1:]]
    days, first, last = Counter[int](), dict[int, dt.date](), {}
    for (start, pk, season), end in zip(changes, ends, strict=True):
        end = min(end, dt.date(season + 2, 7, 1).toordinal())
        days[pk] += end - start
        first.setdefault(pk, day(start))
        last[pk] = day(end - 1)
    found = people.people(days)
    ranked = [(pk, count) for pk, count in days.most_common() if pk in found]
    return [
        NumberOne(rank, *found[pk][1:], count, first[pk], last[pk], found[pk].url)
        for rank, (pk, count) in enumerate(ranked, 1)
    ]


def best_teams(name: str | None = None, most: int = MOST) -> list[TeamSeason]:
    """Each season of each team, by the highest rating that it reached."""
    stored = tables.of_pool(NHL, "", chosen_list(NHL, name)).values_list("season", "ledger")
    entries = [
        (peak, season, team, when, rating)
        for season, ledger in stored
        for team, rating, peak, when in np.frombuffer(ledger, LEDGER)[
            ["id", "rating", "peak", "peak_day"]
        ].tolist()
        if when
    ]
    entries = sorted(entries, reverse=True)[:most]
    clubs = teams.clubs_in(entry[1] for entry in entries)
    return [
        TeamSeason(rank, season_label(season), club.code, club.name, peak, day(when), rating, club)
        for rank, (peak, season, team, when, rating) in enumerate(entries, 1)
        if (club := clubs.get((season, team)))
    ]


def upsets(name: str | None = None, most: int = MOST) -> list[GameRow]:
    """The wins that were given the least chance."""
    name = chosen_list(NHL, name)
    # For xg, `actual` is not the result, so the games decide who won.
    long_shots = Snapshot.objects.filter(
        pool__in=Pool.objects.filter(sport=NHL, list=name), expected__lt=UPSET
    )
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
