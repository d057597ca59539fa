"""Requests that arrive slowly, in part, or not at all."""

import io
import re
import signal
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlencode
from wsgiref.util import setup_testing_defaults

import pytest
from django.urls import reverse

from campaigns import ambient
from campaigns.models import Post, User
from dob.gateway import ANSWER_IN_MEMORY
from dob.wsgi import application
from tests.servers import Server, shared_environment, visitor

pytestmark = pytest.mark.django_db(transaction=True)
NEWS = urlencode({"title": "Tidings", "text": "The king is dead. " * 30}).encode()
MEGABYTE = 2**20


def begin_post(server, browser, path, framing, sent):
    """A connection on which a POST has been sent as far as `sent`."""
    lines = [
        f"POST {path} HTTP/1.1",
        "Host: localhost",
        "Content-Type: application/x-www-form-urlencoded",
        f"Cookie: {browser.headers['Cookie']}",
        f"X-CSRFToken: {browser.headers['X-CSRFToken']}",
        framing,
    ]
    line = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    # The server may answer and hang up before all is sent.
    with suppress(ConnectionError):
        line.sendall("\r\n".join(lines).encode() + b"\r\n\r\n" + sent)
    return line


def status(line):
    """None if the server hung up without an answer."""
    with line, suppress(ConnectionError):
        return int(answer.split()[1]) if (answer := line.recv(100)) else None


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


@pytest.mark.drill
def test_a_post_is_saved_only_once_it_is_whole(club):
    path, sized, chunked = f"{club.url}news/new/", f"Content-Length: {len(NEWS)}", "Transfer-Encoding: chunked"
    env = shared_environment(DOB_TRANSFER_TIMEOUT="2")
    with Server(env) as server, visitor(server.url, club.olive.user) as olive:
        stalled = begin_post(server, olive, path, sized, NEWS[:200])
        for framing, part in [(sized, NEWS[:200]), (chunked, chunk(NEWS[:200]))]:
            cut_off = begin_post(server, olive, path, framing, part)
            cut_off.shutdown(socket.SHUT_WR)
            assert status(cut_off) in (400, None)
        assert status(begin_post(server, olive, path, chunked, chunk(b"x" * MEGABYTE) * 25)) in (413, None)
        assert status(stalled) == 408
        assert not Post.objects.exists()

        slow = begin_post(server, olive, path, chunked, chunk(NEWS[:200]))
        assert olive.get(club.url).status_code == 200
        slow.sendall(chunk(NEWS[200:]) + chunk(b""))
        assert status(slow) == 302
    assert Post.objects.get().text.count("The king is dead.") == 30
    assert "Traceback" not in server.log.read_text()


@pytest.mark.drill
def test_fifty_stalled_uploads_hold_up_neither_pages_nor_stopping(club):
    path = f"{club.url}news/new/"
    with Server(shared_environment()) as server, visitor(server.url, club.olive.user) as olive, ExitStack() as lines:
        olive.get(club.url)
        before = sum(child.memory_info().rss for child in server.process.children())
        for _ in range(50):
            lines.enter_context(begin_post(server, olive, path, f"Content-Length: {20 * MEGABYTE}", b"x" * 4_000_000))
        assert olive.get(club.url, timeout=5).status_code == 200
        assert status(begin_post(server, olive, path, f"Content-Length: {len(NEWS)}", NEWS)) == 302
        assert sum(child.memory_info().rss for child in server.process.children()) - before < 80 * MEGABYTE
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(15) == 0
    assert not re.search("Traceback|ERROR|Killing", server.log.read_text())


def test_a_long_download_arrives_whole(club):
    news = {"campaign": club.campaign, "author": club.olive.seat, "text": "Hark! " * 1500, "at": ambient.now()}
    Post.objects.bulk_create(Post(number=number, **news) for number in range(1, 200))
    with Server(shared_environment()) as server, visitor(server.url, club.olive.user) as olive:
        download = olive.get(
            reverse("download_export", args=[club.campaign.slug]), headers={"Accept-Encoding": "identity"}
        )
    assert len(download.content) > ANSWER_IN_MEMORY
    assert len(download.json()["posts"]) == 199


def test_odd_paths_and_headers_reach_the_view_as_they_were_sent(club):
    with Server(shared_environment()) as server, visitor(server.url, club.ann.user) as ann:
        assert ann.get(club.url, headers={"User-Agent": b"caf\xe9"}).status_code == 200
        assert ann.get("/%68ealthz").status_code == 200
        assert [ann.get(path).status_code for path in ("/%2568ealthz", "/é/", "/%ff/")] == [404, 404, 404]
        assert ann.head(club.url).content == b""
    assert "Not Found: /\\xe9/" in server.log.read_text().replace("é", "\\xe9")


@pytest.mark.parametrize(("missing", "answer"), [(0, "302 Found"), (3, "400 Bad Request")])
def test_under_another_wsgi_server_half_a_form_is_refused_too(missing, answer):
    form = urlencode({"csrfmiddlewaretoken": "a" * 32, "username": "hugh", "password1": "a long password"}).encode()
    environ = {
        "REQUEST_METHOD": "POST",
        "PATH_INFO": "/accounts/signup/",
        "CONTENT_TYPE": "application/x-www-form-urlencoded",
        "CONTENT_LENGTH": str(len(form) + missing),
        "HTTP_COOKIE": f"csrftoken={'a' * 32}",
        "REMOTE_ADDR": "127.0.0.1",
        "wsgi.input": io.BytesIO(form),
    }
    setup_testing_defaults(environ)
    answers = []
    application(environ, lambda status, headers: answers.append(status)).close()
    assert answers == [answer]
    assert User.objects.exists() == (not missing)
