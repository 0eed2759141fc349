"""Scenarios, setups and reports from a few lines of text."""

from functools import cache

from setup_solver.api.context import ruleset_for
from setup_solver.files.scenarios import scenario_from_bytes
from setup_solver.files.sheets import parse_sheet, resolve
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.rules.evaluate import Evaluator
from setup_solver.rules.findings import Report


@cache
def scenario_of(toml: str = "", *settings: str) -> Scenario:
    """The classic scenario with some TOML added to it, and `KEY=VALUE` settings."""
    head = 'format = 1\nname = "Test"\nextends = "classic-1939"\n'
    return scenario_from_bytes((head + toml).encode(), "test.toml", settings)


def setup_of(text: str, scenario: Scenario) -> Setup:
    return resolve(parse_sheet(text.encode(), "sheet.txt"), scenario)


def report_on(setup: Setup, scenario: Scenario) -> Report:
    return Evaluator(ruleset_for(scenario, setup)).report(setup)


def judge(sheet: str, toml: str = "", *settings: str) -> Report:
    """What the rules find on a sheet, without the gaps that `check` adds."""
    scenario = scenario_of(toml, *settings)
    return report_on(setup_of(sheet, scenario), scenario)
