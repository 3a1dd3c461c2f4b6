"""Takes an import back."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from django.db.models import Count, F, Model

from ratings.engine.sports import SPORT_NAMES
from ratings.models import Athlete, AthleteId, AthleteName, Correction, Game, Import, Merge, Race, RaceId
from ratings.models.storage import CHUNK, in_chunks, locked
from ratings.selectors.rows import Invalid
from ratings.services import game_changes, race_changes
from ratings.services.athlete_matching import TRACKED
from ratings.services.game_changes import COLUMNS, GameValues
from ratings.services.publish import publish
from ratings.services.race_changes import FIELDS, Entry, RaceState

MOST_LISTED = 20  # beyond this, one correction speaks for them all


def undo(pk: int) -> int:
    """Returns how many events were left alone, because an editor has worked on them since."""
    with locked():
        record = Import.objects.get(pk=pk)
        if record.state != Import.State.DONE:
            raise Invalid("Only a finished import can be undone.")
        games, games_left = _untouched(Game, record, record.undo.get("games", []))
        races, races_left = _untouched(Race, record, record.undo.get("races", []))
        listed = Correction.objects.order_by("pk").values_list("pk", flat=True).last() or 0
        _undo_games(games, record.undo.get("games_before", []))
        _undo_races(races, record.undo.get("races_before", []))
        _undo_athletes(record.undo)
        _summarise(Correction.objects.filter(pk__gt=listed))
        record.state = Import.State.UNDONE
        record.save(update_fields=["state"])
        publish()
    return games_left + races_left


def _untouched(model: Any, record: Import, pks: list[int]) -> tuple[list[int], int]:
    last = dict(in_chunks(model.objects.values_list("pk", "last_import"), "pk", pks))
    if later := Import.objects.filter(pk__in=set(last.values()) - {record.pk, None}).order_by("pk").last():
        raise Invalid(
            f"A later import, “{later}” (number {later.pk}), changed the same events. Undo that one first."
        )
    mine = [pk for pk, by in last.items() if by == record.pk]
    return mine, len(last) - len(mine)


def _typed(model: type[Model], names: Sequence[str], stored: Sequence[Any]) -> dict[str, Any]:
    """Values that have been through JSON, as their fields' types."""
    fields: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    return {name: fields[name].to_python(value) for name, value in zip(names, stored, strict=True)}


def _delete(model: Any, pks: list[int], **where: Any) -> None:
    for start in range(0, len(pks), CHUNK):
        model.objects.filter(pk__in=pks[start : start + CHUNK], **where).delete()


def _undo_games(pks: list[int], stored: list[list]) -> None:
    before = {game.id: game for game in (GameValues(**_typed(Game, COLUMNS, row)) for row in stored)}
    now = [GameValues(*row) for row in in_chunks(Game.objects.values_list(*COLUMNS), "pk", pks)]
    _delete(Game, [pk for pk in pks if pk not in before])
    game_changes.save(
        sorted((before[pk] for pk in pks if pk in before), key=lambda game: bool(game.source_id))
    )
    game_changes.games_changed([(game, before.get(game.id)) for game in now])


def _undo_races(pks: list[int], stored: list[list]) -> None:
    now, merged = race_changes.states(pks), dict(Merge.objects.values_list("removed_pk", "kept"))
    before = {}
    for pk, last_import, values, entries in (row for row in stored if row[0] in now):
        race = copy(now[pk].race)
        vars(race).update(_typed(Race, FIELDS, values), last_import_id=last_import)
        rows = {merged.get(athlete, athlete): rest for athlete, *rest in entries}
        before[pk] = RaceState(race, frozenset(Entry(athlete, *rest) for athlete, rest in rows.items()))
    race_changes.races_changed([(state, before.get(pk)) for pk, state in now.items()])
    race_changes.save(list(before.values()))
    _delete(Race, [pk for pk in pks if pk not in before])


def _undo_athletes(undo: dict[str, list]) -> None:
    for model, name in ((RaceId, "race_ids"), (AthleteId, "athlete_ids")):
        _delete(model, undo.get(name, []))
    for pk, was, became in undo.get("athletes_before", []):
        Athlete.objects.filter(pk=pk, **_typed(Athlete, TRACKED, became)).update(
            **_typed(Athlete, TRACKED, was)
        )
    _delete(Athlete, undo.get("athletes", []), results=None, merges=None)
    for start in range(0, len(names := undo.get("athlete_names", [])), CHUNK):
        AthleteName.objects.filter(pk__in=names[start : start + CHUNK]).exclude(
            name=F("athlete__name")
        ).delete()


def _summarise(corrections: Any) -> None:
    for sport, count in list(corrections.values_list("sport").annotate(Count("pk"))):
        if count > MOST_LISTED:
            corrections.filter(sport=sport).delete()
            change = f"An import was undone, which removed or restored {count:,} results."
            Correction.objects.create(sport=sport, subject=SPORT_NAMES[sport], change=change)
