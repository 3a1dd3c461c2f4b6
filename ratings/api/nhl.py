"""Teams, games, standings and history."""

import datetime as dt

from ratings.api.endpoints import Detail, Listing, detail, listing
from ratings.engine.sports import NHL
from ratings.selectors import game_detail, games, nhl_history, standings, teams
from ratings.sources.records import GameStatus
from ratings.views import queries as q

TAG = "nhl"


@listing(TAG, teams.TeamRow, season=q.season())
def team_list(season: int | None) -> Listing:
    """The teams of a season or, with none given, every franchise under its last name."""
    return Listing(list(teams.clubs(season).values()) if season else teams.latest_clubs(), NHL)


@detail(TAG, teams.TeamRow, {"seasons": list[teams.TeamRow]})
def team(code: str) -> Detail:
    """A franchise, and what it was called in each season."""
    seasons = teams.franchise(code)
    return Detail(seasons[-1], NHL, {"seasons": seasons})


@listing(
    TAG,
    games.GameRow,
    season=q.season(),
    team=q.text("A team's code."),
    opponent=q.text("Another team's code."),
    status=q.choice(
        [status.value for status in GameStatus], default=None, help_text="All but cancelled, unless given."
    ),
    stage=q.choice(("regular", "playoff")),
    date=q.date("Only this day's games."),
    start=q.date("From this day."),
    end=q.date("Up to this day."),
    model=q.nhl_model(),
)
def game_list(
    model: str | None, date: dt.date | None, start: dt.date | None, end: dt.date | None, **where: str
) -> Listing:
    """Results and fixtures in order, each with the home side's chance from before the game."""
    return Listing(games.rows(games.matching(start=date or start, end=date or end, **where), model), NHL)  # type: ignore[arg-type]


@detail(
    TAG,
    games.GameRow,
    {"stakes": games.Stakes | None, "models": list[game_detail.ModelView]},
    model=q.nhl_model(),
)
def game(id: int, model: str | None) -> Detail:
    """A game, with what is at stake and each model's view of it."""
    row = game_detail.game(id, model)
    return Detail(row, NHL, {"stakes": row.stakes, "models": game_detail.model_views(row)})


@listing(TAG, game_detail.ModelView)
def game_models(id: int) -> Listing:
    """Each model's chance in a game, and what the game did to its ratings."""
    return Listing(game_detail.model_views(game_detail.game(id)), NHL)


@listing(TAG, standings.Standing, {"season": str, "date": dt.date | None}, season=q.season(), date=q.date())
def league_standings(season: int | None, date: dt.date | None) -> Listing:
    """The table in league order, from 2005-06 on."""
    found = standings.standings(season, date)
    return Listing(found.rows, NHL, {"season": found.season, "date": found.date})


@listing(
    TAG, nhl_history.TeamSeason, list=q.rating_list(), team=q.text("A team's code, for all its seasons.")
)
def best_teams(list: str, team: str) -> Listing:
    """The hundred team seasons with the highest peaks."""
    return Listing(nhl_history.best_teams(list, team=team), NHL)


@listing(TAG, games.GameRow, list=q.rating_list())
def upsets(list: str) -> Listing:
    """The hundred wins that were given the least chance."""
    return Listing(nhl_history.upsets(list), NHL)


@listing(TAG, nhl_history.XgRow, season=q.season())
def against_xg(season: int | None) -> Listing:
    """Each team's goals against its expected goals. The latest season that has any, unless given."""
    return Listing(nhl_history.against_xg(season or next(iter(nhl_history.xg_seasons()), None)), NHL)
