"""The manual's scenario examples do what it says."""

import re
from pathlib import Path

import pytest

from setup_solver.files.scenarios import scenario_from_bytes
from setup_solver.files.scenarios.shape import scenario_shape
from setup_solver.game.facts import known_facts
from setup_solver.game.rule import Limit
from tests.scenario_help import rule_of
from tests.support import report_on, setup_of

DOCS = Path(__file__).parent.parent.parent / "docs"
REFERENCE = (DOCS / "scenarios.md").read_text(encoding="utf-8")
GUIDE = (DOCS / "your-own-game.md").read_text(encoding="utf-8")


def blocks(page, language):
    return "\n".join(re.findall(f"```{language}\n(.*?)```", page, re.DOTALL))


def test_the_reference_examples_load():
    scenario = scenario_from_bytes(blocks(REFERENCE, "toml").encode(), "club.toml")
    assert (scenario.control["Central Poland"], scenario.control["Eastern Poland"]) == ("Germany", "Russia")
    assert rule_of(scenario, "india-home-infantry").min == Limit(base=6)


@pytest.mark.parametrize("setting", re.findall(r"(?m)^\| `([^`]+=[^`]+)` \|", REFERENCE))
def test_each_setting_in_the_reference_is_accepted(setting):
    assert scenario_from_bytes(blocks(REFERENCE, "toml").encode(), "club.toml", [setting]).settings == (
        setting,
    )


def test_the_reference_has_every_key_and_every_fact_with_its_default():
    assert all(re.search(rf"`\[*{key}\b", REFERENCE) for key in scenario_shape().keys)
    rows = re.findall(r"(?m)^\| `(\w+)`( †)? \| (\S+) \| [^|]+ \| [^|]+ \|$", REFERENCE)
    assert {name: (bool(mark), default) for name, mark, default in rows} == {
        name: (bool(fact.needs), "unknown" if fact.default is None else str(fact.default).lower())
        for name, fact in known_facts().items()
    }


def test_the_guide_corrects_the_map():
    scenario = scenario_from_bytes(blocks(GUIDE, "toml").encode(), "my-game.toml")
    found = [scenario.board.find(name) for name in ("K37", "T38", "Cologne", "Lashio", "Fiji")]
    assert [place.area for place in found] == [
        "Eastern Poland",
        "European Russia",
        "Germany",
        "Burma",
        "Fiji",
    ]
    assert scenario.illustrative


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ("", "", []),
        ("Tobruk", "Genoa", ["italy-libya"]),
        ("Milan", "Durazzo", ["italy-albania"]),
        ("5 AAF", "4 AAF", ["forces"]),
    ],
)
def test_the_guides_sheet_is_held_to_its_card(old, new, broken):
    scenario = scenario_from_bytes(blocks(GUIDE, "toml").encode(), "my-game.toml")
    report = report_on(setup_of(blocks(GUIDE, "text").replace(old, new), scenario), scenario)
    assert [finding.rule for finding in report.violations] == broken
    assert not report.undecided
