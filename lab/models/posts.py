"""The editors' side of a post. Readers only ever see its Edition."""

import secrets
from typing import Any

from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from lab.models.glossary import LONGEST_BODY
from lab.models.images import Image

HOUSE_BYLINE = "The Lab"
# Each with the words of the link that leads to it.
TOPICS = {
    "nhl": "How the NHL ratings work",
    "odds": "How the Cup odds work",
    "winter": "How the winter ratings work",
    "accuracy": "How we measure accuracy",
    "forecast": "How the forecast models work",
}
# What a revision holds.
TEXT_FIELDS = ("title", "slug", "byline", "summary", "tags", "cover_id", "body")


def new_preview_key() -> str:
    return secrets.token_hex(8)


class State(models.TextChoices):
    DRAFT = "draft"
    REVIEW = "review", "In review"
    SCHEDULED = "scheduled"
    PUBLISHED = "published"


class Post(models.Model):
    title = models.CharField(max_length=150)
    slug = models.SlugField(
        "address",
        max_length=80,
        unique=True,
        blank=True,
        help_text="Made from the title if left empty. Change it freely: the old address will redirect.",
    )
    byline = models.CharField(max_length=100, blank=True, help_text=f"“{HOUSE_BYLINE}” if left empty.")
    summary = models.CharField(max_length=300, blank=True, help_text="Shown in lists, feeds and shares.")
    tags = models.CharField(max_length=200, blank=True, help_text="Separated by commas.")
    cover = models.ForeignKey(Image, models.PROTECT, null=True, blank=True, related_name="+")
    body = models.TextField("text", blank=True, validators=[MaxLengthValidator(LONGEST_BODY)])

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The writer who may edit it, besides the editors.",
    )
    publish_at = models.DateTimeField(
        "date",
        null=True,
        blank=True,
        help_text="In UTC. Leave it empty to publish at once, or choose a later time to schedule.",
    )
    topic = models.CharField(
        "methodology for",
        max_length=20,
        blank=True,
        choices=TOPICS,
        help_text="The ratings pages on this subject link to the post once it is published.",
    )
    in_review = models.BooleanField(default=False, editable=False)
    # Every embed that was ever frozen, so that a restored revision finds its figures again.
    figures = models.JSONField(default=dict, editable=False)
    preview_key = models.CharField(max_length=16, default=new_preview_key, editable=False)
    saved_at = models.DateTimeField("saved", auto_now=True)

    class Meta:
        ordering = ["-saved_at"]
        permissions = [("publish_post", "Can publish posts, and edit anyone's")]
        constraints = [
            models.UniqueConstraint(
                fields=["topic"],
                condition=~Q(topic=""),
                name="one_post_a_topic",
                violation_error_message="Another post is the methodology for that. Clear it there first.",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def text(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in TEXT_FIELDS}

    @property
    def state(self) -> State:
        if edition := getattr(self, "edition", None):
            return State.PUBLISHED if edition.published_at <= timezone.now() else State.SCHEDULED
        return State.REVIEW if self.in_review else State.DRAFT

    @property
    def has_unpublished_edits(self) -> bool:
        if not (edition := getattr(self, "edition", None)):
            return False
        return edition.revision.text != self.text() or self.publish_at not in (None, edition.published_at)


class Revision(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    text = models.JSONField()
    note = models.CharField(max_length=100)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    aside = models.BooleanField(default=False)  # saved over someone else's work, so kept but not applied

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["post", "number"], name="revisions_in_order")]

    def __str__(self) -> str:
        return f"revision {self.number}"


class Shipped(models.Model):
    """A built-in post or term as it was installed. The row outlives it, so that what is deleted stays so."""

    key = models.CharField(max_length=100, primary_key=True)
    object_id = models.BigIntegerField()
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.key
