"""Real processes on loopback, and waiting for them without guessing how long they take."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

PATIENCE = float(
    os.environ.get("FROSTRANK_TEST_PATIENCE", 180)
)  # seconds. Only a failing test waits this long.


def until(condition, what, ignoring=()):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(*ignoring):
            if found := condition():
                return found
        time.sleep(0.05)
    raise AssertionError(f"Gave up waiting for {what}.")


def free_port():
    """Below the range that the system hands out, so that nothing takes it while its server restarts."""
    for _ in range(1000):
        port = 15_000 + int.from_bytes(os.urandom(2)) % 15_000
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free.")


class Process:
    """A process with all its children."""

    def __init__(self, command, log, **options):
        self.path = log
        with log.open("a") as file:
            self.popen = subprocess.Popen(
                [*map(str, command)],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                start_new_session=True,
                **options,
            )

    @property
    def log(self):
        return self.path.read_text(errors="replace")

    @property
    def running(self):
        return self.popen.poll() is None

    def wait_for(self, condition, what, ignoring=()):
        until(lambda: not self.running or condition(), what, ignoring)
        assert self.running, self.log

    def finish(self):
        assert self.popen.wait(PATIENCE) == 0, self.log

    def stop(self, how=signal.SIGTERM):
        self.popen.send_signal(how)
        return self.popen.wait(PATIENCE)

    def kill(self):
        if self.popen.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait(PATIENCE)
