import socket
from typing import Any

from django.core.management import CommandError, CommandParser

from ratings.management import base
from ratings.site.management.service import Service

THREADS = 4  # for each process. More only queue for the interpreter, and each holds a database connection.


class Command(Service):
    help = "Runs the production web server, on loopback unless told otherwise."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=base.whole(1, 65535), default=8000)
        parser.add_argument("--processes", type=base.whole(1, 64), default=1)

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        from granian import Granian
        from granian.constants import Interfaces

        check_port(host, port)
        self.become_service()
        self.say(f"Frostrank is at http://{f'[{host}]' if ':' in host else host}:{port}/")
        Granian(
            "ratings.site.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            workers=processes,
            blocking_threads=THREADS,
            backpressure=512,
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_enabled=False,
        ).serve()


def check_port(host: str, port: int) -> None:
    """The server shares ports between its processes, so it would also share one with a stranger, silently."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error.strerror}. Choose another with --port."
        ) from error
