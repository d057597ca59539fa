"""A server on loopback that answers as Discord's webhooks do. No test posts anywhere else."""

import json
import threading
from dataclasses import dataclass, field
from email import policy
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

TOKEN = "a-secret_Token-" + "x" * 53


@dataclass
class Post:
    path: str
    headers: dict
    message: dict
    files: dict


@dataclass
class Reply:
    status: int
    body: object = None
    headers: dict = field(default_factory=dict)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        stand_in = self.server
        post = self._read()
        stand_in.requests.append(post)
        stand_in.may_answer.wait(30)
        reply = stand_in.replies.pop(0) if stand_in.replies else _usual_reply(post)
        if reply.status == 200:
            stand_in.posts.append(post)
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        self.server.requests.append(Post(self.path, dict(self.headers), {}, {}))
        self.send_error(405)

    def _read(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        kind = self.headers["Content-Type"]
        files = {}
        if kind.startswith("multipart/"):
            whole = BytesParser(policy=policy.HTTP).parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            for part in whole.iter_parts():
                files[part.get_param("name", header="Content-Disposition")] = part.get_payload(decode=True)
            body = files.pop("payload_json")
        return Post(self.path, dict(self.headers), json.loads(body), files)

    def log_message(self, *arguments):
        pass


def _usual_reply(post):
    if not 0 < len(post.message["content"]) <= 2000:
        return Reply(400, {"message": "Invalid Form Body", "code": 50035})
    return Reply(200, {"id": "1"})


class StandIn(ThreadingHTTPServer):
    """`requests` are all that came, and `posts` those that it took. It gives any `replies` before its usual one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = []
        self.posts = []
        self.replies = []
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.prefix = f"http://127.0.0.1:{self.server_port}/api/webhooks/"
        self.address = f"{self.prefix}123456789012345678/{TOKEN}"
        # For a real server that is to post here.
        self.environment = {"DOB_WEBHOOK_PREFIX": self.prefix, "no_proxy": "*"}

    def take(self):
        """The text of each message that has been posted since it was last asked."""
        posts, self.posts = self.posts, []
        return [post.message["content"] for post in posts]

    def handle_error(self, request, client_address):
        """A client that has stopped waiting is no error."""


@pytest.fixture
def discord(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with StandIn() as stand_in:
        settings.WEBHOOK_PREFIX = stand_in.prefix
        threading.Thread(target=stand_in.serve_forever, args=(0.01,), daemon=True).start()
        yield stand_in
        stand_in.may_answer.set()
        stand_in.shutdown()
