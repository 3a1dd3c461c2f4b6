import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings

from ratings.models import Athlete
from tests import addresses, invented

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


def test_paging_reaches_every_row_and_csv_has_them_all(small_site, client):
    url, ids = "/api/v1/games/?season=2025-26&page_size=50", []
    while url:
        page = client.get(url).json()
        url, ids = page["next"], ids + [row["id"] for row in page["results"]]
    download = csv.DictReader(client.get("/api/v1/games/?season=2025-26&format=csv").text.splitlines())
    assert [int(row["id"]) for row in download] == ids
    assert len(set(ids)) == page["count"] == 128


def test_the_api_and_the_command_agree(small_site, client):
    from_api = client.get("/api/v1/rankings/?sport=biathlon&gender=women&list=sprint&date=2025-02-01").json()[
        "results"
    ]
    assert from_api == invented.table(
        "rankings", "biathlon", "--gender", "women", "--list", "sprint", "--date", "2025-02-01"
    )
    assert from_api


def test_a_race_can_be_checked_by_hand(small_site, client):
    [path] = [path for path in addresses.endpoints() if path.endswith("/results/")]
    rows = [row for row in client.get(path).json()["results"] if row["place"]]
    winner = rows[0]
    assert winner["actual"] == len(rows) - 1
    assert winner["expected"] == pytest.approx(
        sum(1 / (1 + 10 ** ((row["before"] - winner["before"]) / 400)) for row in rows[1:])
    )
    assert winner["change"] == pytest.approx(winner["k"] * (winner["actual"] - winner["expected"]))


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-1", "@x"])
def test_a_formula_stays_text_in_a_download(db, client, name):
    Athlete.objects.create(sport="alpine", gender="W", source_id="a", name=name)
    assert f",'{name}," in client.get("/api/v1/athletes/?format=csv").text


def test_cors_is_for_reads_only(db, client):
    origin = {"Origin": "https://example.org"}
    client.get("/api/v1/teams/")
    assert client.get("/api/v1/teams/", headers=origin)["Access-Control-Allow-Origin"] == "*"
    assert (
        "POST"
        not in client.options("/api/v1/imports/", headers=origin | {"Access-Control-Request-Method": "POST"})[
            "Access-Control-Allow-Methods"
        ]
    )
    assert client.post("/api/v1/teams/").json()["error"]["code"] == "method_not_allowed"


@pytest.fixture
def schema(transactional_db, small_site, settings):
    settings.API_RATE = settings.SIMULATION_RATE = 10**6
    invented.run("install_content")
    schemathesis.checks.load_all_checks()
    return schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())


def test_full_replies_match_the_schema(schema, client):
    for path in addresses.endpoints():
        operation = schema.find_operation_by_path("GET", path.split("?")[0])
        response = client.get(path)
        reply = schemathesis.Response(
            200, {"content-type": ["application/json"]}, response.content, None, 0, False
        )
        operation.validate_response(reply, case=operation.Case())


def test_schemathesis_finds_no_server_error_or_mismatch(schema):
    checks = schemathesis.checks.CHECKS.get_by_names(CHECKS)
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 40
    for operation in operations:

        @settings(
            max_examples=12,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy())
        def conforms(case):
            case.call_and_validate(checks=checks, headers={"Accept-Encoding": "identity"})

        conforms()


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_examples_in_the_docs_run(live_server, small_site, admin_user, tmp_path):
    from ratings.models import ApiToken, Import
    from ratings.services.tokens import issue

    invented.write(tmp_path, invented.GAME_HEADER, ["2026-01-15,TOR,BOS,3,2,REG"], "games.csv")
    text = (
        (Path(__file__).parents[2] / "docs" / "api.md")
        .read_text()
        .replace("http://127.0.0.1:8000", live_server.url)
    )
    text = text.replace("$TOKEN", issue(ApiToken(user=admin_user, name="docs")))
    examples = re.findall(r"```(sh|python)\n(.*?)```", text, re.DOTALL)
    assert {language for language, _ in examples} == {"sh", "python"}
    for language, code in examples:
        command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert (done.returncode, bool(done.stdout)) == (0, True), code + done.stderr
    assert Import.objects.get(via="api").state == "done"
