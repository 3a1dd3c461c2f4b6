"""NHL power rankings."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ratings.engine.events import season_label
from ratings.engine.ledger import ranks
from ratings.engine.sports import NHL
from ratings.engine.standings import records
from ratings.models import Season, SeasonTable
from ratings.selectors import events, tables, teams
from ratings.selectors.parameters import chosen_list
from ratings.selectors.rows import for_pages
from ratings.selectors.teams import TeamRow


@dataclass(frozen=True)
class TeamRanking:
    rank: int
    id: str  # its code at the time
    name: str
    rating: float
    change: float  # over the week
    record: str  # wins, losses, and overtime losses or ties
    ahead_of_play: float  # simple minus xg
    franchise: str
    team: TeamRow = for_pages()
    trend: list[float] = for_pages()


@dataclass(frozen=True)
class TeamRankings:
    list: str
    date: dt.date | None
    season: str
    xg_share: float  # of the season's games so far
    rows: Sequence[TeamRanking] = for_pages()


def team_rankings(name: str | None = None, date: dt.date | None = None) -> TeamRankings:
    name = chosen_list(NHL, name)
    table = tables.begun_by(NHL, "", name, date)
    if not table:
        return TeamRankings(name, date, "", 0, [])
    date = date or table.last_date
    snapshots = tables.moves(table)
    later = snapshots["day"] > date.toordinal()
    ratings = {name: _rewound(table, snapshots[later])}
    for other in {"simple", "xg"} - {name}:
        found = tables.begun_by(NHL, "", other, date) or table
        ratings[other] = _rewound(found, tables.moves(found, date__gt=date))

    clubs = teams.clubs(table.season)
    league = teams.league(Season.objects.get(year=table.season), clubs)
    played = events.results(season=table.season, date__lte=date)
    record = records(league, [game for game in played if not game.playoff])
    # Before 2005-06 the third figure is ties, and an overtime loss is a loss.
    third = record.overtime_losses if league.format else record.ties
    order = sorted(clubs.keys() & ratings[name], key=lambda team: (-ratings[name][team], clubs[team].code))
    rows, so_far = [], snapshots[~later]
    for rank, team in zip(
        ranks(np.array([ratings[name][team] for team in order])).tolist(), order, strict=True
    ):
        club, at = clubs[team], league.index[team]
        change, trend = tables.recent(so_far, date, team)
        text = f"{record.wins[at]}-{record.games[at] - record.wins[at] - third[at]}-{third[at]}"
        luck = ratings["simple"].get(team, 0) - ratings["xg"].get(team, 0)
        rows.append(
            TeamRanking(
                rank, club.code, club.name, ratings[name][team], change, text, luck, club.id, club, trend
            )
        )
    xg_share = sum(game.home_xg is not None for game in played) / max(len(played), 1)
    return TeamRankings(name, date, season_label(table.season), xg_share, rows)


def _rewound(table: SeasonTable, later: np.ndarray) -> dict[int, float]:
    """The season's closing ratings, taken back to before the `later` snapshots."""
    ledger = tables.ledger(table)
    closing = dict(zip(ledger["id"].tolist(), ledger["rating"].tolist(), strict=True))
    return closing | dict(
        zip(later["competitor"][::-1].tolist(), later["before"][::-1].tolist(), strict=True)
    )
