"""What only real processes can show about the server, the demo and the use of several cores."""

import re

import httpx

from tests.faults.processes import free_port
from tests.invented import RACE_HEADER, race_rows, write


def test_a_header_with_underscores_does_not_pass_for_the_proxys(new_site):
    site = new_site("sqlite", empty=True)
    site.env |= {"FROSTRANK_PROXIES": "1", "FROSTRANK_API_RATE": "2"}
    site.serve()
    headers = [[("X-Forwarded-For", "198.51.100.7"), ("X_Forwarded_For", f"192.0.2.{n}")] for n in range(6)]
    # Six, so that the minute may turn in between.
    assert 429 in [site.http.get("/api/v1/teams/", headers=each).status_code for each in headers]


def test_the_demo_keeps_to_a_database_of_its_own(new_site, tmp_path):
    site, port = new_site("sqlite", empty=True), free_port()
    site.http.base_url = f"http://127.0.0.1:{port}"
    demo = site.start(
        "demo", write(tmp_path, RACE_HEADER, race_rows("r1", "2025-01-05", "ab")), "--port", port
    )
    demo.wait_for(lambda: site.http.get("/healthz").is_success, "the demo", [httpx.TransportError])
    assert [row["name"] for row in site.get("/api/v1/athletes/").json()["results"]] == [
        "Athlete a",
        "Athlete b",
    ]
    assert re.search(r"Password: \S{12}", demo.log)
    assert site.table("rankings", "biathlon", "--gender", "women") == []


def test_a_recompute_on_several_cores_equals_one_on_one(site):
    before = site.snapshots()
    site.python(
        "from ratings.management import base, cores; from django.core.management import call_command;"
        "base.MANY_LISTS = base.MANY_RESULTS = 0; cores.count = lambda: 3;"
        "call_command('recompute', '--full')"
    )
    assert site.snapshots() == before
