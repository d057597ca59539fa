"""Two servers on one PostgreSQL, behind nginx."""

import subprocess
from contextlib import contextmanager

import pytest
from django.conf import settings

from campaigns.forms.results import report_fields
from campaigns.management.demo.play import reloaded
from tests.cast import outcome
from tests.hosting.play import roll, seal
from tests.servers import Server, daemon_program, dob, eventually, free_port, is_listening, shared_environment, visitor

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
  log_format upstream $upstream_addr;
  access_log upstreams.log upstream;
  upstream dob { server 127.0.0.1:ONE; server 127.0.0.1:OTHER; }
  server {
    listen 127.0.0.1:FRONT;
    location / {
      proxy_pass http://dob;
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-For $remote_addr;
      proxy_set_header X-Forwarded-Proto $scheme;
    }
  }
}
"""


@contextmanager
def nginx(folder, **ports):
    program = daemon_program("nginx")
    text = CONFIGURATION
    for name, port in ports.items():
        text = text.replace(name, str(port))
    (folder / "nginx.conf").write_text(text)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            eventually(lambda: is_listening(ports["FRONT"]))
            yield
        finally:
            process.terminate()


@pytest.mark.drill
@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_two_servers_play_a_battle_and_go_on_when_one_is_killed(club, battle, tmp_path):
    front, page = free_port(), battle.get_absolute_url()
    url = f"http://127.0.0.1:{front}"
    env = shared_environment(DOB_URL=url, DOB_PROXIES="1", DOB_SECRET_KEY=settings.SECRET_KEY)
    with (
        Server(env | {"DOB_DATA_DIR": str(tmp_path / "one")}) as one,
        Server(env | {"DOB_DATA_DIR": str(tmp_path / "other")}) as other,
        nginx(tmp_path, FRONT=front, ONE=one.port, OTHER=other.port),
        visitor(url, club.ann.user) as ann,
        visitor(url, club.bob.user) as bob,
    ):
        assert [roll(ann, battle, 0).status_code, roll(bob, battle, 1).status_code] == [302, 302]
        assert seal(ann, battle, 0).status_code == 302
        poll = f"/poll/{reloaded(battle).battle.stamp}/"
        assert [ann.get(poll).status_code for _ in range(2)] == [204, 204]
        assert seal(bob, battle, 1, "welsh").status_code == 302
        assert [ann.get(poll).headers["HX-Refresh"] for _ in range(2)] == ["true", "true"]
        assert all("Teulu" in ann.get(page).text for _ in range(2))
        assert set((tmp_path / "upstreams.log").read_text().split()) == {f"127.0.0.1:{s.port}" for s in (one, other)}

        one.kill()
        eventually(lambda: not is_listening(one.port))
        report = report_fields(outcome()) | {"do": "send", "revision": 0}
        assert ann.post(f"{page}report/", data=report).status_code == 302
        assert bob.post(f"{page}confirm/", data={"revision": 1}).status_code == 302
        assert bob.get(club.url).status_code == 200
    assert (club.honor(club.ann), club.honor(club.bob)) == ((6, 6), (2, 2))
    assert "no mismatch" in dob(env, "audit", text=True, check=True).stdout
