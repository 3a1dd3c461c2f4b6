import secrets

from django.utils import timezone

from ratings.models import Publication


def publish() -> None:
    """Makes every cached page out of date. Call it last in a transaction: it locks the one row."""
    Publication.objects.update(version=secrets.token_hex(8), updated_at=timezone.now())
