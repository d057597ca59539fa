"""Installs dob afresh, and runs it outside the checkout. It downloads packages, so it runs only when named."""

import re
import subprocess
import sys
import venv

import pytest

from tests.servers import ROOT, Server, environment, visitor

PAGES = ["/", "/c/demo/", "/c/demo/b/1/", "/army/", "/rules/", "/umpire/", "/guide/player/", "/accounts/signup/"]


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


@pytest.fixture(params=["wheel", "git"])
def source(request, tmp_path):
    if request.param == "git":
        return f"git+{ROOT.as_uri()}"
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    return next(tmp_path.glob("*.whl"))


def test_an_installed_copy_serves_the_demo_with_its_styles(scripts, source, tmp_path):
    subprocess.run([scripts / "pip", "uninstall", "--quiet", "--yes", "dob"], check=True)
    install = [scripts / "pip", "install", "--quiet", "--no-compile", "-c", ROOT / "constraints.txt"]
    subprocess.run([*install, source], check=True)
    env = environment(tmp_path / "data", PYTHONPATH="")
    with Server(env, "--demo", program=[scripts / "dob"]) as server, visitor(server.url) as browser:
        pages = [browser.get(path).raise_for_status().text for path in PAGES]
        files = {
            path: browser.get(path).raise_for_status() for path in re.findall(r'"(/static/[^"]+)"', "".join(pages))
        }
    assert any("--accent" in file.text for path, file in files.items() if path.endswith(".css"))
    subprocess.run([scripts / "dob", "audit"], env=env, cwd=tmp_path, check=True)
