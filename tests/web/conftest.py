import json
import os
import shutil
import subprocess
import sys

import pytest

from setup_solver.web import create_app

SERVE = [sys.executable, "-m", "setup_solver", "serve", "--no-browser", "--json"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture
def client(tmp_path):
    return create_app(tmp_path / "state").test_client()


@pytest.fixture
def ask(client):
    def post(route, sheet="", status=200, **fields):
        response = client.post(f"/api/{route}", json={"sheet": sheet, **fields})
        assert response.status_code == status, response.text
        return (
            response.json if status == 200 else " ".join(each["text"] for each in response.json["problems"])
        )

    return post


class Server:
    """The real command, on a free port."""

    def __init__(self, folder):
        self.folder = folder
        self.process = subprocess.Popen([*SERVE, "--port", "0", "--state", folder], stdout=subprocess.PIPE)
        self.announced = json.loads(self.process.stdout.readline())
        self.url = self.announced["url"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()


@pytest.fixture(scope="session")
def serve():
    return Server


@pytest.fixture(scope="module")
def browser():
    unavailable = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
    path = os.environ.get("SETUP_SOLVER_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        unavailable("The browser tests need Chromium: put it on PATH, or set SETUP_SOLVER_CHROMIUM.")
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        unavailable("The browser tests need the playwright package.")
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=path)
        except Error as error:
            unavailable(f"The browser tests cannot start {path}: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()
