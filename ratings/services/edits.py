"""An editor's changes, which have the same consequences as an import's."""

import datetime as dt
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db.models import F, Q, QuerySet

from ratings.engine.parameters import changed
from ratings.engine.sports import FORECAST, NHL, SPORT_NAMES, SPORTS
from ratings.models import Athlete, Correction, Game, Parameter, Pool, Race, Result
from ratings.models.storage import locked
from ratings.selectors import clock, races
from ratings.selectors.parameters import elo_parameters
from ratings.services import game_changes, race_changes, stale
from ratings.services.game_changes import SCORE, XG, GameValues
from ratings.services.publish import publish
from ratings.sources.names import name_key

# Correcting one of a group protects them all, since half of a score is no use.
GROUPS = (
    SCORE,
    XG,
    ("date", "season_id"),
    ("home_id", "away_id"),
    ("start",),
    ("playoff",),
    ("neutral",),
    ("point_forfeited",),
)
SIMULATION_ONLY = {"overtime_share", "shootout_share", "runs", "seed"}


def save_game(game: Game) -> None:
    with locked():
        before = next(iter(game_changes.values(Game.objects.filter(pk=game.pk))), None)
        if (game.home_xg, game.away_xg) != ((before.home_xg, before.away_xg) if before else (None, None)):
            game.xg_source = "" if game.home_xg is None else "editor"
        # Whatever is typed into a new game, beyond the bare fixture, is the editor's too.
        base = before or GameValues(game.date, game.home_id, game.away_id, game.season_id, playoff=False)
        for group in GROUPS:
            if any(getattr(game, name) != getattr(base, name) for name in group):
                was = {name: getattr(base, name) for name in group}
                game.corrected = {
                    name: str(value) if isinstance(value, dt.date) else value for name, value in was.items()
                } | game.corrected
        game.last_import = None
        game.save()
        game_changes.games_changed([(before, game_changes.values(Game.objects.filter(pk=game.pk))[0])])
        publish()


def delete_games(games: QuerySet[Game]) -> None:
    with locked():
        game_changes.games_changed([(game, None) for game in game_changes.values(games)])
        games.delete()
        publish()


@contextmanager
def editing_race(race: Race) -> Iterator[None]:
    """Saves the race. Change its results inside."""
    with locked():
        before = race_changes.states([race.pk]).get(race.pk) if race.pk else None
        race.search_key, race.last_import = race_changes.search_key(race), None
        if before and (before.race.date, before.race.discipline) != (race.date, race.discipline):
            race.listed_as = race.listed_as or {
                "date": str(before.race.date),
                "discipline": before.race.discipline,
            }
        race.save()
        yield
        after = race_changes.states([race.pk])[race.pk]
        called_off = before and (before.race.date, before.race.cancelled) != (race.date, race.cancelled)
        if before and (race.final or before.race.final or called_off) and not before.same_as(after):
            Race.objects.filter(pk=race.pk).update(corrected=True)
        moved = race.results.exclude(nation="").exclude(nation=F("athlete__nation"))
        Athlete.objects.filter(pk__in=moved.values("athlete")).update(several_nations=True)
        race_changes.races_changed([(before, after)])
        publish()


def disqualify(result_pk: int) -> None:
    """A whole team goes out with its member, in both halves of a mixed event, and those behind move up."""
    with locked():
        result = Result.objects.get(pk=result_pk)
        race, out, place = result.race, Q(pk=result.pk), result.place or 0
        is_team = SPORTS[race.sport].disciplines[race.discipline].team
        if is_team and (result.team or place):
            out = Q(team=result.team) if result.team else Q(nation=result.nation)
            out &= Q(place=result.place)
        for half in [race, *(races.other_half(race) if is_team else [])]:
            with editing_race(half):
                half.results.filter(out).update(place=None, status="DSQ")
                # In places numbered 1, 2, 2, 3, a tied rival keeps the place and nobody moves.
                next_two = set(half.results.filter(place__in=(place, place + 1)).values_list("place"))
                if place and len(next_two) < 2:
                    half.results.filter(place__gt=place).update(place=F("place") - 1)


def delete_races(pks: list[int]) -> None:
    with locked():
        race_changes.races_changed([(state, None) for state in race_changes.states(pks).values()])
        Race.objects.filter(pk__in=pks).delete()
        publish()


def index_names(athlete: Athlete) -> None:
    """Makes an athlete's name and other spellings findable."""
    if not athlete.names.filter(name=athlete.name).exists():
        athlete.names.create(name=athlete.name)
    for spelling in athlete.names.all():
        spelling.key = name_key(spelling.name)
        spelling.save()


def set_parameters(sport: str, values: Mapping[str, str]) -> None:
    """Raises ValueError with the cause."""
    with locked():
        before = elo_parameters(sport)
        after = changed(before, values)
        differing = [name for name in values if getattr(before, name) != getattr(after, name)]
        for name in differing:
            Parameter.objects.update_or_create(
                sport=sport, name=name, defaults={"value": values[name].strip().lower()}
            )
        if set(differing) - SIMULATION_ONLY:
            stale.mark_sport(sport, without=FORECAST)
            if Pool.objects.filter(sport=sport, last_date__isnull=False).exists():
                text = " ".join(
                    f"{name} was {getattr(before, name)}, now {getattr(after, name)}." for name in differing
                )
                Correction.objects.create(
                    sport=sport,
                    subject=f"{SPORT_NAMES[sport]} rating parameters",
                    change=f"{text} The ratings were replayed.",
                )
        if differing and sport == NHL:
            stale.mark_games(clock.today())  # every model's odds are owed
        publish()
