"""Athletes who may be one person under two ids."""

from collections import defaultdict
from itertools import combinations

from ratings.models import Athlete, AthleteName, Result
from ratings.models.storage import fetch

MOST = 100


def likely_duplicates(sport: str) -> list[tuple[Athlete, Athlete]]:
    """The same name, or the same but for one word, and never in the same race. The fuller record is first."""
    groups, shortened = defaultdict(set), defaultdict(set)
    names = AthleteName.objects.filter(athlete__sport=sport)
    for pk, gender, nation, key in fetch(
        names.values_list("athlete_id", "athlete__gender", "athlete__nation", "key")
    ):
        groups[gender, key].add((pk, nation))
        if len(words := key.split()) > 2:
            for shorter in combinations(words, len(words) - 1):
                shortened[gender, " ".join(shorter)].add((pk, nation))
    pairs = {
        (a, b)
        for found in groups.values()
        if len(found) > 1
        for (a, _), (b, _) in combinations(sorted(found), 2)
    }
    for name in shortened.keys() & groups.keys():
        pairs |= {
            (min(a, b), max(a, b))
            for a, own in groups[name]
            for b, other in shortened[name]
            if a != b and own == other
        }

    found: list[tuple[Athlete, Athlete]] = []
    ordered = sorted(pairs, reverse=True)
    for start in range(0, len(ordered), MOST):
        chunk = ordered[start : start + MOST]
        athletes = Athlete.objects.in_bulk({pk for pair in chunk for pk in pair})
        races = defaultdict(set)
        for pk, race in fetch(
            Result.objects.filter(athlete__in=athletes).values_list("athlete_id", "race_id")
        ):
            races[pk].add(race)
        for pk, athlete in athletes.items():
            athlete.races = len(races[pk])  # type: ignore[attr-defined]  # the page shows it
        for a, b in chunk:
            if not races[a] & races[b]:
                found.append(
                    (athletes[a], athletes[b])
                    if len(races[a]) >= len(races[b])
                    else (athletes[b], athletes[a])
                )
        if len(found) >= MOST:
            break
    return found[:MOST]
