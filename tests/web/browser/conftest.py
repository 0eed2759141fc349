import os
import shutil
from importlib.util import find_spec

import pytest

from tests.web.helpers import Server

# Each browser's programs, and the package that drives it.
BROWSERS = {
    "chromium": (("chromium", "chromium-browser", "google-chrome"), "playwright"),
    "firefox": (("firefox-esr", "firefox"), "marionette_driver"),
}


def unavailable(reason):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


def program_of(browser):
    (programs, driver), variable = BROWSERS[browser], f"SETUP_SOLVER_{browser.upper()}"
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, programs)), None)
    if not path:
        unavailable(f"This test needs {browser}: put it on PATH, or set {variable}.")
    if not find_spec(driver):
        unavailable(f"This test needs the {driver} package.")
    return path


@pytest.fixture(scope="module")
def chromium():
    path = program_of("chromium")
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path)
        except Error as error:
            unavailable(f"This test cannot start {path}: {error.message.splitlines()[0]}")
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("state")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """It has no saved game and no box file. A test may stop it."""
    shutil.rmtree(shared_server.folder, ignore_errors=True)
    yield shared_server
    if shared_server.process.poll() is not None:
        shared_server.start()


@pytest.fixture
def visit(chromium, server):
    """Opens the workbench, by default on a laptop, and in a game if one is given."""
    from tests.web.browser.player import LAPTOP, Player

    contexts, faults = [], []

    def player(content=None, nation="France", device=LAPTOP):
        contexts.append(context := chromium.new_context(**device))
        context.on("weberror", lambda each: faults.append(each.error))
        own = (server.url, "blob:", "data:", "about:")
        context.on("request", lambda each: each.url.startswith(own) or faults.append(each.url))
        if content:
            post, games = context.request.post, f"{server.url}api/games"
            saved = post(f"{games}/new", data={"name": "Test", "content": content}).json()["saved"]
            post(f"{games}/{saved['id']}/look", data={"nation": nation, "side": "Allies"})
        return Player(context, server.url)

    yield player
    for each in contexts:
        each.close()
    assert faults == []


@pytest.fixture(params=BROWSERS)
def newcomer(request, server, tmp_path):
    """A first visit, in each browser."""
    if request.param == "chromium":
        yield request.getfixturevalue("visit")()
        return
    program = program_of("firefox")
    from tests.web.browser.firefox import FirefoxPlayer

    with FirefoxPlayer.started(program, server.url, tmp_path) as player:
        yield player
