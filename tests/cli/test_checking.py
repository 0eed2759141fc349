import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.commands import INDIA, INDIA_TOO_FAR, json_of, run, spawn


@pytest.mark.parametrize("engine", ["direct", "cp-sat"])
@pytest.mark.parametrize(
    ("sheet", "status", "headline"),
    [
        (INDIA, 0, "LEGAL AS FAR AS CHECKED"),
        (INDIA_TOO_FAR, 1, "ILLEGAL  1 violation"),
        ("Germany\n M29: 1 AAF", 3, "UNDECIDED  1 undecided"),
        (f"Germany\n M29: 1 AAF\n{INDIA_TOO_FAR}", 1, "ILLEGAL  1 violation, 1 undecided"),
    ],
)
def test_the_exit_status_follows_the_verdict(sheet, status, headline, engine):
    result = run("check", "-", "--engine", engine, stdin=sheet)
    assert result.exit_code == status
    assert result.stdout.split("\n\n")[1].startswith(headline)


def test_a_violation_quotes_its_line_and_points_to_fix():
    Path("my sheet.txt").write_text(INDIA_TOO_FAR)
    printed = run("check", "my sheet.txt", "--set", "turn=2").stdout
    assert "AWAW 72.13" in printed
    assert "line 3  Burma: 3 x 2-2 infantry" in printed
    assert "`setup-solver fix 'my sheet.txt' --set turn=2`" in printed


def test_a_finding_in_json():
    (found,) = json_of("check", "-", stdin=INDIA_TOO_FAR)["violations"]
    assert (
        found.items() >= {"kind": "deployment", "nation": "India", "have": 6, "max": 5, "lines": [3]}.items()
    )


def test_the_verdict_owns_up_to_what_was_changed_or_left_out():
    Path("club.toml").write_text('format = 1\nextends = "classic-1939"\ndisable = ["india-forward"]\n')
    result = json_of(
        "check", "-", "--scenario", "club.toml", "--set", "rgt=7", stdin=INDIA_TOO_FAR + "Italy\n"
    )
    gaps = " ".join(each["message"] for each in result["not_checked"])
    assert result["verdict"] == "legal"
    assert all(words in gaps for words in ("india-forward", "rgt", "forces of Italy", "such as Germany"))


def test_powers_that_share_a_hex_and_minors_that_are_held_are_not_passed_in_silence():
    sheet = "Germany\n Oslo: 3-3 infantry\nNorway\n Oslo: 1-3 infantry\n Bergen: 1-3 infantry"
    gaps = json_of("check", "-", "--set", "control.Norway=Germany", stdin=sheet)["not_checked"]
    assert {"shared-hexes", "held-minors"} <= {each["rule"] for each in gaps}


def test_the_command_line_wins_over_the_sheets_settings():
    sheet = f"set: britain_japan_war=true\n{INDIA_TOO_FAR}"
    assert run("check", "-", stdin=sheet).exit_code == 0
    assert run("check", "-", "--set", "britain_japan_war=false", stdin=sheet).exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "missing.txt"], "missing.txt"),
        (["check", "."], "folder"),
        (["check", "-", "--scenario", "clasic-1939"], "classic-1939"),
        (["fix", "-", "--pin", "Burmah"], '"Burma"'),
        (["fix", "-", "-o", "nowhere/mended.txt"], "cannot be written"),
        (["fix", "-", "--time-limit", "nan"], "seconds"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(arguments, words):
    result = run(*arguments, stdin=INDIA_TOO_FAR)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_fix_changes_its_input_only_when_asked():
    sheet = Path("sheet.txt")
    sheet.write_text(INDIA_TOO_FAR)
    assert "move one 2-2 infantry from Burma" in run("fix", sheet).stdout
    assert sheet.read_text() == INDIA_TOO_FAR
    run("fix", sheet, "-o", sheet)
    assert run("check", sheet).exit_code == 0


@pytest.mark.parametrize(
    "arguments",
    [["fix", "-"], ["check", "-", "--partial"], ["generate", "classic-1939"], ["range", "classic-1939"]],
)
def test_running_out_of_time_is_undecided(arguments):
    result = run(*arguments, "--time-limit", "0", "--json", stdin=INDIA_TOO_FAR)
    assert result.exit_code == 3
    assert '"verdict": "undecided"' in result.stdout


def test_control_characters_in_a_name_do_not_reach_the_terminal():
    rule = 'id = "x"\ntext = "\\u001b[2J[bold]Hold[/bold]"\nnations = "India"\nplaces = "Burma"\nmin = 1'
    Path("club.toml").write_text(f'format = 1\nextends = "classic-1939"\n[[rule]]\n{rule}')
    assert "\\x1b[2J[bold]Hold[/bold]" in run("check", "-", "--scenario", "club.toml", stdin=INDIA).stdout


def test_output_survives_a_console_that_is_not_utf8():
    sheet = 'Germany\n Warsaw: BB4 "Łódź 海"'.encode()
    done = spawn("check", "-", input=sheet, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"\\u0141\xf3d" in done.stdout


@pytest.mark.parametrize("arguments", [["--help"], ["check", "full.txt"]])
def test_check_and_help_load_neither_the_solver_nor_pandas(arguments):
    run("generate", "historical-1939", "-o", "full.txt")
    command = [sys.executable, "-X", "importtime", "-m", "setup_solver", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert not [name for name in ("ortools", "pandas", "matplotlib", "flask", "openpyxl") if name in imports]


@pytest.mark.parametrize(
    ("head", "words"), [("scenario: clasic-1939", '"classic-1939"'), ("set: rgt=high", "whole number")]
)
def test_a_fault_in_the_sheets_own_scenario_or_settings_is_located(head, words):
    Path("sheet.txt").write_text(f"# Tuesday\n{head}\n{INDIA}")
    said = run("check", "sheet.txt").stderr
    assert said.startswith("sheet.txt, line 2: ")
    assert words in said


def test_a_house_rule_takes_any_spelling_of_a_place_and_lists_all_its_faults():
    club, head = Path("club.toml"), 'format = 1\nextends = "classic-1939"\n[[rule]]\nid = "x"\nmax = 9\n'
    club.write_text(head + 'places = ["Lwów", "Koenigsberg"]', encoding="utf-8")
    assert run("check", "-", "--scenario", club, stdin=INDIA).exit_code == 0
    club.write_text(head + 'plaecs = ["Burma"]\nnations = ["Inda"]')
    said = run("check", "-", "--scenario", club, stdin=INDIA).stderr
    assert '"places"' in said
    assert '"India"' in said
