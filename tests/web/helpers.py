"""Requests to the workbench, and the real server."""

import base64
import json
import subprocess
import sys

OVERSTACKED = "France\n  Paris: 3 x 2-3 infantry\n"
CLUB = 'format = 1\nextends = "classic-1939"\n[forces.russia]\nat_start = "2 x 3-5 armor, 7 AAF"\n'
MAIL = """\
From: Anna <anna@example.org>
Subject: My setup

Hello Tom,

France
  Paris: 2-3 infantry, 1 AAF  # the reserve
  # Nothing in the Alps yet.
  Metz: 2-3 infantry

Best wishes, Anna
"""


def file(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "data": base64.b64encode(data).decode()}


def move(unit, start, end, count=1, nation="France"):
    return {"nation": nation, "unit": unit, "count": count, "from": start, "to": end}


def entries(view, name):
    return next((each["entries"] for each in view["sections"] if each["name"] == name), [])


def game(scenario="classic-1939", toml=None, **texts):
    """A game as the page sends it, with the text of each side's sheet."""
    sheets = dict.fromkeys(("Axis", "Allies", "Russia", "Neutrals"), "") | texts
    return {
        "scenario": "club.toml" if toml else scenario,
        "sheets": [{"side": side, "text": text} for side, text in sheets.items()],
        "files": {"club.toml": file("", toml)["data"]} if toml else {},
        "settings": {},
    }


def sheets(content):
    return {each["side"]: each["text"] for each in content["sheets"]}


class Server:
    """The real command, on a free port. It starts again on the same one."""

    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self):
        command = [sys.executable, "-m", "setup_solver", "serve", "--no-browser", "--json"]
        options = ["--port", str(self.port), "--state", self.folder]
        self.process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE)
        self.announced = json.loads(self.process.stdout.readline())
        self.url, self.port = self.announced["url"], self.announced["port"]
        return self

    def stop(self, *_):
        self.process.terminate()
        self.process.wait()
        self.process.stdout.close()

    __enter__, __exit__ = start, stop
