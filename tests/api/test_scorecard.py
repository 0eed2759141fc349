import csv
import json
from functools import cache

import pytest
from click.testing import CliRunner

from setup_solver import InputError, balance, compare, load_scenario, scorecard, sweep
from setup_solver.cli import main

EXPOSED, FREE = "Russia: factors exposed to surprise", "Russian side: BRPs free of garrisons"
LEVEL = "Germany: BRP level"
# GS 9.82: ten 2-3 and four 3-3 infantry, six 3-5 armor and 15 AAF.
GARRISON = 10 * 2 + 4 * 3 + 6 * 3 + 15


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@cache
def card(name, *settings):
    return scorecard(load_scenario(name, settings))


def pairing(result, key):
    return next(each for each in result.to_json()["figures"] if each["key"] == key)


def test_a_smaller_border_garrison_favors_russia_alone():
    result = card("historical-1939", "rule.border-armor.min=2")
    assert result.favors == {"Russia": [EXPOSED, FREE]}
    exposed, free = pairing(result, EXPOSED), pairing(result, FREE)
    assert (exposed["reference"], exposed["value"], exposed["basis"]) == (
        GARRISON,
        GARRISON - 4 * 3,
        "proven",
    )
    assert free["value"] - free["reference"] == 4 * 3 * 2
    for shown in (result.to_text(), result.to_html(), result._repr_html_()):
        assert "2 differences favor Russia" in shown
        assert f"{GARRISON - 12} ({GARRISON})" in shown


@pytest.mark.parametrize(
    ("setting", "exposed"),
    [("rgt=49", GARRISON), ("rgt=50", 0), ("rule.border-armor.within=6", GARRISON - 6 * 3)],
)
def test_exposure_follows_the_tension_and_the_zone(setting, exposed):
    assert card("classic-1939", setting).figures[EXPOSED] == exposed


def test_against_shows_a_lower_brp_level():
    # GS 1.42: an unused tile point is worth 3 BRPs, and the scenario has four.
    poorer = load_scenario("eastern-war-1939", "gathering_storm.germany.tile_points=0")
    result = balance(poorer, against="eastern-war-1939")
    [change] = result.changes
    assert (f"{change.subject}: {change.name}", change.before - change.after) == (LEVEL, 4 * 3)
    assert "1 difference favors the Allies and Russia: Germany's BRP level" in result.to_text()


def test_what_is_unknown_is_marked_and_favors_nobody():
    result = card("classic-1939", "rgt=49")
    assert [pairing(result, LEVEL)[key] for key in ("value", "basis", "favors")] == [None, "unknown", None]
    assert pairing(result, "Allied side: at start BRPs")["basis"] == "unknown"
    assert result.favors == {"Russia": ["Politics: Russo-German tension"]}


def test_the_scorecard_comes_first_and_the_rest_is_folded():
    result = balance("classic-1939", samples=0)
    for shown in (result.to_html(), result._repr_html_()):
        assert shown.index("Economy") < shown.index("<details") < shown.index("Redundant rules")
    assert "Redundant rules:" in result.to_text()
    assert "Redundant rules:" not in result.to_text(full=False)


def test_compare_has_the_figures_of_a_sweep_and_those_hold_the_scorecard(tmp_path):
    line = [
        "compare",
        "classic-1939",
        "classic-1939",
        "--set",
        "rgt=50",
        "--json",
        "-o",
        tmp_path / "all.csv",
    ]
    first, second = json.loads(CliRunner().invoke(main, list(map(str, line))).stdout)["scenarios"]
    [variant] = sweep("classic-1939", {"rgt": [50]}).variants
    assert (first["name"], first["figures"]) == ("classic-1939", variant.figures)
    assert card("classic-1939", "rgt=50").figures.items() <= variant.figures.items()
    assert second["lean"] == {"axis": 0, "enemies": 0, "tilt": 0, "distance": 0}
    with (tmp_path / "all.csv").open(encoding="utf-8") as file:
        assert next(csv.reader(file)) == ["figure", "classic-1939 (1)", "classic-1939 (2)"]


def test_compare_sets_each_beside_the_first_and_keeps_names_as_text():
    larger = load_scenario("classic-1939", ["name=<i>larger</i>", "rule.border-air.min=18"])
    result = compare("classic-1939", larger)
    assert list(result.to_frame().loc[EXPOSED]) == [GARRISON, GARRISON + 3]
    lean = result.lean[larger.name]
    assert (lean["axis"], lean["enemies"], lean["tilt"] > 0) == (1, 0, True)
    assert "<i>" not in result.to_html() + result._repr_html_()
    with pytest.raises(InputError, match="from 1 to"):
        compare([])
