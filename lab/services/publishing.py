"""Everything that changes which posts readers see, or what those say."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lab.embeds.parser import parse
from lab.markup.document import Document
from lab.markup.terms import Linker
from lab.models import Address, Edition, Post, State, Tag, Term
from lab.models.glossary import split_commas
from lab.selectors import drafts, glossary
from lab.services import posts
from lab.slugs import slugged
from ratings.selectors.rows import Invalid
from ratings.services.publish import publish as expire_pages
from ratings.sources.names import fold


def ready(post: Post) -> tuple[Document, dict[str, str]]:
    """The document and its frozen figures. Raises Invalid with what stands in the way of publishing."""
    from lab.selectors.articles import checked  # loads every embed's selectors

    document, figures = checked(post.body, post.figures)
    frozen = [embed.tag for embed in document.embeds if embed.frozen]
    problems = document.problems or [
        f"{tag} has no figures to freeze yet." for tag in frozen if tag not in figures
    ]
    problems += _refrozen(post, document)
    if not post.body.strip() or not post.summary.strip():
        problems.append("A post needs a summary and some text before it is published.")
    if post.state == State.PUBLISHED and post.publish_at and post.publish_at > timezone.now():
        problems.append("This post is live, so its date cannot be in the future. Unpublish it first.")
    if problems:
        raise Invalid(" ".join(problems))
    return document, {tag: figures[tag] for tag in frozen}


def _refrozen(post: Post, document: Document) -> list[str]:
    """Figures are kept by tag, so a reworded tag would quietly take today's, beside prose about the old."""
    earlier = getattr(post, "edition", post).figures if post.figures else {}
    gone = {parse(tag).kind: tag for tag in earlier if tag not in document.tags}
    return [
        f"{embed.tag} would take today's figures in place of those frozen in {gone[embed.kind]}. "
        "Put that back, or tick “Take the frozen figures afresh”."
        for embed in document.embeds
        if embed.frozen and embed.tag not in post.figures and embed.kind in gone
    ]


@transaction.atomic
def publish(post: Post, user: Any) -> Edition:
    """Now, or at `publish_at` if that is still to come."""
    document, frozen = ready(post)
    now, live = timezone.now(), post.edition if post.state == State.PUBLISHED else None
    post.publish_at = post.publish_at or (live.published_at if live else now.replace(microsecond=0))
    post.figures, post.in_review = post.figures | frozen, False
    revision = posts.save(post, user, "Scheduled" if post.publish_at > now else "Published")

    edition = drafts.edition_of(post, document)
    edition.revision, edition.figures = revision, frozen
    edition.search_key = fold(" ".join((post.title, post.summary, post.tags, document.text)))
    if live:
        edition.updated_at = now if live.revision.text != revision.text else live.updated_at
    edition.save()
    edition.tags.set(
        Tag.objects.get_or_create(slug=slugged(name), defaults={"name": name})[0]
        for name in split_commas(post.tags)
    )
    _, used = Linker(glossary.terms()).link(edition.html)
    edition.terms.set(Term.objects.filter(slug__in=used))
    Address.objects.get_or_create(slug=post.slug, post=post)
    post.edition = edition
    expire_pages()
    return edition


@transaction.atomic
def unpublish(post: Post, user: Any) -> None:
    """A post that was live keeps its date and frozen figures, in case it comes back."""
    if post.state == State.SCHEDULED:
        post.publish_at, post.figures = None, {}
    posts.save(post, user, "Unpublished")
    Edition.objects.filter(post=post).delete()
    post.refresh_from_db()
    expire_pages()


@transaction.atomic
def delete(found: QuerySet[Post]) -> None:
    found.delete()
    expire_pages()
