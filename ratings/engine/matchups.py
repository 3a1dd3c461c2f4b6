"""The bracket as far as it is known."""

from dataclasses import dataclass

import numpy as np

from ratings.engine import bracket, seeding
from ratings.engine.bracket import Series
from ratings.engine.league import Format
from ratings.engine.simulation import Scenario
from ratings.engine.standings import TEAM_MASK

RESEEDED_ROUND = {Format.CONFERENCE.value: 1, Format.DIVISIONAL.value: 2}


@dataclass(frozen=True)
class Matchup:
    series: Series
    slot: int  # from the top of its round
    seeds: tuple[str, str]
    projected: bool  # if the playoffs began today


def matchups(scenario: Scenario) -> list[Matchup]:
    """Real series, those that must follow from them, and the first round as the table stands."""
    league = scenario.league
    if not scenario.played and not scenario.series:
        return []
    teams = seeding.unseeded(scenario.table[1][None])
    level = np.zeros((len(league.teams), 1), np.float32)
    rng = np.random.default_rng(0)
    rounds = list(bracket.play(league, teams, seeding.seed(league, teams), scenario.series, level, 0, rng))
    seeds = {
        entrant & TEAM_MASK: seeding.seed_name(league, entrant) for entrant in rounds[0].entrants[0].tolist()
    }
    real = {(series.round, series.host, series.visitor): series for series in scenario.series}
    found = []
    for number, round in enumerate(rounds):
        through = {series.winner for series in scenario.series if series.round == number - 1} - {None}
        pairs = (round.entrants[0] & TEAM_MASK).reshape(-1, 2).tolist()
        waits_for_all = RESEEDED_ROUND.get(league.format) == number and len(through) < 2 * len(pairs)
        for slot, (top, bottom) in enumerate(pairs):
            key = (number, league.teams[top], league.teams[bottom])
            if key in real or number == 0 or (set(key[1:]) <= through and not waits_for_all):
                projected = key not in real and bool(scenario.fixtures)
                labels = (seeds.get(top, ""), seeds.get(bottom, ""))
                found.append(Matchup(real.get(key, Series(*key)), slot, labels, projected))
    return found
