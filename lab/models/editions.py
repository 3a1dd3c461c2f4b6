"""What readers see: a copy of a post, made when it is published or scheduled."""

from django.db import models
from django.utils import timezone

from lab.models.glossary import Term
from lab.models.images import Image
from lab.models.posts import Post, Revision


class Tag(models.Model):
    name = models.CharField(max_length=40)
    slug = models.SlugField(max_length=80, unique=True)

    class Meta:
        ordering = ["slug"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/lab/tags/{self.slug}/"


class Editions(models.QuerySet["Edition"]):
    def published(self) -> "Editions":
        """The one test of what is public. It reads the clock, so scheduling needs no worker."""
        return self.filter(published_at__lte=timezone.now())

    def scheduled(self) -> "Editions":
        return self.filter(published_at__gt=timezone.now())


class Edition(models.Model):
    post = models.OneToOneField(Post, models.CASCADE, primary_key=True)
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    title = models.CharField(max_length=150)
    slug = models.SlugField(max_length=80, unique=True)
    byline = models.CharField(max_length=100)
    summary = models.CharField(max_length=300)
    cover = models.ForeignKey(Image, models.PROTECT, null=True, related_name="+")
    tags = models.ManyToManyField(Tag, related_name="editions")
    terms = models.ManyToManyField(Term, related_name="editions")
    published_at = models.DateTimeField(db_index=True)
    updated_at = models.DateTimeField()
    minutes = models.PositiveSmallIntegerField()
    contents = models.JSONField()
    embeds = models.JSONField()  # the tags, in the order of their slots in `html`
    figures = models.JSONField()  # the HTML of the frozen ones, by tag
    html = models.TextField()
    search_key = models.TextField()

    objects = Editions.as_manager()

    class Meta:
        ordering = ["-published_at", "-post_id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/lab/{self.slug}/"


class Address(models.Model):
    """Every slug that a post was published under."""

    slug = models.SlugField(max_length=80, primary_key=True)
    post = models.ForeignKey(Post, models.CASCADE, related_name="addresses")

    def __str__(self) -> str:
        return self.slug
