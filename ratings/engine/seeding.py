"""Who makes the playoffs, and whom they meet first.

An entrant is one integer holding its seed, league place and team, in that order of weight. So
sorting entrants sorts by seed, and `entrant & RECORD_MASK` sorts by record.
"""

import numpy as np

from ratings.engine.events import Ints
from ratings.engine.league import Format, League, NoOdds
from ratings.engine.standings import TEAM_BITS

SEED_SHIFT = 2 * TEAM_BITS
RECORD_MASK = (1 << SEED_SHIFT) - 1
SEED_NAMES: dict[str, tuple[str, ...]] = {
    Format.WILD_CARD: ("1st", "2nd", "3rd", "WC1", "WC2"),
    Format.CONFERENCE: tuple("12345678"),
    Format.DIVISIONAL: ("1st", "2nd", "3rd", "4th"),
}


def check(league: League, season: str = "This season") -> None:
    if league.format == Format.STOPPED:
        raise NoOdds(f"{season} stopped early and ended in a 24-team tournament, so it has no Cup odds.")
    sizes = [[len(members) for members in conference] for conference in league.conferences]
    if league.format == Format.DIVISIONAL:
        fits = len(league.divisions) == 4 and min(map(min, sizes)) >= 4
    else:
        fits = len(sizes) == 2 and min(map(sum, sizes)) >= 8
        if league.format == Format.WILD_CARD:
            fits = fits and all(len(conference) == 2 and min(conference) >= 3 for conference in sizes)
    if not fits or not league.format or len(league.teams) > 1 << TEAM_BITS:
        raise NoOdds(f"{season} has divisions that do not fit its playoff format, so it has no Cup odds.")


def unseeded(order: Ints) -> Ints:
    """Each team as an entrant with no seed yet, [runs, teams]."""
    entrants = np.empty(order.shape, np.int32)
    runs, size = order.shape
    entrants.ravel()[order + size * np.arange(runs)[:, None]] = np.arange(size) << TEAM_BITS | order
    return entrants


def seed(league: League, teams: Ints) -> Ints:
    """The sixteen entrants of each run in bracket order: neighbours meet."""
    if league.format == Format.DIVISIONAL:
        return np.hstack([best_meets_worst(_seeded(np.sort(teams[:, d])[:, :4])) for d in league.divisions])
    half = _wild_card_half if league.format == Format.WILD_CARD else _conference_half
    return np.hstack([half([np.sort(teams[:, d]) for d in divisions]) for divisions in league.conferences])


def division_winners(league: League, teams: Ints) -> Ints:
    return np.column_stack([teams[:, members].min(axis=1) for members in league.divisions])


def best_meets_worst(ranked: Ints) -> Ints:
    size = ranked.shape[1]
    return ranked[:, [slot for top in range(size // 2) for slot in (top, size - 1 - top)]]


def _seeded(ranked: Ints, first: int = 0) -> Ints:
    return ranked | np.arange(first, first + ranked.shape[1], dtype=np.int32) << SEED_SHIFT


def _wild_card_half(divisions: list[Ints]) -> Ints:
    wild = _seeded(np.sort(np.hstack([ranked[:, 3:] for ranked in divisions]))[:, :2], first=3)
    one, two = (_seeded(ranked[:, :3]) for ranked in divisions)
    # The better division winner meets the second wild card.
    wild = np.where(one[:, :1] < two[:, :1], wild[:, ::-1], wild)
    return np.hstack([one[:, :1], wild[:, :1], one[:, 1:], two[:, :1], wild[:, 1:], two[:, 1:]])


def _conference_half(divisions: list[Ints]) -> Ints:
    winners = np.sort(np.hstack([ranked[:, :1] for ranked in divisions]))
    others = np.sort(np.hstack([ranked[:, 1:] for ranked in divisions]))
    return best_meets_worst(_seeded(np.hstack([winners, others])[:, :8]))


def seed_name(league: League, entrant: int) -> str:
    return SEED_NAMES[league.format][entrant >> SEED_SHIFT]
