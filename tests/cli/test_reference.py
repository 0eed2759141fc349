from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.cli.commands import INDIA_TOO_FAR, json_of, run


def test_rules_shows_the_numbers_of_the_scenario():
    listed = json_of("rules", "--set", "storm_over_asia=true", "--set", "japanese_flags_australia=1")["rules"]
    by_id = {each["id"]: each for each in listed}
    assert (by_id["australia-home-infantry"]["min"], by_id["india-forward"]["max"]) == (4, 5)
    assert "manchuria-armor" in by_id
    assert "manchuria-armor-2" not in by_id


@pytest.mark.parametrize(
    "words", [["AWAW 81.43"], ["81.43"], ["siberia-floor"], ["historical-1939", "--explain", "81.43"]]
)
def test_a_rule_is_explained_by_id_or_citation(words):
    assert "siberia-floor [not in force]" in run("rules", *words).stdout


def test_an_unknown_rule_gets_the_nearest_name():
    assert '"siberia-floor"' in run("rules", "--explain", "siberia-flor").stderr


def test_scenarios_lists_the_default_first():
    assert json_of("scenarios")["scenarios"][0]["name"] == "classic-1939"
    assert "(illustrative)" in run("scenarios").stdout


@pytest.mark.parametrize(("kind", "status"), [("legal-sample", 0), ("illegal-sample", 1)])
def test_the_samples_are_what_they_say(kind, status):
    assert run("check", "-", stdin=run("template", kind).stdout).exit_code == status


def test_a_blank_end_state_loads_and_a_template_never_replaces_a_file():
    assert run("template", "-o", "game.toml").exit_code == 0
    assert "[gathering_storm" in Path("game.toml").read_text()
    assert run("pool", "game.toml").exit_code == 0
    assert run("template", "scenario", "-o", "game.toml").exit_code == 2


def test_pool_and_opening_print_their_figures():
    assert "300" in run("pool", "historical-1939").stdout
    assert json_of("pool", "historical-1939")["pools"]["Britain"]["counted_brps"] == 128
    assert "Fall 1939" in run("opening", "historical-1939").stdout
    assert json_of("opening", "historical-1939")["usat"] == 0


def test_range_shows_a_setup_for_each_end():
    options = ["--nation", "India", "--unit", "infantry", "--place", "Burma", "--measure", "factors"]
    assert run("range", "classic-1939", *options).stdout.startswith(
        "India: from 0 to 5 infantry factors in Burma."
    )
    most = json_of("range", "classic-1939", *options)["max_setup"]["placements"]
    assert (
        sum(
            int(each["unit"][0]) * each["count"]
            for each in most
            if (each["nation"], each["place"]) == ("India", "Burma")
        )
        == 5
    )


def test_a_range_that_unknown_forces_leave_open_has_no_max():
    result = json_of("range", "classic-1939", "--nation", "Japan", "--unit", "AAF", "--place", "Manchuria")
    assert (result["min"], result["max"]) == (5, None)


def test_map_draws_an_illegal_sheet_and_never_over_it():
    Path("sheet.txt").write_text(INDIA_TOO_FAR)
    assert "ILLEGAL" in run("map", "sheet.txt", "-o", "map.svg").stdout
    assert "AWAW 72.13" in "".join(ElementTree.parse("map.svg").getroot().itertext())
    assert run("map", "sheet.txt", "-o", "sheet.txt").exit_code == 2
