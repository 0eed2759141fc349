"""`threats`, and the map of what it finds."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

from tests.cli.commands import json_of, run
from tests.tactics.test_threats import RING


@pytest.fixture(autouse=True)
def _two_sheets(_in_an_empty_folder):
    Path("axis.txt").write_text("Germany\n L33: 2 x 4-6 armor\n", encoding="utf-8")
    Path("poland.txt").write_text(RING, encoding="utf-8")


def test_several_sheets_are_one_position():
    found = json_of("threats", "axis.txt", "poland.txt")
    warsaw = found["exploitation"]["M35"]
    assert (warsaw["odds"], warsaw["attack"], warsaw["defense"], warsaw["through"]) == (1, 4, 4, "N35")
    assert warsaw["units"] == [
        {"nation": "Germany", "unit": "4-6 armor", "count": 1, "place": "L33", "from": "N35"}
    ]
    assert "N33" in found["open"]
    assert run("threats", "axis.txt", "poland.txt").stdout.splitlines()[1].startswith("  Warsaw: 1:1")


def test_threats_loads_neither_the_solver_nor_pandas():
    code = "import sys, setup_solver as s; print(s.threats(s.read_setup('poland.txt')), *sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout
    assert "Warsaw: out of reach" in printed
    assert not {"ortools", "pandas"} & set(printed.split())


def test_the_map_shades_by_odds_and_draws_an_attack():
    run("map", "axis.txt", "poland.txt", "--odds", "--attack", "warsaw", "-o", "odds.svg")
    svg = ElementTree.parse("odds.svg").getroot()
    labels = {each.get("data-odds"): "".join(each.itertext()) for each in svg.findall(".//*[@data-odds]")}
    assert (labels["M35"], labels["N35"], labels["N33"]) == ("»1:1", "2:1", "open")
    arrows = [each.get("class") for each in svg.find(".//*[@data-layer='attack']")]
    assert sorted(arrows) == ["attacking", "attacking", "exploiting", "moving"]
    assert "leaves out" in " ".join(svg.itertext())


def test_the_map_shows_terrain():
    run("map", "axis.txt", "poland.txt", "-o", "map.svg")
    words = set(ElementTree.parse("map.svg").getroot().itertext())
    assert {"river", "swamp", "objective"} <= words


def test_a_png_is_a_png_and_other_pictures_are_refused():
    assert run("map", "poland.txt", "-o", "map.PNG").exit_code == 0
    assert imread("map.PNG", format="png").std() > 0.1
    refused = run("map", "poland.txt", "-o", "map.jpg")
    assert (refused.exit_code, ".svg or .png" in refused.stderr, Path("map.jpg").exists()) == (2, True, False)
