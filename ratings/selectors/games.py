"""Games, with each one's win chance."""

import datetime as dt
from dataclasses import dataclass
from functools import partial

from django.db.models import Q, QuerySet

from ratings.engine.events import Game as EngineGame
from ratings.engine.events import season_label
from ratings.engine.sports import NHL
from ratings.models import Game
from ratings.selectors import clock, events, snapshots, systems, teams
from ratings.selectors.moment import asked_once
from ratings.selectors.parameters import chosen_model
from ratings.selectors.rows import Rows, for_pages
from ratings.selectors.series import series_states
from ratings.selectors.stakes import Stakes, key_games, published_stakes
from ratings.selectors.teams import TeamRow
from ratings.sources.records import GameStatus

TO_PLAY = (GameStatus.SCHEDULED, GameStatus.POSTPONED)


@dataclass(frozen=True)
class GameRow:
    id: int
    game_id: str  # the league's
    date: dt.date
    start: dt.datetime | None
    season: str
    stage: str
    series: str
    status: str
    home: str
    away: str
    home_goals: int | None
    away_goals: int | None
    decision: str
    neutral: bool
    home_xg: float | None
    away_xg: float | None
    xg_source: str
    model: str
    p_home: float | None  # from before the game
    importance: float | None  # how far the result moves the two sides' chances, added up
    key_game: bool  # among the day's two most important
    url: str
    home_club: TeamRow = for_pages()
    away_club: TeamRow = for_pages()
    stakes: Stakes | None = for_pages()

    @property
    def p_away(self) -> float | None:
        return None if self.p_home is None else 1 - self.p_home

    @property
    def margin(self) -> int:
        return (self.home_goals or 0) - (self.away_goals or 0)


def matching(
    *,
    season: int | None = None,
    team: str | None = None,
    opponent: str | None = None,
    status: str | None = None,
    stage: str | None = None,
    start: dt.date | None = None,
    end: dt.date | None = None,
) -> QuerySet[Game]:
    """Cancelled games are left out unless asked for."""
    games = (
        Game.objects.filter(status=status) if status else Game.objects.exclude(status=GameStatus.CANCELLED)
    )
    for code in filter(None, (team, opponent)):
        pk = teams.franchise(code)[0].pk
        games = games.filter(Q(home=pk) | Q(away=pk))
    if stage:
        games = games.filter(playoff=stage == "playoff")
    bounds = {"season": season, "date__gte": start, "date__lte": end}
    return games.filter(**{name: value for name, value in bounds.items() if value}).order_by(
        *events.GAME_ORDER
    )


def rows(games: QuerySet[Game], model: str | None = None) -> Rows[GameRow]:
    return Rows(games, partial(_build, chosen_model(NHL, model)))


@asked_once
def next_day() -> dt.date | None:
    """Today if it has games, else the next day that does, else the first still to play, else the last."""
    dates = matching().order_by("date").values_list("date", flat=True)
    waiting = dates.filter(status=GameStatus.SCHEDULED)
    ahead = dates.filter(date__range=(clock.league_today(), clock.league_today() + dt.timedelta(days=200)))
    return ahead.first() or waiting.first() or dates.last()


def days_from(date: dt.date, count: int) -> list[dt.date]:
    """The next days that have games."""
    return list(matching(start=date).order_by("date").values_list("date", flat=True).distinct()[:count])


def day_before(date: dt.date, count: int) -> dt.date | None:
    """The day that is `count` days of games earlier, or the first there is."""
    days = matching().filter(date__lt=date).order_by("-date").values_list("date", flat=True).distinct()
    return min(days[:count], default=None)


def fixtures_around(season: int, dates: list[dt.date]) -> list[EngineGame]:
    """The fixtures of those dates, and of the days before, so that a model can tell who is tired."""
    span = (min(dates) - dt.timedelta(days=10), max(dates))
    return events.games(season=season, status__in=TO_PLAY, date__range=span)


def _build(model: str, chosen: QuerySet[Game]) -> list[GameRow]:
    games = list(chosen)
    clubs = teams.clubs_in(game.season_id for game in games)
    to_play = [game for game in games if game.status in TO_PLAY]
    chances = _past_chances(model, [game for game in games if game.decision]) | _coming_chances(
        model, to_play
    )
    stakes = published_stakes(model) if to_play else {}
    key = key_games(stakes, {game.date for game in to_play})
    states = series_states([game for game in games if game.playoff], clubs)
    built = []
    for game in games:
        home, away = clubs[game.season_id, game.home_id], clubs[game.season_id, game.away_id]
        stake = stakes.get(game.pk) if game.status in TO_PLAY else None
        row = GameRow(
            id=game.pk,
            game_id=game.source_id,
            date=game.date,
            start=game.start,
            season=season_label(game.season_id),
            stage="playoff" if game.playoff else "regular",
            series=states.get(game.pk, ""),
            status=game.status,
            home=home.code,
            away=away.code,
            home_goals=game.home_goals,
            away_goals=game.away_goals,
            decision=game.decision,
            neutral=game.neutral,
            home_xg=game.home_xg,
            away_xg=game.away_xg,
            xg_source=game.xg_source,
            model=model,
            p_home=chances.get((game.pk, game.home_id)),
            importance=stake.swing if stake else None,
            key_game=game.pk in key,
            url=game.get_absolute_url(),
            home_club=home,
            away_club=away,
            stakes=stake,
        )
        built.append(row)
    return built


def _past_chances(model: str, games: list[Game]) -> dict[tuple[int, int], float]:
    if not games:
        return {}
    rated = snapshots.matching(
        NHL,
        "",
        model,
        season__in={game.season_id for game in games},
        date__in={game.date for game in games},
        event__in=[game.pk for game in games],
    )
    found = rated.values_list("event", "competitor", "expected")
    return {(event, team): chance for event, team, chance in found}


def _coming_chances(model: str, games: list[Game]) -> dict[tuple[int, int], float]:
    chances = {}
    for season in {game.season_id for game in games}:
        fixtures = fixtures_around(season, [game.date for game in games if game.season_id == season])
        for game, chance in zip(fixtures, systems.game_model(model, season).chances(fixtures), strict=True):
            chances[game.id, game.home] = chance
    return chances
