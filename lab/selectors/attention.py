"""What the admin's home page asks someone to look at. Each sees only what they can act on."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format

from lab.models import Post, State
from lab.selectors import drafts
from ratings.models import Import
from ratings.selectors.freshness import Freshness, freshness

MOST, LOOKED_AT = 8, 50
RECENT = dt.timedelta(days=14)  # an older failure has been dealt with, or never will be


@dataclass(frozen=True)
class Item:
    title: str
    detail: str
    url: str


@dataclass(frozen=True)
class Section:
    title: str
    items: list[Item]
    urgent: bool = True


def _when(moment: dt.datetime) -> str:
    return date_format(moment, "DATETIME_FORMAT")


def _posts(user: Any) -> Iterator[Section]:
    def item(post: Post, detail: str) -> Item:
        return Item(post.title, detail, f"/admin/lab/post/{post.pk}/change/")

    posts = drafts.editable_by(user)
    waiting = drafts.in_state(posts, State.REVIEW).order_by("saved_at")[:MOST]
    yield Section(
        "Posts in review",
        [
            item(post, f"{post.owner or post.byline or 'No owner'}, {_when(post.saved_at)}")
            for post in waiting
        ],
        urgent=user.has_perm("lab.publish_post"),
    )
    coming = drafts.in_state(posts, State.SCHEDULED).order_by("edition__published_at")[:MOST]
    yield Section("Scheduled", [item(post, _when(post.edition.published_at)) for post in coming], False)
    mine = posts.filter(owner=user, in_review=False)[:LOOKED_AT]
    own = [post for post in mine if post.state == State.DRAFT or post.has_unpublished_edits][:MOST]
    yield Section("Your drafts", [item(post, f"Saved {_when(post.saved_at)}") for post in own], False)


def _imports() -> Iterator[Section]:
    recent = Import.objects.filter(made_at__gte=timezone.now() - RECENT).order_by("-pk")
    for title, states in (
        ("Failed imports", [Import.State.FAILED]),
        ("Imports waiting for an answer", [Import.State.ASKING, Import.State.PREVIEW]),
    ):
        found = recent.filter(state__in=states).values_list("pk", "name", "made_at")[:MOST]
        yield Section(
            title,
            [Item(name, _when(made), f"/admin/ratings/import/{pk}/change/") for pk, name, made in found],
        )


def _behind(sport: Freshness) -> str:
    causes = (
        sport.source_down and "The results service is not answering.",
        sport.overdue and f"Past events with no result: {sport.overdue:,}.",
        sport.results_through and f"The last result is from {date_format(sport.results_through)}.",
    )
    return " ".join(map(str, filter(None, causes)))


def sections(user: Any) -> list[Section]:
    found = list(_posts(user)) if user.has_perm("lab.change_post") else []
    if user.has_perm("ratings.view_import"):
        found += _imports()
    # Writers quote the data, so everyone is told when it is old.
    stale = [Item(each.name, _behind(each), f"/{each.sport}/") for each in freshness().values() if each.stale]
    found.append(Section("Stale data", stale))
    return sorted((section for section in found if section.items), key=lambda section: not section.urgent)
