"""What only editors see, and those they send a preview link."""

import datetime as dt
from typing import Any

from django.core import signing
from django.db.models import QuerySet
from django.utils import timezone

from lab.markup.document import Document
from lab.models import Address, Edition, Image, Post, Revision, State, Tag, Term
from lab.models.glossary import split_commas
from lab.models.posts import HOUSE_BYLINE
from lab.selectors import posts
from ratings.selectors.rows import NotFound

PREVIEW_LIFE = dt.timedelta(days=7)
PREVIEW_SALT = "lab.preview"
RESERVED_SLUGS = ("feed", "archive", "tags", "images", "preview")


def editable_by(user: Any) -> QuerySet[Post]:
    long_columns = (f"edition__{name}" for name in posts.LONG_COLUMNS)
    found = Post.objects.select_related("edition__revision", "owner").defer(*long_columns)
    return found if user.has_perm("lab.publish_post") else found.filter(owner=user)


def in_state(found: QuerySet[Post], state: str) -> QuerySet[Post]:
    """Edits to a published post can be in review too."""
    match state:
        case State.REVIEW:
            return found.filter(in_review=True)
        case State.SCHEDULED:
            return found.filter(edition__in=Edition.objects.scheduled())
        case State.PUBLISHED:
            return found.filter(edition__in=Edition.objects.published())
    return found.filter(edition=None, in_review=False)


def slug_taken(slug: str, post: Post) -> bool:
    """Another post's old address is taken too, since it still redirects."""
    return (
        slug in RESERVED_SLUGS
        or Post.objects.filter(slug=slug).exclude(pk=post.pk).exists()
        or Address.objects.filter(slug=slug).exclude(post=post.pk).exists()
    )


def latest_revision(post: Post) -> Revision | None:
    """The one that the working copy matches."""
    return post.revisions.filter(aside=False).select_related("made_by").last() if post.pk else None


def saved_since(post: Post, number: int | None) -> Revision | None:
    """Someone's change to the text, if there was one after revision `number` was opened."""
    latest = latest_revision(post)
    if not latest or latest.number == number:
        return None
    opened = post.revisions.filter(number=number or 0).first()
    return None if opened and opened.text == latest.text else latest


def users_of(image: Image) -> list[str]:
    """The titles of the posts and terms whose text shows it."""
    found = [
        *Post.objects.filter(body__contains=image.url),
        *Edition.objects.filter(html__contains=image.url),
        *Term.objects.filter(body__contains=image.url),
    ]
    return sorted(set(map(str, found)))


def preview_url(post: Post) -> str:
    return f"/lab/preview/{signing.dumps([post.pk, post.preview_key], salt=PREVIEW_SALT)}/"


def previewed_post(token: str) -> Post:
    try:
        pk, key = signing.loads(token, salt=PREVIEW_SALT, max_age=PREVIEW_LIFE)
        return Post.objects.get(pk=pk, preview_key=key)
    except (signing.BadSignature, Post.DoesNotExist):
        raise NotFound("This preview link has expired or been withdrawn. Ask for a new one.") from None


def edition_of(post: Post, document: Document) -> Edition:
    """Unsaved: the post as it would be published now."""
    date = post.publish_at or timezone.now()
    return Edition(
        post_id=post.pk,
        title=post.title,
        slug=post.slug,
        byline=post.byline or HOUSE_BYLINE,
        summary=post.summary,
        cover=post.cover,
        published_at=date,
        updated_at=date,
        minutes=document.minutes,
        contents=document.contents,
        embeds=document.tags,
        html=document.html,
    )


def preview_row(post: Post, document: Document) -> posts.PostRow:
    return posts.row(edition_of(post, document), [Tag(name=name) for name in split_commas(post.tags)])
