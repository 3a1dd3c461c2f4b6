from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

from ratings.models.league import Season, Team
from ratings.sources.records import GameStatus
from ratings.sources.rules import MAX_XG

XG = [MinValueValidator(0), MaxValueValidator(MAX_XG)]
PLAYED = Q(status=GameStatus.FINAL.value)


class Game(models.Model):
    source_id = models.CharField("league id", max_length=64, blank=True)
    season = models.ForeignKey(Season, models.PROTECT, db_index=False)
    date = models.DateField(help_text="The league's date, which may be the day before the UTC start.")
    start = models.DateTimeField(null=True, blank=True, help_text="In UTC.")
    playoff = models.BooleanField(default=False)
    home = models.ForeignKey(Team, models.PROTECT, related_name="+", db_index=False)
    away = models.ForeignKey(Team, models.PROTECT, related_name="+", db_index=False)
    status = models.CharField(
        max_length=10,
        choices={status.value: status.capitalize() for status in GameStatus},
        default=GameStatus.SCHEDULED.value,
    )
    home_goals = models.PositiveSmallIntegerField(null=True, blank=True)
    away_goals = models.PositiveSmallIntegerField(null=True, blank=True)
    decision = models.CharField(
        max_length=3,
        blank=True,
        choices={"REG": "Regulation", "OT": "Overtime", "SO": "Shootout"},
        help_text="A shootout's winner has one extra goal.",
    )
    neutral = models.BooleanField("neutral site", default=False, help_text="Neither side has home ice.")
    neutral_stated = models.BooleanField(default=False, editable=False)  # by a file, which overrules feeds
    point_forfeited = models.BooleanField(
        default=False, help_text="The loser pulled its goalie in overtime, and so takes no point."
    )
    home_xg = models.FloatField("home xG", null=True, blank=True, validators=XG)
    away_xg = models.FloatField("away xG", null=True, blank=True, validators=XG)
    xg_source = models.CharField("xG source", max_length=20, blank=True, editable=False)
    # Fields that an editor set, with what the source had said. Imports leave them alone.
    corrected = models.JSONField(default=dict, editable=False)
    last_import = models.ForeignKey("Import", models.SET_NULL, null=True, editable=False, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["season", "date"]),
            models.Index(fields=["home", "date"]),
            models.Index(fields=["away", "date"]),
            models.Index(
                fields=["date"], condition=Q(status=GameStatus.SCHEDULED.value), name="games_to_come"
            ),
            models.Index(fields=["season"], condition=Q(home_xg__isnull=False), name="games_with_xg"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["date", "home", "away"], name="one_game_a_day"),
            models.UniqueConstraint(
                fields=["source_id"],
                condition=~Q(source_id=""),
                name="one_game_an_id",
                violation_error_message="Another game has this league id.",
            ),
            models.CheckConstraint(
                condition=~Q(home=F("away")),
                name="two_teams",
                violation_error_message="A team cannot play itself.",
            ),
            models.CheckConstraint(
                condition=(PLAYED & Q(home_goals__isnull=False, away_goals__isnull=False) & ~Q(decision=""))
                | (~PLAYED & Q(home_goals__isnull=True, away_goals__isnull=True, decision="")),
                name="score_when_final",
                violation_error_message="A final game needs a score and a decision; no other may have them.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.away} at {self.home}, {self.date}"

    def get_absolute_url(self) -> str:
        return f"/nhl/games/{self.pk}/"
