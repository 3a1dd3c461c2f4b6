"""The odds if some coming games or series go a chosen way."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ratings.engine.bracket import ROUNDS, WINS_NEEDED
from ratings.engine.events import Game
from ratings.engine.matchups import matchups
from ratings.engine.simulation import Scenario
from ratings.engine.sports import NHL
from ratings.selectors import odds, scenarios, teams
from ratings.selectors.parameters import chosen_model, elo_parameters
from ratings.selectors.rows import Invalid

MOST_PICKS = 200


@dataclass(frozen=True)
class WhatIf:
    odds: odds.Odds
    ignored: int  # picks of games or series that are over, or that do not exist


def what_if(model: str | None, games: Mapping[int, bool], series: Collection[tuple[int, str]]) -> WhatIf:
    """`games` says by id whether the home side wins; `series` holds a round, from 1, and its winner's code.

    It uses the published seed, so what differs from the published odds comes from the picks.
    """
    if len(games) + len(series) > MOST_PICKS:
        raise Invalid(f"Pick at most {MOST_PICKS} games and series.")
    runs = min(elo_parameters(NHL).runs, odds.MOST_RUNS_ON_REQUEST)
    situation = scenarios.situation(chosen_model(NHL, model), runs=runs)
    picks = {
        at: games[game.id]
        for at, game in enumerate(situation.scenario.fixtures)
        if game.id and game.id in games
    }
    scenario, used = replace(situation.scenario, picks=picks), len(picks)
    for game in next_games(situation.playoff_fixtures):
        if game.id in games:
            scenario, used = _with_result(scenario, game, games[game.id]), used + 1
    by_code = {club.code: pk for pk, club in teams.clubs(situation.season).items()}
    won_by_picks = {
        (real.round, real.winner) for real in set(scenario.series) - set(situation.scenario.series)
    }
    for round in range(ROUNDS):
        for winner in sorted(
            by_code[code] for number, code in series if number == round + 1 and code in by_code
        ):
            decided = _with_winner(scenario, round, winner)
            scenario, used = decided or scenario, used + bool(decided or (round, winner) in won_by_picks)
    return WhatIf(odds.simulated(replace(situation, scenario=scenario)), len(games) + len(series) - used)


def next_games(fixtures: Sequence[Game]) -> list[Game]:
    """Of each series. Later ones cannot be picked, since they may not be played."""
    return list({frozenset((game.home, game.away)): game for game in reversed(fixtures)}.values())


def _with_result(scenario: Scenario, game: Game, home_wins: bool) -> Scenario:
    winner = game.home if home_wins else game.away
    series = [
        replace(
            real,
            host_wins=real.host_wins + (winner == real.host),
            visitor_wins=real.visitor_wins + (winner == real.visitor),
        )
        if {real.host, real.visitor} == {game.home, game.away}
        else real
        for real in scenario.series
    ]
    return replace(scenario, series=series)


def _with_winner(scenario: Scenario, round: int, winner: int) -> Scenario | None:
    for found in matchups(scenario):
        real = found.series
        if (
            real.round == round
            and winner in (real.host, real.visitor)
            and not (real.winner or found.projected)
        ):
            won = (
                replace(real, host_wins=WINS_NEEDED)
                if winner == real.host
                else replace(real, visitor_wins=WINS_NEEDED)
            )
            return replace(scenario, series=[*(other for other in scenario.series if other != real), won])
    return None
