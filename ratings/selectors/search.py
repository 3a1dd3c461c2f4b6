"""Finds teams, athletes and races, whatever the accents or word order."""

from dataclasses import dataclass

from django.db.models import Count, F, Max, Q

from ratings.engine.sports import SPORT_NAMES
from ratings.models import Athlete, AthleteName, Club, Race
from ratings.selectors.freshness import sample_sports
from ratings.sources.names import fold

MOST_WORDS = 8
CANDIDATES = 200


@dataclass(frozen=True)
class Hit:
    kind: str
    title: str
    detail: str
    url: str


def words(query: str) -> list[str]:
    return fold(query[:200]).split()[:MOST_WORDS]


def matches(query: str, text: str) -> bool:
    """Whether each word of the query begins some word of the text."""
    folded = f" {fold(text)}"
    return bool(words(query)) and all(f" {word}" in folded for word in words(query))


def best_first(query: str, hits: list[Hit]) -> list[Hit]:
    """Whole words before beginnings, so that "boe" is Bø before it is Boston. Otherwise as they come."""
    asked = set(words(query))

    def whole_words(hit: Hit) -> int:
        text = {"team": f"{hit.title} {hit.detail}", "race": ""}.get(hit.kind, hit.title)  # a team has a code
        return len(asked & set(fold(text).split()))

    return sorted(hits, key=whole_words, reverse=True)


def starts_words(field: str, query: str) -> Q:
    """`matches`, for a column of folded text."""
    each = (
        Q(**{f"{field}__startswith": word}) | Q(**{f"{field}__contains": f" {word}"}) for word in words(query)
    )
    return Q(*each) if words(query) else Q(pk__in=[])


def name_filter(query: str) -> Q:
    return Q(pk__in=AthleteName.objects.filter(starts_words("key", query)).values("athlete"))


def find_teams(query: str, most: int) -> list[Hit]:
    names = (
        Club.objects.values_list("name", "code", "team__code")
        .annotate(last=Max("season"))
        .order_by("-last", "name")
    )
    hits = [
        Hit("team", name, f"NHL · {code}", f"/nhl/teams/{team}/")
        for name, code, team, _ in names
        if matches(query, f"{name} {code}")
    ]
    return hits[:most]


def find_athletes(query: str, most: int) -> list[Hit]:
    """Whole words before beginnings, and then the longest careers."""
    recent = Athlete.objects.filter(name_filter(query)).order_by(F("last_seen").desc(nulls_last=True), "pk")
    chosen = list(recent.values_list("pk", flat=True)[:CANDIDATES])
    found = Athlete.objects.filter(pk__in=chosen).annotate(races=Count("results"))
    asked, sports = set(words(query)), _sport_names()
    ranked = sorted(found, key=lambda one: (-len(asked & set(fold(one.name).split())), -one.races, one.pk))
    return [
        Hit(
            "athlete",
            one.name,
            " · ".join(filter(None, (sports[one.sport], one.nation))),
            one.get_absolute_url(),
        )
        for one in ranked[:most]
    ]


def find_races(query: str, most: int) -> list[Hit]:
    races = Race.objects.filter(starts_words("search_key", query)).order_by("-date", "pk")[:most]
    sports = _sport_names()
    return [
        Hit(
            "race",
            ", ".join(filter(None, (race.name, race.venue))),
            f"{sports[race.sport]} · {race.date}",
            race.get_absolute_url(),
        )
        for race in races
    ]


def _sport_names() -> dict[str, str]:
    return SPORT_NAMES | {sport: f"{SPORT_NAMES[sport]} (sample data)" for sport in sample_sports()}
