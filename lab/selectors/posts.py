"""Published posts."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from lab.models import Edition, Image, Tag
from lab.selectors.finding import matching
from ratings.selectors.moment import asked_once
from ratings.selectors.rows import NotFound, Rows, for_pages

LONG_COLUMNS = ("html", "search_key", "figures", "embeds", "contents")


@dataclass(frozen=True)
class PostRow:
    id: int  # stays the same when the slug changes
    slug: str
    title: str
    summary: str
    author: str
    published_at: dt.datetime
    updated_at: dt.datetime
    minutes: int
    tags: list[str]
    url: str
    cover_url: str | None
    cover: Image | None = for_pages()
    tag_links: list[Tag] = for_pages()


def row(edition: Edition, tags: Iterable[Tag] | None = None) -> PostRow:
    links = list(edition.tags.all() if tags is None else tags)
    return PostRow(
        id=edition.pk,
        slug=edition.slug,
        title=edition.title,
        summary=edition.summary,
        author=edition.byline,
        published_at=edition.published_at,
        updated_at=edition.updated_at,
        minutes=edition.minutes,
        tags=[tag.slug for tag in links],
        url=edition.get_absolute_url(),
        cover_url=edition.cover.url if edition.cover else None,
        cover=edition.cover,
        tag_links=links,
    )


def editions() -> QuerySet[Edition]:
    return Edition.objects.published().select_related("cover").prefetch_related("tags")


def _rows(found: QuerySet[Edition]) -> Rows[PostRow]:
    return Rows(found.defer(*LONG_COLUMNS), lambda chosen: [row(edition) for edition in chosen])


def listed(tag: str = "", term: str = "", year: int | None = None, query: str = "") -> Rows[PostRow]:
    """Newest first."""
    where = {"tags__slug": tag, "terms__slug": term, "published_at__year": year}
    found = editions().filter(**{name: value for name, value in where.items() if value})
    return _rows(matching(found, query) if query else found)


def at(slug: str) -> Edition:
    """The post that has this slug, or once had it."""
    if found := editions().filter(post__addresses=slug).first():
        return found
    raise NotFound("There is no such post.")


def related(post: PostRow, most: int = 3) -> list[PostRow]:
    """Those that share most tags with it, and then the newest."""
    shared = Count("tags", filter=Q(tags__slug__in=post.tags))
    others = editions().exclude(pk=post.id).annotate(shared=shared)
    return _rows(others.order_by("-shared", "-published_at", "-pk"))[:most]


def tags() -> list[Tag]:
    """Only those of published posts."""
    return list(Tag.objects.filter(editions__in=Edition.objects.published()).distinct())


def years() -> list[int]:
    return [start.year for start in Edition.objects.published().datetimes("published_at", "year", "DESC")]


@asked_once
def methodologies() -> dict[str, str]:
    """The address for each topic."""
    found = Edition.objects.published().exclude(post__topic="").values_list("post__topic", "slug")
    return {topic: Edition(slug=slug).get_absolute_url() for topic, slug in found}


def seconds_to_next() -> float | None:
    """Until the next scheduled post goes live."""
    due = Edition.objects.scheduled().aggregate(due=Min("published_at"))["due"]
    return (due - timezone.now()).total_seconds() if due else None
