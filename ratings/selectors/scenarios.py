"""What was known at the end of a day, ready to simulate."""

import datetime as dt
import hashlib
from dataclasses import dataclass
from itertools import chain

from ratings.engine import bracket, schedule, seeding
from ratings.engine.events import Game as EngineGame
from ratings.engine.events import season_label
from ratings.engine.league import NoOdds
from ratings.engine.simulation import Scenario
from ratings.engine.sports import NHL
from ratings.models import Game, Season
from ratings.selectors import clock, events, systems, teams
from ratings.selectors.moment import asked_once
from ratings.selectors.parameters import elo_parameters
from ratings.sources.league import nhl_season
from ratings.sources.records import GameStatus

NO_GAMES = "No games have been imported yet."


@dataclass(frozen=True)
class Situation:
    season: int
    model: str
    date: dt.date
    scenario: Scenario
    playoff_fixtures: list[EngineGame]
    runs: int
    seed: int

    @property
    def fingerprint(self) -> str:
        s = self.scenario
        digest = hashlib.sha256(
            repr((self.model, self.runs, self.seed, s.league, s.series, s.endings)).encode()
        )
        digest.update(
            repr((s.played, s.fixtures, self.playoff_fixtures, s.outlook.k, s.outlook.playoff_edge)).encode()
        )
        for array in (s.outlook.strength, s.outlook.spread, s.outlook.edges):
            digest.update(array.round(9).tobytes())
        return digest.hexdigest()


@asked_once
def odds_season(date: dt.date | None = None) -> tuple[Season, dt.date]:
    """The season in progress, or the next once the Cup is won; and the day that the odds stand on."""
    by_date = Game.objects.order_by("date").values_list("season", "date")
    last = by_date.filter(status=GameStatus.FINAL, date__lte=date or dt.date.max).last()
    year, last_date = last or (0, clock.league_today())
    following = (
        Game.objects.filter(season__gt=year).order_by("season_id").values_list("season", flat=True).first()
    )
    if not last and not following:
        raise NoOdds(NO_GAMES)
    date = date or last_date
    if following and (not last or _is_over(year, date)):
        year = following
    return Season.objects.get(year=year), date


def _is_over(season: int, date: dt.date) -> bool:
    if bracket.cup_won(events.results(season=season, playoff=True, date__lte=date)):
        return True
    return (
        nhl_season(date) > season
        and not Game.objects.filter(season=season, status=GameStatus.SCHEDULED).exists()
    )


def situation(
    model: str, date: dt.date | None = None, runs: int | None = None, seed: int | None = None
) -> Situation:
    """Raises NoOdds, with the reason, for a season that cannot be simulated."""
    season, date = odds_season(date)
    if not season.playoff_format:
        raise NoOdds(f"Cup odds begin in 2005-06, so {season} has none.")
    league = teams.league(season, teams.clubs(season.year))
    seeding.check(league, season_label(season.year))

    games = events.games(season=season.year)
    regular = [game for game in games if not game.playoff]
    played = [game for game in regular if game.decision and game.date <= date]
    fixtures = [game.unplayed() for game in regular if not game.decision or game.date > date]
    playoffs = [game for game in games if game.playoff]
    if any(game.decision and game.date > date for game in games):
        # Looking back: later pairings would give away who won.
        playoffs = [game for game in playoffs if game.date <= date]
    openers = {
        league.conference[league.index[team]] for game in playoffs[:1] for team in (game.home, game.away)
    }
    if not regular and len(openers) > 1:
        raise NoOdds(f"The games before the {season} Final have not been imported, so it has no Cup odds.")
    cancelled = Game.objects.filter(season=season, status=GameStatus.CANCELLED, playoff=False)
    sides = chain.from_iterable(cancelled.values_list("home_id", "away_id"))
    missing = schedule.stand_ins(league.teams, regular, season.games_per_team, sides) if regular else []

    fixtures += [] if playoffs else missing
    parameters = elo_parameters(NHL)
    scenario = Scenario(
        league,
        played,
        fixtures,
        [series for series in bracket.real_series(playoffs) if series.round < bracket.ROUNDS],
        systems.game_model(model, season.year, date).outlook(league.teams, fixtures),
        (parameters.overtime_share, parameters.shootout_share),
        whole=bool(regular) and not (missing and playoffs),
    )
    to_come = [game for game in playoffs if not game.decision]
    seed = parameters.seed if seed is None else seed
    return Situation(season.year, model, date, scenario, to_come, runs or parameters.runs, seed)
