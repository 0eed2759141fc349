"""Units that the rules say must be built, and that a sheet does not show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.rules.findings import Finding, Report
from setup_solver.rules.wording import with_article
from setup_solver.transition.calendar.american_builds import compulsory_builds
from setup_solver.transition.calendar.facts import pacific_start_turn

_UNITED_STATES = "United States"


def build_report(scenario: Scenario, setup: Setup, found: Report, whole: bool) -> Report:
    """`found` is the report so far, and `whole` says that the sheet is meant to show every unit."""
    if scenario.at_setup:
        return Report()
    return Report(not_checked=tuple(_overdue(scenario, found))) + _american_builds(scenario, setup, whole)


def _overdue(scenario: Scenario, found: Report) -> Iterator[Finding]:
    """A garrison's missing units must be built as soon as possible, and no sheet shows when that was."""
    rules = {rule.id for rule in scenario.rules if rule.origin and rule.lacking == "due"}
    for name in dict.fromkeys(each.nation for each in found.due if each.rule in rules and each.nation):
        message = (
            f"Whether {with_article(name)} truly lacks the units that are due, and could not have built "
            "them by now. Ask how any At Start unit was lost."
        )
        yield Finding("overdue-builds", "garrison", (), message, name)


def _american_builds(scenario: Scenario, setup: Setup, whole: bool) -> Report:
    if _UNITED_STATES not in setup.nations or not scenario.compares_forces:
        return Report()
    forces, nation = scenario.forces[_UNITED_STATES], scenario.nations[_UNITED_STATES]
    builds = compulsory_builds(forces, scenario.facts)
    missing = builds & (builds + Counter(forces.at_start) - setup.units_of(_UNITED_STATES))
    demand = "The United States must build its allowable units in Fall 1939"
    unbuilt = missing & setup.unbuilt_of(_UNITED_STATES)
    if unbuilt and scenario.facts["turn"] == pacific_start_turn(scenario.facts):
        listed = (each for each in setup.unbuilt if each.nation == _UNITED_STATES and each.unit in unbuilt)
        message = f"{demand}, and lists {nation.listing(unbuilt)} as unbuilt."
        lines = tuple(sorted({each.line for each in listed if each.line}))
        fault = Finding("us-builds", "forces", ("GS 10.24",), message, _UNITED_STATES, lines=lines)
        return Report(violations=(fault,))
    if not (unbuilt or (missing and whole)):
        return Report()
    message = f"{demand}. Whether it did: the board lacks {nation.listing(missing)}."
    return Report(not_checked=(Finding("us-builds", "forces", ("GS 10.24",), message, _UNITED_STATES),))
