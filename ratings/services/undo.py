"""Takes an import back. What a later file repeated stays, and becomes that import's to take back."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from django.db import IntegrityError
from django.db.models import Count, F, Model

from ratings.engine.sports import SPORT_NAMES
from ratings.models import (
    Athlete,
    AthleteId,
    AthleteName,
    Correction,
    Game,
    Import,
    Merge,
    Race,
    RaceId,
    Result,
    Season,
)
from ratings.models.storage import chunks, in_chunks, locked
from ratings.selectors.rows import Invalid
from ratings.services import game_changes, race_changes
from ratings.services.athlete_matching import TRACKED
from ratings.services.game_changes import COLUMNS, GameValues
from ratings.services.game_statements import keeps_margin
from ratings.services.publish import publish
from ratings.services.race_changes import FIELDS, Entry, RaceState
from ratings.services.race_import import OPTIONAL
from ratings.services.schedule import OVERLAP

MOST_LISTED = 20  # beyond this, one correction speaks for them all


class Left(NamedTuple):
    """How many events were not taken back, and why."""

    edited: int
    repeated: int


def undo(pk: int) -> Left:
    try:
        with locked():
            return _undo(Import.objects.get(pk=pk))
    except IntegrityError:
        raise Invalid(
            "A later import put an event where one would go back to. Undo that one first."
        ) from None


def _undo(record: Import) -> Left:
    if record.state != Import.State.DONE:
        raise Invalid("Only a finished import can be undone.")
    games, games_edited = _untouched(Game, record, record.undo.get("games", []))
    races, races_edited = _untouched(Race, record, record.undo.get("races", []))
    listed = Correction.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    later = Import.objects.filter(finished_at__gte=record.finished_at, state=Import.State.DONE).exclude(
        pk=record.pk
    )
    heirs = list(
        later.filter(undo__has_any_keys=["games_repeated", "races_repeated"]).order_by("finished_at", "pk")
    )
    repeated = _undo_games(record, games, heirs) + _undo_races(record, races, heirs)
    _undo_athletes(record.undo)
    _summarise(Correction.objects.filter(pk__gt=listed))
    for heir in heirs:
        heir.save(update_fields=["undo"])
    record.state = Import.State.UNDONE
    record.save(update_fields=["state"])
    publish()
    return Left(games_edited + races_edited, repeated)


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
    for some in chunks(model.objects.filter(**where), "pk", pks):
        some.delete()


def _repeats(heirs: list[Import], kind: str) -> tuple[dict[Any, Import], dict[Any, set[str]]]:
    """By event: the first import to repeat it, and the columns that any of them stated."""
    heir_of: dict[Any, Import] = {}
    stated = defaultdict[Any, set[str]](set)
    for heir in heirs:
        for names, events in heir.undo.get(kind, ()):
            for event in events:
                heir_of.setdefault(event, heir)
                stated[event].update(names)
    return heir_of, stated


def _as_stated(now: GameValues, was: GameValues | None, names: set[str], end: dt.date | None) -> GameValues:
    """The game as the later files alone would have left it. `end` is its regular season's."""
    playoff = now.playoff and not (end and now.date < end - OVERLAP)
    bare = was or GameValues(*now.key, now.season_id, playoff=playoff, id=now.id)
    game = replace(bare, **{name: getattr(now, name) for name in names})
    if game.final and "decision" not in names and not keeps_margin(game, bare):
        game.decision = "REG"
    return game


def _undo_games(record: Import, pks: list[int], heirs: list[Import]) -> int:
    """Returns how many keep something that a later file also said."""
    rows = record.undo.get("games_before", [])
    before = {game.id: game for game in (GameValues(**_typed(Game, COLUMNS, row)) for row in rows)}
    heir_of, stated = _repeats(heirs, "games_repeated")
    changes, handed_over, ends = [], 0, dict(Season.objects.values_list("year", "regular_end"))
    for now in (GameValues(*row) for row in in_chunks(Game.objects.values_list(*COLUMNS), "pk", pks)):
        was = after = before.get(now.id)
        if now.id in heir_of:
            repeat = _as_stated(now, was, stated[now.id], ends[now.season_id])
            if repeat != was:
                heir, after, handed_over = heir_of[now.id], repeat, handed_over + 1
                repeat.last_import_id = heir.pk
                heir.undo.setdefault("games", []).append(now.id)
                heir.undo.setdefault("games_before", []).extend([was.row()] if was else [])
        changes.append((now, after))
    _delete(Game, [now.id or 0 for now, after in changes if not after])
    game_changes.save([after for _, after in changes if after])
    game_changes.games_changed([(now, after) for now, after in changes if now != after])
    return handed_over


def _hand_over_races(record: Import, heir: Import, races: set[int]) -> None:
    """With them go the ids, athletes and spellings that came with them."""
    athletes = set(in_chunks(Result.objects.values_list("athlete", flat=True), "race", races))

    def of(model: Any, field: str, owners: set[int]) -> set[int]:
        return set(in_chunks(model.objects.values_list("pk", flat=True), field, owners))

    needed = dict.fromkeys(("races", "races_before"), races)
    needed |= dict.fromkeys(("athletes", "athletes_before"), athletes)
    needed["race_ids"] = of(RaceId, "race", races)
    needed["athlete_ids"] = of(AthleteId, "athlete", athletes)
    needed["athlete_names"] = of(AthleteName, "athlete", athletes)
    for name, pks in needed.items():
        rows, record.undo[name] = record.undo.get(name, []), []
        for row in rows:
            owner = heir if (row[0] if isinstance(row, list) else row) in pks else record
            owner.undo.setdefault(name, []).append(row)


def _undo_races(record: Import, pks: list[int], heirs: list[Import]) -> int:
    """Returns how many keep something that a later file also said."""
    now, merged = race_changes.states(pks), dict(Merge.objects.values_list("removed_pk", "kept"))
    after = {}
    for pk, last_import, values, entries in (
        row for row in record.undo.get("races_before", []) if row[0] in now
    ):
        race = copy(now[pk].race)
        vars(race).update(_typed(Race, FIELDS, values), last_import_id=last_import)
        rows = {merged.get(athlete, athlete): rest for athlete, *rest in entries}
        after[pk] = RaceState(race, frozenset(Entry(athlete, *rest) for athlete, rest in rows.items()))

    (heir_of, stated), handed_over = _repeats(heirs, "races_repeated"), defaultdict(set)
    for pk in now.keys() & heir_of.keys():
        repeat, bare = (
            RaceState(copy(now[pk].race), now[pk].entries),
            after[pk].race if pk in after else Race(),
        )
        vars(repeat.race).update({name: getattr(bare, name) for name in OPTIONAL if name not in stated[pk]})
        if pk not in after or not repeat.same_as(after[pk]):
            repeat.race.last_import_id, after[pk] = heir_of[pk].pk, repeat
            handed_over[heir_of[pk]].add(pk)
    for heir, races in handed_over.items():
        _hand_over_races(record, heir, races)
    race_changes.races_changed([(state, after.get(pk)) for pk, state in now.items()])
    race_changes.save(list(after.values()))
    _delete(Race, [pk for pk in pks if pk not in after])
    return sum(map(len, handed_over.values()))


def _undo_athletes(undo: dict[str, list]) -> None:
    for model, name in ((RaceId, "race_ids"), (AthleteId, "athlete_ids")):
        _delete(model, undo.get(name, []))
    for pk, was, became in undo.get("athletes_before", []):
        Athlete.objects.filter(pk=pk, **_typed(Athlete, TRACKED, became)).update(
            **_typed(Athlete, TRACKED, was)
        )
    _delete(Athlete, undo.get("athletes", []), results=None, merges=None)
    for some in chunks(
        AthleteName.objects.exclude(name=F("athlete__name")), "pk", undo.get("athlete_names", [])
    ):
        some.delete()


def _summarise(corrections: Any) -> None:
    for sport, count in list(corrections.values_list("sport").annotate(Count("pk"))):
        if count > MOST_LISTED:
            corrections.filter(sport=sport).delete()
            change = f"An import was undone, which removed or restored {count:,} results."
            Correction.objects.create(sport=sport, subject=SPORT_NAMES[sport], change=change)
