"""The real settings, in processes of their own."""

import ast
import stat

import pytest

from ratings.site.home import use_demo_home


def test_the_defaults_are_safe(site):
    names = ["DEBUG", "ALLOWED_HOSTS", "PROXIES", "SYNC", "SECRET_KEY"]
    code = f"from django.conf import settings as s; print([getattr(s, name) for name in {names}])"
    *found, key = ast.literal_eval(site.python(code))
    assert found == [False, ["localhost", "127.0.0.1", "[::1]"], 0, []]
    assert len(key) > 50 and (site.home / "secret_key").read_text() == key
    for name in ("secret_key", "frostrank.sqlite3", "uploads"):
        assert stat.S_IMODE((site.home / name).stat().st_mode) & 0o077 == 0


def test_an_account_can_be_the_first_thing_made(site):
    site.run("createsuperuser", "--noinput", "--username", "editor", "--email", "editor@example.org")
    assert site.count("auth_user") == 1


def test_behind_a_tls_proxy(site):
    site.env["FROSTRANK_URL"] = "https://ratings.example.org"
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
    site.serve()  # which asks /healthz over plain HTTP, as a monitor on the same machine would
    proxied = {"Host": "ratings.example.org", "X-Forwarded-Proto": "https"}
    login = site.http.get("/admin/login/", headers=proxied)
    assert "Secure" in login.headers["Set-Cookie"]
    assert "max-age=31536000" in login.headers["Strict-Transport-Security"]
    assert site.http.get("/nhl/", headers=proxied).status_code == 200
    plain = site.http.get("/nhl/", headers=proxied | {"X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == "https://ratings.example.org/nhl/"
    assert site.http.get("/nhl/", headers=proxied | {"Host": "other.example.org"}).status_code == 400


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("FROSTRANK_URL", "ratings.example.org", "https://"),
        ("FROSTRANK_URL", "https://example.org/ratings", "no path"),
        ("FROSTRANK_SYNC", "nhl,fis", "nhl, ibu"),
        ("DATABASE_URL", "mysql://localhost/site", "PostgreSQL"),
        ("DATABASE_URL", "postgres://me:top/secret@localhost/site", "%2F"),
        ("REDIS_URL", "127.0.0.1:6379", "redis://"),
        ("FROSTRANK_SYNC_MINUTES", "2h", "no unit"),
        ("FROSTRANK_API_RATE", "abc", "whole number"),
        ("FROSTRANK_LOG_LEVEL", "verbose", "INFO"),
    ],
)
def test_a_wrong_variable_is_named(site, name, value, hint):
    site.env[name] = value
    with pytest.raises(AssertionError, match=f"{name} .*{hint}") as error:
        site.run("rankings", "nhl")
    assert "Traceback" not in str(error.value)


@pytest.mark.parametrize("command", ["worker", "beat"])
def test_celery_needs_a_broker(site, command):
    with pytest.raises(AssertionError, match="Set REDIS_URL"):
        site.run(command)


def test_each_set_of_files_has_a_demo_of_its_own(monkeypatch, tmp_path):
    def folder(*arguments):
        environment = {
            "FROSTRANK_HOME": str(tmp_path),
            "DATABASE_URL": "postgres://real",
            "FROSTRANK_SYNC": "nhl",
        }
        with monkeypatch.context() as patch:
            patch.setattr("os.environ", environment)
            use_demo_home(arguments)
        assert environment.keys() == {"FROSTRANK_HOME", "FROSTRANK_DEMO"}
        return environment["FROSTRANK_HOME"]

    assert folder() == folder("--port", "9000") == folder("--port=9000") == str(tmp_path / "demo")
    assert folder("a", "b") == folder("./b", "--port", "9000", "a")
    assert len({folder(), folder("a"), folder("a", "b")}) == 3
