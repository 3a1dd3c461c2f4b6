"""Predictions frozen before play, which nothing can rebuild, and what they are measured against."""

from django.db import models

from ratings.models.games import Game
from ratings.models.races import Race


class Frozen(models.Model):
    model = models.CharField(max_length=10)
    made_at = models.DateTimeField()
    parameters = models.JSONField()
    event = models.CharField(max_length=200)  # in words, which outlive the event's row
    latest = models.BooleanField(
        default=True, help_text="The last word before play, which is the one scored."
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.model} on {self.event}"


class GamePrediction(Frozen):
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="predictions")
    p_home = models.FloatField("home win chance")


class RacePrediction(Frozen):
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="predictions")
    from_start_list = models.BooleanField()
    entries = models.JSONField()  # each athlete's or team's chances
    pairs = models.BinaryField()  # the head-to-head chances behind them
    score = models.JSONField(null=True, editable=False)  # derived, once the race is final


class Yardstick(models.Model):
    """Someone else's home win chances, to compare with. Never an input to a model."""

    name = models.CharField(max_length=120, unique=True)
    score = models.JSONField(null=True, editable=False)  # derived; null while it is owed
    chances = models.JSONField(editable=False)  # by game id
    last_date = models.DateField(editable=False)

    def __str__(self) -> str:
        return self.name


class Sweep(models.Model):
    """The log loss of `simple` for each K and home ice. Derived, and there is at most one."""

    first_season = models.PositiveSmallIntegerField()
    last_season = models.PositiveSmallIntegerField()
    cells = models.JSONField()  # [k, home ice, log loss]

    def __str__(self) -> str:
        return f"{self.first_season} to {self.last_season}"
