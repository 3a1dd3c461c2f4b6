"""Athletes' names, and their nations at the time."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Case, F, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from ratings.models import Athlete, Result
from ratings.models.storage import fetch, in_chunks


class Person(NamedTuple):
    pk: int
    source_id: str
    name: str
    nation: str

    @property
    def url(self) -> str:
        return f"/athletes/{self.pk}/"


def people(ids: Collection[int], date: dt.date | None = None) -> dict[int, Person]:
    athletes = _with_nation_then(Athlete.objects.filter(pk__in=ids), date)
    return {row[0]: Person(*row) for row in fetch(athletes.values_list("pk", "source_id", "name", "then"))}


def nations(ids: Collection[int], date: dt.date) -> dict[int, str]:
    return dict(
        in_chunks(_with_nation_then(Athlete.objects.all(), date).values_list("pk", "then"), "pk", ids)
    )


def _with_nation_then(athletes: QuerySet[Athlete], date: dt.date | None) -> QuerySet:
    if not date:
        return athletes.annotate(then=F("nation"))
    results = Result.objects.filter(athlete=OuterRef("pk"), race__date__lte=date).exclude(nation="")
    looked_up = Coalesce(Subquery(results.order_by("-race__date").values("nation")[:1]), "nation")
    # Only for the few who have moved since, which keeps this cheap.
    return athletes.annotate(
        then=Case(When(several_nations=True, last_seen__gt=date, then=looked_up), default="nation")
    )
