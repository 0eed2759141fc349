import os
import shutil

import pytest

from tests.web.helpers import Server

PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
# A stock Firefox cannot be told which of these to imitate.
AS_THE_SYSTEM_HAS_IT = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")


def unavailable(reason):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="package")
def launch():
    """Gives a browser by its name, and starts each only once."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        unavailable("The browser tests need the playwright package.")
    running = {}

    def browser(name):
        variable = f"SETUP_SOLVER_{name.upper()}"
        path = os.environ.get(variable) or next(filter(None, map(shutil.which, PROGRAMS[name])), None)
        if not path:
            unavailable(f"This test needs {name}: put it on PATH, or set {variable}.")
        if name not in running:
            channel = "moz-firefox" if name == "firefox" else None
            try:
                running[name] = playwright[name].launch(executable_path=path, channel=channel)
            except Error as error:
                unavailable(f"This test cannot start {path}: {error.message.splitlines()[0]}")
        return running[name]

    with sync_playwright() as playwright:
        yield browser
        for each in running.values():
            each.close()


@pytest.fixture(scope="package")
def shared_server(launch, tmp_path_factory):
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
def visit(launch, server):
    """Opens the workbench, by default on a laptop, and in a game if one is given."""
    from tests.web.browser.player import LAPTOP, Player

    contexts, faults = [], []

    def player(content=None, nation="France", side="Allies", browser="chromium", device=LAPTOP):
        context = launch(browser).new_context(**device, **AS_THE_SYSTEM_HAS_IT)
        contexts.append(context)
        context.on("weberror", lambda each: faults.append(each.error))
        own = (server.url, "blob:", "data:", "about:")
        context.on("request", lambda each: each.url.startswith(own) or faults.append(each.url))
        if content:
            made = context.request.post(
                f"{server.url}api/games/new", data={"name": "Test", "content": content}
            )
            looking = {"nation": nation, "side": side}
            context.request.post(f"{server.url}api/games/{made.json()['saved']['id']}/look", data=looking)
        return Player(context, server.url)

    yield player
    for each in contexts:
        each.close()
    assert faults == []
