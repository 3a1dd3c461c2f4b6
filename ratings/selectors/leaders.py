"""The top of every sport's overall list, in a few queries."""

from dataclasses import dataclass

from ratings.engine.ledger import is_active
from ratings.engine.sports import OVERALL
from ratings.selectors import people, tables
from ratings.selectors.athlete_rankings import standing
from ratings.selectors.parameters import elo_parameters


@dataclass(frozen=True)
class Leader:
    person: people.Person
    rating: float


def winter_leaders(most: int) -> dict[tuple[str, str], list[Leader]]:
    """By sport and gender, as of each sport's last race."""
    latest = tables.latest(pool__list=OVERALL)
    tops = {}
    for sport in {table.pool.sport for table in latest}:
        own, parameters = [table for table in latest if table.pool.sport == sport], elo_parameters(sport)
        for table in own:
            ledger, season = standing(table, parameters, max(each.last_date for each in own))
            tops[sport, table.pool.gender] = ledger[is_active(ledger["last_season"], season)][
                ["id", "rating"]
            ][:most].tolist()
    found = people.people([pk for top in tops.values() for pk, _ in top])
    return {
        pool: [Leader(found[pk], rating) for pk, rating in top if pk in found] for pool, top in tops.items()
    }
