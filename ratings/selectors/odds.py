"""Cup odds: as published, or worked out now for another day."""

import datetime as dt
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from ratings.engine import simulation
from ratings.engine.bracket import Series
from ratings.engine.events import season_label
from ratings.engine.league import NoOdds
from ratings.engine.seeding import SEED_NAMES
from ratings.engine.simulation import PRIZES, STAGES, Tally
from ratings.engine.sports import NHL
from ratings.models import OddsRun, Pool, TeamOdds
from ratings.selectors import scenarios, teams
from ratings.selectors.moment import asked_once
from ratings.selectors.parameters import chosen_model
from ratings.selectors.rows import for_pages
from ratings.selectors.scenarios import Situation
from ratings.selectors.summaries import summarise
from ratings.selectors.teams import TeamRow

ROUND_NAMES = ("First round", "Second round", "Conference final", "Stanley Cup Final")
MOST_RUNS_ON_REQUEST = 10_000


@dataclass(frozen=True)
class TeamChances:
    team: str
    name: str
    points: float  # projected
    points_low: int  # nine runs in ten end within this range
    points_high: int
    playoffs: float
    round_2: float
    conference_final: float
    final: float
    cup: float
    division: float
    presidents: float
    points_now: int
    magic_number: int | None  # the points that guarantee a playoff place
    status: str  # clinched or eliminated, once proven
    certain: list[str]  # the chances that are proven, not only sampled
    club: TeamRow = for_pages()
    stored: TeamOdds = for_pages()


@dataclass(frozen=True)
class SeriesRow:
    round: int  # from 1
    slot: int
    projected: bool  # if the playoffs began today
    host: str
    visitor: str
    host_seed: str
    visitor_seed: str
    host_wins: int
    visitor_wins: int
    winner: str
    host_chance: float | None
    host_club: TeamRow = for_pages()
    visitor_club: TeamRow = for_pages()


@dataclass(frozen=True)
class Odds:
    season: str
    model: str
    date: dt.date
    made_at: dt.datetime
    runs: int
    seed: int
    stand_ins: int  # games that the schedule lacked, played against invented opponents
    year: int = for_pages()
    seed_names: tuple[str, ...] = for_pages()
    rows: list[TeamChances] = for_pages()
    bracket: list[SeriesRow] = for_pages()

    @property
    def in_playoffs(self) -> bool:
        return bool(self.bracket) and not any(series.projected for series in self.bracket)


def published(model: str) -> QuerySet[OddsRun]:
    return OddsRun.objects.filter(model=model, backfilled=False).order_by("pk")


@asked_once
def odds(model: str | None = None, date: dt.date | None = None) -> Odds:
    """Raises NoOdds with the reason."""
    model = chosen_model(NHL, model)
    if date:
        return simulated(scenarios.situation(model, date, MOST_RUNS_ON_REQUEST))
    reason = Pool.objects.filter(sport=NHL, list=model).values_list("no_odds", flat=True).first()
    if reason is None or reason:
        raise NoOdds(reason or scenarios.NO_GAMES)
    # While new odds are owed, the last ones stand.
    run = published(model).select_related("season").defer("stakes").last()
    if not run:
        raise NoOdds("The odds are being worked out. Try again in a moment.")
    return present(run, list(run.teams.defer("seeds", "finishes")))


def simulated(situation: Situation, mapper: Callable[..., Iterable[Tally]] = map) -> Odds:
    tally = simulation.simulate(situation.scenario, situation.runs, situation.seed, mapper)
    return present(*summarise(situation, tally))


def present(run: OddsRun, stored: list[TeamOdds]) -> Odds:
    clubs = teams.clubs(run.season_id)
    rows = [_team(clubs[row.team_id], row) for row in stored if row.team_id in clubs]
    rows.sort(
        key=lambda row: (
            -row.cup,
            -row.final,
            -row.conference_final,
            -row.round_2,
            -row.playoffs,
            -row.points,
            row.team,
        )
    )
    by_team = {row.club.pk: row for row in rows}
    bracket = [
        _series(found, by_team)
        for found in run.bracket
        if {found["host"], found["visitor"]} <= by_team.keys()
    ]
    seeds = SEED_NAMES.get(run.season.playoff_format, ())
    label = season_label(run.season_id)
    return Odds(
        label,
        run.model,
        run.date,
        run.made_at,
        run.runs,
        run.seed,
        run.stand_ins,
        run.season_id,
        seeds,
        rows,
        bracket,
    )


def _team(club: TeamRow, row: TeamOdds) -> TeamChances:
    status = ""
    if "cup" in row.certain:
        status = "champion" if row.cup else "eliminated"
    elif "playoffs" in row.certain:
        status = "clinched"
    copied = (*PRIZES, "points", "points_low", "points_high", "points_now", "magic_number", "certain")
    values = {name: getattr(row, name) for name in copied}
    return TeamChances(team=club.code, name=club.name, status=status, club=club, stored=row, **values)


def _series(found: dict, by_team: dict[int, TeamChances]) -> SeriesRow:
    host, visitor = by_team[found["host"]], by_team[found["visitor"]]
    winner = Series(0, found["host"], found["visitor"], found["host_wins"], found["visitor_wins"]).winner
    return SeriesRow(
        round=found["round"] + 1,
        slot=found["slot"],
        projected=found["projected"],
        host=host.team,
        visitor=visitor.team,
        host_seed=found["seeds"][0],
        visitor_seed=found["seeds"][1],
        host_wins=found["host_wins"],
        visitor_wins=found["visitor_wins"],
        winner=by_team[winner].team if winner else "",
        host_chance=None if found["projected"] else getattr(host, STAGES[found["round"] + 1]),
        host_club=host.club,
        visitor_club=visitor.club,
    )
