"""Two athlete records that are one person."""

from typing import Any

from ratings.models import Athlete, AthleteId, Correction, Merge, Result
from ratings.models.storage import locked
from ratings.selectors.rows import Invalid
from ratings.services import race_changes
from ratings.services.publish import publish


def merge(kept_pk: int, removed_pk: int, user: Any = None) -> Merge:
    """The removed athlete's ids and names lead to the kept one from now on, in imports too."""
    with locked():
        both = Athlete.objects.in_bulk([kept_pk, removed_pk])
        if len(both) < 2:
            raise Invalid("Choose two different athletes. One of these may have been merged already.")
        kept, removed = both[kept_pk], both[removed_pk]
        if (kept.sport, kept.gender) != (removed.sport, removed.gender):
            raise Invalid("Only athletes of one sport and gender can be merged.")
        if met := Result.objects.filter(athlete=kept, race__in=removed.results.values("race")).first():
            raise Invalid(
                f"Both are in {met.race}, so they are two people. If that is wrong, correct the race first."
            )

        races = list(removed.results.values_list("race", flat=True))
        before = race_changes.states(races)
        removed.results.update(athlete=kept)
        race_changes.races_changed(
            [(before[pk], after) for pk, after in race_changes.states(races).items()], listed=False
        )
        removed.names.exclude(name__in=kept.names.values("name")).update(athlete=kept)
        removed.other_ids.update(athlete=kept)
        removed.merges.update(kept=kept)
        AthleteId.objects.create(athlete=kept, value=removed.source_id)
        kept.several_nations |= removed.several_nations or len({kept.nation, removed.nation} - {""}) > 1
        kept.nation = kept.nation or removed.nation
        kept.last_seen = max(filter(None, (kept.last_seen, removed.last_seen)), default=None)
        kept.save()
        record = Merge.objects.create(kept=kept, removed_pk=removed.pk, removed=str(removed), made_by=user)
        change = f"The results of {removed} belong to this athlete, and the ratings were replayed."
        Correction.objects.create(
            sport=kept.sport, subject=kept.name, url=kept.get_absolute_url(), change=change
        )
        removed.delete()
        publish()
    return record
