"""The production web server."""

from typing import Any

from gunicorn.app.base import BaseApplication

THREADS = 4  # for each process. More only queue for the interpreter, and each holds a database connection.


class Server(BaseApplication):
    def __init__(self, address: str, processes: int) -> None:
        self.options = {
            "bind": address,
            "workers": processes,
            "worker_class": "gthread",
            "threads": THREADS,
            "keepalive": 75,  # longer than a proxy keeps an idle connection
            "graceful_timeout": 5,
            "limit_request_line": 8190,  # what-if picks are in the address
            # Otherwise a client's X_Forwarded_For could pass for the proxy's X-Forwarded-For.
            "header_map": "drop",
            "forwarded_allow_ips": "",  # the settings decide which proxy headers to believe
            "control_socket_disable": True,
            "loglevel": "warning",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from ratings.site.wsgi import application

        return application
