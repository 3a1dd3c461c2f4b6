"""A PostgreSQL and a Redis of the tests' own, which they are free to stop."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
import redis

from tests.faults.processes import PATIENCE, Process, free_port


class Postgres:
    def __init__(self):
        # Debian keeps the server's programs off the PATH.
        folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1])]
        if not (initdb := shutil.which("initdb", path=os.pathsep.join(folders))):
            pytest.skip("needs PostgreSQL's server programs")
        self.programs = Path(initdb).resolve().parent
        self.folder = Path(tempfile.mkdtemp(prefix="frostrank-postgres-"))
        self.options = {"cwd": self.folder}
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        self.port, self.numbers = free_port(), itertools.count()
        command = [initdb, "data", "--username=frostrank", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, timeout=PATIENCE, **self.options)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.crash()
        shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, name="postgres"):
        return f"postgres://frostrank@127.0.0.1:{self.port}/{name}"

    def start(self):
        command = [
            self.programs / "postgres",
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            self.port,
            "-k",
            "",
            "-F",
        ]
        self.process = Process(command, self.folder / "log", **self.options)
        self.process.wait_for(lambda: self.execute("SELECT 1"), "PostgreSQL", [psycopg.OperationalError])

    def crash(self):
        """With no checkpoint, so that the next start has to recover."""
        self.process.stop(signal.SIGQUIT)

    def execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True, connect_timeout=30) as connection:
            return connection.execute(statement)

    def new_database(self, like="template0"):
        name = f"site_{next(self.numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        return self.url(name)


class Redis:
    """Keeps nothing on disk, so it always starts empty."""

    def __init__(self, folder):
        if not shutil.which("redis-server"):
            pytest.skip("needs redis-server")
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.crash()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        self.process = Process(command, self.folder / "redis.log", cwd=self.folder)
        self.process.wait_for(lambda: self.command("PING"), "Redis", [redis.ConnectionError])

    def crash(self):
        self.process.kill()

    def command(self, *words):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*words)
