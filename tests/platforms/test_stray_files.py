"""What macOS, Notepad and Excel leave among the shipped files."""

import codecs
import json
import os
import shutil
from pathlib import Path

import pytest

import setup_solver
from setup_solver.game.data import data_path
from tests.cli.commands import INDIA, spawn

APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        \xff\xb0"


@pytest.fixture
def copy(tmp_path):
    """Runs a copy of the checkout, which is in the working folder."""
    shutil.copytree(Path(setup_solver.__file__).parent, "setup_solver")
    for folder in ("constraints", "scenarios"):
        shutil.copytree(data_path(folder), folder)
    Path("setup.txt").write_text(INDIA)
    return lambda *words: spawn(*words, env={**os.environ, "PYTHONPATH": str(tmp_path)}, text=True)


def test_hidden_files_and_byte_order_marks_change_nothing(copy):
    commands = [("check", "setup.txt"), ("scenarios",), ("rules", "--reference")]
    clean = [copy(*words).stdout for words in commands]
    for path in [*Path("constraints").rglob("*.toml"), *Path("scenarios").rglob("*.*")]:
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
        path.with_name(f"._{path.name}").write_bytes(APPLE_DOUBLE)
    assert "LEGAL" in clean[0]
    assert [copy(*words).stdout for words in commands] == clean


def test_a_users_scenario_among_the_shipped_ones_is_listed_and_read(copy):
    Path("scenarios/club.toml").write_text('description = "Ours"\nextends = "classic-1939"\n', "utf-8-sig")
    Path("scenarios/broken.toml").write_text("name = \n")
    listed = {each["name"]: each for each in json.loads(copy("scenarios", "--json").stdout)["scenarios"]}
    assert listed["club"]["description"] == "Ours"
    assert "cannot be read" in listed["broken"]["description"]
    assert [copy("check", "setup.txt", "--scenario", name).returncode for name in ("club", "broken")] == [
        0,
        2,
    ]


def test_a_damaged_rule_file_is_named(copy):
    Path("constraints/india.toml").write_bytes(APPLE_DOUBLE)
    done = copy("check", "setup.txt")
    assert done.returncode == 2
    assert "india.toml" in done.stderr
