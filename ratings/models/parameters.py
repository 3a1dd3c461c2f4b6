from django.db import models

from ratings.engine.events import season_label
from ratings.engine.sports import SPORT_NAMES
from ratings.models import choices


class SportSetting(models.Model):
    sport = models.CharField(max_length=20, primary_key=True, choices=choices.sports)
    lead_model = models.CharField(max_length=10, help_text="Leads predictions and odds. Readers can switch.")
    sample = models.BooleanField(default=False, editable=False)  # the demo's invented athletes

    class Meta:
        verbose_name = "lead model"

    def __str__(self) -> str:
        return SPORT_NAMES[self.sport]


class Parameter(models.Model):
    sport = models.CharField(max_length=20, choices=choices.sports)
    name = models.CharField(max_length=30)
    value = models.CharField(max_length=30)

    class Meta:
        verbose_name = "rating parameter"
        constraints = [models.UniqueConstraint(fields=["sport", "name"], name="one_value")]

    def __str__(self) -> str:
        return f"{SPORT_NAMES[self.sport]} {self.name}"


class Fit(models.Model):
    """Values fitted on this site's data, which take the place of the built-in ones."""

    SHOTS = "shots"

    subject = models.CharField(max_length=20)  # a sport's forecast, or the shot model
    through = models.PositiveSmallIntegerField(help_text="The last season that it saw. Later ones use it.")
    values = models.JSONField()
    made_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "through"], name="one_fit")]

    def __str__(self) -> str:
        return f"{self.subject} through {season_label(self.through)}"
