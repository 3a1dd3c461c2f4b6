import pytest

from ratings.models import Athlete, Game, Import, Race, Result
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
    assert undo(last()) == 1
    assert Game.objects.get().away_goals == 4
