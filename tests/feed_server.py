"""A loopback stand-in for the live services, which can fail in each of the ways that they do.

with FeedServer() as server:
    server.on("/schedule/2025-10-07", status(429, retry_after="1"), half_a_reply, {"gameWeek": []})
    NhlFeed(server.url, pace=0).weeks(...)
"""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple


class Request(NamedTuple):
    path: str  # with its query
    headers: dict
    time: float


class FeedServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.requests = []
        self.replies = {}
        self.otherwise = status(404)
        self.closing = threading.Event()

    def on(self, path, *replies):
        """Answer a path with each reply in turn, repeating the last.

        A reply is JSON data, bytes, a file's Path, or one of the faults below.
        """
        self.replies[path] = list(replies)

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(Request(self.path, dict(self.headers), time.monotonic()))
        replies = self.server.replies.get(self.path, [self.server.otherwise])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        with suppress(ConnectionError):
            if callable(reply):
                reply(self)
            elif isinstance(reply, Path):
                self.answer(reply.read_bytes())
            else:
                self.answer(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

    def answer(self, body=b"", code=200, headers=None):
        self.send_response(code)
        usual = {"Content-Type": "application/json", "Content-Length": len(body)}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def status(code, retry_after=None):
    return lambda handler: handler.answer(code=code, headers=retry_after and {"Retry-After": retry_after})


def redirect(location):
    return lambda handler: handler.answer(code=307, headers={"Location": location})


def html(handler):
    handler.answer(b"<!DOCTYPE html><h1>Down for maintenance</h1>", headers={"Content-Type": "text/html"})


def half_a_reply(handler):
    handler.answer(b'{"gameWeek": [{"da', headers={"Content-Length": 1000})


def stall(handler):
    handler.server.closing.wait(30)


def trickle(handler):
    handler.answer(headers={"Content-Length": 10_000})
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b" ")
