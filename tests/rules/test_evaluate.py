"""The verdict, and what it owns up to."""

import pytest

from setup_solver.api.context import ruleset_for
from setup_solver.referee.gaps import sheet_gaps
from setup_solver.rules.evaluate import Evaluator
from setup_solver.rules.findings import Report
from tests.rules.cases import Case
from tests.rules.test_mutation import cases_of
from tests.support import judge, scenario_of, setup_of


@pytest.mark.parametrize(
    ("sheet", "verdict"),
    [
        ("Germany; Berlin: 5 AAF", "legal"),
        ("Germany; K35: 5 AAF", "undecided"),
        ("Germany; K35: 5 AAF; Berlin: 6 AAF", "illegal"),
    ],
)
def test_one_certain_violation_outweighs_any_doubt(sheet, verdict):
    assert Case(sheet).report().verdict == verdict


def test_a_broken_rule_is_not_counted_as_met():
    assert judge("Germany\nBerlin: 6 AAF").rules_met == judge("Germany\nBerlin: 5 AAF").rules_met - 1


@pytest.mark.parametrize("origin", ["general.toml", "russian-border.toml", "manchuria.toml"])
def test_the_quick_answer_agrees_with_the_tables(origin):
    for case in cases_of(origin):
        evaluator = Evaluator(ruleset_for(case.scenario, case.setup))
        legal = not any(each.section in ("violations", "undecided") for each in case.expected)
        assert evaluator.is_legal(case.setup.counts()) == legal, case.sheet


def gaps_of(sheet, toml="", *settings):
    scenario = scenario_of(toml, *settings)
    return {each.rule: each for each in sheet_gaps(scenario, setup_of(sheet, scenario))}


def test_absent_nations_and_unknown_forces_are_named():
    gaps = gaps_of("Germany\nBerlin: 1 AAF\nNorway\nOslo: 2 x 1-3")
    assert gaps.keys() == {"absent-nations", "unknown-forces", "scenario-cards"}
    assert gaps["unknown-forces"].nation == "Germany"
    assert "Italy" in gaps["absent-nations"].message
    assert "Norway" not in gaps["absent-nations"].message
    assert Report(not_checked=tuple(gaps.values())).headline == "LEGAL AS FAR AS CHECKED"


def test_a_disabled_rule_is_off_and_owned_up_to():
    sheet, toml = "Germany\nBerlin: 6 AAF", 'disable = ["air-basing"]'
    assert judge(sheet, toml).verdict == "legal"
    assert gaps_of(sheet, toml)["air-basing"].cites == ("AWAW 18.12", "AWAW 18.13")


def test_a_changed_fact_is_owned_up_to():
    assert "rgt = 12" in gaps_of("Norway", "", "rgt=12")["scenario-changes"].message


def test_pacific_bases_are_taken_at_the_players_word():
    gaps = gaps_of("Japan\nKorea: 9 AAF\nManchuria F28: 1 AAF\nFormosa: 1-2 infantry")
    assert gaps["pacific-bases"].places == ("Korea", "Manchuria F28")
    assert gaps["pacific-hexes"].places == ("Manchuria F28",)
