import json
import os
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from setup_solver.cli import main


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def run(line):
    return CliRunner().invoke(main, line.split())


def test_balance_writes_a_page(tmp_path):
    result = run("balance classic-1939 -o report.html --samples 0 --json")
    assert (result.exit_code, json.loads(result.stdout)["feasible"]) == (0, True)
    assert "Forces in BRPs" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_settings_leave_the_other_scenario_alone():
    result = run(
        "balance classic-1939 --set rule.australia-home-infantry.min=5 --against classic-1939 --json"
    )
    changes = {(each["subject"], each["name"]): each for each in json.loads(result.stdout)["changes"]}
    assert [changes["Australia", "tied ground"][end] for end in ("before", "after")] == [4, 5]


def test_sweep_prints_a_variant_a_line_and_succeeds_without_a_legal_setup():
    result = run("sweep classic-1939 --vary rule.stacking.max=0,2 --workers 1 --json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert [(each["facts"]["rule.stacking.max"], each["feasible"]) for each in lines] == [
        (0, False),
        (2, True),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "balance classic-1939 -o game.toml",
        "sweep classic-1939 --vary rgt",
        "sweep classic-1939 --vary rgt=5..1",
        "sweep classic-1939 --vary rgt=0..999999999999",
        "sweep classic-1939 --vary rgt=1 --vary rgt=2",
        "sweep classic-1939 --vary rgt=1 -o table.doc",
        "sweep classic-1939 --vary rgt=1 -o missing/table.csv",
        "sweep classic-1939 --vary rgt=1 --chart chart.doc",
        "sweep classic-1939 --vary rgt=1 --workers 0",
    ],
)
def test_bad_input(line, tmp_path):
    result = run(line)
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_sweep_leaves_no_worker_and_resumes(tmp_path, name, status):
    line = "sweep classic-1939 --vary rgt=1..4 --workers 2 -o table.jsonl"

    def finished():
        return sum(path.read_text(encoding="ascii").count("]\n") for path in tmp_path.glob("*.journal"))

    with subprocess.Popen(
        [sys.executable, "-m", "setup_solver", *line.split()], stderr=subprocess.PIPE
    ) as process:
        while not finished() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(getattr(signal, name))
        # The workers share the pipe, so it ends only when they do.
        _, errors = process.communicate(timeout=60)
    assert process.returncode == status
    assert b"Traceback" not in errors
    kept = finished()
    assert f"Resumed: {kept} of 4" in run(line.replace("--workers 2", "--workers 1")).stderr
    assert len((tmp_path / "table.jsonl").read_text(encoding="ascii").splitlines()) == 4
