from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Q

from ratings.engine.sports import GENDERS, SPORTS, TECHNIQUES
from ratings.models import choices
from ratings.models.athletes import Athlete

LEVELS = {"WC": "World Cup", "WCH": "World Championships", "OWG": "Olympics"}


def race_name(sport: str, gender: str, discipline: str, technique: str) -> str:
    kind = SPORTS[sport].disciplines[discipline].name
    words = (TECHNIQUES.get(technique), kind[0].lower() + kind[1:])
    return f"{GENDERS[gender].capitalize()}’s {' '.join(filter(None, words))}"


TO_RUN = Q(final=False, cancelled=False)


class Race(models.Model):
    """One gender's race. A mixed event is two of these."""

    sport = models.CharField(max_length=20, choices=choices.winter_sports)
    gender = models.CharField(max_length=1, choices=choices.genders)
    source_id = models.CharField("id", max_length=64, blank=True, help_text="Orders races on one day.")
    season = models.PositiveSmallIntegerField(help_text="The year the season begins in.")
    date = models.DateField()
    start = models.DateTimeField(null=True, blank=True, help_text="In UTC.")
    level = models.CharField(max_length=3, choices=LEVELS, blank=True)
    venue = models.CharField(max_length=120, blank=True)
    discipline = models.CharField(max_length=30, choices=choices.disciplines)
    technique = models.CharField(max_length=1, choices=TECHNIQUES, blank=True)
    hill_size = models.PositiveSmallIntegerField(null=True, blank=True)
    final = models.BooleanField(default=False, help_text="Until then its entries are a start list.")
    cancelled = models.BooleanField(default=False, help_text="It keeps its page, and is no longer awaited.")
    corrected = models.BooleanField(
        "keep through imports",
        default=False,
        help_text="Set when an editor corrects a result, or moves or cancels a race.",
    )
    # The date and discipline that sources know it by, if an editor has changed either.
    listed_as = models.JSONField(null=True, editable=False)
    search_key = models.TextField(editable=False, default="")
    last_import = models.ForeignKey("Import", models.SET_NULL, null=True, editable=False, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["sport", "gender", "season"]),
            models.Index(fields=["date"]),
            models.Index(fields=["sport"], condition=Q(listed_as__isnull=False), name="races_relisted"),
            models.Index(fields=["date"], condition=Q(final=False), name="races_to_come"),
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.venue or self.get_sport_display()}, {self.date}"

    def get_absolute_url(self) -> str:
        return f"/races/{self.pk}/"

    @property
    def name(self) -> str:
        return race_name(self.sport, self.gender, self.discipline, self.technique)


class RaceId(models.Model):
    """What one source calls a race."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="ids")
    source = models.CharField(max_length=10)
    value = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "source"], name="one_id_a_source")]

    def __str__(self) -> str:
        return f"{self.source} {self.value}"


class Result(models.Model):
    """An athlete's entry in a race. It is rated if it has a place and the race is final."""

    STATUSES = {
        "DNF": "Did not finish",
        "DNS": "Did not start",
        "DSQ": "Disqualified",
        "DNQ": "Did not qualify",
        "LAP": "Lapped",
        "UNRANKED": "Unranked",
    }

    race = models.ForeignKey(Race, models.CASCADE, related_name="results", db_index=False)
    athlete = models.ForeignKey(Athlete, models.PROTECT, related_name="results")
    nation = models.CharField(max_length=60, blank=True)
    team = models.CharField(max_length=60, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MinValueValidator(1)])
    status = models.CharField(max_length=8, choices=STATUSES, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "athlete"], name="once_a_race"),
            models.CheckConstraint(
                condition=Q(place__isnull=True) | Q(status__in=["", "LAP"]),
                name="place_only_for_finishers",
                violation_error_message="Only a finisher or a lapped athlete can have a place.",
            ),
        ]

    def __str__(self) -> str:
        return str(self.place or self.status or "Entered")
