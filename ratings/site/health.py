"""/healthz: 200 whenever pages can be served, with what else a monitor may want to know."""

import logging
from typing import Any

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min, Q
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ratings import heartbeat
from ratings.models import Import, Pool
from ratings.models.storage import consistent
from ratings.selectors import clock
from ratings.selectors.freshness import freshness

log = logging.getLogger(__name__)


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    services = _broker()
    try:
        with consistent():
            waiting, data = _waiting(), _data()
    except Error as error:
        log.error("The database cannot be used: %s", error)
        return JsonResponse({"status": "down", "database": "down", **services}, status=503)
    troubled = "down" in services.values() or any(sport["stale"] for sport in data.values())
    status = "degraded" if troubled else "ok"
    return JsonResponse({"status": status, "database": "ok", **services, "waiting": waiting, "data": data})


def _broker() -> dict[str, str]:
    if not settings.REDIS_URL:
        return {"broker": "none", "workers": "none"}
    beating = heartbeat.is_beating()
    return {"broker": "down" if beating is None else "ok", "workers": "ok" if beating else "down"}


def _waiting() -> dict[str, int]:
    uploads = Import.objects.filter(state__in=Import.WAITING).aggregate(n=Count("pk"), first=Min("made_at"))
    oldest = int((timezone.now() - uploads["first"]).total_seconds()) if uploads["first"] else 0
    owed = Pool.objects.aggregate(ratings=Count("stale_from"), odds=Count("pk", filter=Q(odds_owed=True)))
    return {"imports": uploads["n"], "oldest_import_seconds": oldest, **owed}


def _data() -> dict[str, dict[str, Any]]:
    return {
        sport: {
            "results_through": state.results_through,
            "age_days": (clock.today() - state.results_through).days if state.results_through else None,
            "updated_at": state.updated_at,
            "source_down": state.source_down,
            "stale": state.stale,
        }
        for sport, state in freshness().items()
    }


urlpatterns = [path("healthz", health)]
