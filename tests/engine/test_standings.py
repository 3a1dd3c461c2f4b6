"""Invented seasons, because few real ties get as far as head-to-head."""

import datetime as dt
import random

import numpy as np
import pytest

from ratings.engine.events import Game
from ratings.engine.league import League
from ratings.engine.standings import Meetings, league_order, merit, records, standings

TEAMS = "ABCDXY"


def league(tiebreak="rw"):
    return League(tuple(range(6)), ("",) * 6, ("",) * 6, tiebreak, "wild-card")


def games(text):
    """ "AB3-2" is A beating B at home. A suffix gives the decision."""
    return [
        Game(number, dt.date(2024, 1, 1) + dt.timedelta(number), 2023, *map(TEAMS.index, word[:2]),
             home_goals=int(word[2]), away_goals=int(word[4]), decision=word[5:] or "REG")
        for number, word in enumerate(text.split())
    ]  # fmt: skip


def order(text, among, tiebreak="rw"):
    return "".join(
        TEAMS[team] for team in standings(league(tiebreak), games(text))[1] if TEAMS[team] in among
    )


def test_points():
    played = games("AB2-1 AB2-1OT AB2-1SO AB2-1OT")
    played[3] = played[3]._replace(point_forfeited=True)
    table = records(league(), played)
    assert (table.points[:2].tolist(), table.rw[0], table.row[0], table.overtime_losses[1]) == (
        [8, 2],
        1,
        3,
        2,
    )


def test_fewer_games_come_before_regulation_wins():
    assert order("AX9-0 AY0-1 BX1-0SO", "AB") == "BA"


@pytest.mark.parametrize(("tiebreak", "expected"), [("rw", "CBA"), ("row", "BCA"), ("wins", "ABC")])
def test_each_era_counts_different_wins(tiebreak, expected):
    # All have one win and one loss, and goal difference runs A, B, C.
    assert order("AX1-0SO AY0-1 BX1-0OT BY0-2 CX1-0 CY0-9", "ABC", tiebreak) == expected


def test_head_to_head_comes_before_goal_difference():
    assert order("BA1-0 AB0-1 AX9-0 AX9-0 BY0-1 BY0-1", "AB") == "BA"


def test_the_first_game_in_the_city_with_the_extra_one_is_dropped():
    # B won two of three, but without A's first home game it is level, and goals decide.
    assert order("AB0-1 BA1-0 AB1-0 AX9-0 BX0-1", "AB") == "AB"
    assert order("BA0-1 AB0-1 BA1-0 AX9-0 BX0-1", "AB") == "BA"


def test_three_teams_are_ranked_by_their_share_of_the_points_on_offer():
    # Among themselves C has 4 of 4, B 4 of 8 and A 0 of 4. Goal difference runs the other way.
    text = "CB1-0 BC0-1 BA1-0 AB0-1 AX9-0 AX9-0 CY0-9 CY0-9"
    assert order(text, "ABC") == "CBA"


def test_teams_that_never_met_skip_the_step():
    assert order("BA1-0 AB0-1 AX5-0 AX5-0 BX0-1 BX0-1 CX9-0 CX9-0 CY0-1 CY0-1", "ABC") == "CAB"


def test_goals_for_is_the_last_step_since_2019():
    assert order("AX1-0 BX5-4", "AB") == "BA"


def test_simulated_results_rank_as_the_same_real_results_would():
    rng, checked = random.Random(4), 0
    for _ in range(300):
        pairs = ["".join(rng.sample(TEAMS[:4], 2)) for _ in range(14)]
        season = games(
            " ".join(pair + rng.choice(["1-0", "0-1"]) + rng.choice(["", "", "OT"]) for pair in pairs)
        )
        table, real = standings(league("wins"), season)
        key = merit(league("wins"), table)[None]
        outcomes = np.packbits(
            [[[game.result == 1], [game.decision != "REG"]] for game in season[5:]], axis=2
        )
        meetings = Meetings(league("wins"), season[:5], [game.unplayed() for game in season[5:]])
        goals = (table.goals_for - table.goals_against)[None]
        assert league_order(key, meetings, goals, outcomes)[0].tolist() == real.tolist()
        checked += len(set(key[0, :4])) < 4
    assert checked > 10
