import json

import pytest

from ratings.sources.documents import Node
from ratings.sources.records import SourceError
from ratings.sources.shots import fit_shots, play_shots, read_shots, shipped_model
from tests.outside import outside
from tests.sources.helpers import play

HOME, AWAY = 10, 6
SHOTS = "samples/shots/2023-24.csv.gz"


def shots(*plays):
    return play_shots([Node(item) for item in plays], str(HOME), str(AWAY))


def test_direction_and_strength_are_the_shooters():
    home, away = shots(
        play("shot-on-goal", HOME, -80, 5, situation="1451"),
        play("shot-on-goal", AWAY, 70, 5, situation="1451"),
        play("goal", HOME, 40, situation="0651"),
        play("missed-shot", HOME, 60, period=2),
    )
    assert [(s.x, s.strength, s.empty_net) for s in home] == [
        (80, "5v4", False),
        (-40, "5v6", True),
        (60, "5v5", False),
    ]
    assert [(s.x, s.strength) for s in away] == [(70, "4v5")]


def test_the_stated_end_wins_over_where_the_shots_are():
    (shot,), _ = shots(play("goal", HOME, 40, homeTeamDefendingSide="right"))
    assert shot.x == -40


def test_blocked_and_shootout_shots_are_left_out():
    assert shots(play("blocked-shot", HOME, 60), play("goal", AWAY, 80, period=5, kind="SO")) == ([], [])
    assert shots(play("goal", AWAY, 80, period=5, kind="OT"))[1]


def test_a_rebound_follows_the_same_sides_shot_within_three_seconds():
    home, _ = shots(*(play("shot-on-goal", HOME, 80, clock=clock) for clock in ("04:58", "05:01", "05:05")))
    assert [shot.rebound for shot in home] == [False, True, False]


def test_play_by_play_and_the_table_describe_a_game_alike():
    game = json.loads(outside("samples/nhl-api/play-by-play-other.json").read_bytes())
    home, away = play_shots([Node(item) for item in game["plays"]], "14", "18")
    tabled = [shot for shot in read_shots(outside(SHOTS)) if shot.game == 0]
    model = shipped_model()
    assert sorted(model.chances(home + away)) == pytest.approx(sorted(model.chances(tabled)))


def test_the_shipped_model_is_the_fit_and_meets_its_targets():
    fit = fit_shots(outside(SHOTS))
    assert fit.auc >= 0.76
    assert fit.xg_per_goal == pytest.approx(1, abs=0.05)
    assert fit.shots == 26_551 - 163  # less the shootouts
    assert fit.model.weights == pytest.approx(shipped_model().weights, abs=1e-5)


def test_another_table_cannot_be_fitted(tmp_path):
    (tmp_path / "games.csv").write_text("date,home,away\n")
    with pytest.raises(SourceError, match="x_coord"):
        fit_shots(tmp_path / "games.csv")
