"""What a verdict says of its game, its files and its limits."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from setup_solver import check, parse_setup
from setup_solver.game.setup import Remark
from setup_solver.views.command_line import command_line
from tests.cli.commands import INDIA, INDIA_TOO_FAR, json_of, run
from tests.rules.sheets import britain, russia


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opening_of(*arguments, sheet=INDIA):
    Path("anna.txt").write_text(sheet)
    return run("check", "anna.txt", *arguments).stdout.split("\n\n")[0].splitlines()


def notes_on(sheet, *settings):
    return {each.rule for each in check(parse_setup(sheet.replace(";", "\n"), None, settings)).report.notes}


def test_a_verdict_opens_with_the_game_the_moment_the_file_and_the_changes():
    sheet = f"set: moment=turn-end\n{INDIA}"
    assert opening_of("--scenario", "historical-1939", "--set", "turn=4", sheet=sheet) == [
        "Game:   historical-1939",
        "Moment: end of Summer 1940 (turn 4)",
        "File:   anna.txt",
        "Changed by the sheet:",
        "  moment=turn-end",
        "Changed for this check:",
        "  turn=4",
    ]


def test_it_says_who_chose_the_game():
    named = f"scenario: historical-1939\n{INDIA}"
    assert "NO SCENARIO WAS NAMED" in opening_of()[0]
    assert opening_of(sheet=named)[0].endswith("historical-1939, as the sheet says")
    assert opening_of("--scenario", "historical-1939", sheet=named)[0] == "Game:   historical-1939"
    assert opening_of("--scenario", "classic-1939", sheet=named)[0].endswith("the sheet says historical-1939")


def test_a_file_cannot_pass_for_a_shipped_scenario():
    Path("mine.toml").write_text('format = 1\nname = "classic-1939"\nextends = "classic-1939"')
    assert "classic-1939 (mine.toml)" in opening_of(sheet=f"scenario: mine.toml\n{INDIA}")[0]


def test_forces_that_were_not_compared_are_named_under_the_headline():
    sheet = f"Germany\n Berlin: 3-3 infantry\n{INDIA}"
    headline, caveat = run("check", "-", stdin=sheet).stdout.split("\n\n")[1].splitlines()
    assert (headline.split("  ")[0], caveat) == ("LEGAL AS FAR AS CHECKED", "Forces not compared: Germany.")
    result = json_of("check", "-", stdin=sheet)
    assert (result["scenario"], result["forces_not_compared"]) == ("classic-1939", ["Germany"])


def test_gaps_of_other_nations_are_left_out():
    def gaps(sheet):
        options = "--scenario", "historical-1939", "--set", "disable=siberia-air"
        return " ".join(
            each["message"] for each in json_of("check", "-", *options, stdin=sheet)["not_checked"]
        )

    assert not [word for word in ("Italy", "Germany", "siberia") if word in gaps(INDIA)]
    assert "siberia-air" in gaps("Russia")


@pytest.mark.parametrize(
    ("sheet", "settings", "note"),
    [
        (russia(), ["moment=turn-end", "rgt=50"], "border-off-by-tension"),
        (russia(), ["russia_germany_war=true"], "border-off-at-war"),
        (russia(), ["moment=turn-end", "preemptive_war_in_east=true"], "border-off-at-war"),
        (russia(), ["moment=turn-end", "russia_japan_war=true"], "siberia-off-at-war"),
        (russia(), ["moment=turn-end", "siberian_release=german-war"], "siberia-released-by-war"),
        (russia(), ["moment=turn-end", "russian_civilian_factory=true"], "siberia-may-grow"),
        (russia(), ["moment=turn-end", "rgt=10"], "siberia-may-grow"),
        ("Greece", ["moment=turn-end", "rgt=50"], "partisans-may-rise"),
        ("Germany", ["moment=turn-end", "polish_resistance=1"], "special-starts-off"),
        ("Italy", ["moment=turn-end", "ethiopia_unconquered=true"], "ethiopia-off"),
        (britain(), ["moment=turn-end", "britain_japan_war=true"], "british-pacific-off"),
        (INDIA, ["britain_japan_war=true"], "commonwealth-limits-off"),
    ],
)
def test_a_limit_that_a_fact_lifts_is_named_for_its_nation_alone(sheet, settings, note):
    assert note in notes_on(sheet, *settings)
    assert note not in notes_on(sheet, *settings[:-1]) | notes_on("Norway", *settings)


def test_remarks_are_listed_briefly():
    remarks = tuple(Remark(line, "So long " * line) for line in (1, 2, 3, 4, 20, 21, 22, 30))
    result = check(replace(parse_setup(INDIA), remarks=remarks))
    lines = result.to_text().split("\n\n")[-1].splitlines()
    assert lines[:2] == ["Skipped as remarks:", "  line 1  So long"]
    assert (len(lines[-2]), lines[-1]) == (72, "  and lines 21-22, 30")
    assert [each["line"] for each in result.to_json()["remarks"]] == [1, 2, 3, 4, 20, 21, 22, 30]


def test_a_verdict_fits_a_reply_whatever_its_paths(tmp_path):
    sheet = tmp_path / ("a long folder name " * 4).strip() / "anna.txt"
    sheet.parent.mkdir()
    sheet.write_text(f"set: disable={', '.join(['stacking'] * 12)}\nRussia\nBritain\n{INDIA_TOO_FAR}")
    done = run("check", sheet)
    assert max(map(len, done.stdout.splitlines())) <= 72
    assert f"setup-solver fix '{sheet}'" in done.stderr


def test_each_finding_names_its_file():
    Path("india.txt").write_text("India\n India box: 2 x 2-2, 4 x 1-2\n Singapore: 2 x 2-2 infantry\n")
    Path("anzac.txt").write_text("Australia\n Singapore: 1-2 infantry\n Darwin: 2-2, 1-2, CA4, DD2\n")
    text = run("check", "india.txt", "anzac.txt").stdout
    assert "Files:  india.txt, anzac.txt" in text
    assert "india.txt line 3  Singapore: 2 x 2-2 infantry\n    anzac.txt line 2  Singapore: 1-2" in text
    found = {
        each["rule"]: each
        for each in json.loads(run("check", "india.txt", "anzac.txt", "--json").stdout)["violations"]
    }
    assert found["stacking"]["locations"] == [
        {"file": "india.txt", "line": 3},
        {"file": "anzac.txt", "line": 2},
    ]
    assert (found["australia-home-infantry"]["files"], found["australia-home-infantry"]["lines"]) == (
        ["anzac.txt"],
        [3],
    )


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\Games\setup.txt", r"C:\Games\setup.txt"),
        (r"C:\My Games\Bob's.txt", '"C:\\My Games\\Bob\'s.txt"'),
        ("a&b.txt", '"a&b.txt"'),
        ("disable=a,b", '"disable=a,b"'),
        *((word, None) for word in ("%TEMP%.txt", "$(x).txt", 'name="x"', "a\nb")),
    ],
)
def test_a_command_is_quoted_for_cmd_and_powershell_on_windows(word, written, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert command_line(["fix", word]) == (written and f"fix {written}")
