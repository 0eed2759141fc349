"""Direct evaluation and CP-SAT reach one verdict, on legal setups and on broken ones."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import setup_solver as api
from setup_solver.api.context import ruleset_for
from setup_solver.game.setup import Placement, Setup
from setup_solver.game.units import AIRBASE, Unit
from setup_solver.rules.evaluate import Evaluator
from setup_solver.rules.language import rulebook
from setup_solver.solver.verdict import report_by_solver
from tests.rules.cases import found_in
from tests.rules.test_mutation import cases_of
from tests.solver.small import seeded

_STARTS = (
    ("historical-1939", (), ("Britain", "India", "Australia")),
    ("historical-1939", (), ("Germany", "Poland")),
    ("historical-1939", ("moment=turn-end",), ("Russia", "Japan", "India")),
    ("historical-1939", (), ("Germany", "Italy")),
    ("eastern-war-1939", (), ("Russia",)),
    ("classic-1939", ("storm_over_asia=true", "japanese_armor_factors=4"), ("Japan", "Russia")),
    ("classic-1939", ("moment=turn-end", "siberian_release=manchuria"), ("Japan", "Russia")),
)
_ODD_PLACES = (
    *("F43", "K37", "M29", "K23", "L31", "Y19", "European Russia", "East Prussia", "Poland", "Britain"),
    *("Singapore", "Harbin", "Manchuria F28", "Manchuria", "Siberia", "Urals box", "Occupied China"),
)
_ODD_UNITS = (AIRBASE, Unit("NAS"), Unit("CVL", 2, "Spare"), Unit("airborne"), Unit("infantry", 1))


@cache
def _legal(start, seed):
    name, settings, nations = start
    return api.generate(api.load_scenario(name, settings), nations=nations, seed=seed).first()


@st.composite
def disturbed_setups(draw):
    sheet = _legal(draw(st.sampled_from(_STARTS)), draw(st.integers(0, 2)))
    placements = list(sheet.placements)
    for _ in range(draw(st.integers(0, 4))):
        index = draw(st.integers(0, len(placements) - 1))
        entry = placements[index]
        place = draw(st.sampled_from(_ODD_PLACES) | st.sampled_from([each.place for each in placements]))
        change = draw(st.sampled_from(["move", "move", "more", "drop", "add"]))
        if change == "add":
            placements.append(Placement(entry.nation, draw(st.sampled_from(_ODD_UNITS)), place, 1))
        elif change == "drop":
            del placements[index]
        else:
            placements[index] = entry._replace(
                **{"place": place} if change == "move" else {"counters": entry.counters + 1}
            )
    return Setup(tuple(placements), sheet.nations), sheet.scenario


@seeded(80)
@given(disturbed_setups())
def test_both_engines_find_the_same(drawn):
    setup, scenario = drawn
    ruleset = ruleset_for(scenario, setup)
    direct, solved = Evaluator(ruleset).report(setup), report_by_solver(ruleset, setup)
    assert direct.verdict == solved.verdict
    assert found_in(direct) == found_in(solved)


@seeded(60)
@given(disturbed_setups())
def test_the_model_over_classes_agrees_too(drawn):
    setup, scenario = drawn
    verdict, mended = api.check(setup, scenario).verdict, api.fix(setup, scenario)
    assert mended.verdict == "legal"
    assert bool(mended.moves) == (verdict != "legal")
    if verdict == "legal":
        assert api.check(setup, scenario, partial=True).verdict != "illegal"
    if verdict == "illegal":
        assert mended.cost > 0


@pytest.mark.parametrize("origin", sorted({rule.origin for rule in rulebook()}))
def test_the_solver_finds_what_the_rule_tables_expect(origin):
    for case in cases_of(origin):
        assert found_in(report_by_solver(ruleset_for(case.scenario, case.setup), case.setup)) == case.expected
