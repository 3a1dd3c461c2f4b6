"""Freezes predictions before play. Rows are only ever added; the last one before the start is scored."""

import datetime as dt
from typing import Any

import numpy as np
from django.utils import timezone

from ratings.engine.scoring import Scorecard
from ratings.engine.sports import NHL
from ratings.models import Game, GamePrediction, Merge, Pool, Race, RacePrediction
from ratings.models.races import TO_RUN
from ratings.models.storage import locked, pack, unpack
from ratings.selectors import clock, games, race_predictions
from ratings.selectors.parameters import models_of, values_in_force
from ratings.selectors.rows import as_dict
from ratings.services.publish import publish
from ratings.sources.records import GameStatus

AHEAD = dt.timedelta(days=7)
DAY = dt.timedelta(days=1)


def freeze() -> None:
    # Exclusive, so that two callers cannot both add the same prediction.
    with locked():
        now, today = timezone.now(), clock.today()
        stale = set(Pool.objects.filter(stale_from__isnull=False).values_list("sport", flat=True))
        window = (today - DAY, today + AHEAD)
        changes = _reattach(GamePrediction, "game", Game) + _reattach(RacePrediction, "race", Race)
        if NHL not in stale:
            changes += _freeze_games(window, now)
        for race in Race.objects.filter(TO_RUN, date__range=window).exclude(sport__in=stale):
            if now < clock.race_deadline(race.date, race.start):
                changes += sum(_freeze_race(race, model, now) for model in models_of(race.sport))
        changes += _score_races()
        if changes:
            publish()


def _freeze_games(window: tuple[dt.date, dt.date], now: dt.datetime) -> int:
    ahead = games.matching(status=GameStatus.SCHEDULED, start=window[0], end=window[1]).select_related(
        "home", "away"
    )
    open_games = {game.pk: game for game in ahead if now < clock.game_deadline(game.date, game.start)}
    last = GamePrediction.objects.filter(game__in=open_games, latest=True)
    said = {
        (game, model): (pk, chance)
        for pk, game, model, chance in last.values_list("pk", "game", "model", "p_home")
    }
    added, replaced = [], []
    for model in models_of(NHL) if open_games else ():
        rows = games.rows(Game.objects.filter(pk__in=open_games), model)[:]
        parameters = values_in_force(NHL, model, rows[0].home_club.year)
        for row in rows:
            pk, chance = said.get((row.id, model), (None, None))
            if row.p_home is not None and chance != row.p_home:
                replaced.append(pk)
                common = {
                    "model": model,
                    "made_at": now,
                    "parameters": parameters,
                    "event": str(open_games[row.id]),
                }
                added.append(GamePrediction(game_id=row.id, p_home=row.p_home, **common))
    GamePrediction.objects.filter(pk__in=filter(None, replaced)).update(latest=False)
    return len(GamePrediction.objects.bulk_create(added))


def _freeze_race(race: Race, model: str, now: dt.datetime) -> bool:
    prediction = race_predictions.predict(race, model)
    entries = [as_dict(row) for row in prediction.odds.rows]
    last = race.predictions.filter(model=model, latest=True)
    if not entries or last.values_list("entries", flat=True).first() == entries:
        return False
    last.update(latest=False)
    view = prediction.view
    pairs = (
        {"athletes": prediction.athletes, "beats": view.beats.astype(np.float32), "win": view.win}
        if view
        else {}
    )
    race.predictions.create(
        model=model,
        made_at=now,
        parameters=values_in_force(race.sport, model, race.season),
        event=str(race),
        from_start_list=prediction.odds.from_start_list,
        entries=entries,
        pairs=pack(pairs),
    )
    return True


def _score_races() -> int:
    """Over the finishers whom the prediction had in its field."""
    due = list(
        RacePrediction.objects.filter(latest=True, score__isnull=True, race__final=True).select_related(
            "race"
        )
    )
    merged = dict(Merge.objects.values_list("removed_pk", "kept")) if due else {}
    for frozen in due:
        race, pairs, card = frozen.race, unpack(frozen.pairs), Scorecard()
        if race and pairs and frozen.made_at < clock.race_deadline(race.date, race.start):
            placed = dict(race.results.filter(place__isnull=False).values_list("athlete", "place"))
            places = np.array([placed.get(merged.get(pk, pk), 0) for pk in pairs["athletes"].tolist()])
            known = np.flatnonzero(places)
            win = pairs["win"][known]
            card.add_race(
                pairs["beats"][np.ix_(known, known)].astype(float), win / (win.sum() or 1), places[known]
            )
        frozen.score = card.dump()
        frozen.save(update_fields=["score"])
    return len(due)


def _reattach(predictions: Any, field: str, events: Any) -> int:
    """An event that was deleted and imported again gets its predictions back."""
    orphans = predictions.objects.filter(**{field: None})
    names = set(orphans.values_list("event", flat=True))
    found = 0
    for event in events.objects.filter(date__in={name[-10:] for name in names}).select_related():
        if str(event) in names:
            event.predictions.filter(model__in=orphans.filter(event=str(event)).values("model")).update(
                latest=False
            )
            found += orphans.filter(event=str(event)).update(**{field: event})
    return found
