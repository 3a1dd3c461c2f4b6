"""Winter rankings on any date, and the nations behind them."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from statistics import fmean

import numpy as np

from ratings.engine import ledger as ledgers
from ratings.engine.events import season_label, winter_season
from ratings.engine.parameters import RaceParameters
from ratings.engine.race_elo import discounted
from ratings.models import SeasonTable
from ratings.selectors import people, tables
from ratings.selectors.freshness import last_rated
from ratings.selectors.moment import asked_once
from ratings.selectors.parameters import chosen_list, elo_parameters
from ratings.selectors.rows import Rows, day, for_pages
from ratings.sources.nations import nation_code, nation_name

FEW_STARTS = 10  # with fewer, a rating is marked as provisional
SQUAD = 5  # a nation is measured by this many athletes


@dataclass(frozen=True)
class AthleteRanking:
    rank: int
    id: str  # the source's id
    name: str
    rating: float
    change: float  # over the week
    nation: str  # at the time
    starts: int
    provisional: bool
    active: bool
    last_race: dt.date
    peak: float
    athlete: int
    url: str
    trend: list[float] = for_pages()


@dataclass(frozen=True)
class AthleteRankings:
    sport: str
    gender: str
    list: str
    date: dt.date | None
    season: str
    k: float | None  # of the latest season with a race
    k_provisional: bool
    rows: Rows[AthleteRanking] = for_pages()
    nations: Callable[[], set[str]] = for_pages()  # of everyone in the list


@dataclass(frozen=True)
class NationRow:
    rank: int
    nation: str
    name: str
    rating: float  # the mean of its best five, with empty places at the starting rating
    athletes: int
    best: str
    best_rating: float
    best_url: str = for_pages()


def standing(table: SeasonTable | None, parameters: RaceParameters, date: dt.date) -> tuple[np.ndarray, int]:
    """The ledger at the end of `date`, best first, and the season shown."""
    season = max(winter_season(date), table.season if table else 0)
    ledger = tables.ledger(table)
    if table and date < table.last_date:
        earlier = tables.before(table)
        ledger = tables.ledger(earlier)
        if earlier:
            ledger["rating"] = discounted(
                ledger["rating"], ledger["last_season"], earlier.season, table.season, parameters
            )
        ledger = ledgers.applied(ledger, table.season, tables.moves(table, date__lte=date))
    if table:
        ledger["rating"] = discounted(
            ledger["rating"], ledger["last_season"], table.season, season, parameters
        )
    return ledger[np.argsort(-ledger["rating"], kind="stable")], season


@asked_once
def athlete_rankings(
    sport: str,
    gender: str,
    name: str | None = None,
    date: dt.date | None = None,
    *,
    everyone: bool = False,
    nation: str = "",
) -> AthleteRankings:
    """`gender` is M or W. A nation's athletes keep their places in the whole list."""
    name = chosen_list(sport, name)
    date = date or last_rated(sport)
    table = tables.begun_by(sport, gender, name, date)
    if not table or not date:
        return AthleteRankings(sport, gender, name, date, "", None, False, Rows([], list), set)
    ledger, season = standing(table, elo_parameters(sport), date)
    if not everyone:
        ledger = ledger[ledgers.is_active(ledger["last_season"], season)]
    shown, nations = np.arange(len(ledger)), cache(partial(people.nations, ledger["id"].tolist(), date))
    if nation:
        code = nation_code(nation)
        shown = shown[np.array([nations().get(pk) == code for pk in ledger["id"].tolist()], bool)]
    rows = Rows(shown, partial(_build, table, date, season, ledger))
    return AthleteRankings(
        sport,
        gender,
        name,
        date,
        season_label(season),
        table.k,
        table.provisional,
        rows,
        lambda: set(nations().values()) - {""},
    )


def _build(
    table: SeasonTable, date: dt.date, season: int, ledger: np.ndarray, shown: np.ndarray
) -> list[AthleteRanking]:
    ids = ledger["id"][shown].tolist()
    found = people.people(ids, date)
    snapshots = tables.moves(table, date__lte=date, **({"competitor__in": ids} if len(ids) <= 20 else {}))
    rows = []
    for rank, entry in zip(
        ledgers.ranks(ledger["rating"])[shown].tolist(), ledger[shown].tolist(), strict=True
    ):
        pk, rating, starts, last_day, last_season, peak, _ = entry
        if person := found.get(pk):
            change, trend = tables.recent(snapshots, date, pk)
            row = AthleteRanking(
                rank=rank,
                id=person.source_id,
                name=person.name,
                rating=rating,
                change=change,
                nation=person.nation,
                starts=starts,
                provisional=starts < FEW_STARTS,
                active=bool(ledgers.is_active(last_season, season)),
                last_race=day(last_day),
                peak=peak,
                athlete=pk,
                url=person.url,
                trend=trend,
            )
            rows.append(row)
    return sorted(rows, key=lambda row: (row.rank, row.id))


def nation_rankings(
    sport: str, gender: str, name: str | None = None, date: dt.date | None = None
) -> list[NationRow]:
    squads: dict[str, list[AthleteRanking]] = {}
    for row in athlete_rankings(sport, gender, name, date).rows:
        if row.nation:
            squads.setdefault(row.nation, []).append(row)
    empty_places = [elo_parameters(sport).start] * SQUAD
    strength = {
        code: fmean(([row.rating for row in squad] + empty_places)[:SQUAD]) for code, squad in squads.items()
    }
    return [
        NationRow(
            rank, code, nation_name(code), strength[code], len(squads[code]), best.name, best.rating, best.url
        )
        for rank, code in enumerate(sorted(squads, key=lambda code: -strength[code]), 1)
        for best in squads[code][:1]
    ]
