import pytest

from ratings.models import Athlete, Game, Import, Race, RaceId, Result
from ratings.selectors.rows import Invalid
from ratings.services import edits
from ratings.services.undo import undo
from tests.invented import GAME_HEADER, RACE_HEADER, race_rows, table
from tests.sources.helpers import ibu_results, ibu_row, nhl_game, nhl_week


def last():
    return Import.objects.latest("pk").pk


def test_games_go_back_to_what_they_were(take):
    take(nhl_week(nhl_game()))
    before = list(Game.objects.values()), table("rankings", "nhl")
    take(GAME_HEADER, ["2025-10-07,TOR,BOS,0,1,OT", "2025-10-09,TOR,MTL,3,2,REG"])
    undo(last())
    assert (list(Game.objects.values()), table("rankings", "nhl")) == before
    with pytest.raises(Invalid):
        undo(last())


def test_races_and_athletes_go_back_to_what_they_were(take):
    def everything():
        results = Result.objects.order_by("race", "athlete").values_list("race", "athlete", "place")
        return list(Race.objects.values()), list(results), list(Athlete.objects.order_by("pk").values())

    take(RACE_HEADER, race_rows("r1", "2025-12-05", "ab"))
    before = everything()
    take(ibu_results(ibu_row(0, "1"), ibu_row(1, "2")))
    first = last()
    take(RACE_HEADER, race_rows("r1", "2025-12-05", "bac") + race_rows("r2", "2025-12-06", "ad"))
    with pytest.raises(Invalid, match="Undo that one first"):
        undo(first)
    undo(last())
    undo(first)
    assert everything() == before


def test_an_editors_work_is_left_alone(take):
    take(GAME_HEADER, ["2025-10-07,TOR,BOS,0,1,OT", "2025-10-09,TOR,MTL,3,2,REG"])
    game = Game.objects.earliest("date")
    game.away_goals, game.decision = 4, "REG"
    edits.save_game(game)
    assert undo(last()).edited == 1
    assert Game.objects.get().away_goals == 4


def test_games_that_a_later_file_repeated_stay_until_it_is_undone_too(take):
    shared = "2025-10-07,TOR,BOS,0,1,OT"
    take(GAME_HEADER + ",home_xg,away_xg", [f"{shared},9,9", "2025-10-09,TOR,MTL,3,2,REG,,"])
    first = last()
    take(GAME_HEADER, [shared, "2025-10-09,TOR,MTL,,,"])
    assert undo(first).repeated == 2
    # Only what the second file said is left: one result without xG, and one fixture.
    games = Game.objects.order_by("date").values_list("status", "away_goals", "decision", "home_xg")
    assert list(games) == [("final", 1, "OT", None), ("scheduled", None, "", None)]
    undo(last())
    assert not Game.objects.exists()


def test_a_correction_that_a_later_file_repeated_stays_until_it_is_undone_too(take):
    take(GAME_HEADER, ["2025-10-07,TOR,BOS,0,1,REG"])
    take(GAME_HEADER, ["2025-10-07,TOR,BOS,5,1,REG"])
    correction = last()
    take(GAME_HEADER, ["2025-10-07,TOR,BOS,5,1,REG"])
    undo(correction)
    assert Game.objects.get().home_goals == 5
    undo(last())
    assert Game.objects.get().home_goals == 0


def test_races_that_a_later_file_repeated_stay_until_it_is_undone_too(take):
    take(RACE_HEADER, race_rows("r1", "2025-12-05", "ab") + race_rows("r2", "2025-12-06", "acd"))
    first = last()
    take(RACE_HEADER, race_rows("r1", "2025-12-05", "ab"))
    assert undo(first).repeated == 1
    assert sorted(Result.objects.values_list("race__source_id", "athlete__source_id")) == [
        ("r1", "a"),
        ("r1", "b"),
    ]
    assert (Athlete.objects.count(), RaceId.objects.get().value) == (2, "r1")
    undo(last())
    assert not (Race.objects.exists() or Athlete.objects.exists())


def test_what_a_later_file_did_not_say_is_taken_back(take):
    silent = "date,home,away,home_goals,away_goals"
    take(GAME_HEADER + ",stage", ["2025-11-07,TOR,BOS,3,2,SO,regular", "2025-11-08,MTL,DET,3,2,REG,playoff"])
    games = last()
    take(silent, ["2025-11-07,TOR,BOS,3,2", "2025-11-08,MTL,DET,3,2"])
    undo(games)
    assert set(Game.objects.values_list("decision", "playoff")) == {("REG", False)}

    for venue in ("Ruka", "Oslo", ""):
        take(RACE_HEADER + ",venue", [[*row, venue] for row in race_rows("r1", "2025-12-05", "ab")])
    assert undo(Import.objects.order_by("-pk")[1].pk).repeated == 0
    assert Race.objects.get().venue == "Ruka"


def test_a_game_cannot_go_back_to_a_day_that_another_has_taken(take):
    for row in ("1,2026-02-01", "1,2026-02-05", "2,2026-02-01"):
        take("game_id,date,home,away", [f"{row},TOR,BOS"])
    with pytest.raises(Invalid, match="Undo that one first"):
        undo(Import.objects.order_by("-pk")[1].pk)
    assert Game.objects.count() == 2
