"""One installation, run through its commands and read over HTTP or straight from its database."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import psycopg
from selectolax.lexbor import LexborHTMLParser

from tests.faults.processes import PATIENCE, Process, free_port, until

CHECKOUT = Path(__file__).parents[2]
TOKEN = "an-invented-token-for-the-fault-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
PASSWORD = "an invented password"
OWED = """SELECT (SELECT count(*) FROM ratings_pool WHERE stale_from IS NOT NULL OR odds_owed)
    + (SELECT count(*) FROM ratings_import WHERE state IN ('queued', 'checking'))"""


class Site:
    def __init__(self, home, database_url=""):
        home.mkdir(exist_ok=True)
        self.home, self.database_url, self.processes = home, database_url, []
        self.env = {
            name: value for name, value in os.environ.items() if not name.startswith("FROSTRANK_")
        } | {
            "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
            "FROSTRANK_HOME": str(home),
            "FROSTRANK_API_RATE": "1000000",
            "FROSTRANK_SWEEP_SECONDS": "1",
            "DATABASE_URL": database_url,
        }
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.http = httpx.Client(timeout=PATIENCE, trust_env=False)

    def close(self):
        self.http.close()
        for process in self.processes:
            process.kill()
            print(f"--- {process.path.name}\n{process.log[-4000:]}")  # shown if the test failed

    def run(self, *args):
        done = subprocess.run(
            [sys.executable, "manage.py", *map(str, args)],
            cwd=CHECKOUT,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stderr
        return done

    def table(self, *args):
        return json.loads(self.run(*args, "--format", "json").stdout)

    def python(self, code):
        return self.run("shell", "--no-imports", "--command", code).stdout

    def start(self, *args):
        log = self.home / f"{len(self.processes)}-{args[0]}.log"
        self.processes.append(Process([sys.executable, "manage.py", *args], log, cwd=CHECKOUT, env=self.env))
        return self.processes[-1]

    def serve(self, *args, working=True):
        """With `working` off, a site with no broker leaves what is owed to the commands."""
        self.env["TEST_WEB_WORKS"] = str(working)
        port = free_port()
        self.http.base_url = f"http://127.0.0.1:{port}"
        web = self.start("serve", "--port", port, *args)
        web.wait_for(lambda: self.http.get("/healthz").is_success, "the site", [httpx.TransportError])
        return web

    def get(self, path):
        reply = self.http.get(path)
        assert reply.status_code == 200, f"{path}: {reply.status_code}"
        return reply

    def health(self):
        return self.get("/healthz").json()

    def published(self, name="simple"):
        rows = self.get(f"/api/v1/rankings/?sport=nhl&list={name}").json()["results"]
        return {row["id"]: row["rating"] for row in rows}

    def upload(self, path):
        reply = self.http.post(
            "/api/v1/imports/", files={"file": (path.name, path.read_bytes())}, headers=BEARER
        )
        assert reply.status_code == 202, reply.text
        return reply.json()["id"]

    def polled(self, pk):
        return self.http.get(f"/api/v1/imports/{pk}/", headers=BEARER).json()

    def submit(self, path, **changes):
        """Sends the page's last form back as a browser would."""
        form = LexborHTMLParser(self.get(path).text).css("form[method=post]")[-1]
        values = {
            field.attributes["name"]: field.attributes.get("value") or ""
            for field in form.css("input[name]:not([type=submit]):not([type=checkbox])")
        }
        values |= {box.attributes["name"]: "on" for box in form.css("input[checked]")}
        for option in form.css("option[selected]"):
            values[option.parent.attributes["name"]] = option.attributes["value"] or ""
        reply = self.http.post(path, data=values | changes)
        assert reply.status_code == 302, LexborHTMLParser(reply.text).text()

    def log_in(self):
        self.submit("/admin/login/", username="editor", password=PASSWORD)

    def correct_score(self, row):
        date, home, _, home_goals, away_goals, _ = row
        team = f"(SELECT id FROM ratings_team WHERE code = '{home}')"
        [(pk,)] = self.sql(f"SELECT id FROM ratings_game WHERE date = '{date}' AND home_id = {team}")
        self.submit(f"/admin/ratings/game/{pk}/change/", home_goals=home_goals, away_goals=away_goals)

    def sql(self, query):
        if self.database_url:
            connection = psycopg.connect(self.database_url)
        else:
            connection = sqlite3.connect(self.home / "frostrank.sqlite3", timeout=PATIENCE)
        with closing(connection):
            return connection.execute(query).fetchall()

    def count(self, rows):
        return self.sql(f"SELECT count(*) FROM {rows}")[0][0]

    def snapshots(self):
        """Every rating there has ever been, in one read, without the ids that depend on the order of work."""
        return self.sql(
            """SELECT sport, gender, list, season, turn, competitor, "before", "after"
            FROM ratings_snapshot JOIN ratings_pool ON ratings_pool.id = pool_id ORDER BY 1, 2, 3, 4, 5, 6"""
        )

    def settle(self):
        until(lambda: self.sql(OWED) == [(0,)], "the owed work")

    def logged(self, words):
        return sum(process.log.count(words) for process in self.processes)

    def set_trap(self, statement, count=1):
        (self.home / "trap").write_text(f"{count} {statement}")

    def caught(self):
        """The id of the process in the trap, once there is one."""
        return int(until(lambda: next(self.home.glob("caught.*"), None), "the trap").suffix[1:])

    def release(self):
        (self.home / f"caught.{self.caught()}").unlink()
