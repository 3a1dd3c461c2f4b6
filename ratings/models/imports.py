import secrets

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from ratings.models import choices


def upload_path(record: models.Model, name: str) -> str:
    return f"imports/{secrets.token_hex(16)}"


class Import(models.Model):
    class State(models.TextChoices):
        CHECKING = "checking"
        ASKING = "asking", "Needs details"
        PREVIEW = "preview", "Waiting for confirmation"
        QUEUED = "queued"
        DONE = "done"
        FAILED = "failed"
        DISCARDED = "discarded"
        UNDONE = "undone"

    WAITING = (State.CHECKING, State.QUEUED)

    name = models.CharField(max_length=255)
    via = models.CharField(max_length=10)  # admin, api, command or sync
    file = models.FileField(upload_to=upload_path, blank=True)
    state = models.CharField(max_length=10, choices=State, db_index=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    facts = models.JSONField(default=dict)
    report = models.JSONField(default=dict)
    undo = models.JSONField(default=dict, encoder=DjangoJSONEncoder)  # what it created, and what it overwrote

    def __str__(self) -> str:
        return self.name

    @property
    def questions(self) -> list[str]:
        """The facts that it lacks or, if it failed, those that were given and may be the cause."""
        if self.state == self.State.FAILED and self.file:
            return list(self.facts)
        return self.report["needs"] if self.state == self.State.ASKING else []


class Correction(models.Model):
    """A change to something already published. Readers see these."""

    sport = models.CharField(max_length=20, choices=choices.sports)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    subject = models.CharField(max_length=300)
    url = models.CharField(max_length=100, blank=True)
    change = models.TextField()

    def __str__(self) -> str:
        return self.subject


class Feed(models.Model):
    """How syncing with a live service last went."""

    name = models.CharField(max_length=10, primary_key=True)
    tried_at = models.DateTimeField(null=True)
    worked_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name
