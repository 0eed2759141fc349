"""A scenario's `disable`, applied to force pools and end states."""

import re
from pathlib import Path

import pytest

from setup_solver import check, opening, pool
from setup_solver.game.errors import InputError
from setup_solver.transition.switches import switches
from tests.opening_help import end_state_text, flags
from tests.pool_helpers import full
from tests.support import scenario_of, setup_of

ROOT = Path(__file__).parents[2]
# One air unit too many: 52 BRPs for Italy's 48.
RICH_ITALY = end_state_text(italy=full("Italy", air=(2, 3)))


def disabling(name, toml):
    return scenario_of(f'disable = ["{name}"]\n{toml}')


@pytest.mark.parametrize("name", ["GS 4.46A", "gs 4.46", "GS 4.4", "pool-italy-end-state"])
def test_a_pool_fault_is_listed_as_not_checked(name):
    report = pool(disabling(name, RICH_ITALY)).report
    assert report.headline == "LEGAL AS FAR AS CHECKED"
    assert [each.have for each in report.not_checked if "switches off" in each.message] == [52]


@pytest.mark.parametrize("name", ["GS 4.66", "GS 4.45", "pool-france-end-state"])
def test_other_faults_stand(name):
    assert pool(disabling(name, RICH_ITALY)).report.verdict == "illegal"


@pytest.mark.parametrize(("infantry", "verdict"), [("4 x 2-3", "legal"), ("5 x 2-3", "illegal")])
def test_a_sheet_is_still_held_to_the_choices(infantry, verdict):
    scenario = disabling("GS 4.46", RICH_ITALY)
    sheet = f"Italy\n Italy: 2 x 2-5 armor, {infantry} infantry\n Taranto: 2 AAF, CA12, DD9"
    assert check(setup_of(sheet, scenario), scenario).report.verdict == verdict


def test_a_claim_is_still_compared_with_the_units():
    scenario = disabling("GS 4.46", RICH_ITALY + '[forces.italy]\nat_start = "2 AAF"')
    assert [each.rule for each in pool(scenario).report.violations] == ["pool-italy-claim"]


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("GS 7.31E", {"minors": {"Turkey": flags("allies", 1, "remove")}}),
        ("end-state-flags-turkey", {"minors": {"Turkey": flags("allies", 1, "remove")}}),
        ("GS 5.21", {"aggressions": [], "germany": {"mobilizations": 13}}),
    ],
)
def test_an_end_state_fault_can_be_switched_off(name, keys):
    assert opening(scenario_of(end_state_text(**keys))).report.verdict == "illegal"
    assert opening(disabling(name, end_state_text(**keys))).report.verdict == "legal"


def test_a_citation_that_no_finding_has_is_refused():
    with pytest.raises(InputError, match="no rule's id or citation"):
        disabling("GS 4.67", RICH_ITALY)


def test_every_citation_of_a_pool_fault_can_be_named():
    files = [*(ROOT / "setup_solver/transition/pool").rglob("*.py"), ROOT / "constraints/tables/pools.toml"]
    text = "".join(path.read_text(encoding="utf-8") for path in files if path.name != "gaps.py")
    assert set(re.findall(r'"(GS \d+\.\d+[A-G]?)"', text)) <= {rule.id for rule in switches()}
