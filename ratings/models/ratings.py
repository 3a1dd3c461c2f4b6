"""Derived data: all of it can be rebuilt from results."""

from django.db import models
from django.db.models import Q

from ratings.engine.events import season_label
from ratings.engine.sports import GENDERS

UPSET = 0.35  # a winner's chance below which a game is worth indexing


class Publication(models.Model):
    """One row, whose version changes with anything that a reader could see."""

    version = models.CharField(max_length=32)
    updated_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.version


class Pool(models.Model):
    """One list of one sport and gender, and the work that it is owed."""

    sport = models.CharField(max_length=20)
    gender = models.CharField(max_length=1, blank=True)
    list = models.CharField(max_length=30)
    stale_from = models.DateField(null=True)  # the earliest event whose inputs changed
    changes = models.PositiveIntegerField(default=0)  # tells a recompute whether more came in meanwhile
    last_date = models.DateField(null=True)  # of its last rated event
    computed_at = models.DateTimeField(null=True)
    odds_owed = models.BooleanField(default=False)
    no_odds = models.TextField(blank=True)  # why its season could not be simulated

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sport", "gender", "list"], name="one_pool")]

    def __str__(self) -> str:
        return " ".join(filter(None, (self.sport, GENDERS.get(self.gender), self.list)))


class SeasonTable(models.Model):
    """A pool after its last event of a season. Recomputes and dated rankings start from one."""

    pool = models.ForeignKey(Pool, models.CASCADE, db_index=False)
    season = models.PositiveSmallIntegerField()
    first_date = models.DateField()
    last_date = models.DateField()
    results = models.PositiveIntegerField()
    k = models.FloatField(null=True)
    provisional = models.BooleanField(default=False)
    leaders = models.JSONField(default=list)
    score = models.JSONField(null=True)
    # Last, so that SQLite need not read through them to reach the other columns.
    ledger = models.BinaryField(default=b"")
    state = models.BinaryField(default=b"")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "season"], name="one_table_a_season")]
        indexes = [models.Index(fields=["season"], condition=Q(provisional=True), name="provisional_tables")]

    def __str__(self) -> str:
        return f"{self.pool} {season_label(self.season)}"


class Snapshot(models.Model):
    """What one event did to one rating. The pool says whether it was a game or a race.

    There are millions, so they have no foreign-key constraints and few indexes.
    """

    pool = models.ForeignKey(Pool, models.DO_NOTHING, db_constraint=False, db_index=False)
    season = models.PositiveSmallIntegerField()
    date = models.DateField()
    turn = models.IntegerField()  # the event's place in its season
    event = models.IntegerField()
    competitor = models.IntegerField()
    before = models.FloatField()
    expected = models.FloatField()
    actual = models.FloatField()
    k = models.FloatField("K")
    after = models.FloatField()

    class Meta:
        verbose_name = "rating snapshot"
        indexes = [
            models.Index(fields=["pool", "season", "date"]),
            models.Index(fields=["pool", "competitor", "season"]),
            models.Index(fields=["pool", "expected"], condition=Q(expected__lt=UPSET), name="upsets"),
        ]

    def __str__(self) -> str:
        return f"{self.before:.1f} to {self.after:.1f} on {self.date}"
