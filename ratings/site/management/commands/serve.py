import socket
from typing import Any

from django.core.management import CommandError, CommandParser

from ratings.management import base
from ratings.site.management.service import Service


class Command(Service):
    help = "Runs the production web server, on loopback unless told otherwise."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=base.whole(1, 65535), default=8000)
        parser.add_argument("--processes", type=base.whole(1, 64), default=1)

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        from ratings.site.server import Server

        check_port(host, port)
        self.become_service()
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        self.say(f"Frostrank is at http://{address}/")
        Server(address, processes).run()


def check_port(host: str, port: int) -> None:
    """Fails at once, with the cure, where the server would retry and then print a traceback."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error.strerror}. Choose another with --port."
        ) from error
