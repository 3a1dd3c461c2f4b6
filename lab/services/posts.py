"""Saving, reviewing and restoring. None of it changes what readers see."""

from typing import Any

from django.db import transaction
from django.db.models import Max

from lab.models import Image, Post, Revision
from lab.models.posts import new_preview_key
from lab.selectors import drafts
from lab.slugs import free_slug


def lock(pk: int) -> None:
    """Until the transaction ends, so that of two saves at once the second sees the first."""
    if transaction.get_connection().in_atomic_block:
        list(Post.objects.filter(pk=pk).select_for_update().values_list("pk"))


def record(post: Post, user: Any, note: str, text: dict | None = None) -> Revision:
    """A revision of the post as it stands or, given another `text`, one that is kept aside."""
    number = (post.revisions.aggregate(last=Max("number"))["last"] or 0) + 1
    return post.revisions.create(
        number=number, text=text or post.text(), note=note, made_by=user, aside=text is not None
    )


@transaction.atomic
def save(post: Post, user: Any, note: str = "") -> Revision:
    """With no `note`, a save that changed no text adds no revision."""
    post.slug = post.slug or free_slug(post.title, lambda slug: drafts.slug_taken(slug, post))
    post.save()
    latest = drafts.latest_revision(post)
    if latest and latest.text == post.text() and not note:
        return latest
    return record(post, user, note or ("Edited" if latest else "Created"))


def keep_aside(post: Post, user: Any, text: dict) -> Revision:
    return record(post, user, "Kept aside: someone else saved first", text)


def send_for_review(post: Post, user: Any) -> None:
    post.in_review = True
    save(post, user, "Sent for review")


def send_back(post: Post, user: Any) -> None:
    post.in_review = False
    save(post, user, "Taken out of review")


def restore(post: Post, revision: Revision, user: Any) -> None:
    """An address that another post has taken since, or a cover that was deleted, is left as it is now."""
    text = dict(revision.text)
    if drafts.slug_taken(text["slug"], post):
        del text["slug"]
    if text["cover_id"] and not Image.objects.filter(pk=text["cover_id"]).exists():
        del text["cover_id"]
    for name, value in text.items():
        setattr(post, name, value)
    save(post, user, f"Restored revision {revision.number}")


def withdraw_previews(post: Post, user: Any) -> None:
    post.preview_key = new_preview_key()
    save(post, user, "Preview links withdrawn")
