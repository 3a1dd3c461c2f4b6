"""Pages, endpoints and the admin, over HTTP from the production server, one request at a time."""

import itertools
import statistics
from functools import partial
from http.client import HTTPConnection

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Count
from django.test import Client

from benchmarks.measure import MANAGE, free_port, listening, report, running, seconds, wait_until
from lab.models import Address
from ratings.models import Athlete, Game, Race
from tests.addresses import ENDPOINTS, PAGES

TRIES = 20
# The heaviest of their kinds, beyond the addresses that the tests visit.
MORE = """
/nhl/teams/MTL/?span=all /nhl/odds/?model=forecast /nhl/games/?model=forecast /nhl/?date=1990-02-01
/cross-country/men/overall/?date=2012-02-01&all=true /alpine/men/overall/?nation=AUT /lab/ /lab/feed/
/glossary/ /sitemap.xml /share/odds.png /api/v1/posts/ /api/v1/games/?season=2025-26&page=8
/api/v1/snapshots/?sport=alpine&page=3
"""
SIMULATED = "/nhl/odds/?date=2026-01-15"
unique = itertools.count()


def addresses() -> list[str]:
    busiest = (
        Athlete.objects.filter(sport="biathlon", gender="M")
        .annotate(races=Count("results"))
        .order_by("-races")[:2]
    )
    race = Race.objects.filter(sport="biathlon", discipline="sprint").latest("date")
    coming = Race.objects.create(
        sport="biathlon", gender="M", season=race.season, date=race.date, discipline="sprint"
    )
    games = Game.objects.order_by("date")
    ids = {"athlete": busiest[0].pk, "rival": busiest[1].pk, "race": race.pk, "coming": coming.pk}
    ids |= {
        "played": games.filter(status="final").reverse()[0].pk,
        "fixture": games.filter(status="scheduled")[0].pk,
    }
    text = f"{PAGES} {MORE} {SIMULATED} " + " ".join(f"/api/v1/{path}" for path in ENDPOINTS.split())
    return text.format(**ids).split() + [
        f"/lab/{slug}/" for slug in Address.objects.values_list("pk", flat=True)
    ]


def admin_addresses() -> list[str]:
    paths = ["/admin/", "/admin/ratings/athlete/duplicates/"]
    for model, options in admin.site._registry.items():
        listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        paths += [
            listing,
            *(
                f"{listing}{pk}/change/"
                for pk in model.objects.order_by("-pk").values_list("pk", flat=True)[:1]
            ),
        ]
        paths += [f"{listing}?q={query}" for query in ("tor", "ber an") if options.search_fields]
    return [path.replace(" ", "+") for path in paths]


def summary(times: dict[str, float], target: int) -> str:
    slowest = sorted(times, key=times.__getitem__, reverse=True)[:3]
    named = ", ".join(f"`{path}` {times[path]:.0f} ms" for path in slowest)
    over = sum(ms > target for ms in times.values())
    return f"median {statistics.median(times.values()):.0f} ms; {over} over {target} ms; slowest {named}"


def run() -> None:
    port, editor = free_port(), Client()
    editor.force_login(User.objects.create_superuser("benchmark"))
    paths, connection = addresses(), HTTPConnection("127.0.0.1", port)

    def get(path: str, **headers: str) -> int:
        connection.request("GET", path, headers={"Accept-Encoding": "gzip", **headers})
        reply = connection.getresponse()
        if reply.status != 200:
            raise RuntimeError(f"{path} gave {reply.status}")
        return len(reply.read())

    def repeat(path: str, times: int) -> None:
        for _ in range(times):
            get(path)

    def uncached(path: str) -> float:
        return 1000 * seconds(lambda: get(f"{path}{'&' if '?' in path else '?'}_={next(unique)}"))

    with running([*MANAGE, "serve", "--port", port], FROSTRANK_SWEEP_SECONDS="9999"):
        wait_until(lambda: listening(port))
        largest = max(get(path) for path in paths if not path.endswith((".png", ".xml")))
        times = {path: [uncached(path) for _ in range(TRIES)] for path in paths}
        p95 = {path: sorted(each)[round(0.95 * TRIES) - 1] for path, each in times.items()}
        simulations = {path: p95.pop(path) for path in paths if "what-if" in path or path == SIMULATED}
        report(f"{len(p95)} pages and endpoints, uncached, at the 95th percentile", summary(p95, 50))
        report("What-if, and odds for a date, at the 95th percentile", f"{max(simulations.values()):.0f} ms")
        for path in ("/nhl/", "/biathlon/women/sprint/"):
            rate = 500 / seconds(partial(repeat, path, 500), 2)
            gain = rate * statistics.median(times[path]) / 1000
            report(f"`{path}`, cached", f"{rate:,.0f} requests a second, {gain:.0f} times uncached")
        report("The largest page, compressed", f"{largest / 1000:.0f} KB")
        cookie = f"sessionid={editor.cookies['sessionid'].value}"
        took = {path: 1000 * seconds(partial(get, path, Cookie=cookie), 3) for path in admin_addresses()}
        report(f"{len(took)} admin lists, searches and forms", summary(took, 300))
