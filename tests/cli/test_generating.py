import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

import setup_solver as api
from tests.cli.commands import COMMAND, json_of, run, spawn

CLUB = 'format = 1\nname = "Club"\nextends = "classic-1939"\n'
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


@pytest.mark.parametrize("name", ["setup.txt", "setup.csv", "setup.json", "setup.xlsx", "setup.jsonl"])
def test_a_written_sheet_carries_its_scenario_and_settings(name):
    Path("club.toml").write_text(CLUB + '[forces.italy]\nat_start = "2-5 armor"')
    Path("out").mkdir()
    assert run("generate", "club.toml", "--set", "british_armor_steps=12", "-o", f"out/{name}").exit_code == 0
    sheet = api.read_setup(f"out/{name}")
    assert (sheet.scenario.name, sheet.scenario.facts["british_armor_steps"]) == ("Club", 12)
    assert api.check(sheet).verdict == "legal"


def test_the_same_seed_gives_the_same_setup_in_any_process():
    outputs = {
        spawn(
            "generate",
            "historical-1939",
            "--seed",
            9,
            "--count",
            2,
            env=os.environ | {"PYTHONHASHSEED": salt},
        ).stdout
        for salt in ("1", "2")
    }
    assert len(outputs) == 1
    assert b"Setup 2 of seed 9" in outputs.pop()


def test_a_drawn_seed_is_recorded():
    first = run("generate", "classic-1939").stdout
    assert run("generate", "classic-1939", "--seed", first.split()[2].rstrip(".")).stdout == first


def test_several_setups_go_to_a_folder_or_to_json_lines():
    assert json_of("generate", "classic-1939", "--count", 10, "-o", "all", "--format", "csv")["count"] == 10
    assert sorted(path.name for path in Path("all").iterdir())[::9] == ["setup-01.csv", "setup-10.csv"]
    run("generate", "classic-1939", "--count", 3, "-o", "all.jsonl")
    assert [json.loads(line)["format"] for line in Path("all.jsonl").read_text().splitlines()] == [1, 1, 1]


def test_if_fewer_setups_exist_a_note_says_so():
    result = run("generate", "classic-1939", "--nation", "canada", "--count", 5, "--json")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 1)
    assert "Only 1 different legal setup exists" in result.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--count", 100_001], "100000"),
        (["--count", 2, "-o", "two.txt"], "folder"),
        (["--format", "xlsx"], "-o"),
        (["--nation", "Inda"], '"India"'),
    ],
)
def test_bad_options_exit_2(options, words):
    result = run("generate", "classic-1939", *options)
    assert result.exit_code == 2
    assert words in result.stderr


def test_what_pool_finds_wrong_stops_generation():
    result = json_of("generate", "historical-1939", "--set", "gathering_storm.france.infantry.active=5")
    assert result["verdict"] == "illegal"
    assert result["conflict"][0]["cites"][0].startswith("GS 4.66")


@posix_only
def test_ctrl_c_leaves_the_old_file_whole():
    Path("all.jsonl").write_text("old")
    command = [*COMMAND, "generate", "historical-1939", "--count", "100000", "-o", "all.jsonl"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        while len(list(Path().iterdir())) < 2 and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].strip() == b"Stopped."
    assert process.returncode == 130
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("all.jsonl", "old")]


@posix_only
def test_a_closed_pipe_ends_quietly():
    command = [*COMMAND, "generate", "historical-1939", "--count", "1000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_reported():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "rules"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 2
    assert done.stderr == b"The output cannot be written: No space left on device.\n"


def batch(count, *options):
    return run("generate", "classic-1939", "--nation", "Poland", "--count", str(count), "-o", "out", *options)


def test_a_new_batch_replaces_the_earlier_one_and_nothing_else():
    batch(12, "--format", "csv")
    Path("out/setup-notes.txt").write_text("mine")
    assert batch(2).exit_code == 0
    assert sorted(each.name for each in Path("out").iterdir()) == [
        "setup-1.txt",
        "setup-2.txt",
        "setup-notes.txt",
    ]


def test_a_folder_with_an_edited_setup_is_left_as_it_is():
    batch(3)
    edited = Path("out/setup-3.txt")
    edited.write_text(edited.read_text() + "# my favorite\n")
    before = {each.name: each.read_bytes() for each in Path("out").iterdir()}
    result = batch(2)
    assert result.exit_code == 2
    assert "setup-3.txt" in result.stderr
    assert {each.name: each.read_bytes() for each in Path("out").iterdir()} == before


def test_the_best_setup_says_whether_it_is_proven_and_reads_back():
    Path("game.toml").write_text(
        'format = 1\nextends = "classic-1939"\n[forces.germany]\nat_start = "3-3 infantry"\n'
    )
    line = json_of("generate", "game.toml", "--nation", "Poland", "--best", "--seed", "1")
    assert (line["optimal"], line["target"], line["odds"], line["bound"]) == (True, "M35", 0, 0)
    Path("best.json").write_text(json.dumps(line))
    assert run("check", "best.json").exit_code == 0
