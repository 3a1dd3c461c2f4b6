import base64
import datetime as dt
import hmac
import re
import time

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.test import Client

from tests.invented import run

LOGIN, TWO_FACTOR = "/admin/login/", "/admin/two-factor/"
PASSWORD = "a long enough password"


@pytest.fixture
def editor(db, mid_january):
    return User.objects.create_user("editor", password=PASSWORD, is_staff=True)


def log_in(password=PASSWORD, code="", username="editor", **meta):
    client = Client(**meta)
    reply = client.post(LOGIN, {"username": username, "password": password, "code": code})
    return client, reply


def gets_in(**details):
    return log_in(**details)[0].get("/admin/").status_code == 200


def app_code(key):
    """RFC 6238, as a phone works it out."""
    digest = hmac.digest(base64.b32decode(key), (int(time.time()) // 30).to_bytes(8), "sha1")
    return f"{int.from_bytes(digest[digest[-1] & 15 :][:4]) % 2**31 % 10**6:06}"


def codes_on(reply):
    return re.findall(r"<code>(\w+)</code>", reply.text)


@pytest.fixture
def enrolled(editor, mid_january):
    client, _ = log_in()
    [key] = codes_on(client.get(TWO_FACTOR))
    recovery = codes_on(client.post(TWO_FACTOR, {"password": PASSWORD, "code": app_code(key)}))
    mid_january.shift(60)
    return client, key, recovery


def test_five_failures_lock_an_address_out_for_fifteen_minutes(editor, mid_january):
    statuses = [log_in("wrong", username=f"guess{n}")[1].status_code for n in range(5)]
    assert statuses == [200, 200, 200, 200, 429]
    _, reply = log_in()
    assert (reply.status_code, reply["Retry-After"]) == (429, "900")
    assert gets_in(REMOTE_ADDR="192.0.2.9")
    mid_january.shift(dt.timedelta(minutes=14))
    assert not gets_in()
    mid_january.shift(dt.timedelta(minutes=2))
    assert gets_in()


def test_the_lockout_believes_the_proxy_and_not_the_client(editor, settings):
    settings.PROXIES = 1
    for number in range(5):
        log_in("wrong", HTTP_X_FORWARDED_FOR=f"192.0.2.{number}, 198.51.100.7", HTTP_USER_AGENT=str(number))
    assert not gets_in(HTTP_X_FORWARDED_FOR="192.0.2.99, 198.51.100.7")
    assert gets_in(HTTP_X_FORWARDED_FOR="198.51.100.7, 198.51.100.8")


def test_a_failure_leaves_no_password_or_code_behind(editor, caplog):
    log_in("nearly the password", code="abcdefgh")
    kept = caplog.text + str(list(AccessAttempt.objects.values()))
    assert "127.0.0.1" in caplog.text
    assert "nearly" not in kept and "abcdefgh" not in kept


def test_an_enrolled_editor_needs_a_code_and_each_works_once(enrolled, mid_january):
    _, key, _ = enrolled
    assert not gets_in()
    assert not gets_in(password="wrong", code=app_code(key))
    code = app_code(key)
    assert gets_in(code=f"{code[:3]} {code[3:]}")
    assert not gets_in(code=code)
    mid_january.shift(60)
    assert gets_in(code=app_code(key))


def test_each_recovery_code_works_once(enrolled):
    client, _, recovery = enrolled
    assert len(set(recovery)) == 10
    assert gets_in(code=recovery[0].upper())
    assert not gets_in(code=recovery[0])
    page = client.get(TWO_FACTOR)
    assert "9 recovery codes" in page.text
    assert codes_on(page) == []


def test_guessing_codes_locks_the_address_out(enrolled):
    assert [log_in(code="not a code")[1].status_code for _ in range(5)][-1] == 429
    assert not gets_in(code=app_code(enrolled[1]))


@pytest.mark.parametrize("wrong", ["password", "code"])
def test_enrolling_needs_the_password_and_a_working_app(editor, wrong):
    client, _ = log_in()
    page = client.get(TWO_FACTOR)
    assert "no-store" in page["Cache-Control"]
    [key] = codes_on(page)
    reply = client.post(TWO_FACTOR, {"password": PASSWORD, "code": app_code(key), wrong: "wrong"})
    assert codes_on(reply) == [key]
    assert gets_in()


def test_enrolling_ends_the_editors_other_sessions(editor, admin_client):
    (client, _), (other, _) = log_in(), log_in()
    [key] = codes_on(client.get(TWO_FACTOR))
    client.post(TWO_FACTOR, {"password": PASSWORD, "code": app_code(key)})
    assert [each.get("/admin/").status_code for each in (client, other, admin_client)] == [200, 302, 200]


def test_turning_it_off_needs_both_factors(enrolled, mid_january):
    client, key, _ = enrolled
    client.post(TWO_FACTOR, {"password": "wrong", "code": app_code(key)})
    client.post(TWO_FACTOR, {"password": PASSWORD, "code": "wrong"})
    assert not gets_in()
    assert client.post(TWO_FACTOR, {"password": PASSWORD, "code": app_code(key)}).status_code == 302
    assert gets_in()


def test_the_operator_can_remove_a_lost_second_factor(enrolled):
    run("remove_two_factor", "editor")
    assert gets_in()


def test_nobody_can_see_anothers_key(enrolled, admin_client, client):
    assert admin_client.get("/admin/otp_totp/totpdevice/").status_code == 404
    assert admin_client.get("/admin/otp_static/staticdevice/").status_code == 404
    assert enrolled[1] not in admin_client.get(TWO_FACTOR).text
    assert client.get(TWO_FACTOR).status_code == 302
