import datetime as dt

from django.core.files.base import ContentFile

from ratings.services import imports, stale


def test_an_empty_site_is_healthy(client, db):
    reply = client.get("/healthz")
    assert reply.status_code == 200 and "no-store" in reply["Cache-Control"]
    health = reply.json()
    assert (health["status"], health["database"], health["broker"]) == ("ok", "ok", "none")
    assert health["data"]["nhl"]["age_days"] is None


def test_it_reports_waiting_work_and_old_data_and_stays_200(client, small_site, mid_january):
    imports.receive(ContentFile(b"", "late.csv"), None, "api", {}, preview=False)
    stale.mark_games(dt.date(2026, 1, 1))
    mid_january.shift(dt.timedelta(days=9))
    reply = client.get("/healthz")
    health = reply.json()
    assert (reply.status_code, health["status"]) == (200, "degraded")
    assert (health["waiting"]["imports"], health["waiting"]["ratings"]) == (1, 4)
    assert health["waiting"]["oldest_import_seconds"] // 86_400 == 9
    nhl = health["data"]["nhl"]
    assert (nhl["results_through"], nhl["age_days"], nhl["stale"]) == ("2026-01-14", 10, True)
