from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models

from ratings.engine.events import season_label
from ratings.engine.league import Format

CODE = RegexValidator(r"\A[A-Z]{2,4}\Z", "Use two to four capital letters.")
COLOUR = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write a colour as #1a2b3c.")


class Team(models.Model):
    """A franchise: one rating line, whatever it was called."""

    code = models.CharField(max_length=4, unique=True, validators=[CODE], help_text="Its page's address.")
    first_season = models.PositiveSmallIntegerField(help_text="The year its first NHL season began.")

    class Meta:
        ordering = ["code"]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/nhl/teams/{self.code}/"


class Season(models.Model):
    year = models.PositiveSmallIntegerField(primary_key=True, help_text="The year it begins in.")
    games_per_team = models.PositiveSmallIntegerField(validators=[MaxValueValidator(200)])
    regular_start = models.DateField(
        null=True, blank=True, help_text="Earlier games are preseason games, where a file does not say."
    )
    regular_end = models.DateField(
        null=True, blank=True, help_text="Later games are playoff games, where a file does not say."
    )
    tiebreak = models.CharField(
        max_length=8,
        blank=True,
        choices={"rw": "Regulation wins first", "row": "Regulation and overtime wins", "wins": "Wins"},
        help_text="Blank for a season with no standings.",
    )
    playoff_format = models.CharField(
        max_length=12,
        blank=True,
        choices={
            Format.WILD_CARD.value: "Three a division and two wild cards",
            Format.CONFERENCE.value: "Eight a conference, reseeded",
            Format.DIVISIONAL.value: "Four a division",
            Format.STOPPED.value: "Stopped early: no odds",
        },
    )

    class Meta:
        ordering = ["-year"]

    def __str__(self) -> str:
        return season_label(self.year)


class Club(models.Model):
    """A franchise as it was in one season."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="clubs")
    season = models.ForeignKey(Season, models.CASCADE, related_name="clubs")
    code = models.CharField(max_length=4, validators=[CODE])
    name = models.CharField(max_length=60)
    nickname = models.CharField(max_length=30)
    colour = models.CharField(max_length=7, validators=[COLOUR])
    second_colour = models.CharField(max_length=7, validators=[COLOUR])
    conference = models.CharField(max_length=30, blank=True)
    division = models.CharField(max_length=30, blank=True)

    class Meta:
        verbose_name = "team season"
        constraints = [
            models.UniqueConstraint(fields=["season", "team"], name="one_club_a_season"),
            models.UniqueConstraint(fields=["season", "code"], name="one_code_a_season"),
        ]

    def __str__(self) -> str:
        return f"{season_label(self.season_id)} {self.name}"
