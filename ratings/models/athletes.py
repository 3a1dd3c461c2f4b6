from django.conf import settings
from django.db import models

from ratings.models import choices


class Athlete(models.Model):
    sport = models.CharField(max_length=20, choices=choices.winter_sports)
    gender = models.CharField(max_length=1, choices=choices.genders)
    source_id = models.CharField("id", max_length=64, help_text="The id shown in rankings and the API.")
    name = models.CharField(max_length=120)
    nation = models.CharField(max_length=60, blank=True, help_text="The latest. Each result keeps its own.")
    several_nations = models.BooleanField(default=False, editable=False)
    in_a_table = models.BooleanField(default=False, editable=False)  # under an id of that table's
    last_seen = models.DateField(null=True, editable=False)  # so that an older file renames nobody
    corrected = models.BooleanField("keep this name and nation", default=False, help_text="Through imports.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sport", "source_id"], name="one_athlete_an_id")]
        indexes = [models.Index(fields=["name"])]

    def __str__(self) -> str:
        return f"{self.name} ({self.nation or '?'}, {self.source_id})"

    def get_absolute_url(self) -> str:
        return f"/athletes/{self.pk}/"


class AthleteId(models.Model):
    """Another id for the same person."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="other_ids")
    value = models.CharField("id", max_length=64, db_index=True)

    class Meta:
        verbose_name = "other id"

    def __str__(self) -> str:
        return self.value


class AthleteName(models.Model):
    """Every spelling that an athlete has had, the current one included."""

    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="names")
    name = models.CharField(max_length=120)
    key = models.TextField(editable=False, db_index=True)  # folded and sorted words

    class Meta:
        verbose_name = "spelling"

    def __str__(self) -> str:
        return self.name


class Merge(models.Model):
    """Two records that were one person. The old page redirects, and the old ids lead to `kept`."""

    kept = models.ForeignKey(Athlete, models.PROTECT, related_name="merges")
    removed_pk = models.BigIntegerField("old page", unique=True)
    removed = models.CharField(max_length=260)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.removed} into {self.kept}"
