"""NHL power rankings."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Q

from ratings.engine.events import season_label
from ratings.engine.ledger import SNAPSHOT, ranks
from ratings.engine.sports import NHL
from ratings.engine.standings import records
from ratings.models import Season, SeasonTable
from ratings.selectors import events, tables, teams
from ratings.selectors.moment import asked_once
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


@asked_once
def team_rankings(
    name: str | None = None, date: dt.date | None = None, *, only: int | None = None, brief: bool = False
) -> TeamRankings:
    """To save time, `only` fills in one team's record and trend, and `brief` nobody's."""
    name = chosen_list(NHL, name)
    table = tables.begun_by(NHL, "", name, date)
    if not table:
        return TeamRankings(name, date, "", 0, [])
    date = date or table.last_date
    ratings = {
        each: _ratings(table if each == name else tables.begun_by(NHL, "", each, date) or table, date)
        for each in {name, "simple", "xg"}
    }
    wanted = {"competitor": only} if only else {"date__gt": date - dt.timedelta(days=7)} if brief else {}
    snapshots = tables.moves(table, date__lte=date, **wanted)
    own = Q(home=only) | Q(away=only) if only else Q()
    played = [] if brief else events.results(own, season=table.season, date__lte=date)

    clubs = teams.clubs(table.season)
    league = teams.league(Season.objects.get(year=table.season), clubs)
    record = records(league, [game for game in played if not game.playoff])
    # Before 2005-06 the third figure is ties, and an overtime loss is a loss.
    third = record.overtime_losses if league.format else record.ties
    figures = np.column_stack([record.wins, record.games - record.wins - third, third]).tolist()
    order = sorted(clubs.keys() & ratings[name], key=lambda team: (-ratings[name][team], clubs[team].code))
    rows = []
    for rank, team in zip(
        ranks(np.array([ratings[name][team] for team in order])).tolist(), order, strict=True
    ):
        club, (change, trend) = clubs[team], tables.recent(snapshots, date, team)
        text = "-".join(map(str, figures[league.index[team]]))
        luck = ratings["simple"].get(team, 0) - ratings["xg"].get(team, 0)
        rows.append(
            TeamRanking(
                rank, club.code, club.name, ratings[name][team], change, text, luck, club.id, club, trend
            )
        )
    xg_share = sum(game.home_xg is not None for game in played) / max(len(played), 1)
    return TeamRankings(name, date, season_label(table.season), xg_share, rows)


def _ratings(table: SeasonTable, date: dt.date) -> dict[int, float]:
    """The season's closing ratings, taken back to before any later games."""
    ledger = tables.ledger(table)
    later = tables.moves(table, date__gt=date) if date < table.last_date else np.zeros(0, SNAPSHOT)
    closing = dict(zip(ledger["id"].tolist(), ledger["rating"].tolist(), strict=True))
    return closing | dict(
        zip(later["competitor"][::-1].tolist(), later["before"][::-1].tolist(), strict=True)
    )
