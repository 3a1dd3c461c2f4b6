"""What stands between a stranger's request and the views."""

import logging
import sys

import pytest
from django.conf import settings as real_settings
from django.utils.module_loading import import_string

from lab.models import Post
from lab.selectors.drafts import preview_url
from ratings.site.throttle import client_address

pytestmark = pytest.mark.django_db
API = "/api/v1/teams/"


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.66, 192.0.2.1, 198.51.100.1", "192.0.2.1"),
        (1, "", "127.0.0.1"),
        (3, "nonsense", "127.0.0.1"),
        (1, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_the_clients_address(rf, settings, proxies, forwarded, expected):
    settings.PROXIES = proxies
    assert client_address(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded)) == expected


@pytest.mark.parametrize("proxies", [0, 1])
def test_no_header_dodges_the_throttle(client, settings, mid_january, proxies):
    settings.API_RATE, settings.PROXIES = 3, proxies

    def ask(number, seen_by_proxy="198.51.100.7"):
        made_up = f"192.0.2.{number}"
        chain = f"{made_up}, {seen_by_proxy}" if proxies else made_up
        return client.get(API, headers={"X-Forwarded-For": chain, "X-Real-IP": made_up})

    assert [ask(number).status_code for number in range(5)] == [200, 200, 200, 429, 429]
    assert 0 < int(ask(5)["Retry-After"]) <= 60
    assert ask(6, "198.51.100.8").status_code == (200 if proxies else 429)
    assert client.get("/nhl/").status_code == 200
    mid_january.shift(60)
    assert ask(7).status_code == 200


@pytest.mark.parametrize(
    "path", ["/nhl/what-if/", "/nhl/odds/?date=2026-01-10", "/api/v1/odds/?date=2026-01-10"]
)
def test_simulations_have_a_lower_limit(client, settings, mid_january, path):
    settings.SIMULATION_RATE = 1
    assert [client.get(path).status_code == 429 for _ in range(2)] == [False, True]
    assert client.get(API).status_code == 200


@pytest.mark.parametrize(
    ("path", "megabytes", "refused"),
    [
        ("/nhl/", 5, True),
        ("/admin/login/", 5, True),
        ("/api/v1/imports/", 200, False),
        ("/api/v1/imports/", 258, True),
        ("/admin/ratings/import/add/", 258, True),
    ],
)
def test_oversized_requests_are_refused_unread(client, path, megabytes, refused):
    assert (client.post(path, CONTENT_LENGTH=str(megabytes * 2**20)).status_code == 413) == refused


@pytest.mark.parametrize("path", ["/", "/nhl/", "/lab/", "/admin/login/", "/api/v1/docs/", "/nowhere/"])
def test_pages_carry_a_strict_policy_from_the_cache_too(client, path):
    for _ in range(2):
        reply = client.get(path)
        policy = reply["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert (reply["X-Content-Type-Options"], reply["Referrer-Policy"]) == ("nosniff", "same-origin")


@pytest.mark.parametrize("path", ["/", "/nhl/", "/lab/", "/glossary/", "/search/?q=a", API, "/admin/"])
def test_no_cached_page_holds_a_users_data(client, django_user_model, path):
    client.force_login(django_user_model.objects.create_superuser("unmistakable"))
    theirs = client.get(path)
    client.logout()
    assert "unmistakable" not in client.get(path).text
    if "unmistakable" in theirs.text or theirs.cookies:
        assert "no-store" in theirs["Cache-Control"]


def as_logged(record):
    options = real_settings.LOGGING["formatters"]["plain"]
    return import_string(options["class"])(options["format"]).format(record)


def test_a_preview_links_secret_stays_out_of_the_log(client, caplog):
    post = Post.objects.create(title="Draft", slug="draft")
    link = preview_url(post)
    client.post(link), client.get(link + "more/")
    lines = [as_logged(record) for record in caplog.records]
    assert len(lines) == 2 and all("/lab/preview/[hidden]" in line for line in lines)
    assert not any(part in line for part in link.split("/")[3].split(":") for line in lines)


def test_passwords_and_tokens_stay_out_of_tracebacks():
    secret = "s3cret" * 4
    try:
        raise OSError(f"postgres://me:{secret}@db/site redis://:{secret}@cache/0 Bearer {secret}")
    except OSError:
        line = as_logged(logging.makeLogRecord({"msg": "Failed", "exc_info": sys.exc_info()}))
    assert "postgres://me:[hidden]@db/site redis://:[hidden]@cache/0 Bearer [hidden]" in line
    assert "s3cret" not in line
