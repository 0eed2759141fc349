import sys

import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def on_windows(monkeypatch):
    """Call it with our modules that should take themselves to be on Windows."""

    class Windows:
        platform = "win32"

        def __getattr__(self, name):
            return getattr(sys, name)

    def pretend(*modules):
        for module in modules:
            monkeypatch.setattr(module, "sys", Windows())

    return pretend
