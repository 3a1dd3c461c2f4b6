import datetime as dt
import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from ratings.engine import certainty, regular_season, schedule
from ratings.engine.bracket import Series
from ratings.engine.events import Game
from ratings.engine.league import League
from ratings.engine.matchups import matchups
from ratings.engine.simulation import Scenario, simulate
from ratings.engine.standings import records
from ratings.engine.systems import Outlook

LEAGUE = League(
    tuple(range(32)),
    tuple("EW"[team // 16] for team in range(32)),
    tuple("abcd"[team // 8] for team in range(32)),
    "rw",
    "wild-card",
)
STRENGTH, EDGE, RUNS, DAY = np.random.default_rng(3).normal(0, 0.35, 32), 0.29, 40_000, dt.date(2024, 1, 1)
# Each team beats every higher number, so the league order is 0, 1, 2...
LADDER = [Game(1, DAY, 2023, a, b, home_goals=1, decision="REG") for a in range(32) for b in range(a + 1, 32)]
# The second division's winner is the weaker, so it meets the first wild card.
FIRST_ROUND = [(side + a, side + b) for side in (0, 16) for a, b in ((0, 4), (1, 2), (8, 3), (9, 10))]


def scenario(played=LADDER, fixtures=(), series=(), k=0.0, strength=STRENGTH):
    outlook = Outlook(strength, np.zeros(32), np.full(len(fixtures), EDGE), EDGE, k)
    return Scenario(LEAGUE, played, fixtures, series, outlook, (0.22, 0.08))


def close(counts, chances):
    """Within four and a half standard errors."""
    chances = np.array(chances)
    return (
        np.abs(counts / RUNS - chances) <= 4.5 * np.sqrt(np.abs(chances * (1 - chances)) / RUNS) + 1e-9
    ).all()


@cache
def series_chance(host, visitor, won=0, lost=0):
    if 4 in (won, lost):
        return float(won == 4)
    ice = EDGE if won + lost + 1 in (1, 2, 5, 7) else -EDGE
    p = 1 / (1 + math.exp(STRENGTH[visitor] - STRENGTH[host] - ice))
    return p * series_chance(host, visitor, won + 1, lost) + (1 - p) * series_chance(
        host, visitor, won, lost + 1
    )


def exact(scores):
    """Each team's chance of winning each round of the set bracket, summed over every possible opponent."""
    seed = {
        team: number
        for side in (0, 16)
        for number, teams in enumerate([(0, 8), (1, 9), (2, 10), (3,), (4,)])
        for team in np.add(teams, side)
    }
    slots, rounds = [{team: 1.0} for pair in FIRST_ROUND for team in pair], []
    for round in range(4):
        winners = [Counter() for _ in slots[::2]]
        for top, bottom, through in zip(slots[::2], slots[1::2], winners, strict=True):
            for a in top:
                for b in bottom:
                    host, visitor = sorted((a, b), key=seed.get if round < 2 else None)
                    p = series_chance(host, visitor, *scores.get((host, visitor), ()))
                    through[host] += top[a] * bottom[b] * p
                    through[visitor] += top[a] * bottom[b] * (1 - p)
        slots = winners
        rounds.append([sum(slot[team] for slot in slots) for team in range(32)])
    return rounds


@pytest.mark.parametrize("scores", [{}, {(0, 4): (1, 3), (8, 3): (4, 2), (17, 18): (2, 2), (24, 19): (0, 1)}])
def test_the_bracket_agrees_with_an_exact_calculation(scores):
    tally = simulate(scenario(series=[Series(0, *pair, *score) for pair, score in scores.items()]), RUNS, 1)
    for stage, chances in zip(("round_2", "conference_final", "final", "cup"), exact(scores), strict=True):
        assert close(tally[stage], chances), stage


def test_what_the_next_game_means_to_a_series():
    tally = simulate(scenario(series=[Series(0, 0, 4, 1, 2)]), RUNS, 1)
    won_next, won_both = tally["series_stakes"][0]
    assert won_both / won_next == pytest.approx(series_chance(0, 4, 2, 2), abs=0.02)


def test_real_pairings_win_over_computed_ones():
    real = [Series(0, 15, 0, 4, 0), Series(0, 2, 1, 0, 0)]
    pairs = [(each.series.host, each.series.visitor) for each in matchups(scenario(series=real))]
    assert pairs[:2] == [(15, 0), (2, 1)]
    tally = simulate(scenario(series=real), 500, 1)
    assert (tally["round_2"][15], tally["round_2"][0], tally["playoffs"].sum(), tally["playoffs"].max()) == (
        500,
        0,
        16 * 500,
        500,
    )


def test_points_follow_the_chance_and_the_overtime_share():
    tally = simulate(scenario([], [Game(1, DAY, 2023, 0, 1)]), RUNS, 1)
    p = 1 / (1 + math.exp(STRENGTH[1] - STRENGTH[0] - EDGE))
    assert close(tally["points"][0], [(1 - p) * 0.78, (1 - p) * 0.22, p])


def test_ratings_move_within_a_run():
    fixtures = [Game(number, DAY, 2023, 0, 1) for number in (1, 2)]
    forced = replace(scenario([], fixtures, k=1.0, strength=np.zeros(32)), picks={0: True})
    first = 1 / (1 + math.exp(-EDGE))
    assert close(
        simulate(forced, RUNS, 1)["game_stakes"][:, 0], [1, 1 / (1 + math.exp(-EDGE - 2 * (1 - first)))]
    )


def test_a_tie_that_survives_everything_is_drawn_by_lot():
    tally = simulate(scenario([], [Game(1, DAY, 2023, 30, 31)]), RUNS, 1)
    assert close(tally["playoffs"][:16], [0.5] * 16)


def test_a_seed_repeats_however_the_work_is_shared():
    season = scenario([], [game.unplayed() for game in LADDER[:60]], k=0.07)
    with ThreadPoolExecutor(3) as pool:
        shared = simulate(season, 25_001, 7, pool.map)
    assert shared["cup"].sum() == 25_001
    assert (
        shared["cup"].tolist()
        == simulate(season, 25_001, 7)["cup"].tolist()
        != simulate(season, 25_001, 8)["cup"].tolist()
    )


def test_only_what_is_proven_is_settled():
    # 4 holds the last wild card by two points, and 5 has two games left against the worst team.
    season = scenario(
        fixtures=[
            Game(1, DAY, 2023, 5, 31),
            Game(2, DAY, 2023, 5, 31),
            Game(3, DAY, 2023, 4, 30),
            Game(4, DAY, 2023, 4, 30),
        ]
    )
    settled = certainty.settled(season)
    assert [team for team in range(32) if "playoffs" not in settled[team]] == [4, 5]
    assert "cup" in settled[7]
    assert "cup" not in settled[0]
    # 4 has 54, and 5 can reach 56 with more wins in regulation.
    assert certainty.magic_numbers(season)[4] == 3


def test_a_schedule_cut_short_is_filled_but_a_whole_one_is_not():
    added = schedule.stand_ins(LEAGUE.teams, LADDER[:100], 84)
    assert set(
        Counter(team for game in LADDER[:100] + added for team in (game.home, game.away)).values()
    ) == {84}
    assert schedule.stand_ins(LEAGUE.teams, LADDER, 84) == []
    assert len(schedule.stand_ins(LEAGUE.teams, LADDER[1:], 31)) == 1
    assert schedule.stand_ins(LEAGUE.teams, LADDER[1:], 31, cancelled=[0, 1]) == []


def test_with_no_regular_season_nobody_has_won_it():
    playoffs_only = replace(scenario([], series=[Series(0, *pair) for pair in FIRST_ROUND]), whole=False)
    assert simulate(playoffs_only, 500, 1)["presidents"].max() < 100
    assert "presidents" not in certainty.settled(playoffs_only)[0]


def test_simulated_records_add_up_as_real_ones_do():
    fixtures = [game.unplayed() for game in LADDER[::3]]
    season = scenario([], fixtures)
    strength, rng = np.zeros((32, 1), np.float32), np.random.default_rng(1)
    # With equal shares, every game that passes regulation reaches a shootout; with none, no game does.
    for shootouts, late in ((0.5, "SO"), (0, "OT")):
        played = regular_season.play(strength, *season.sides, season.outlook, (0.5, shootouts), {}, rng)
        results = [
            game._replace(home_goals=int(won), away_goals=int(not won), decision=late if overtime else "REG")
            for game, (won, overtime) in zip(fixtures, played.outcomes[:, :, 0] > 0, strict=True)
        ]
        ours, real = (
            regular_season.final_records(season.table[0], *season.sides, played),
            records(LEAGUE, results),
        )
        for name in ("games", "points", "wins", "row", "rw"):
            assert getattr(ours, name).ravel().tolist() == getattr(real, name).tolist(), name


def test_head_to_head_reads_each_runs_own_games():
    # Teams 0 and 1 meet twice. 0 wins its other two games, and 1 loses both.
    fixtures = [Game(1, DAY, 2023, *pair) for pair in ((0, 1), (1, 0), (0, 30), (0, 30), (1, 31), (1, 31))]
    season = replace(scenario([], fixtures), endings=(0, 0), picks={2: True, 3: True, 4: False, 5: False})
    first_leg, second_leg = (
        1 / (1 + math.exp(sign * (STRENGTH[1] - STRENGTH[0]) - EDGE)) for sign in (1, -1)
    )
    # 1 wins its division only by sweeping 0, which levels them, and then on head-to-head.
    assert close(simulate(season, RUNS, 1)["division"][1:2], [(1 - first_leg) * second_leg])
