from django.conf import settings
from django.db import models

IMAGES_URL = "/lab/images/"
IMAGES_FOLDER = "lab/"


class Image(models.Model):
    """The file's name is random, so nobody can find a draft's pictures."""

    file = models.FileField(upload_to=IMAGES_FOLDER, unique=True)
    alt = models.CharField("description", max_length=250, help_text="For readers who cannot see it.")
    width = models.PositiveIntegerField(editable=False)
    height = models.PositiveIntegerField(editable=False)
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    made_at = models.DateTimeField("uploaded", auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.alt

    @property
    def url(self) -> str:
        return IMAGES_URL + str(self.file).removeprefix(IMAGES_FOLDER)
