from django.core.validators import MaxLengthValidator
from django.db import models

LONGEST_BODY = 100_000


def split_commas(text: str) -> list[str]:
    return list(filter(None, (" ".join(part.split()) for part in text.split(","))))


class Term(models.Model):
    name = models.CharField(max_length=80, unique=True)
    slug = models.SlugField(max_length=80, unique=True, help_text="Tables link to it, so it cannot change.")
    aliases = models.CharField(
        "also written",
        max_length=250,
        blank=True,
        help_text="Separated by commas. A post's first use of the name, or of one of these, links here.",
    )
    definition = models.CharField(max_length=250, help_text="A sentence or two, shown beside each link.")
    body = models.TextField("full text", blank=True, validators=[MaxLengthValidator(LONGEST_BODY)])
    related = models.ManyToManyField("self", blank=True, verbose_name="related terms")
    html = models.TextField(editable=False)
    embeds = models.JSONField(default=list, editable=False)
    search_key = models.TextField(editable=False)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = "glossary term"
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/glossary/{self.slug}/"
