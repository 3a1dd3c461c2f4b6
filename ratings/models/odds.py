from django.db import models
from django.db.models import Q

from ratings.models.league import Season, Team
from ratings.models.ratings import Pool


class OddsRun(models.Model):
    """One simulation. A published one is never rewritten; a back-filled one is derived, and may be."""

    season = models.ForeignKey(Season, models.PROTECT)
    model = models.CharField(max_length=10)
    date = models.DateField(help_text="It knew the results up to this day.")
    made_at = models.DateTimeField()
    backfilled = models.BooleanField(default=False)
    runs = models.PositiveIntegerField()
    seed = models.BigIntegerField()
    parameters = models.JSONField()
    fingerprint = models.CharField(max_length=64)  # of its inputs, so that the same odds are stored once
    stand_ins = models.PositiveIntegerField(default=0, help_text="Games that the schedule lacked.")
    bracket = models.JSONField(default=list)
    stakes = models.JSONField(default=list)

    class Meta:
        indexes = [models.Index(fields=["model", "backfilled", "id"])]
        constraints = [
            models.UniqueConstraint(
                fields=["season", "model", "date"], condition=Q(backfilled=True), name="one_backfill_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.model} odds on {self.date}"


class TeamOdds(models.Model):
    run = models.ForeignKey(OddsRun, models.CASCADE, related_name="teams", db_index=False)
    team = models.ForeignKey(Team, models.PROTECT, related_name="+")
    points_now = models.PositiveSmallIntegerField()
    points = models.FloatField()
    points_low = models.PositiveSmallIntegerField()
    points_high = models.PositiveSmallIntegerField()
    playoffs = models.FloatField()
    division = models.FloatField()
    presidents = models.FloatField()
    round_2 = models.FloatField()
    conference_final = models.FloatField()
    final = models.FloatField()
    cup = models.FloatField()
    magic_number = models.PositiveSmallIntegerField(null=True)
    certain = models.JSONField(default=list)
    seeds = models.JSONField(default=list)
    finishes = models.JSONField(default=list)  # [points, runs, runs that made the playoffs]

    class Meta:
        verbose_name_plural = "team odds"
        constraints = [models.UniqueConstraint(fields=["run", "team"], name="once_a_run")]

    def __str__(self) -> str:
        return f"{self.team}: {self.cup:.1%}"


class OddsPart(models.Model):
    """One worker's share of a large simulation, kept until the other shares are in."""

    pool = models.ForeignKey(Pool, models.CASCADE)
    fingerprint = models.CharField(max_length=64)
    part = models.PositiveIntegerField()
    tally = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "fingerprint", "part"], name="each_part_once")]

    def __str__(self) -> str:
        return f"part {self.part}"
